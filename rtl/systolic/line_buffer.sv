// Remembers a line of a raster, and shows the word above the next one to come.
//
// Throughput 1 word per cycle. A line has from 2 to Line words. Above the first
// line, and past the end of a shorter one, the output means nothing.

`default_nettype none

module line_buffer #(
  parameter int Width = 8,
  parameter int Line  = 256  // at least 2
) (
  input  wire              clk_i,
  input  wire              rst_i,   // a new line begins

  input  wire              step_i,  // takes a word
  input  wire              last_i,  // which ends its line
  input  wire  [Width-1:0] word_i,
  output logic [Width-1:0] above_o
);
  localparam int AddrW = $clog2(Line);

  // Reading runs a word ahead of writing, so synthesis need not guard against a clash.
  (* no_rw_check *) logic [Width-1:0] words_q[Line];
  logic [AddrW-1:0]                   column_q, next_column;

  assign next_column = last_i ? '0 : column_q + 1'b1;

  always_ff @(posedge clk_i) begin
    if (step_i) begin
      words_q[column_q] <= word_i;
      above_o           <= words_q[next_column];
      column_q          <= next_column;
    end
    if (rst_i) column_q <= '0;
  end
endmodule

`default_nettype wire
