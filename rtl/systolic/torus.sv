// Cannon's algorithm on a torus of Size x Size cells. A block of A and one of B
// load behind the cells while the previous pair turns; then A turns west and B
// north for Size cycles, in each of which every cell takes a term.
//
// Throughput one pair of blocks per Size cycles. A tile's first row of results is
// offered Size + 6 cycles after its last beat, or 1 more for products above 16 bits.
// No input reaches an output combinationally.

`default_nettype none

module torus #(
  parameter  int Size    = 4,
  parameter  int Width   = 8,
  parameter  bit MinPlus = 0,  // the cells are paths_cell if set, else matmul_cell
  localparam int SumW    = MinPlus ? Width : 64
) (
  input  wire                       clk_i,
  input  wire                       rst_i,

  // Size beats a pair of blocks, skewed: with k = (t + n) mod Size, lane n of
  // beat t holds A[n][k] and B[k][n]. The beat that ends a tile is its last.
  input  wire                       in_valid_i,
  output logic                      in_ready_o,
  input  wire  [Size*Width-1:0]     in_a_i,
  input  wire  [Size*Width-1:0]     in_b_i,
  input  wire                       in_last_i,

  // Size beats a tile, its bottom row first.
  output logic                      out_valid_o,
  input  wire                       out_ready_i,
  output logic [Size*SumW-1:0]      out_c_o,
  output logic [Size-1:0]           out_overflow_o,

  output logic                      tick_o,         // every cell has just taken a term
  output logic [Size*Size*SumW-1:0] accumulators_o  // column after column
);
  localparam int TermLatency = !MinPlus && Width > 16 ? 2 : 1;

  // Half of the queue holds all that can follow the last sign of room.
  localparam int QueueDepth = 2 << $clog2(2 * Size + TermLatency + 3);

  if (Size < 1) begin : g_bad_size
    error_size_must_be_at_least_1 u_error ();
  end

  logic                 load, start, turn, restart, unload, push, room;
  logic [Size*SumW-1:0] sums;
  logic [Size-1:0]      overflow;

  torus_control #(.Size(Size), .TermLatency(TermLatency)) u_control (
    .clk_i, .rst_i, .in_valid_i, .in_ready_o, .in_last_i, .tick_o,
    .room_i   (room),
    .load_o   (load),
    .start_o  (start),
    .turn_o   (turn),
    .restart_o(restart),
    .unload_o (unload),
    .push_o   (push)
  );

  for (genvar c = 0; c < Size; c++) begin : g_col
    logic [Size*Width-1:0] a;
    /* verilator lint_off UNUSEDSIGNAL */  // loading ends at the western column
    logic [Size*Width-1:0] next_a;
    /* verilator lint_on UNUSEDSIGNAL */
  end

  for (genvar c = 0; c < Size; c++) begin : g_link
    localparam int East = (c + 1) % Size;

    torus_column #(
      .Size(Size), .Width(Width), .MinPlus(MinPlus), .TermLatency(TermLatency)
    ) u_column (
      .clk_i,
      .load_i        (load),
      .start_i       (start),
      .turn_i        (turn),
      .restart_i     (restart),
      .unload_i      (unload),
      .next_a_i      (East == 0 ? in_a_i : g_col[East].next_a),
      .next_a_o      (g_col[c].next_a),
      .a_i           (g_col[East].a),
      .a_o           (g_col[c].a),
      .next_b_i      (in_b_i[c*Width+:Width]),
      .c_o           (sums[c*SumW+:SumW]),
      .overflow_o    (overflow[c]),
      .accumulators_o(accumulators_o[c*Size*SumW+:Size*SumW])
    );
  end

  systolic_results #(.Lanes(Size), .Width(SumW), .Depth(QueueDepth)) u_results (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i,
    .push_i     ({Size{push}}),
    .value_i    (sums),
    .flag_i     (overflow),
    .room_o     (room),
    .out_value_o(out_c_o),
    .out_flag_o (out_overflow_o)
  );
endmodule

`default_nettype wire
