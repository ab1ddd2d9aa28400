// Widths and latencies that the parts of the N-body array share.

package nbody_pkg;
  /* verilator lint_off UNUSEDPARAM */  // no module needs them all
  // Squares of three differences of such coordinates add up to a finite float32.
  localparam int CoordinateW = 62;
  localparam int BodyW       = 32 + 3 * CoordinateW;  // {weight, z, y, x}

  // A component of a force is a 64-bit integer times 2^(8 x scale - 166).
  localparam int ScaleW     = 5;
  localparam int ComponentW = ScaleW + 64;
  localparam int ResultW    = 2 + 3 * ComponentW;  // {coincident, overflow, z, y, x}

  // Cycles from a pair's coordinates to each step towards its force. The latencies
  // are those of float32_pkg, which Yosys cannot read from another package.
  localparam int OffsetAt   = 1 + 5;              // subtract, convert
  localparam int SquareAt   = OffsetAt + 7;       // multiply
  localparam int RadiusAt   = SquareAt + 2 * 7;   // add twice
  localparam int QuotientAt = RadiusAt + 2 * 18;  // divide twice
  localparam int PullAt     = QuotientAt + 1;
  localparam int TermAt     = PullAt + 7;         // multiply
  localparam int SumAt      = TermAt + 3;
  /* verilator lint_on UNUSEDPARAM */
endpackage
