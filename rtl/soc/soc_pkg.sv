// A tile's memory map, and what it tells the host. docs/soc.md describes both.

/* verilator lint_off UNUSEDPARAM */  // no one module uses them all
package soc_pkg;
  localparam logic [31:0] RamBase = 32'h0010_0000;  // up to 1 MiB

  // Within reach of x0, so that an access is one instruction. The network has the first
  // eight words, and the tile's own registers the next eight.
  localparam logic [31:0] DeviceBase = 32'hffff_ff00;

  // The EARTH unit's registers, on a tile that has one, lie from here up to those.
  localparam logic [31:0] UnitBase = 32'hffff_f800;

  localparam logic [2:0] Nothing = 0, Console = 1, Exit = 2, Fault = 3, StackOverflow = 4;

  // Words of 32 bits, from the lowest:
  //   0     bytes: {trapped, retired}, cause as in core_pkg, rd, lanes stored
  //   1-3   pc, address, value: see core.sv
  //   4     bytes: notice, lanes written by another than the core, 0, 0
  //   5     the notice's value
  //   6, 7  the address and the word of that write
  // and with an EARTH unit, whose ports these are:
  //   8     bytes: {fault, step}, {fires, stolen, idle, the core waits}; half: the fault's frame
  //   9-12  the step's place, count and code; the fault's value
  localparam int TraceW = 256, UnitTraceW = 160;
endpackage
/* verilator lint_on UNUSEDPARAM */
