// A row's cosine with each query: dot / (|row| x |query|), in float32.
//
// Latency 49 cycles, throughput 1 row per cycle. Never stalls.

`default_nettype none

module similarity_scorer #(
  parameter int Queries  = 1,
  parameter int TagWidth = 1
) (
  input  wire                   clk_i,
  input  wire                   rst_i,      // synchronous; clears the tags
  input  wire  [TagWidth-1:0]   tag_i,      // travels with the row
  input  wire  [Queries*64-1:0] dots_i,
  input  wire  [63:0]           norm_i,     // bit 63 says that it overflowed
  input  wire  [Queries*32-1:0] lengths_i,  // of the queries; steady
  output logic [TagWidth-1:0]   tag_o,
  output logic [Queries*32-1:0] scores_o,
  output logic                  overflow_o  // the scores mean nothing
);
  localparam int DivisorLatency = float32_pkg::SqrtLatency + float32_pkg::MultiplyLatency;
  localparam int Latency = float32_pkg::FromIntLatency + DivisorLatency +
                           float32_pkg::DivideLatency + 1;

  localparam logic [30:0] One = 31'h3f80_0000;

  logic [31:0] row_length;

  similarity_length u_length (.clk_i, .norm_i(norm_i[62:0]), .length_o(row_length));

  delay_line #(.Width(TagWidth + 1), .Cycles(Latency)) u_tags (
    .clk_i, .rst_i, .data_i({tag_i, norm_i[63]}), .data_o({tag_o, overflow_o})
  );

  for (genvar q = 0; q < Queries; q++) begin : g_query
    logic [31:0] dot, dividend, divisor, cosine, score_q;

    float32_from_int u_convert (.clk_i, .a_i(dots_i[q*64+:64]), .result_o(dot));

    delay_line #(.Width(32), .Cycles(DivisorLatency)) u_dot (
      .clk_i, .rst_i(1'b0), .data_i(dot), .data_o(dividend)
    );

    float32_multiply u_multiply (
      .clk_i, .a_i(row_length), .b_i(lengths_i[q*32+:32]), .result_o(divisor)
    );
    float32_divide u_divide (.clk_i, .a_i(dividend), .b_i(divisor), .result_o(cosine));

    // Only a zero vector gives a NaN, as 0 / 0. Rounding can carry others just past 1.
    always_ff @(posedge clk_i) begin
      if (cosine[30:23] == '1) score_q <= '0;
      else if (cosine[30:0] > One) score_q <= {cosine[31], One};
      else score_q <= cosine;
    end

    assign scores_o[q*32+:32] = score_q;
  end
endmodule

`default_nettype wire
