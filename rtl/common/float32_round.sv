// Rounds significand x 2^(exponent - 151) to the nearest float32, ties to even.
// Too small a value becomes subnormal or zero, and too large a one infinite.
//
// Latency 2 cycles, throughput 1 value per cycle.

`default_nettype none

module float32_round (
  input  wire              clk_i,
  input  wire              sign_i,
  input  wire signed [9:0] exponent_i,     // biased
  input  wire       [24:0] significand_i,  // top bit set; the lowest is worth half a unit
  input  wire              sticky_i,       // some bit below the significand is set

  // Each of these overrides the value, and those listed before it.
  input  wire              is_zero_i,
  input  wire              is_infinite_i,
  input  wire              is_nan_i,

  output logic      [31:0] result_o
);
  localparam logic [30:0] Infinity = 31'h7f80_0000;
  localparam logic [30:0] QuietNan = 31'h7fc0_0000;

  logic [30:0] truncated_q;
  logic        sign_q, half_q, sticky_q, round_up;
  logic [4:0]  shift;
  logic [48:0] subnormal;  // the fraction, the half bit, and all that was shifted past them

  assign shift     = 5'd0 - exponent_i[4:0];
  assign subnormal = {significand_i, 24'd0} >> shift;

  always_ff @(posedge clk_i) begin
    sign_q      <= sign_i && !is_nan_i;
    truncated_q <= {exponent_i[7:0], significand_i[23:1]};
    half_q      <= significand_i[0];
    sticky_q    <= sticky_i;

    if (is_nan_i) begin
      truncated_q <= QuietNan;
      half_q      <= 1'b0;
    end else if (is_infinite_i || (!is_zero_i && exponent_i > 10'sd254)) begin
      truncated_q <= Infinity;
      half_q      <= 1'b0;
    end else if (is_zero_i || exponent_i < -10'sd23) begin
      truncated_q <= '0;
      half_q      <= 1'b0;
    end else if (exponent_i < 10'sd1) begin
      truncated_q <= {8'd0, subnormal[48:26]};
      half_q      <= subnormal[25];
      sticky_q    <= sticky_i || subnormal[24:0] != '0;
    end
  end

  // A carry out of the fraction steps the exponent, up to infinity if need be.
  assign round_up = half_q && (sticky_q || truncated_q[0]);
  always_ff @(posedge clk_i) result_o <= {sign_q, truncated_q + 31'(round_up)};
endmodule

`default_nettype wire
