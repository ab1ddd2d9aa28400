// The grid of cells, and the delays on its edges that skew the operands: what
// is presented in one cycle meets in cell (r, c) after 1 + r + c cycles.
//
// Commands are taken as they come, and results leave the southern edge still
// skewed, each column one cycle after its western neighbour. Never stalls.

`default_nettype none

module matmul_array #(
  parameter int Rows            = 4,
  parameter int Cols            = 4,
  parameter int Width           = 8,
  parameter int MultiplyLatency = 1
) (
  input  wire                     clk_i,
  input  wire  [Rows*Width-1:0]   a_i,
  input  wire  [Cols*Width-1:0]   b_i,

  // A bit for each row; matmul_cell says what they do.
  input  wire  [Rows-1:0]         restart_i,
  input  wire  [Rows-1:0]         unload_i,
  input  wire  [Rows-1:0]         move_i,

  output logic [Cols*64-1:0]      c_o,
  output logic [Cols-1:0]         overflow_o,
  output logic [Cols*Rows*64-1:0] accumulators_o  // column after column
);
  logic [Rows*Width-1:0] skewed_a;
  logic [Cols*Width-1:0] skewed_b;

  skew #(.Lanes(Rows), .Width(Width)) u_skew_a (.clk_i, .data_i(a_i), .data_o(skewed_a));
  skew #(.Lanes(Cols), .Width(Width)) u_skew_b (.clk_i, .data_i(b_i), .data_o(skewed_b));

  for (genvar c = 0; c < Cols; c++) begin : g_col
    logic [Rows*Width-1:0] west_a;
    logic [Rows-1:0]       west_restart, west_unload, west_move;
    /* verilator lint_off UNUSEDSIGNAL */  // nothing lies east of the last column
    logic [Rows*Width-1:0] a;
    logic [Rows-1:0]       restart, unload, move;
    /* verilator lint_on UNUSEDSIGNAL */

    if (c == 0) begin : g_edge
      assign west_a       = skewed_a;
      assign west_restart = restart_i;
      assign west_unload  = unload_i;
      assign west_move    = move_i;
    end else begin : g_neighbour
      assign west_a       = g_col[c-1].a;
      assign west_restart = g_col[c-1].restart;
      assign west_unload  = g_col[c-1].unload;
      assign west_move    = g_col[c-1].move;
    end

    matmul_column #(.Rows(Rows), .Width(Width), .MultiplyLatency(MultiplyLatency)) u_column (
      .clk_i,
      .a_i           (west_a),
      .restart_i     (west_restart),
      .unload_i      (west_unload),
      .move_i        (west_move),
      .a_o           (a),
      .restart_o     (restart),
      .unload_o      (unload),
      .move_o        (move),
      .b_i           (skewed_b[c*Width+:Width]),
      .c_o           (c_o[c*64+:64]),
      .overflow_o    (overflow_o[c]),
      .accumulators_o(accumulators_o[c*Rows*64+:Rows*64])
    );
  end
endmodule

`default_nettype wire
