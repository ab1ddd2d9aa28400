// What the parts of the similarity engine agree on.

package similarity_pkg;
  /* verilator lint_off UNUSEDPARAM */  // no part needs them all
  localparam int MaxDim     = 32768;
  localparam int WordWidth  = 512;
  localparam int SliceWidth = 64;                      // one row's share of a word
  localparam int Slices     = WordWidth / SliceWidth;  // so, rows a channel
  localparam int Chunk      = WordWidth / 32;          // query values a word
  localparam int Burst      = 32;                      // words; divides a 4 KiB page

  // From a step being issued to its operands reaching the multipliers.
  localparam int FetchLatency = 2;
  /* verilator lint_on UNUSEDPARAM */

  // Of similarity_dot.
  function automatic int dot_latency(input int width, input int terms);
    dot_latency = (width > 16 ? 2 : 1) + $clog2(terms);
  endfunction
endpackage
