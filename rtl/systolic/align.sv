// Systolic sequence aligner, after SAMBA: local (Smith-Waterman) or global
// (Needleman-Wunsch) scores with affine gaps. A pass holds up to Cells letters of
// the query while the targets stream through. For a longer query, each column that
// comes out of one pass goes into the next.
//
// Throughput 1 beat per cycle, with no gap between targets or passes. Latency
// Cells + 6 cycles. No input reaches an output combinationally.

`default_nettype none

module align #(
  parameter  int Cells   = 128,
  parameter  int Width   = 16,  // of the scores: even, at least 8. Costs have half as many bits
  parameter  int Letters = 32,  // 8, 16 or 32
  localparam int LetterW = $clog2(Letters)
) (
  input  wire                       clk_i,
  input  wire                       rst_i,  // synchronous

  // align_pkg says what each kind of beat holds.
  input  wire                       in_valid_i,
  output logic                      in_ready_o,
  input  wire         [2:0]         in_kind_i,
  input  wire         [LetterW-1:0] in_letter_i,
  input  wire         [Width-1:0]   in_h_i,
  input  wire         [Width-1:0]   in_f_i,
  input  wire         [Width-1:0]   in_best_i,

  // A beat for each column, from the pass's bottom row. At the end of a target, h
  // is its global score or `best` its local one. The overflow flag rises with the
  // first column where an h leaves Width - 1 bits, and voids the rest of the pass.
  output logic                      out_valid_o,
  input  wire                       out_ready_i,
  output logic signed [Width-1:0]   out_h_o,
  output logic signed [Width-1:0]   out_f_o,
  output logic signed [Width-1:0]   out_best_o,
  output logic                      out_overflow_o
);
  localparam int ChipCells = Cells % 8 == 0 ? 8 : 1;
  localparam int Chips     = Cells / ChipCells;

  // Half of the queue holds all that can be in the array when the input stops.
  localparam int QueueDepth = 2 << $clog2(Cells + 6);

  if (Cells < 1) begin : g_bad_cells
    error_cells_must_be_at_least_1 u_error ();
  end
  if (Width < 8 || Width % 2 != 0) begin : g_bad_width
    error_width_must_be_even_and_at_least_8 u_error ();
  end
  if (Letters != 8 && Letters != 16 && Letters != 32) begin : g_bad_letters
    error_letters_must_be_8_16_or_32 u_error ();
  end

  for (genvar n = 0; n <= Chips; n++) begin : g_link
    logic [2:0]         kind;
    /* verilator lint_off UNUSEDSIGNAL */  // at the east end
    logic [LetterW-1:0] letter;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [Width-1:0]   h, f, best;
    logic               overflow;

    if (n == 0) begin : g_head
      assign overflow = 1'b0;

      align_head #(.Width(Width), .LetterW(LetterW)) u_head (
        .clk_i, .rst_i,
        .kind_i  (in_valid_i && in_ready_o ? in_kind_i : align_pkg::None), .kind_o(kind),
        .letter_i(in_letter_i), .letter_o(letter),
        .h_i     (in_h_i),      .h_o     (h),
        .f_i     (in_f_i),      .f_o     (f),
        .best_i  (in_best_i),   .best_o  (best)
      );
    end else begin : g_chip
      align_chip #(.Cells(ChipCells), .Width(Width), .LetterW(LetterW)) u_chip (
        .clk_i, .rst_i,
        .kind_i    (g_link[n-1].kind),     .kind_o    (kind),
        .letter_i  (g_link[n-1].letter),   .letter_o  (letter),
        .h_i       (g_link[n-1].h),        .h_o       (h),
        .f_i       (g_link[n-1].f),        .f_o       (f),
        .best_i    (g_link[n-1].best),     .best_o    (best),
        .overflow_i(g_link[n-1].overflow), .overflow_o(overflow)
      );
    end
  end

  // The east end: gathers the best score along each target, and overflow along the pass.
  localparam logic [Width-1:0] Zero = {1'b1, (Width - 1)'(0)};  // as the cells hold it

  logic signed [Width-1:0] h, best, h_q, f_q, best_q;
  logic [2:0]              kind;
  logic                    push_q, is_first_q, overflow_q;

  assign h    = g_link[Chips].h ^ Zero;
  assign best = g_link[Chips].best ^ Zero;

  delay_line #(.Width(3), .Cycles(2)) u_kind (
    .clk_i, .rst_i, .data_i(g_link[Chips].kind), .data_o(kind)
  );

  always_ff @(posedge clk_i) begin
    push_q <= kind[align_pkg::ColumnBit] && !rst_i;
    h_q    <= h;
    f_q    <= g_link[Chips].f ^ Zero;
    if (kind != align_pkg::None) begin
      if (is_first_q || best > best_q) best_q <= best;
      is_first_q <= kind != align_pkg::Letter;
      overflow_q <= kind[align_pkg::ColumnBit] &&
                    (overflow_q || g_link[Chips].overflow || h[Width-1] != h[Width-2]);
    end
  end

  systolic_results #(.Lanes(1), .Width(3 * Width), .Depth(QueueDepth)) u_results (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i,
    .push_i     (push_q),
    .value_i    ({best_q, f_q, h_q}),
    .flag_i     (overflow_q),
    .room_o     (in_ready_o),
    .out_value_o({out_best_o, out_f_o, out_h_o}),
    .out_flag_o (out_overflow_o)
  );
endmodule

`default_nettype wire
