// What an N-body cell does along one axis: finds the offset from its resident to the
// visitor, squares it for the distance, and sums pull x offset.
//
// Throughput 1 pair per cycle. Never stalls. Each port's time is in nbody_pkg.

`default_nettype none

module nbody_axis (
  input  wire                                     clk_i,
  input  wire                                     rst_i,

  input  wire signed [nbody_pkg::CoordinateW-1:0] resident_i,
  input  wire signed [nbody_pkg::CoordinateW-1:0] visitor_i,
  output logic       [31:0]                       square_o,     // SquareAt
  input  wire        [31:0]                       pull_i,       // PullAt
  input  wire                                     last_i,       // TermAt
  output logic       [nbody_pkg::ComponentW-1:0]  component_o,  // SumAt
  output logic                                    overflow_o    // SumAt
);
  // Exact, so that a close pair loses no digits however far it is from the origin.
  logic signed [63:0] difference_q;
  logic [31:0]        offset, late_offset, term;

  always_ff @(posedge clk_i) difference_q <= 64'(visitor_i) - 64'(resident_i);

  float32_from_int u_offset (.clk_i, .a_i(difference_q), .result_o(offset));
  float32_multiply u_square (.clk_i, .a_i(offset), .b_i(offset), .result_o(square_o));

  nbody_delay #(.Width(32), .Cycles(nbody_pkg::PullAt - nbody_pkg::OffsetAt)) u_delay (
    .clk_i, .rst_i, .data_i(offset), .data_o(late_offset)
  );

  float32_multiply u_term (.clk_i, .a_i(pull_i), .b_i(late_offset), .result_o(term));

  nbody_sum u_sum (
    .clk_i, .last_i, .overflow_o,
    .term_i (term),
    .sum_o  (component_o[63:0]),
    .scale_o(component_o[64+:nbody_pkg::ScaleW])
  );
endmodule

`default_nettype wire
