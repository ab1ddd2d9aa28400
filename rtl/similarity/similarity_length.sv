// A vector's length as a float32, from the sum of its squares.
//
// Latency FromIntLatency + SqrtLatency of float32_pkg, throughput 1 length per cycle.

`default_nettype none

module similarity_length (
  input  wire         clk_i,
  input  wire  [62:0] norm_i,
  output logic [31:0] length_o
);
  logic [31:0] norm;

  float32_from_int u_convert (.clk_i, .a_i({1'b0, norm_i}), .result_o(norm));
  float32_sqrt     u_sqrt    (.clk_i, .a_i(norm), .result_o(length_o));
endmodule

`default_nettype wire
