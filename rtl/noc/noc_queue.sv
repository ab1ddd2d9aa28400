// First-in first-out queue for the many places in a mesh that need one.
//
// Latency 1 cycle, throughput 1 word per cycle. Unlike stream_fifo, it takes no
// decision on a push or a pop but to add it to a pointer. Those settle last in a
// router's cycle, and a simulator cannot predict them.

`default_nettype none

module noc_queue #(
  parameter int Width = 8,
  parameter int Depth = 4   // a power of two, at least 2
) (
  input  wire              clk_i,
  input  wire              rst_i,   // synchronous

  output logic             room_o,
  input  wire              push_i,  // ignored without room
  input  wire  [Width-1:0] data_i,

  output logic             any_o,
  input  wire              pop_i,   // only with any
  output logic [Width-1:0] data_o
);
  localparam int AddrW = $clog2(Depth);

  if (Depth < 2 || Depth != 1 << AddrW) begin : g_bad_depth
    error_depth_must_be_a_power_of_two u_error ();
  end

  // The pointers carry one extra bit, which tells full from empty.
  logic [AddrW:0]   head_q, tail_q;
  logic [Width-1:0] words_q[Depth];

  assign room_o = (head_q ^ tail_q) != {1'b1, AddrW'(0)};
  assign any_o  = head_q != tail_q;
  assign data_o = words_q[head_q[AddrW-1:0]];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      head_q <= '0;
      tail_q <= '0;
    end else begin
      head_q <= head_q + {AddrW'(0), pop_i};
      tail_q <= tail_q + {AddrW'(0), push_i && room_o};
    end
  end

  // A word that was not pushed is overwritten by the next.
  always_ff @(posedge clk_i) if (room_o) words_q[tail_q[AddrW-1:0]] <= data_i;
endmodule

`default_nettype wire
