// Sums one row's products, a few each step, and hands the total to a chain that
// moves one place a cycle. So the next row starts while the totals drain.

`default_nettype none

module similarity_accumulator #(
  parameter int Terms  = 2,   // as in similarity_dot
  parameter int WidthA = 32,
  parameter int WidthB = 32,
  parameter int IsNorm = 0
) (
  input  wire                     clk_i,
  input  wire  [Terms*WidthA-1:0] a_i,
  input  wire  [Terms*WidthB-1:0] b_i,

  // These come with the step's sum, a similarity_dot's latency after its operands.
  input  wire                     add_i,
  input  wire                     unload_i,  // the total is complete; a new one starts from zero

  input  wire  [63:0]             chain_i,
  output logic [63:0]             chain_o
);
  logic [63:0] sum, total_q, grown;

  similarity_dot #(.Terms(Terms), .WidthA(WidthA), .WidthB(WidthB), .IsNorm(IsNorm)) u_dot (
    .clk_i, .a_i, .b_i, .sum_o(sum)
  );

  // A dot product is no larger than the larger norm, so only norms need watching.
  similarity_adder #(.IsNorm(IsNorm)) u_adder (.a_i(total_q), .b_i(sum), .sum_o(grown));

  always_ff @(posedge clk_i) begin
    if (unload_i) begin
      chain_o <= total_q;
      total_q <= add_i ? sum : '0;
    end else begin
      chain_o <= chain_i;
      if (add_i) total_q <= grown;
    end
  end
endmodule

`default_nettype wire
