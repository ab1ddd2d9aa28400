// One row of the alignment table: holds a query letter, and scores a column a cycle.
//
// A beat's scores run two cycles behind its kind and letter, which leaves time to
// look up the substitution and add it. Every output is a register. Never stalls.
//
// An alignment ends with two letters paired (m), with a target letter against a
// gap (e), or with a query letter against a gap (f); h is the best of the three.
// A gap never opens straight after one of its own kind, so it costs
// open + (length - 1) x extend even when opening is the cheaper.

`default_nettype none

module align_cell #(
  parameter int Width   = 16,
  parameter int LetterW = 5
) (
  input  wire                clk_i,
  input  wire                rst_i,

  input  wire  [2:0]         kind_i,
  input  wire  [LetterW-1:0] letter_i,
  output logic [2:0]         kind_o,
  output logic [LetterW-1:0] letter_o,

  // These hold between beats. A score has its top bit inverted, which makes comparing cheaper.
  input  wire  [Width-1:0]   h_i,
  input  wire  [Width-1:0]   f_i,         // for this row
  input  wire  [Width-1:0]   best_i,      // the greatest m of this column so far
  input  wire                overflow_i,  // some h of this column has left Width - 1 bits
  output logic [Width-1:0]   h_o,
  output logic [Width-1:0]   f_o,
  output logic [Width-1:0]   best_o,
  output logic               overflow_o
);
  localparam int Half  = Width / 2;
  localparam int AddrW = 2 * LetterW - 2;

  // Never is below every score that has not overflowed, with room to take a gap's cost.
  localparam logic [Width-1:0] Zero  = {3'b100, (Width - 3)'(0)};
  localparam logic [Width-1:0] Never = {3'b001, (Width - 3)'(0)};

  // The greatest of three, with all the comparisons side by side.
  function automatic logic [Width-1:0] max(input logic [Width-1:0] a, b, c, input logic a_beats_b);
    max = a_beats_b ? a : b;
    if ((a < c) & (b < c)) max = c;
  endfunction

  // No word is read for a column while one is written.
  (* no_rw_check *) logic [2*Width-1:0] matrix_q[1 << AddrW];

  // First cycle: load the query letter, or read its scores.
  logic [2*Width-1:0] word_q;
  logic [LetterW-1:0] query_q;
  logic               is_blank_q;

  always_ff @(posedge clk_i) begin
    word_q   <= matrix_q[{query_q, letter_i[LetterW-1:2]}];
    kind_o   <= kind_i;
    letter_o <= letter_i;
    if (kind_i[2:1] == align_pkg::Loads) begin
      query_q    <= letter_i;
      is_blank_q <= kind_i[0];
      letter_o   <= query_q;
      kind_o     <= {align_pkg::Loads, is_blank_q};
    end
    if (rst_i) kind_o <= align_pkg::None;
  end

  // Second cycle: pair the letters. h_i still belongs to the column before.
  logic [Width-1:0]       corner_q, paired, m_q;
  logic signed [Half-1:0] substitution;
  logic [2:0]             kind_q;
  logic                   is_global_q, is_first_q, scores_q;

  assign substitution = word_q[letter_o[1:0]*Half+:Half];
  assign paired       = kind_o == align_pkg::Edge ? $signed(Never)
                      : $signed(is_first_q ? corner_q : h_i) + Width'(substitution);

  always_ff @(posedge clk_i) begin
    m_q      <= !paired[Width-1] && !is_global_q ? Zero : paired;
    kind_q   <= rst_i ? align_pkg::None : kind_o;
    scores_q <= kind_o[align_pkg::ColumnBit] && !is_blank_q;
    if (kind_o != align_pkg::None)  is_first_q  <= kind_o == align_pkg::Last;
    if (kind_o == align_pkg::Setup) is_global_q <= letter_o[align_pkg::GlobalBit];
  end

  // Third cycle: the gaps. What the Edge leaves is kept, to start each later target.
  logic [Width-1:0] e_q, first_e_q, next_e, open, extend;
  logic [Half-1:0]  open_q, extend_q;

  assign open   = Width'(open_q);
  assign extend = Width'(extend_q);
  assign next_e = max(m_q - open, f_i - open, e_q - extend, f_i < m_q);

  always_ff @(posedge clk_i) begin
    overflow_o <= overflow_i || h_i[Width-1] == h_i[Width-2];
    if (scores_q) begin
      h_o    <= max(m_q, e_q, f_i, e_q < m_q);
      f_o    <= max(m_q - open, e_q - open, f_i - extend, e_q < m_q);
      best_o <= best_i < m_q ? m_q : best_i;
      e_q    <= kind_q == align_pkg::Last ? first_e_q : next_e;
    end else if (kind_q != align_pkg::None) begin
      h_o    <= h_i;
      f_o    <= f_i;
      best_o <= best_i;
      e_q    <= Never;
    end

    if (kind_q == align_pkg::Edge) begin
      corner_q  <= h_i;
      first_e_q <= next_e;
    end
    if (kind_q == align_pkg::Setup) begin
      open_q   <= h_i[Half-1:0];
      extend_q <= f_i[Half-1:0];
    end
    if (kind_q[2:1] == align_pkg::Loads) matrix_q[best_i[AddrW-1:0]] <= {f_i, h_i};
  end
endmodule

`default_nettype wire
