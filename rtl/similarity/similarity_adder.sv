// Adds modulo 2^64, combinationally. With IsNorm, the operands are sums of squares:
// bit 63 then says that a sum has reached 2^63, and stays set.

`default_nettype none

module similarity_adder #(
  parameter int IsNorm = 0
) (
  input  wire  [63:0] a_i,
  input  wire  [63:0] b_i,
  output logic [63:0] sum_o
);
  localparam logic [63:0] Sticky = {IsNorm != 0, 63'd0};

  assign sum_o = (a_i + b_i) | ((a_i | b_i) & Sticky);
endmodule

`default_nettype wire
