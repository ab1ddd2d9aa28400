// The float32 square root. See float32_pkg.
//
// Latency 18 cycles, throughput 1 root per cycle.

`default_nettype none

module float32_sqrt (
  input  wire         clk_i,
  input  wire  [31:0] a_i /* verilator public_flat_rd */,
  output logic [31:0] result_o
);
  // With its inputs public, this has all instances share one copy of the simulation code.
  /* verilator no_inline_module */

  logic [26:0] radicand_q;
  logic [25:0] root;
  logic [23:0] a_significand;
  logic [9:0]  a_exponent, exponent;
  logic        a_sign, a_is_zero, a_is_infinite, a_is_nan;
  logic        sign, is_zero, is_infinite, is_nan, is_inexact;

  float32_unpack u_a (
    .clk_i, .value_i(a_i), .sign_o(a_sign), .exponent_o(a_exponent), .significand_o(a_significand),
    .is_zero_o(a_is_zero), .is_infinite_o(a_is_infinite), .is_nan_o(a_is_nan)
  );

  // An odd power of two moves into the radicand, so that the rest can be halved.
  always_ff @(posedge clk_i) radicand_q <= {1'b0, a_significand, 2'b00} << !a_exponent[0];

  float32_recurrence #(.IsRoot(1)) u_recurrence (
    .clk_i, .operand_i(radicand_q), .divisor_i(26'd0), .result_o(root), .is_inexact_o(is_inexact)
  );

  delay_line #(.Width(14), .Cycles(1 + float32_pkg::RecurrenceLatency)) u_fields (
    .clk_i,
    .rst_i (1'b0),
    .data_i({a_sign, (a_exponent + 10'd127) >> 1, a_is_zero, a_is_infinite,
             a_is_nan || (a_sign && !a_is_zero)}),
    .data_o({sign, exponent, is_zero, is_infinite, is_nan})
  );

  float32_round u_round (
    .clk_i,
    .sign_i       (sign),
    .exponent_i   (exponent),
    .significand_i(root[25:1]),
    .sticky_i     (root[0] || is_inexact),
    .is_zero_i    (is_zero),
    .is_infinite_i(is_infinite),
    .is_nan_i     (is_nan),
    .result_o
  );
endmodule

`default_nettype wire
