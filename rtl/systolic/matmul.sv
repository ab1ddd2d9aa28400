// Output-stationary systolic matrix multiplier: computes one Rows x Cols tile
// of C = A B from K beats, K up to 2^32, while the previous tile drains.
//
// Throughput one tile per max(K, Rows) cycles. A tile's first row of results is
// offered Rows + Cols + 5 cycles after its last beat, or 1 more above 16 bits.
// No input reaches an output combinationally.

`default_nettype none

module matmul #(
  parameter int Rows  = 4,
  parameter int Cols  = 4,
  parameter int Width = 8,  // of the signed operands: 8, 16 or 32
  parameter int Probe = 0   // 1 shows the accumulators on the probe ports
) (
  input  wire                   clk_i,
  input  wire                   rst_i,  // synchronous

  // Beat k is column k of the tile's rows of A, and row k of its columns of B.
  input  wire                   in_valid_i,
  output logic                  in_ready_o,
  input  wire  [Rows*Width-1:0] in_a_i,
  input  wire  [Cols*Width-1:0] in_b_i,
  input  wire                   in_last_i,

  // Rows beats a tile, its bottom row first. An overflow bit says that one of the
  // element's partial sums did not fit; the element is then right only modulo 2^64.
  output logic                  out_valid_o,
  input  wire                   out_ready_i,
  output logic [Cols*64-1:0]    out_c_o,
  output logic [Cols-1:0]       out_overflow_o,

  // The accumulators, row-major, and whether any has just taken a product.
  output logic                  probe_tick_o,
  output logic [(Probe != 0 ? Rows*Cols*64 : 1)-1:0] probe_sums_o
);
  localparam int MultiplyLatency = Width > 16 ? 2 : 1;

  // A tile claims its rows as its last beat enters. This many cover the claims
  // made until the first comes back, so that a ready sink never holds up the input.
  localparam int QueueDepth = 1 << $clog2(2 * Rows + Cols + MultiplyLatency + 3);

  if (Rows < 1 || Cols < 1) begin : g_bad_size
    error_rows_and_cols_must_be_at_least_1 u_error ();
  end
  if (Width != 8 && Width != 16 && Width != 32) begin : g_bad_width
    error_width_must_be_8_16_or_32 u_error ();
  end

  logic                    beat_valid, beat_ready, beat_last, enter;
  logic [Rows*Width-1:0]   beat_a;
  logic [Cols*Width-1:0]   beat_b;
  logic [Rows-1:0]         restart, unload, move;
  logic [Cols-1:0]         push, overflow;
  logic [Cols*64-1:0]      sums;
  /* verilator lint_off UNUSEDSIGNAL */
  logic [Cols*Rows*64-1:0] accumulators;
  logic                    room;  // the control keeps its own, exact count
  /* verilator lint_on UNUSEDSIGNAL */

  stream_fifo #(.Width((Rows + Cols) * Width + 1), .Depth(2)) u_beats (
    .clk_i, .rst_i, .in_valid_i, .in_ready_o,
    .in_data_i  ({in_last_i, in_b_i, in_a_i}),
    .out_valid_o(beat_valid),
    .out_ready_i(beat_ready),
    .out_data_o ({beat_last, beat_b, beat_a})
  );

  matmul_control #(
    .Rows(Rows), .Cols(Cols), .MultiplyLatency(MultiplyLatency), .QueueDepth(QueueDepth)
  ) u_control (
    .clk_i, .rst_i,
    .beat_valid_i(beat_valid),
    .beat_ready_o(beat_ready),
    .beat_last_i (beat_last),
    .restart_o   (restart),
    .unload_o    (unload),
    .move_o      (move),
    .push_o      (push),
    .pop_i       (out_valid_o && out_ready_i)
  );

  // With no beat to take, the cells add zero. So no stall signal spans the array.
  assign enter = beat_valid && beat_ready;

  matmul_array #(
    .Rows(Rows), .Cols(Cols), .Width(Width), .MultiplyLatency(MultiplyLatency)
  ) u_array (
    .clk_i,
    .a_i           (enter ? beat_a : '0),
    .b_i           (beat_b),
    .restart_i     (restart),
    .unload_i      (unload),
    .move_i        (move),
    .c_o           (sums),
    .overflow_o    (overflow),
    .accumulators_o(accumulators)
  );

  systolic_results #(.Lanes(Cols), .Width(64), .Depth(QueueDepth)) u_results (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i,
    .push_i     (push),
    .value_i    (sums),
    .flag_i     (overflow),
    .room_o     (room),
    .out_value_o(out_c_o),
    .out_flag_o (out_overflow_o)
  );

  if (Probe != 0) begin : g_probe
    matmul_probe #(.Rows(Rows), .Cols(Cols), .Latency(MultiplyLatency + 2)) u_probe (
      .clk_i, .rst_i,
      .enter_i       (enter),
      .accumulators_i(accumulators),
      .tick_o        (probe_tick_o),
      .sums_o        (probe_sums_o)
    );
  end else begin : g_no_probe
    assign probe_tick_o = 1'b0;
    assign probe_sums_o = '0;
  end
endmodule

`default_nettype wire
