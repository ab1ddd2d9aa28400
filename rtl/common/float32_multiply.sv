// The float32 product a x b. See float32_pkg.
//
// Latency 7 cycles, throughput 1 product per cycle.

`default_nettype none

module float32_multiply (
  input  wire         clk_i,
  input  wire  [31:0] a_i /* verilator public_flat_rd */,
  input  wire  [31:0] b_i /* verilator public_flat_rd */,
  output logic [31:0] result_o
);
  // With its inputs public, this has all instances share one copy of the simulation code.
  /* verilator no_inline_module */

  logic [23:0] a_significand, b_significand;
  logic [9:0]  a_exponent, b_exponent, exponent;
  logic        a_sign, a_is_zero, a_is_infinite, a_is_nan;
  logic        b_sign, b_is_zero, b_is_infinite, b_is_nan;
  logic        sign, is_zero, is_infinite, is_nan;
  /* verilator lint_off UNUSEDSIGNAL */  // the top bits are the sign of a positive number
  logic [51:0] product;
  /* verilator lint_on UNUSEDSIGNAL */

  float32_unpack u_a (
    .clk_i, .value_i(a_i), .sign_o(a_sign), .exponent_o(a_exponent), .significand_o(a_significand),
    .is_zero_o(a_is_zero), .is_infinite_o(a_is_infinite), .is_nan_o(a_is_nan)
  );
  float32_unpack u_b (
    .clk_i, .value_i(b_i), .sign_o(b_sign), .exponent_o(b_exponent), .significand_o(b_significand),
    .is_zero_o(b_is_zero), .is_infinite_o(b_is_infinite), .is_nan_o(b_is_nan)
  );

  signed_multiplier #(.Width(26), .Latency(2)) u_multiplier (
    .clk_i, .a_i({2'b00, a_significand}), .b_i({2'b00, b_significand}), .product_o(product)
  );

  delay_line #(.Width(14), .Cycles(3)) u_fields (
    .clk_i,
    .rst_i (1'b0),
    .data_i({a_sign ^ b_sign, a_exponent + b_exponent - 10'd127, a_is_zero || b_is_zero,
             a_is_infinite || b_is_infinite, a_is_nan || b_is_nan}),
    .data_o({sign, exponent, is_zero, is_infinite, is_nan})
  );

  // The product is in [1, 4).
  logic [47:0] normalized_q;
  logic        carry_q;

  always_ff @(posedge clk_i) begin
    normalized_q <= product[47:0] << !product[47];
    carry_q      <= product[47];
  end

  float32_round u_round (
    .clk_i,
    .sign_i       (sign),
    .exponent_i   (exponent + 10'(carry_q)),
    .significand_i(normalized_q[47:23]),
    .sticky_i     (normalized_q[22:0] != '0),
    .is_zero_i    (is_zero),
    .is_infinite_i(is_infinite),
    .is_nan_i     (is_nan || (is_zero && is_infinite)),
    .result_o
  );
endmodule

`default_nettype wire
