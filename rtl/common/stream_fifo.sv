// First-in first-out queue between two valid/ready streams.
//
// Latency 1 cycle, throughput 1 word per cycle. Both handshake outputs come
// straight from registers, so a full queue refuses a push even while it is popped.

`default_nettype none

module stream_fifo #(
  parameter int Width = 8,
  parameter int Depth = 4   // a power of two, at least 2
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous

  // A word moves on each edge where valid and ready are both high.
  input  wire              in_valid_i,
  output logic             in_ready_o,
  input  wire  [Width-1:0] in_data_i,

  // Once raised, valid and data hold until the word is taken.
  output logic             out_valid_o,
  input  wire              out_ready_i,
  output logic [Width-1:0] out_data_o
);
  localparam int AddrW = $clog2(Depth);

  if (Depth < 2 || Depth != 1 << AddrW) begin : g_bad_depth
    error_depth_must_be_a_power_of_two u_error ();
  end

  logic [Width-1:0] words_q[Depth];
  logic [AddrW-1:0] head_q, tail_q, after_head, after_tail;
  logic             push, pop;

  assign push       = in_valid_i && in_ready_o;
  assign pop        = out_valid_o && out_ready_i;
  assign after_head = head_q + 1'b1;
  assign after_tail = tail_q + 1'b1;
  assign out_data_o = words_q[head_q];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      head_q      <= '0;
      tail_q      <= '0;
      in_ready_o  <= 1'b1;
      out_valid_o <= 1'b0;
    end else begin
      if (push) tail_q <= after_tail;
      if (pop)  head_q <= after_head;
      if (push != pop) begin
        in_ready_o  <= pop || after_tail != head_q;
        out_valid_o <= push || after_head != tail_q;
      end
    end
  end

  // Not reset, so that it can map to RAM.
  always_ff @(posedge clk_i) if (push) words_q[tail_q] <= in_data_i;
endmodule

`default_nettype wire
