// Answers requests, one at a time, with messages of the data class: a block from this node's
// memory, the oldest token or a refusal, or word that a count has been added to.

`default_nettype none

module earth_server #(
  localparam int NodeW   = earth_pkg::NodeW,
  localparam int OffsetW = earth_pkg::OffsetW,
  localparam int AddrW   = OffsetW - 2
) (
  input  wire                            clk_i,
  input  wire                            rst_i,  // synchronous
  input  wire  [NodeW-1:0]               node_i,

  input  wire                            valid_i,
  output logic                           ready_o,
  input  wire  [NodeW-1:0]               from_i,
  input  wire  [31:0]                    word_i,
  input  wire                            later_valid_i,  // as in earth_merge.sv

  output logic                           answer_valid_o,  // may be withdrawn
  input  wire                            answer_ready_i,  // only with valid
  output logic [NodeW-1:0]               answer_to_o,
  output logic                           answer_last_o,
  output logic [31:0]                    answer_word_o,
  output logic                           copied_o,        // a block's last word has been read

  output logic                           read_o,
  input  wire                            granted_i,
  output logic [AddrW-1:0]               address_o,
  input  wire  [31:0]                    memory_i,

  output logic                           command_valid_o,
  input  wire                            command_ready_i,
  output logic [earth_pkg::CommandW-1:0] command_o,

  output logic                           steals_o,
  input  wire                            any_token_i,
  input  wire                            token_valid_i,
  input  wire                            token_last_i,
  input  wire  [31:0]                    token_word_i
);
  localparam int PlaceW = earth_pkg::PlaceW;
  localparam logic [3:0] Heading = 0, Target = 1, Bytes = 2, Opening = 3, Naming = 4, Copying = 5;
  localparam logic [3:0] Adding = 6, Confirming = 7, Stealing = 8;

  logic [3:0]         state_q, next;
  logic [PlaceW-1:0]  subject_q;  // the source's offset, or the slot
  logic [OffsetW-1:0] target_q, span;
  logic [1:0]         last_byte_q;
  logic [31:0]        block_word;
  logic               block_valid, block_last, is_fetch_q, advances;

  // From the start of the target's first word to its last byte.
  assign span = word_i[OffsetW-1:0] + OffsetW'(target_q[1:0]) - 1'b1;

  earth_reader u_reader (
    .clk_i, .rst_i, .read_o, .granted_i, .address_o, .memory_i,
    .start_i(state_q == Bytes && valid_i),
    .from_i (subject_q[OffsetW-1:0] - OffsetW'(target_q[1:0])),
    .words_i(span[OffsetW-1:2]),
    .valid_o(block_valid),
    .ready_i(state_q == Copying && answer_ready_i),
    .last_o (block_last),
    .word_o (block_word)
  );

  assign steals_o        = state_q == Stealing;
  assign copied_o        = state_q == Copying && answer_ready_i && block_last;
  assign command_valid_o = state_q == Adding && later_valid_i;
  assign command_o       = {earth_pkg::Change, subject_q, word_i, 32'b0};

  always_comb begin
    answer_valid_o = later_valid_i;
    answer_last_o  = 1'b0;
    answer_word_o  = word_i;
    case (state_q)
      Opening: answer_word_o = {earth_pkg::Write, 5'b0, is_fetch_q, last_byte_q, target_q};
      Naming: ;
      Copying: begin
        answer_valid_o = block_valid;
        answer_last_o  = block_last;
        answer_word_o  = block_word;
      end
      Confirming: begin
        answer_valid_o = 1'b1;
        answer_last_o  = 1'b1;
        answer_word_o  = {earth_pkg::Added, 28'b0};
      end
      Stealing: begin
        answer_valid_o = token_valid_i || !any_token_i;
        answer_last_o  = !token_valid_i || token_last_i;
        answer_word_o  = token_valid_i ? token_word_i : {earth_pkg::Refusal, 28'b0};
      end
      default: answer_valid_o = 1'b0;
    endcase
  end

  assign ready_o  = state_q == Heading || state_q == Target || state_q == Bytes
                    || state_q == Naming && answer_ready_i || command_ready_i;
  assign advances = valid_i && ready_o || answer_ready_i && (answer_last_o || state_q == Opening);

  always_comb begin
    case (state_q)
      Heading: next = word_i[31:28] == earth_pkg::Copy ? Target
                    : word_i[31:28] == earth_pkg::Add ? Adding : Stealing;
      Target:  next = Bytes;
      Bytes:   next = Opening;
      Opening: next = Naming;
      Naming:  next = Copying;
      Adding:  next = answer_to_o == node_i ? Heading : Confirming;
      default: next = Heading;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Heading) {answer_to_o, subject_q} <= {from_i, word_i[PlaceW-1:0]};
    if (state_q == Target && valid_i) begin
      {answer_to_o, target_q} <= {word_i[31-:NodeW], word_i[OffsetW-1:0]};
      is_fetch_q              <= word_i[31-:NodeW] == answer_to_o;
    end
    if (state_q == Bytes) last_byte_q <= span[1:0];

    if (rst_i) state_q <= Heading;
    else if (advances) state_q <= next;
  end
endmodule

`default_nettype wire
