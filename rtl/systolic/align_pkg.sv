// The beats that the sequence aligner takes. A pass is at least Cells loads, one
// Setup, one Edge, and then any number of targets.

package align_pkg;
  /* verilator lint_off UNUSEDPARAM */  // no module needs every kind
  localparam logic [2:0] None = 3'd0;

  // The loads. Each shifts a query letter, or a blank, into the first cell, so the
  // query goes in last letter first. Each also writes a word of the substitution
  // matrix in every cell: {f, h} is four scores, and `best` is the word's address.
  localparam logic [1:0] Loads = 2'b01;  // their top bits
  localparam logic [2:0] Query = 3'd2;
  localparam logic [2:0] Blank = 3'd3;

  // h is the cost of opening a gap, and f of extending one. The letter holds two flags.
  localparam logic [2:0] Setup     = 3'd1;
  localparam int         GlobalBit = 0;
  localparam int         TopBit    = 1;  // the pass starts the query, so no row lies above it

  // The columns, whose top bit is set. Each carries the scores of the row above the pass.
  localparam int         ColumnBit = 2;
  localparam logic [2:0] Edge      = 3'd4;  // column 0, which all targets share
  localparam logic [2:0] Letter    = 3'd5;
  localparam logic [2:0] Last      = 3'd6;  // a letter that ends its target
  /* verilator lint_on UNUSEDPARAM */
endpackage
