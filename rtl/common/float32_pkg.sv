// What users of the float32 units need to know. Each unit takes new operands on
// every cycle, never stalls, has no reset, and gives the IEEE 754 binary32 result
// rounded to nearest even, subnormals included. Every NaN comes out as 0x7fc00000.

package float32_pkg;
  /* verilator lint_off UNUSEDPARAM */  // few designs hold every unit
  localparam int NormalizeLatency  = 2;
  localparam int UnpackLatency     = NormalizeLatency;
  localparam int RoundLatency      = 2;
  localparam int RecurrenceLatency = 13;

  localparam int FromIntLatency  = 1 + NormalizeLatency + RoundLatency;
  localparam int AddLatency      = 3 + NormalizeLatency + RoundLatency;
  localparam int MultiplyLatency = UnpackLatency + 3 + RoundLatency;
  localparam int DivideLatency   = UnpackLatency + RecurrenceLatency + 1 + RoundLatency;
  localparam int SqrtLatency     = UnpackLatency + 1 + RecurrenceLatency + RoundLatency;
  /* verilator lint_on UNUSEDPARAM */
endpackage
