// Takes a float32 apart. Unless it is zero, infinite or NaN, its magnitude is
// significand x 2^(exponent - 150), with the significand's top bit set.
//
// Latency 2 cycles, throughput 1 value per cycle.

`default_nettype none

module float32_unpack (
  input  wire               clk_i,
  input  wire        [31:0] value_i,
  output logic              sign_o,
  output logic signed [9:0] exponent_o,  // biased; below 1 for a subnormal
  output logic       [23:0] significand_o,
  output logic              is_zero_o,
  output logic              is_infinite_o,
  output logic              is_nan_o
);
  logic [7:0]  field, exponent;
  logic [22:0] fraction;
  logic [4:0]  shift;
  logic        is_normal, is_special;

  assign field      = value_i[30:23];
  assign fraction   = value_i[22:0];
  assign is_normal  = field != '0;
  assign is_special = field == '1;

  float32_normalize #(.Width(24)) u_normalize (
    .clk_i, .value_i({is_normal, fraction}), .value_o(significand_o), .shift_o(shift)
  );

  delay_line #(.Width(11), .Cycles(float32_pkg::NormalizeLatency)) u_fields (
    .clk_i,
    .rst_i (1'b0),
    .data_i({value_i[31], is_normal ? field : 8'd1,
             is_special && fraction == '0, is_special && fraction != '0}),
    .data_o({sign_o, exponent, is_infinite_o, is_nan_o})
  );

  assign exponent_o = 10'(exponent) - 10'(shift);
  assign is_zero_o  = !significand_o[23];
endmodule

`default_nettype wire
