// The word that a one-hot select picks: zero for none, and the OR of several.
// Combinational.

`default_nettype none

module onehot_mux #(
  parameter int Words = 4,
  parameter int Width = 8
) (
  input  wire  [Words-1:0]       select_i,
  input  wire  [Words*Width-1:0] words_i,
  output logic [Width-1:0]       word_o
);
  for (genvar n = 0; n < Words; n++) begin : g_word
    logic [Width-1:0] picked, so_far;

    assign picked = words_i[n*Width+:Width] & {Width{select_i[n]}};

    if (n == 0) begin : g_first
      assign so_far = picked;
    end else begin : g_later
      assign so_far = picked | g_word[n-1].so_far;
    end
  end

  assign word_o = g_word[Words-1].so_far;
endmodule

`default_nettype wire
