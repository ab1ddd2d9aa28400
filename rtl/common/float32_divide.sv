// The float32 quotient a / b. See float32_pkg.
//
// Latency 18 cycles, throughput 1 quotient per cycle.

`default_nettype none

module float32_divide (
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
  logic        sign, is_zero, is_infinite, is_nan, is_inexact;
  logic [25:0] quotient;

  float32_unpack u_a (
    .clk_i, .value_i(a_i), .sign_o(a_sign), .exponent_o(a_exponent), .significand_o(a_significand),
    .is_zero_o(a_is_zero), .is_infinite_o(a_is_infinite), .is_nan_o(a_is_nan)
  );
  float32_unpack u_b (
    .clk_i, .value_i(b_i), .sign_o(b_sign), .exponent_o(b_exponent), .significand_o(b_significand),
    .is_zero_o(b_is_zero), .is_infinite_o(b_is_infinite), .is_nan_o(b_is_nan)
  );

  float32_recurrence #(.IsRoot(0)) u_recurrence (
    .clk_i,
    .operand_i   ({1'b0, a_significand, 2'b00}),
    .divisor_i   ({b_significand, 2'b00}),
    .result_o    (quotient),
    .is_inexact_o(is_inexact)
  );

  delay_line #(.Width(14), .Cycles(float32_pkg::RecurrenceLatency)) u_fields (
    .clk_i,
    .rst_i (1'b0),
    .data_i({a_sign ^ b_sign, a_exponent - b_exponent + 10'd126, a_is_zero || b_is_infinite,
             a_is_infinite || b_is_zero, a_is_nan || b_is_nan}),
    .data_o({sign, exponent, is_zero, is_infinite, is_nan})
  );

  // The quotient is in (1/2, 2).
  logic [25:0] normalized_q;
  logic [9:0]  exponent_q;
  logic        sign_q, is_inexact_q, is_zero_q, is_infinite_q, is_nan_q;

  always_ff @(posedge clk_i) begin
    normalized_q  <= quotient << !quotient[25];
    exponent_q    <= exponent + 10'(quotient[25]);
    sign_q        <= sign;
    is_inexact_q  <= is_inexact;
    is_zero_q     <= is_zero;
    is_infinite_q <= is_infinite;
    is_nan_q      <= is_nan || (is_zero && is_infinite);
  end

  float32_round u_round (
    .clk_i,
    .sign_i       (sign_q),
    .exponent_i   (exponent_q),
    .significand_i(normalized_q[25:1]),
    .sticky_i     (normalized_q[0] || is_inexact_q),
    .is_zero_i    (is_zero_q),
    .is_infinite_i(is_infinite_q),
    .is_nan_i     (is_nan_q),
    .result_o
  );
endmodule

`default_nettype wire
