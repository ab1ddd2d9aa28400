// The deque of tokens: a ring of words, in which a token is its procedure and its arguments. The
// newest leaves for this node, and the oldest for a thief.
//
// One word per cycle, and one token at a time. At rest it shows the newest, which has no latency.

`default_nettype none

module earth_tokens #(
  parameter int Words = 256  // a power of two
) (
  input  wire         clk_i,
  input  wire         rst_i,  // synchronous

  input  wire         push_valid_i,
  output logic        push_ready_o,
  input  wire         push_last_i,
  input  wire  [31:0] push_word_i,
  output logic        overflows_o,  // this token does not fit

  output logic        any_o,
  input  wire         home_wanted_i,  // never with a push
  input  wire         steal_wanted_i,

  // A token leaves as a message of the data class.
  output logic        home_valid_o,
  output logic        steal_valid_o,
  input  wire         ready_i,
  output logic        last_o,
  output logic [31:0] word_o
);
  localparam int AddrW = $clog2(Words), WordsW = earth_pkg::WordsW;
  localparam int ProcedureW = earth_pkg::ProcedureW, SumW = AddrW + WordsW;
  localparam logic [2:0] Resting = 0, Pushing = 1, Giving = 2, Offering = 3, Losing = 4;

  if (Words < 2 || Words != 1 << AddrW) begin : g_bad_size
    error_token_words_must_be_a_power_of_two u_error ();
  end

  // Above its procedure, a token's first word counts the arguments of the token before it.
  logic [WordsW+ProcedureW-1:0] words_q[Words];
  logic [WordsW+ProcedureW-1:0] stored;

  logic [2:0]        state_q;
  logic [AddrW:0]    oldest_q, newest_q, end_q, newest, used;
  logic [AddrW-1:0]  at_q;
  logic [WordsW-1:0] newest_words_q, left_q, pushed_words, own_words, earlier_words;
  logic              rests, is_first, robbed, pushes, opens, moves, pops;

  assign stored                     = words_q[at_q];
  assign {earlier_words, own_words} = stored[WordsW+ProcedureW-1-:2*WordsW];
  assign pushed_words               = push_word_i[ProcedureW-1-:WordsW];

  assign used     = end_q - oldest_q;
  assign any_o    = end_q != oldest_q;
  assign rests    = state_q == Resting;
  assign is_first = rests || state_q == Offering;
  assign robbed   = rests && any_o && steal_wanted_i && !home_wanted_i;

  assign push_ready_o = state_q == Pushing || rests && !(any_o && steal_wanted_i);
  assign pushes       = push_valid_i && push_ready_o;
  assign opens        = pushes && rests;
  assign overflows_o  = opens && SumW'(used) + SumW'(pushed_words) >= SumW'(Words);

  assign home_valid_o  = state_q == Giving || rests && any_o && home_wanted_i;
  assign steal_valid_o = state_q == Offering || state_q == Losing;
  assign last_o        = is_first ? own_words == '0 : left_q == 1;
  assign word_o        = !is_first ? stored[31:0]
                       : {rests ? earth_pkg::Start : earth_pkg::Stolen, stored[ProcedureW-1:0]};

  assign moves  = (home_valid_o || steal_valid_o) && ready_i;
  assign pops   = moves && rests;
  assign newest = opens ? end_q : pops ? newest_q - 1'b1 - (AddrW + 1)'(earlier_words) : newest_q;

  always_ff @(posedge clk_i) begin
    if (pushes)
      words_q[end_q[AddrW-1:0]] <= rests ? {newest_words_q, push_word_i[ProcedureW-1:0]}
                                         : (WordsW + ProcedureW)'(push_word_i);

    if (robbed) at_q <= oldest_q[AddrW-1:0];
    else if (moves && !last_o) at_q <= at_q + 1'b1;
    else if (moves || rests) at_q <= newest[AddrW-1:0];

    if (opens || pops) newest_words_q <= opens ? pushed_words : earlier_words;
    if (moves) left_q <= is_first ? own_words : left_q - 1'b1;
    newest_q <= newest;
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      state_q  <= Resting;
      oldest_q <= '0;
      end_q    <= '0;
    end else if (pushes) begin
      state_q <= push_last_i ? Resting : Pushing;
      end_q   <= end_q + 1'b1;
    end else if (robbed) begin
      state_q <= Offering;
    end else if (moves) begin
      state_q <= last_o ? Resting : home_valid_o ? Giving : Losing;
      if (pops) end_q <= newest_q;
      if (steal_valid_o) oldest_q <= oldest_q + 1'b1;
    end
  end
endmodule

`default_nettype wire
