// The float32 sum a + b. See float32_pkg.
//
// Latency 7 cycles, throughput 1 sum per cycle.

`default_nettype none

module float32_add (
  input  wire         clk_i,
  input  wire  [31:0] a_i,
  input  wire  [31:0] b_i,
  output logic [31:0] result_o
);
  // Order the operands. The sum has the larger one's sign, and x - x is +0, so
  // of two equal magnitudes the positive one counts as larger.
  logic [31:0] larger_q, smaller_q;
  logic        swap;

  assign swap = {b_i[30:0], !b_i[31]} > {a_i[30:0], !a_i[31]};

  always_ff @(posedge clk_i) begin
    larger_q  <= swap ? b_i : a_i;
    smaller_q <= swap ? a_i : b_i;
  end

  // Align the smaller, keeping two more bits and a sticky one.
  logic [7:0]  larger_exponent, smaller_exponent, distance;
  logic [51:0] shifted;
  logic [26:0] augend_q, addend_q;
  logic        larger_is_normal, smaller_is_normal, subtracts, subtracts_q, is_special;

  assign larger_is_normal  = larger_q[30:23] != '0;
  assign smaller_is_normal = smaller_q[30:23] != '0;
  assign larger_exponent   = larger_q[30:23] | 8'(!larger_is_normal);
  assign smaller_exponent  = smaller_q[30:23] | 8'(!smaller_is_normal);
  assign distance          = larger_exponent - smaller_exponent;
  assign shifted           = {smaller_is_normal, smaller_q[22:0], 28'd0} >> distance;
  assign subtracts         = larger_q[31] != smaller_q[31];
  assign is_special        = larger_q[30:23] == '1;

  // What is shifted out of `shifted` altogether is too small to change the rounding.
  always_ff @(posedge clk_i) begin
    augend_q    <= {larger_is_normal, larger_q[22:0], 3'd0};
    addend_q    <= {shifted[51:26], shifted[25:0] != '0};
    subtracts_q <= subtracts;
  end

  logic [27:0] sum_q, normalized;
  logic [7:0]  exponent;
  logic [4:0]  shift;
  logic        sign, is_infinite, is_nan;

  always_ff @(posedge clk_i)
    sum_q <= 28'(augend_q) + (28'(addend_q) ^ {28{subtracts_q}}) + 28'(subtracts_q);

  float32_normalize #(.Width(28)) u_normalize (
    .clk_i, .value_i(sum_q), .value_o(normalized), .shift_o(shift)
  );

  delay_line #(.Width(11), .Cycles(2 + float32_pkg::NormalizeLatency)) u_fields (
    .clk_i,
    .rst_i (1'b0),
    .data_i({larger_q[31], larger_exponent, is_special,
             is_special && (larger_q[22:0] != '0 || (subtracts && smaller_q[30:23] == '1))}),
    .data_o({sign, exponent, is_infinite, is_nan})
  );

  float32_round u_round (
    .clk_i,
    .sign_i       (sign),
    .exponent_i   (10'(exponent) + 10'd1 - 10'(shift)),
    .significand_i(normalized[27:3]),
    .sticky_i     (normalized[2:0] != '0),
    .is_zero_i    (!normalized[27]),
    .is_infinite_i(is_infinite),
    .is_nan_i     (is_nan),
    .result_o
  );
endmodule

`default_nettype wire
