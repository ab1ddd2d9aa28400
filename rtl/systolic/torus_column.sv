// One column of a torus. Each cell holds an element of A and of B, and behind them
// the next pair. A moves west, B moves north and wraps, and results move south.
//
// Every output is a register. Needs no reset.

`default_nettype none

module torus_column #(
  parameter  int Size        = 4,
  parameter  int Width       = 8,
  parameter  bit MinPlus     = 0,
  parameter  int TermLatency = 1,
  localparam int SumW        = MinPlus ? Width : 64
) (
  input  wire                   clk_i,

  input  wire                   load_i,     // the next pairs move on by a cell
  input  wire                   start_i,    // they replace the present ones
  input  wire                   turn_i,     // the present ones move on by a cell
  input  wire                   restart_i,  // the term now due begins a new result
  input  wire                   unload_i,   // the accumulators set off south

  // East to west, a lane for each row.
  input  wire  [Size*Width-1:0] next_a_i,
  output logic [Size*Width-1:0] next_a_o,
  input  wire  [Size*Width-1:0] a_i,
  output logic [Size*Width-1:0] a_o,

  // At the southern edge.
  input  wire  [Width-1:0]      next_b_i,
  output logic [SumW-1:0]       c_o,
  output logic                  overflow_o,

  output logic [Size*SumW-1:0]  accumulators_o
);
  always_ff @(posedge clk_i) begin
    if (load_i) next_a_o <= next_a_i;

    // Between blocks a sum takes zeros, while a minimum may as well take the same terms again.
    a_o <= start_i ? next_a_o : turn_i || MinPlus ? a_i : '0;
  end

  for (genvar r = 0; r < Size; r++) begin : g_b
    logic [Width-1:0] next_q, present_q;
  end

  for (genvar r = 0; r < Size; r++) begin : g_row
    localparam int South = (r + 1) % Size;

    logic [SumW-1:0] north_c, c;
    logic            north_overflow, overflow;

    always_ff @(posedge clk_i) begin
      if (load_i) g_b[r].next_q <= South == 0 ? next_b_i : g_b[South].next_q;
      g_b[r].present_q <= start_i ? g_b[r].next_q : g_b[South].present_q;
    end

    if (r == 0) begin : g_edge
      // Nothing that follows the top row is queued, so it need not be told to unload.
      assign north_c        = '0;
      assign north_overflow = 1'b0;
    end else begin : g_neighbour
      assign north_c        = g_row[r-1].c;
      assign north_overflow = g_row[r-1].overflow;
    end

    if (MinPlus) begin : g_min_plus
      paths_cell #(.Width(Width)) u_cell (
        .clk_i, .restart_i,
        .a_i          (a_o[r*Width+:Width]),
        .b_i          (g_b[r].present_q),
        .accumulator_o(accumulators_o[r*SumW+:SumW]),
        .unload_i     (unload_i || r == 0),
        .c_i          (north_c),
        .c_o          (c),
        .overflow_i   (north_overflow),
        .overflow_o   (overflow)
      );
    end else begin : g_multiply_add
      matmul_cell #(.Width(Width), .MultiplyLatency(TermLatency)) u_cell (
        .clk_i, .restart_i,
        .a_i          (a_o[r*Width+:Width]),
        .b_i          (g_b[r].present_q),
        .accumulator_o(accumulators_o[r*SumW+:SumW]),
        .move_i       (1'b1),
        .unload_i     (unload_i || r == 0),
        .c_i          (north_c),
        .c_o          (c),
        .overflow_i   (north_overflow),
        .overflow_o   (overflow)
      );
    end
  end

  assign c_o        = g_row[Size-1].c;
  assign overflow_o = g_row[Size-1].overflow;
endmodule

`default_nettype wire
