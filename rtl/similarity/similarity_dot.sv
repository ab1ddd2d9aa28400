// The dot product of two short signed vectors, modulo 2^64.
//
// Latency similarity_pkg::dot_latency(WidthA, Terms), throughput 1 sum per cycle.

`default_nettype none

module similarity_dot #(
  parameter int Terms  = 2,   // a power of two
  parameter int WidthA = 32,
  parameter int WidthB = 32,  // from WidthA to 32
  parameter int IsNorm = 0    // a and b are the same; a sum from 2^63 up sets bit 63
) (
  input  wire                     clk_i,
  input  wire  [Terms*WidthA-1:0] a_i,
  input  wire  [Terms*WidthB-1:0] b_i,
  output logic [63:0]             sum_o
);
  localparam int MultiplyLatency = similarity_pkg::dot_latency(WidthA, 1);

  // A binary tree, numbered as a heap, with the products as its leaves.
  for (genvar n = 2 * Terms - 1; n >= 1; n--) begin : g_node
    logic [63:0] sum;

    if (n >= Terms) begin : g_product
      logic signed [WidthA-1:0]   a;
      logic signed [WidthB-1:0]   b;
      logic signed [2*WidthB-1:0] product;

      assign a   = a_i[(n-Terms)*WidthA+:WidthA];
      assign b   = b_i[(n-Terms)*WidthB+:WidthB];
      assign sum = 64'(product);

      signed_multiplier #(.Width(WidthB), .Latency(MultiplyLatency)) u_multiplier (
        .clk_i, .a_i(WidthB'(a)), .b_i(b), .product_o(product)
      );
    end else begin : g_add
      logic [63:0] both;

      similarity_adder #(.IsNorm(WidthA > 16 ? IsNorm : 0)) u_adder (
        .a_i(g_node[2*n].sum), .b_i(g_node[2*n+1].sum), .sum_o(both)
      );

      always_ff @(posedge clk_i) sum <= both;
    end
  end

  assign sum_o = g_node[1].sum;
endmodule

`default_nettype wire
