// y = a * b + c, in signed numbers. Latency 2 cycles, throughput 1 result per cycle.

`default_nettype none

module multiply_add (
  input  wire                clk_i,
  input  wire  signed [ 7:0] a_i,
  input  wire  signed [ 7:0] b_i,
  input  wire  signed [15:0] c_i,
  output logic signed [16:0] y_o
);
  logic signed [15:0] product_q, c_q;

  always_ff @(posedge clk_i) begin
    product_q <= a_i * b_i;
    c_q       <= c_i;
    y_o       <= 17'(product_q) + 17'(c_q);
  end
endmodule

`default_nettype wire
