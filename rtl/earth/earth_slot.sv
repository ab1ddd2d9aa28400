// The counting of a sync slot: its next state, from its state and one operation. Combinational.
//
// It fires once each time that its count comes to zero, and `pending` holds the firings until
// they are taken. It is in the ready queue exactly while that is not zero.

`default_nettype none

module earth_slot #(
  parameter int CountW  = 24,
  parameter int FiringW = 24
) (
  input  wire  [CountW-1:0]  count_i,
  input  wire  [CountW-1:0]  reset_i,
  input  wire  [FiringW-1:0] pending_i,

  input  wire                clears_i,    // the slot is new: nothing is pending
  input  wire                sets_i,      // both counts, and not an addition to one
  input  wire  [31:0]        number_i,    // signed: the new count, or what to add
  input  wire  [31:0]        new_reset_i,
  input  wire                counts_i,    // fire at zero
  input  wire                spawns_i,    // fire anyway
  input  wire                takes_i,     // one firing leaves, from the head of the queue
  input  wire                bypasses_i,  // a firing now would leave at once

  output logic [CountW-1:0]  count_o,
  output logic [CountW-1:0]  reset_o,
  output logic [FiringW-1:0] pending_o,
  output logic               fires_o,
  output logic               joins_o,     // it goes to the tail of the queue
  output logic               is_bad_o     // a count is negative, or too large
);
  logic [FiringW-1:0] pending;
  logic [31:0]        sum;
  logic               stays;

  assign sum      = (sets_i ? '0 : 32'(count_i)) + number_i;
  assign reset_o  = sets_i ? new_reset_i[CountW-1:0] : reset_i;
  assign count_o  = sum == '0 && counts_i ? reset_o : sum[CountW-1:0];
  assign is_bad_o = counts_i && (sum[31:CountW] != '0 || sets_i && new_reset_i[31:CountW] != '0);
  assign fires_o  = spawns_i || counts_i && sum == '0;

  assign pending   = clears_i ? '0 : pending_i;
  assign stays     = fires_o && !bypasses_i;
  assign pending_o = stays ? pending + 1'b1 : takes_i ? pending - 1'b1 : pending;
  assign joins_o   = stays ? pending == '0 : takes_i && pending != 1;
endmodule

`default_nettype wire
