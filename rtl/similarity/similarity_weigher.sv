// Multiplies the queries by their coefficients. Words come in rounds: a chunk of
// coefficients, then that chunk of each query.
//
// Latency 4 cycles, throughput 1 word per cycle. Never stalls.

`default_nettype none

module similarity_weigher #(
  parameter int Queries = 1,
  parameter int Chunk   = similarity_pkg::Chunk
) (
  input  wire                 clk_i,
  input  wire                 rst_i,  // synchronous

  input  wire                 valid_i,
  input  wire  [Chunk*32-1:0] word_i,

  output logic [Queries-1:0]  query_o,     // one-hot, or zero between chunks
  output logic [Chunk*32-1:0] chunk_o,
  output logic [Chunk-1:0]    overflows_o  // values that do not fit 32 signed bits
);
  logic [Queries:0]    turn_q;  // one-hot; bit 0 is for the coefficients
  logic [Chunk*32-1:0] coefficients_q, source_q;

  always_ff @(posedge clk_i) begin
    if (rst_i) turn_q <= 1;
    else if (valid_i) turn_q <= {turn_q[Queries-1:0], turn_q[Queries]};

    if (valid_i && turn_q[0]) coefficients_q <= word_i;
    if (valid_i) source_q <= word_i;
  end

  for (genvar n = 0; n < Chunk; n++) begin : g_column
    logic [63:0] product;

    signed_multiplier #(.Width(32), .Latency(2)) u_multiplier (
      .clk_i, .a_i(source_q[n*32+:32]), .b_i(coefficients_q[n*32+:32]), .product_o(product)
    );

    always_ff @(posedge clk_i) begin
      chunk_o[n*32+:32] <= product[31:0];
      overflows_o[n]    <= product[63:32] != {32{product[31]}};
    end
  end

  delay_line #(.Width(Queries), .Cycles(4)) u_query (
    .clk_i, .rst_i, .data_i(valid_i ? turn_q[Queries:1] : '0), .data_o(query_o)
  );
endmodule

`default_nettype wire
