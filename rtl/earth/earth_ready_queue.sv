// The slots that have firings pending, first in first out. It is linked through a word for each
// slot, so it never refuses.
//
// The head leaves in the second stage of the scheduler, having been read in the first.

`default_nettype none

module earth_ready_queue #(
  parameter  int Granules = 256,
  parameter  int Width    = 8,  // of a slot's name
  localparam int IndexW   = $clog2(Granules)
) (
  input  wire               clk_i,
  input  wire               rst_i,  // synchronous

  output logic              any_o,
  output logic [Width-1:0]  head_o,

  // Both concern this slot, so with both the head goes to the tail.
  input  wire               joins_i,
  input  wire               leaves_i,
  input  wire  [IndexW-1:0] index_i,
  input  wire  [Width-1:0]  name_i
);
  logic [Width-1:0]  links_q[Granules];
  logic [IndexW-1:0] tail_q;
  logic              stays_filled;

  assign stays_filled = any_o && !(leaves_i && index_i == tail_q);

  always_ff @(posedge clk_i) begin
    if (joins_i && stays_filled) links_q[tail_q] <= name_i;
    if (joins_i) tail_q <= index_i;

    if (!stays_filled) head_o <= name_i;
    else if (leaves_i) head_o <= links_q[index_i];

    any_o <= !rst_i && (stays_filled || joins_i);
  end
endmodule

`default_nettype wire
