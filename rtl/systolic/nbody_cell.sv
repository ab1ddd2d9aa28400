// Holds one body, and sums the forces on it from the bodies that stream past.
//
// Throughput 1 pair per cycle. Never stalls. See nbody_station for the ports.

`default_nettype none

module nbody_cell (
  input  wire                           clk_i,
  input  wire                           rst_i,

  input  wire                           valid_i,
  input  wire                           stays_i,
  input  wire                           last_i,
  input  wire  [nbody_pkg::BodyW-1:0]   body_i,
  input  wire  [31:0]                   mass_i,
  input  wire  [31:0]                   softening_i,  // squared
  input  wire                           done_i,
  input  wire  [nbody_pkg::ResultW-1:0] result_i,

  output logic                          valid_o,
  output logic                          stays_o,
  output logic                          last_o,
  output logic [nbody_pkg::BodyW-1:0]   body_o,
  output logic [31:0]                   mass_o,
  output logic [31:0]                   softening_o,
  output logic                          done_o,
  output logic [nbody_pkg::ResultW-1:0] result_o
);
  localparam int CoordinateW = nbody_pkg::CoordinateW;
  localparam int PlaceW      = 3 * CoordinateW;

  logic [nbody_pkg::BodyW-1:0] resident;
  logic [31:0]                 quotient, pull_q;
  logic [2:0]                  overflow;
  logic                        is_occupied, counts, finish, is_coincident, last_term;

  always_ff @(posedge clk_i) begin
    softening_o <= softening_i;
    pull_q      <= counts ? quotient : '0;
  end

  for (genvar n = 0; n < 3; n++) begin : g_axis
    logic [31:0]                      square;
    logic [nbody_pkg::ComponentW-1:0] component;

    nbody_axis u_axis (
      .clk_i, .rst_i,
      .resident_i (resident[n*CoordinateW+:CoordinateW]),
      .visitor_i  (body_o[n*CoordinateW+:CoordinateW]),
      .square_o   (square),
      .pull_i     (pull_q),
      .last_i     (last_term),
      .component_o(component),
      .overflow_o (overflow[n])
    );
  end

  nbody_pull u_pull (
    .clk_i, .rst_i,
    .weight_i   (resident[PlaceW+:32]),
    .mass_i     (mass_o),
    .xx_i       (g_axis[0].square),
    .yy_i       (g_axis[1].square),
    .zz_i       (g_axis[2].square),
    .softening_i(softening_o),
    .pull_o     (quotient)
  );

  nbody_station u_station (
    .clk_i, .rst_i,
    .valid_i, .stays_i, .last_i, .body_i, .mass_i, .done_i, .result_i,
    .valid_o, .stays_o, .last_o, .body_o, .mass_o, .done_o, .result_o,
    .is_occupied_o(is_occupied),
    .resident_o   (resident),
    .finish_i     (finish),
    .own_i        ({is_coincident, overflow != '0,
                    g_axis[2].component, g_axis[1].component, g_axis[0].component})
  );

  nbody_control u_control (
    .clk_i, .rst_i,
    .valid_i        (valid_o),
    .last_i         (last_o),
    .is_occupied_i  (is_occupied),
    .resident_i     (resident[PlaceW-1:0]),
    .visitor_i      (body_o[PlaceW-1:0]),
    .counts_o       (counts),
    .last_o         (last_term),
    .is_coincident_o(is_coincident),
    .finish_o       (finish)
  );
endmodule

`default_nettype wire
