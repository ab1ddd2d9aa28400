// XY routing: along the row to the destination's column, then along that column.
//
// Combinational. A flit never turns back, nor from a column into a row, so only
// the local input needs to know on which side its column lies.

`default_nettype none

module noc_route #(
  parameter int XW   = 3,
  parameter int YW   = 3,
  parameter int From = noc_pkg::Local  // the input port
) (
  input  wire  [XW-1:0]             x_i,
  input  wire  [YW-1:0]             y_i,
  input  wire  [XW-1:0]             to_x_i,
  input  wire  [YW-1:0]             to_y_i,
  output logic [noc_pkg::Ports-1:0] port_o  // one-hot
);
  localparam bit FromNorth = From == noc_pkg::North, FromEast = From == noc_pkg::East;
  localparam bit FromSouth = From == noc_pkg::South, FromWest = From == noc_pkg::West;

  logic in_column, in_row, eastward, southward;

  assign in_column = FromNorth || FromSouth || to_x_i == x_i;
  assign in_row    = to_y_i == y_i;
  assign eastward  = FromWest || (!FromEast && to_x_i > x_i);
  assign southward = FromNorth || (!FromSouth && to_y_i > y_i);

  logic [noc_pkg::Ports-1:0] along_row, along_column;

  assign along_row    = eastward ? 1 << noc_pkg::East : 1 << noc_pkg::West;
  assign along_column = southward ? 1 << noc_pkg::South : 1 << noc_pkg::North;
  assign port_o       = !in_column ? along_row : !in_row ? along_column : 1 << noc_pkg::Local;
endmodule

`default_nettype wire
