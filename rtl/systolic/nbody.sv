// Systolic N-body array. In a pass, each cell holds one body while all the bodies
// stream past, and sums the force on it:
//
//     gravity x weight x mass x offset / (|offset|^2 + softening^2)^(3/2)
//
// The cells pick the next pass's residents out of the same stream, so passes follow
// with no gap. Throughput 1 beat per cycle, which is 1 pair per cell. A pass's
// final result is offered 2 Cells + 89 cycles after its last beat. No input reaches
// an output combinationally.

`default_nettype none

module nbody #(
  parameter int Cells = 8
) (
  input  wire                                     clk_i,
  input  wire                                     rst_i,  // synchronous

  // float32, to be held from a pass's first beat until its results are out.
  input  wire        [31:0]                       gravity_i,
  input  wire        [31:0]                       softening_i,

  // A body a beat, and up to 2^16 in a pass, among which must be its residents. A
  // mass and a weight are float32. They are the body's mass as a visitor and as a
  // resident, so that the two can be scaled apart.
  input  wire                                     in_valid_i,
  output logic                                    in_ready_o,
  input  wire signed [nbody_pkg::CoordinateW-1:0] in_x_i,
  input  wire signed [nbody_pkg::CoordinateW-1:0] in_y_i,
  input  wire signed [nbody_pkg::CoordinateW-1:0] in_z_i,
  input  wire        [31:0]                       in_mass_i,
  input  wire        [31:0]                       in_weight_i,
  input  wire                                     in_stays_i,  // for the next pass; up to Cells do
  input  wire                                     in_last_i,

  // A beat for each resident of a pass, last resident first. Along each axis, from x
  // in the low bits, the force is a float32 times 2^(8 x scale - 166).
  output logic                                    out_valid_o,
  input  wire                                     out_ready_i,
  output logic       [3*32-1:0]                   out_force_o,
  output logic       [3*nbody_pkg::ScaleW-1:0]    out_scale_o,
  output logic                                    out_overflow_o,   // the force is void
  output logic                                    out_coincident_o  // a second body is at this place
);
  localparam int BodyW  = nbody_pkg::BodyW;
  localparam int PlaceW = 3 * nbody_pkg::CoordinateW;
  localparam int ScaleW = nbody_pkg::ScaleW;

  // Half of the queue holds all that can still come out when the input stops.
  localparam int Latency    = float32_pkg::MultiplyLatency + nbody_pkg::SumAt + 2 * Cells +
                              float32_pkg::FromIntLatency;
  localparam int QueueDepth = 2 << $clog2(Latency + Cells + 4);

  if (Cells < 1) begin : g_bad_cells
    error_cells_must_be_at_least_1 u_error ();
  end

  for (genvar n = 0; n <= Cells; n++) begin : g_link
    /* verilator lint_off UNUSEDSIGNAL */  // at the east end
    logic                          valid, stays, last, done;
    logic [BodyW-1:0]              body;
    logic [31:0]                   mass, softening;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [nbody_pkg::ResultW-1:0] result;

    if (n == 0) begin : g_head
      assign done   = 1'b0;
      assign result = '0;

      float32_multiply u_weight (
        .clk_i, .a_i(gravity_i), .b_i(in_weight_i), .result_o(body[PlaceW+:32])
      );
      float32_multiply u_softening (
        .clk_i, .a_i(softening_i), .b_i(softening_i), .result_o(softening)
      );
      nbody_delay #(.Width(BodyW), .Cycles(float32_pkg::MultiplyLatency)) u_body (
        .clk_i, .rst_i,
        .data_i({in_mass_i, in_z_i, in_y_i, in_x_i}),
        .data_o({mass, body[PlaceW-1:0]})
      );
      delay_line #(.Width(3), .Cycles(float32_pkg::MultiplyLatency)) u_flags (
        .clk_i, .rst_i,
        .data_i(in_valid_i && in_ready_o ? {1'b1, in_stays_i, in_last_i} : '0),
        .data_o({valid, stays, last})
      );
    end else begin : g_cell
      nbody_cell u_cell (
        .clk_i, .rst_i,
        .valid_i    (g_link[n-1].valid),     .valid_o    (valid),
        .stays_i    (g_link[n-1].stays),     .stays_o    (stays),
        .last_i     (g_link[n-1].last),      .last_o     (last),
        .body_i     (g_link[n-1].body),      .body_o     (body),
        .mass_i     (g_link[n-1].mass),      .mass_o     (mass),
        .softening_i(g_link[n-1].softening), .softening_o(softening),
        .done_i     (g_link[n-1].done),      .done_o     (done),
        .result_i   (g_link[n-1].result),    .result_o   (result)
      );
    end
  end

  // The east end rounds each sum to a float32.
  logic [3*32-1:0]     forces;
  logic [3*ScaleW-1:0] early_scales, scales;
  logic                push, is_coincident, overflow, is_too_soft;

  for (genvar n = 0; n < 3; n++) begin : g_axis
    logic [63:0] sum;

    assign {early_scales[n*ScaleW+:ScaleW], sum} =
        g_link[Cells].result[n*nbody_pkg::ComponentW+:nbody_pkg::ComponentW];

    float32_from_int u_round (.clk_i, .a_i(sum), .result_o(forces[n*32+:32]));
  end

  delay_line #(.Width(3 + 3 * ScaleW), .Cycles(float32_pkg::FromIntLatency)) u_fields (
    .clk_i, .rst_i,
    .data_i({g_link[Cells].done, g_link[Cells].result[nbody_pkg::ResultW-1-:2], early_scales}),
    .data_o({push, is_coincident, overflow, scales})
  );

  // From 2^127 on, d^2 might be infinite, and the force quietly zero.
  assign is_too_soft = g_link[Cells].softening[30:24] == '1;

  systolic_results #(.Lanes(1), .Width(3 * (32 + ScaleW) + 1), .Depth(QueueDepth)) u_results (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i,
    .push_i     (push),
    .value_i    ({is_coincident, scales, forces}),
    .flag_i     (overflow || is_too_soft),
    .room_o     (in_ready_o),
    .out_value_o({out_coincident_o, out_scale_o, out_force_o}),
    .out_flag_o (out_overflow_o)
  );
endmodule

`default_nettype wire
