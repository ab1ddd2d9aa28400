// Shows the array's accumulators as they are in this cycle. The cells are not
// reset, so each reads as 0 until the first beat has reached it.

`default_nettype none

module matmul_probe #(
  parameter int Rows    = 4,
  parameter int Cols    = 4,
  parameter int Latency = 3   // from a beat's entry to the north-western accumulator
) (
  input  wire                     clk_i,
  input  wire                     rst_i,
  input  wire                     enter_i,
  input  wire  [Rows*Cols*64-1:0] accumulators_i,  // column after column
  output logic                    tick_o,  // some accumulator has just taken a product
  output logic [Rows*Cols*64-1:0] sums_o   // row after row
);
  localparam int Ages = Latency + Rows + Cols - 2;

  // Bit n: a beat entered exactly, or at least, n cycles ago.
  logic [Ages:1] entered_q, reached_q;

  always_ff @(posedge clk_i) begin
    entered_q <= rst_i ? '0 : Ages'({entered_q, enter_i});
    reached_q <= rst_i ? '0 : Ages'({reached_q, enter_i}) | reached_q;
  end

  assign tick_o = |entered_q[Ages:Latency];

  for (genvar r = 0; r < Rows; r++) begin : g_row
    for (genvar c = 0; c < Cols; c++) begin : g_col
      assign sums_o[(r*Cols+c)*64+:64] =
          reached_q[Latency+r+c] ? accumulators_i[(c*Rows+r)*64+:64] : '0;
    end
  end
endmodule

`default_nettype wire
