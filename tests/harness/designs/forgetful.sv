// State that reset misses, and which `pick` brings out: one bit either way up, two pointers that
// are right only if equal, and a word of a memory.

`default_nettype none

module forgetful (
  input  wire        clk,
  input  wire        rst,
  input  wire  [2:0] pick,
  output logic [7:0] seen
);
  logic       flag_q;
  logic [7:0] head_q, tail_q, words_q[4];

  always_ff @(posedge clk) begin
    if (!rst && pick == 7) begin
      flag_q             <= !flag_q;
      head_q             <= head_q + 8'd1;
      tail_q             <= tail_q + 8'd3;
      words_q[head_q[1:0]] <= tail_q;
    end
  end

  always_comb
    case (pick)
      1:       seen = 8'(flag_q);
      2:       seen = 8'(!flag_q);
      3:       seen = head_q - tail_q;
      4:       seen = words_q[1] ^ words_q[2];
      default: seen = '0;
    endcase
endmodule

`default_nettype wire
