// mul, mulh, mulhsu and mulhu.
//
// Latency 1 cycle and an addition, throughput 1 product per cycle.

`default_nettype none

module core_multiplier (
  input  wire         clk_i,
  input  wire         start_i,
  input  wire  [1:0]  funct3_i,
  input  wire  [31:0] a_i,
  input  wire  [31:0] b_i,
  output logic [31:0] result_o
);
  logic signed [32:0] a;
  logic signed [16:0] b_low, b_high;
  logic signed [48:0] low_q;
  logic signed [47:0] high_q;
  logic        [63:0] product;
  logic               is_upper_q;

  // With one more bit, every factor is a signed one.
  assign a      = {a_i[31] && funct3_i != 3, a_i};
  assign b_low  = {1'b0, b_i[15:0]};
  assign b_high = {b_i[31] && !funct3_i[1], b_i[31:16]};

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      low_q      <= a * b_low;
      high_q     <= a * b_high;
      is_upper_q <= funct3_i != 0;
    end
  end

  assign product  = {high_q + {{15{low_q[48]}}, low_q[48:16]}, low_q[15:0]};
  assign result_o = is_upper_q ? product[63:32] : product[31:0];
endmodule

`default_nettype wire
