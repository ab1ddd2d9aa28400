// A deep queue with a choice of planted faults, so that one build serves many tests.

`default_nettype none

module faulty_fifo #(
  parameter int Depth = 4096
) (
  input  wire         clk_i,
  input  wire         rst_ni,
  input  wire  [3:0]  fault_i,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [15:0] in_data_i,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [15:0] out_data_o,
  output logic        is_empty_o
);
  localparam int AddrW = $clog2(Depth);
  localparam logic [3:0] WrongBit = 1, KeepsLast = 2, IgnoresFull = 3, DropsValid = 4,
                         ChangesData = 5, Hangs = 6, LateExtra = 7, IgnoresValid = 8;

  logic [15:0]    words_q[Depth];
  logic [AddrW:0] head_q, tail_q, used;
  logic [15:0]    popped_q;
  logic [8:0]     idle_q;
  logic           waited_q, push, pop, is_extra, is_hung;

  assign used        = tail_q - head_q;
  assign is_empty_o  = used == '0;
  assign is_hung     = fault_i == Hangs && popped_q >= 700;
  assign is_extra    = fault_i == LateExtra && idle_q == '1;
  assign in_ready_o  = (!used[AddrW] || fault_i == IgnoresFull) && !is_hung;
  assign out_valid_o = is_extra || (used > (AddrW + 1)'(fault_i == KeepsLast) && !is_hung &&
                                    !(fault_i == DropsValid && waited_q));
  assign out_data_o  = words_q[head_q[AddrW-1:0]] ^ {7'b0, fault_i == WrongBit && popped_q == 2000, 7'b0,
                                                     fault_i == ChangesData && waited_q};
  assign push        = in_ready_o && (in_valid_i || (fault_i == IgnoresValid && in_data_i == 7));
  assign pop         = out_valid_o && out_ready_i;

  always_ff @(posedge clk_i) begin
    if (push) words_q[tail_q[AddrW-1:0]] <= in_data_i;
    if (!rst_ni) begin
      {head_q, tail_q, popped_q, idle_q, waited_q} <= '0;
    end else begin
      if (push) tail_q <= tail_q + 1'b1;
      if (pop)  head_q <= head_q + 1'b1;
      if (pop)  popped_q <= popped_q + 1'b1;
      idle_q   <= push || pop ? '0 : idle_q + 1'b1;
      waited_q <= out_valid_o && !out_ready_i;
    end
  end
endmodule

`default_nettype wire
