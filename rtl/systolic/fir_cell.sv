// One cell of a filter: holds a tap, and adds its product to the sums that pass.
// Commands and sums cross a cell in a cycle. Each sample waits here for the one
// after it, so a sum meets an older sample in each cell.
//
// A sum follows its command by MultiplyLatency cycles. Never stalls, and needs no reset.

`default_nettype none

module fir_cell #(
  parameter int Width           = 8,
  parameter int SumW            = 32,
  parameter int MultiplyLatency = 1
) (
  input  wire              clk_i,

  input  wire              load_i,  // x_i is the new tap: pass the old one on, and forget the past
  input  wire              step_i,  // x_i is a sample
  input  wire  [Width-1:0] x_i,
  input  wire  [SumW-1:0]  sum_i,

  output logic             load_o,
  output logic             step_o,
  output logic [Width-1:0] x_o,
  output logic [SumW-1:0]  sum_o
);
  logic        [Width-1:0]   tap_q, sample_q;
  logic signed [2*Width-1:0] product;

  signed_multiplier #(.Width(Width), .Latency(MultiplyLatency)) u_multiplier (
    .clk_i, .a_i(tap_q), .b_i(x_i), .product_o(product)
  );

  always_ff @(posedge clk_i) begin
    load_o <= load_i;
    step_o <= step_i;
    x_o    <= load_i ? tap_q : sample_q;
    sum_o  <= sum_i + SumW'(product);

    if (load_i) begin
      tap_q    <= x_i;
      sample_q <= '0;
    end else if (step_i) begin
      sample_q <= x_i;
    end
  end
endmodule

`default_nettype wire
