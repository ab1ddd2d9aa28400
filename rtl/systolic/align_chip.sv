// A run of the aligner's cells, as on one of SAMBA's chips. See align_cell for the ports.

`default_nettype none

module align_chip #(
  parameter int Cells   = 4,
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
  input  wire                overflow_i,

  output logic [2:0]         kind_o,
  output logic [LetterW-1:0] letter_o,
  output logic [Width-1:0]   h_o,
  output logic [Width-1:0]   f_o,
  output logic [Width-1:0]   best_o,
  output logic               overflow_o
);
  for (genvar n = 0; n <= Cells; n++) begin : g_link
    logic [2:0]         kind;
    logic [LetterW-1:0] letter;
    logic [Width-1:0]   h, f, best;
    logic               overflow;

    if (n == 0) begin : g_input
      assign kind     = kind_i;
      assign letter   = letter_i;
      assign h        = h_i;
      assign f        = f_i;
      assign best     = best_i;
      assign overflow = overflow_i;
    end else begin : g_cell
      align_cell #(.Width(Width), .LetterW(LetterW)) u_cell (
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

  assign kind_o     = g_link[Cells].kind;
  assign letter_o   = g_link[Cells].letter;
  assign h_o        = g_link[Cells].h;
  assign f_o        = g_link[Cells].f;
  assign best_o     = g_link[Cells].best;
  assign overflow_o = g_link[Cells].overflow;
endmodule

`default_nettype wire
