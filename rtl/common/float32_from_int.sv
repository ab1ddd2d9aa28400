// The float32 nearest to a signed 64-bit integer. See float32_pkg.
//
// Latency 5 cycles, throughput 1 value per cycle.

`default_nettype none

module float32_from_int (
  input  wire               clk_i,
  input  wire signed [63:0] a_i /* verilator public_flat_rd */,
  output logic       [31:0] result_o
);
  // With its inputs public, this has all instances share one copy of the simulation code.
  /* verilator no_inline_module */

  logic [63:0] magnitude_q, normalized;
  logic [5:0]  shift;
  logic        sign;

  always_ff @(posedge clk_i) magnitude_q <= (a_i ^ {64{a_i[63]}}) + 64'(a_i[63]);

  float32_normalize #(.Width(64)) u_normalize (
    .clk_i, .value_i(magnitude_q), .value_o(normalized), .shift_o(shift)
  );

  delay_line #(.Width(1), .Cycles(1 + float32_pkg::NormalizeLatency)) u_sign (
    .clk_i, .rst_i(1'b0), .data_i(a_i[63]), .data_o(sign)
  );

  float32_round u_round (
    .clk_i,
    .sign_i       (sign),
    .exponent_i   ({2'b00, 8'd127 + 8'd63 - 8'(shift)}),
    .significand_i(normalized[63:39]),
    .sticky_i     (normalized[38:0] != '0),
    .is_zero_i    (!normalized[63]),
    .is_infinite_i(1'b0),
    .is_nan_i     (1'b0),
    .result_o
  );
endmodule

`default_nettype wire
