// One column of the matrix multiplier's cells. Each row's element of A and its
// commands move one column east a cycle, and B moves one row south.
//
// Every output is a register. Never stalls, and needs no reset.

`default_nettype none

module matmul_column #(
  parameter int Rows            = 4,
  parameter int Width           = 8,
  parameter int MultiplyLatency = 1
) (
  input  wire                   clk_i,

  // West to east, a lane for each row. matmul_cell says what the commands do.
  input  wire  [Rows*Width-1:0] a_i,
  input  wire  [Rows-1:0]       restart_i,
  input  wire  [Rows-1:0]       unload_i,
  input  wire  [Rows-1:0]       move_i,
  output logic [Rows*Width-1:0] a_o,
  output logic [Rows-1:0]       restart_o,
  output logic [Rows-1:0]       unload_o,
  output logic [Rows-1:0]       move_o,

  // In at the north, and out at the south.
  input  wire  [Width-1:0]      b_i,
  output logic [63:0]           c_o,
  output logic                  overflow_o,

  output logic [Rows*64-1:0]    accumulators_o
);
  always_ff @(posedge clk_i) begin
    a_o       <= a_i;
    restart_o <= restart_i;
    unload_o  <= unload_i;
    move_o    <= move_i;
  end

  for (genvar r = 0; r < Rows; r++) begin : g_row
    logic [Width-1:0] north_b, b_q;
    logic [63:0]      north_c, c;
    logic             north_overflow, overflow;

    if (r == 0) begin : g_edge
      assign north_b        = b_i;
      assign north_c        = '0;
      assign north_overflow = 1'b0;
    end else begin : g_neighbour
      assign north_b        = g_row[r-1].b_q;
      assign north_c        = g_row[r-1].c;
      assign north_overflow = g_row[r-1].overflow;
    end

    always_ff @(posedge clk_i) b_q <= north_b;

    matmul_cell #(.Width(Width), .MultiplyLatency(MultiplyLatency)) u_cell (
      .clk_i,
      .a_i          (a_o[r*Width+:Width]),
      .b_i          (b_q),
      .accumulator_o(accumulators_o[r*64+:64]),
      .restart_i    (restart_o[r]),
      .move_i       (move_o[r]),
      .unload_i     (unload_o[r]),
      .c_i          (north_c),
      .c_o          (c),
      .overflow_i   (north_overflow),
      .overflow_o   (overflow)
    );
  end

  assign c_o        = g_row[Rows-1].c;
  assign overflow_o = g_row[Rows-1].overflow;
endmodule

`default_nettype wire
