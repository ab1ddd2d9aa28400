// Delays a word by a fixed number of cycles. Never stalls.

`default_nettype none

module delay_line #(
  parameter int Width  = 8,
  parameter int Cycles = 2   // at least 1
) (
  input  wire              clk_i,
  input  wire              rst_i,  // fills the line with zeros; tie it low for plain data
  input  wire  [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  logic [Cycles*Width-1:0] line_q;

  if (Cycles == 1) begin : g_register
    always_ff @(posedge clk_i) line_q <= rst_i ? '0 : data_i;
  end else begin : g_shift
    always_ff @(posedge clk_i) line_q <= rst_i ? '0 : {line_q[(Cycles-1)*Width-1:0], data_i};
  end

  assign data_o = line_q[(Cycles-1)*Width+:Width];
endmodule

`default_nettype wire
