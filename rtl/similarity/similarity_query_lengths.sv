// Sums each query's squares, and takes the roots in one shared pipeline. Every
// partial sum goes through it, so the last to come out is the length.

`default_nettype none

module similarity_query_lengths #(
  parameter int Queries = 1
) (
  input  wire                   clk_i,
  input  wire                   rst_i,       // synchronous
  input  wire                   start_i,

  input  wire  [Queries-1:0]    query_i,     // one-hot, or zero; queries come in turn
  input  wire  [63:0]           squares_i,   // of one chunk
  input  wire                   is_last_i,

  output logic [Queries*32-1:0] lengths_o,
  output logic [Queries-1:0]    overflows_o,
  output logic                  measured_o   // until the next start
);
  localparam int Latency = 1 + float32_pkg::FromIntLatency + float32_pkg::SqrtLatency;

  // A ring, with the sum that is next to grow at the bottom and the newest at the top.
  logic [Queries*64-1:0] norms_q;
  logic [Queries-1:0]    query;
  logic [63:0]           grown;
  logic [31:0]           length;
  logic                  is_last;

  similarity_adder #(.IsNorm(1)) u_adder (.a_i(norms_q[63:0]), .b_i(squares_i), .sum_o(grown));

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      norms_q <= '0;
    end else if (query_i != '0) begin
      norms_q <= norms_q >> 64;
      norms_q[(Queries-1)*64+:64] <= grown;
    end

    if (rst_i || start_i) measured_o <= 1'b0;
    else if (is_last) measured_o <= 1'b1;
  end

  similarity_length u_length (.clk_i, .norm_i(norms_q[(Queries-1)*64+:63]), .length_o(length));

  delay_line #(.Width(Queries + 1), .Cycles(Latency)) u_tags (
    .clk_i, .rst_i, .data_i({query_i, is_last_i}), .data_o({query, is_last})
  );

  for (genvar q = 0; q < Queries; q++) begin : g_query
    always_ff @(posedge clk_i) if (query[q]) lengths_o[q*32+:32] <= length;

    assign overflows_o[q] = norms_q[q*64+63];
  end
endmodule

`default_nettype wire
