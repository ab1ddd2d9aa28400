// Reads the queries and their coefficients, and gives the units q = source x
// coefficient, chunk by chunk, and then each |q|. Units start on the first chunk.

`default_nettype none

module similarity_query #(
  parameter int Queries = 1
) (
  input  wire                   clk_i,
  input  wire                   rst_i,  // synchronous
  input  wire                   start_i,
  input  wire  [31:0]           page_i,
  input  wire  [15:0]           dim_i,

  output logic                  arvalid_o,
  input  wire                   arready_i,
  output logic [43:0]           araddr_o,
  output logic [7:0]            arlen_o,
  input  wire                   rvalid_i,
  output logic                  rready_o,
  input  wire  [511:0]          rdata_i,

  output logic [Queries-1:0]    write_o,    // one-hot: whose chunk this is
  output logic [511:0]          chunk_o,
  output logic [15:0]           loaded_o,   // columns written for all; so, this chunk's first
  output logic [Queries*32-1:0] lengths_o,
  output logic                  measured_o, // the lengths and faults are final

  // For each query, its FAULT register.
  output logic [Queries*32-1:0] faults_o
);
  localparam int Chunk = similarity_pkg::Chunk;

  logic [511:0]       word;
  logic [63:0]        squares;
  logic [31:0]        words_q;
  logic [15:0]        last_chunk_q;  // its first column
  logic [Chunk-1:0]   overflows;
  logic [Queries-1:0] squared, norm_overflows;
  logic               has_word, is_last;

  always_ff @(posedge clk_i) begin
    if (write_o[Queries-1]) loaded_o <= loaded_o + 16'(Chunk);
    if (start_i) begin
      words_q      <= ((32'(dim_i) + 32'(Chunk - 1)) >> $clog2(Chunk)) * 32'(Queries + 1);
      last_chunk_q <= (dim_i - 1'b1) & ~(16'(Chunk - 1));
      loaded_o     <= '0;
    end
    if (rst_i) words_q <= '0;
  end

  similarity_reader u_reader (
    .clk_i, .rst_i, .start_i, .page_i, .words_i(words_q),
    .arvalid_o, .arready_i, .araddr_o, .arlen_o, .rvalid_i, .rready_o, .rdata_i,
    .out_valid_o(has_word), .out_ready_i(1'b1), .out_data_o(word)
  );

  similarity_weigher #(.Queries(Queries)) u_weigher (
    .clk_i, .rst_i, .valid_i(has_word), .word_i(word),
    .query_o(write_o), .chunk_o, .overflows_o(overflows)
  );

  similarity_dot #(.Terms(Chunk), .IsNorm(1)) u_squares (
    .clk_i, .a_i(chunk_o), .b_i(chunk_o), .sum_o(squares)
  );

  delay_line #(.Width(Queries + 1), .Cycles(similarity_pkg::dot_latency(32, Chunk))) u_tags (
    .clk_i, .rst_i,
    .data_i({write_o, write_o[Queries-1] && loaded_o == last_chunk_q}),
    .data_o({squared, is_last})
  );

  similarity_query_lengths #(.Queries(Queries)) u_lengths (
    .clk_i, .rst_i, .start_i, .query_i(squared), .squares_i(squares), .is_last_i(is_last),
    .lengths_o, .overflows_o(norm_overflows), .measured_o
  );

  for (genvar q = 0; q < Queries; q++) begin : g_fault
    logic [15:0] column_q;
    logic        value_overflows_q;

    always_ff @(posedge clk_i) begin
      if (rst_i || start_i) begin
        value_overflows_q <= 1'b0;
        column_q          <= '0;
      end else if (write_o[q] && !value_overflows_q) begin
        value_overflows_q <= overflows != '0;
        for (int n = Chunk - 1; n >= 0; n--) if (overflows[n]) column_q <= loaded_o | 16'(n);
      end
    end

    assign faults_o[q*32+:32] = {value_overflows_q, norm_overflows[q] && !value_overflows_q,
                                 14'd0, column_q};
  end
endmodule

`default_nettype wire
