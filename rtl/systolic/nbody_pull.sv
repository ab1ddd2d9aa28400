// A pair's force for each unit of offset: weight x mass / d^2 / d, where d^2 is the
// sum of four squares. Dividing twice keeps clear of d^3, which would overflow.
//
// Throughput 1 pair per cycle. Never stalls. Each port's time is in nbody_pkg.

`default_nettype none

module nbody_pull (
  input  wire         clk_i,
  input  wire         rst_i,

  input  wire  [31:0] weight_i,
  input  wire  [31:0] mass_i,
  input  wire  [31:0] xx_i,         // SquareAt, as are the next three
  input  wire  [31:0] yy_i,
  input  wire  [31:0] zz_i,
  input  wire  [31:0] softening_i,  // squared
  output logic [31:0] pull_o        // QuotientAt
);
  if (float32_pkg::SqrtLatency != float32_pkg::DivideLatency) begin : g_bad_latency
    error_root_and_quotient_must_take_as_long u_error ();
  end

  logic [31:0] masses, late_masses, plane, height, square, distance, size;

  float32_multiply u_masses (.clk_i, .a_i(weight_i), .b_i(mass_i), .result_o(masses));

  nbody_delay #(.Width(32), .Cycles(nbody_pkg::RadiusAt - float32_pkg::MultiplyLatency)) u_delay (
    .clk_i, .rst_i, .data_i(masses), .data_o(late_masses)
  );

  float32_add    u_plane    (.clk_i, .a_i(xx_i), .b_i(yy_i), .result_o(plane));
  float32_add    u_height   (.clk_i, .a_i(zz_i), .b_i(softening_i), .result_o(height));
  float32_add    u_square   (.clk_i, .a_i(plane), .b_i(height), .result_o(square));
  float32_sqrt   u_distance (.clk_i, .a_i(square), .result_o(distance));
  float32_divide u_size     (.clk_i, .a_i(late_masses), .b_i(square), .result_o(size));
  float32_divide u_pull     (.clk_i, .a_i(size), .b_i(distance), .result_o(pull_o));
endmodule

`default_nettype wire
