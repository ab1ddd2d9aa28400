// The part of an N-body cell that faces its neighbours: it hands bodies and results
// east, and keeps this pass's resident and the next one's.
//
// Bodies move a cell a cycle. Results move half as fast, so that each cell's falls
// in just ahead of its western neighbour's. Every output is a register. Never stalls.

`default_nettype none

module nbody_station (
  input  wire                            clk_i,
  input  wire                            rst_i,

  input  wire                            valid_i,
  input  wire                            stays_i,  // this and last_i imply valid_i
  input  wire                            last_i,
  input  wire  [nbody_pkg::BodyW-1:0]    body_i,
  input  wire  [31:0]                    mass_i,
  output logic                           valid_o,
  output logic                           stays_o,
  output logic                           last_o,
  output logic [nbody_pkg::BodyW-1:0]    body_o,
  output logic [31:0]                    mass_o,

  output logic                           is_occupied_o,
  output logic [nbody_pkg::BodyW-1:0]    resident_o,

  // The cell's own result, and those of the cells to its west.
  input  wire                            finish_i,
  input  wire  [nbody_pkg::ResultW-1:0]  own_i,
  input  wire                            done_i,
  input  wire  [nbody_pkg::ResultW-1:0]  result_i,
  output logic                           done_o,
  output logic [nbody_pkg::ResultW-1:0]  result_o
);
  logic [nbody_pkg::BodyW-1:0]   guest_q;
  logic [nbody_pkg::ResultW-1:0] result_q;
  logic                          is_booked_q, is_booked, done_q;

  assign is_booked = is_booked_q && !last_o;

  always_ff @(posedge clk_i) begin
    valid_o     <= valid_i;
    stays_o     <= stays_i && is_booked && !rst_i;
    last_o      <= last_i && !rst_i;
    body_o      <= body_i;
    mass_o      <= mass_i;
    is_booked_q <= (stays_i || is_booked) && !rst_i;

    if (stays_i && !is_booked) guest_q <= body_i;
    if (last_o) begin
      resident_o    <= guest_q;
      is_occupied_o <= is_booked_q;
    end
    if (rst_i) is_occupied_o <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    done_q <= (finish_i || done_i) && !rst_i;
    done_o <= done_q && !rst_i;
    if (finish_i || done_i) result_q <= finish_i ? own_i : result_i;
    if (done_q)             result_o <= result_q;
  end
endmodule

`default_nettype wire
