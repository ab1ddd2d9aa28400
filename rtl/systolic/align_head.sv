// The aligner's west end. Gives the cells a beat's scores as they want them: two
// cycles behind its letter, with their top bits inverted. In a query's first pass,
// it replaces them by row 0 of the table.
//
// Latency 1 cycle for the kind and letter, and 3 for the scores. Never stalls.

`default_nettype none

module align_head #(
  parameter int Width   = 16,
  parameter int LetterW = 5
) (
  input  wire                clk_i,
  input  wire                rst_i,

  input  wire  [2:0]         kind_i,
  input  wire  [LetterW-1:0] letter_i,
  input  wire  [Width-1:0]   h_i,
  input  wire  [Width-1:0]   f_i,
  input  wire  [Width-1:0]   best_i,

  output logic [2:0]         kind_o,
  output logic [LetterW-1:0] letter_o,
  output logic [Width-1:0]   h_o,
  output logic [Width-1:0]   f_o,
  output logic [Width-1:0]   best_o
);
  localparam int               Half = Width / 2;
  localparam logic [Width-1:0] Zero = {1'b1, (Width - 1)'(0)};

  logic [Width-1:0] h, f, best, top_h, gap_q, flip;
  logic [Half-1:0]  open_q, extend_q;
  logic [2:0]       kind_q;
  logic             is_global_q, is_top_q;

  always_ff @(posedge clk_i) begin
    kind_o   <= rst_i ? align_pkg::None : kind_i;
    letter_o <= letter_i;
    kind_q   <= kind_o;
    if (kind_o == align_pkg::Setup) begin
      is_global_q <= letter_o[align_pkg::GlobalBit];
      is_top_q    <= letter_o[align_pkg::TopBit];
    end
  end

  delay_line #(.Width(Width), .Cycles(2)) u_h    (.clk_i, .rst_i(1'b0), .data_i(h_i), .data_o(h));
  delay_line #(.Width(Width), .Cycles(2)) u_f    (.clk_i, .rst_i(1'b0), .data_i(f_i), .data_o(f));
  delay_line #(.Width(Width), .Cycles(2)) u_best (
    .clk_i, .rst_i(1'b0), .data_i(best_i), .data_o(best)
  );

  // In row 0 a global alignment is one gap, and a local one is empty.
  assign top_h = is_global_q && kind_q != align_pkg::Edge ? gap_q : Zero;
  assign flip  = kind_q[align_pkg::ColumnBit] ? Zero : '0;

  always_ff @(posedge clk_i) begin
    if (kind_q == align_pkg::Setup) begin
      open_q   <= h[Half-1:0];
      extend_q <= f[Half-1:0];
    end

    if (kind_q[align_pkg::ColumnBit] && is_top_q) begin
      gap_q  <= kind_q == align_pkg::Letter ? gap_q - Width'(extend_q) : Zero - Width'(open_q);
      h_o    <= top_h;
      f_o    <= top_h - Width'(open_q);
      best_o <= Zero;
    end else if (kind_q != align_pkg::None) begin
      h_o    <= h ^ flip;
      f_o    <= f ^ flip;
      best_o <= best ^ flip;
    end
  end
endmodule

`default_nettype wire
