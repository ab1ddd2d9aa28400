// Turns the core's events, in order, into commands, tokens and messages, and checks their nodes
// and addresses. What is for this node goes straight to the engine that a message would reach.
//
// One event per cycle. After a copy from this node it waits until the block has been read, and
// after an addition to another node's slot until that has been made.

`default_nettype none

module earth_issuer #(
  parameter  int          Nodes    = 6,
  parameter  logic [31:0] RamBase  = 32'h0010_0000,
  parameter  int          RamBytes = 65536,
  localparam int          NodeW    = earth_pkg::NodeW,
  localparam int          Classes  = earth_pkg::Classes
) (
  input  wire                            clk_i,
  input  wire                            rst_i,  // synchronous
  input  wire  [NodeW-1:0]               node_i,

  input  wire                            valid_i,
  output logic                           ready_o,
  input  wire  [3:0]                     event_i,
  input  wire  [earth_pkg::SlotW-1:0]    detail_i,
  input  wire  [earth_pkg::FrameW-1:0]   frame_i,  // of the fiber that posted it
  input  wire  [31:0]                    word_i,
  input  wire                            names_node_i,  // its top bits are node_i

  // At most one of these is offered, and `taken_i` answers for all.
  output logic                           command_valid_o,
  output logic                           token_valid_o,
  output logic                           data_valid_o,
  output logic                           request_valid_o,
  output logic [Classes-1:0]             send_valid_o,
  input  wire                            taken_i,
  output logic [earth_pkg::CommandW-1:0] command_o,
  output logic [NodeW-1:0]               to_o,
  output logic                           last_o,
  output logic [31:0]                    word_o,

  input  wire                            copied_i,
  input  wire                            added_i,
  output logic                           waits_o,
  output logic                           fetches_o,  // a cycle after a fetch has named its target

  output logic [3:0]                     fault_o,
  output logic [31:0]                    culprit_o
);
  localparam int WordsW = earth_pkg::WordsW, OffsetW = earth_pkg::OffsetW;
  localparam int PlaceW = earth_pkg::PlaceW, AboveCode = OffsetW + 1;

  logic [31:0]        operand_q;  // the latest word outside an operation
  logic [WordsW-1:0]  left_q, words;
  logic [OffsetW-1:0] highest_q, offset;
  logic [3:0]         operation_q, operation, step;
  logic [NodeW-1:0]   named;
  logic               is_first_q, is_second_q, is_near_q, is_near, awaits_copy_q, awaits_add_q;
  logic               offers, moves, puts, copies, invokes, syncs, adds, is_own, is_operand;

  assign named     = word_i[31-:NodeW];
  assign offset    = word_i[OffsetW-1:0];
  assign operation = is_first_q ? event_i : operation_q;

  assign puts       = operation == earth_pkg::PutEvent;
  assign copies     = operation == earth_pkg::CopyEvent;
  assign invokes    = operation == earth_pkg::InvokeEvent;
  assign syncs      = operation == earth_pkg::SyncEvent;
  assign adds       = operation == earth_pkg::AddEvent;
  assign is_own     = operation >= earth_pkg::DeclareEvent;
  assign is_operand = operation == earth_pkg::WordEvent;

  // Where it goes.

  assign to_o    = invokes ? operand_q[NodeW-1:0] : named;
  assign is_near = is_first_q && event_i != earth_pkg::InvokeEvent ? names_node_i : is_near_q;
  assign waits_o = awaits_copy_q || awaits_add_q;
  assign offers  = valid_i && !waits_o;
  assign moves   = taken_i || offers && is_operand;
  assign ready_o = moves;

  assign command_valid_o = offers && (is_own || syncs && is_near);
  assign token_valid_o   = offers && operation == earth_pkg::TokenEvent;
  assign data_valid_o    = offers && is_near && (puts || invokes);
  assign request_valid_o = offers && is_near && (copies || adds);
  assign send_valid_o    = offers && !is_near ? {copies || adds, puts || invokes, syncs} : '0;

  // What it says.

  always_comb begin
    words  = '0;
    word_o = word_i;
    case (event_i)
      earth_pkg::PutEvent: begin
        words  = WordsW'(detail_i[4:2]) + WordsW'(2);
        word_o = {earth_pkg::Write, 6'b0, offset[1:0] + detail_i[1:0], offset};
      end
      earth_pkg::CopyEvent: begin
        words  = 3;
        word_o = {earth_pkg::Copy, 8'b0, offset};
      end
      earth_pkg::AddEvent: begin
        words  = 1;
        word_o = {earth_pkg::Add, 2'b0, word_i[PlaceW-1:0]};
      end
      earth_pkg::TokenEvent, earth_pkg::InvokeEvent: begin
        words  = word_i[30-:WordsW];
        word_o = {earth_pkg::Start, word_i[30:AboveCode], offset[OffsetW-1:2]};
      end
      default: ;
    endcase
  end

  assign last_o = is_first_q ? words == '0 : left_q == 1;

  always_comb begin
    case (event_i)
      earth_pkg::SyncEvent:    step = earth_pkg::Change;
      earth_pkg::DeclareEvent: step = earth_pkg::Declare;
      earth_pkg::InitEvent:    step = earth_pkg::Init;
      earth_pkg::SpawnEvent:   step = earth_pkg::Spawn;
      earth_pkg::EndEvent:     step = earth_pkg::End;
      default:                 step = earth_pkg::Terminate;
    endcase
  end

  assign command_o = {
    step,
    step == earth_pkg::Change ? word_i[PlaceW-1:0] : PlaceW'({frame_i, detail_i}),
    step == earth_pkg::Change ? -32'd1
        : step == earth_pkg::Init ? operand_q : 32'(word_i[31:AboveCode]),
    step == earth_pkg::Init ? word_i : 32'(offset[OffsetW-1:2])
  };

  always_ff @(posedge clk_i) begin
    if (offers && is_operand) operand_q <= word_i;
    if (is_first_q || is_second_q && valid_i && offset > highest_q) highest_q <= offset;
    if (moves) begin
      operation_q <= operation;
      is_near_q   <= is_operand ? word_i[NodeW-1:0] == node_i : is_near;  // it may be an invoke's
      left_q      <= is_first_q ? words : left_q - 1'b1;
    end

    fetches_o <= !rst_i && moves && is_second_q && copies && names_node_i;

    if (rst_i) begin
      is_first_q    <= 1'b1;
      is_second_q   <= 1'b0;
      awaits_copy_q <= 1'b0;
      awaits_add_q  <= 1'b0;
    end else begin
      if (moves) {is_first_q, is_second_q} <= {last_o, is_first_q && !last_o};
      awaits_copy_q <= moves && last_o && copies && is_near || awaits_copy_q && !copied_i;
      awaits_add_q  <= moves && last_o && adds && !is_near || awaits_add_q && !added_i;
    end
  end

  // What may be wrong with it. A fault stops the unit on the next cycle, before any write.

  logic [OffsetW:0] end_offset;
  logic             is_length, is_address, has_node, is_outside, is_misaligned, bad_node;

  assign is_length  = copies && !is_first_q && left_q == 2;
  assign is_address = is_first_q && (puts || copies) || is_second_q && copies;
  assign has_node   = is_first_q ? puts || copies || syncs || adds
                                 : is_second_q && puts || copies && !is_length;
  assign end_offset = {1'b0, is_length ? highest_q : puts ? OffsetW'(detail_i) : '0}
                      + {1'b0, offset} + (OffsetW + 1)'(!is_length);

  assign is_outside    = end_offset > (OffsetW + 1)'(RamBytes)
                         || (is_length ? word_i[31:OffsetW] != '0 || offset == '0
                                       : word_i[PlaceW-1:OffsetW] != RamBase[PlaceW-1:OffsetW]);
  assign is_misaligned = puts && (offset[1:0] & (detail_i > 2 ? 2'b11 : detail_i[1:0])) != '0;
  assign bad_node      = invokes ? is_first_q && operand_q >= 32'(Nodes)
                                 : has_node && {1'b0, named} >= (NodeW + 1)'(Nodes);

  assign fault_o   = !offers ? earth_pkg::NoFault
                   : bad_node ? earth_pkg::BadNode
                   : (is_address || is_length) && (is_outside || is_misaligned)
                     ? (is_length ? earth_pkg::BadLength : earth_pkg::BadAddress)
                   : earth_pkg::NoFault;
  assign culprit_o = !bad_node ? word_i : invokes ? operand_q : 32'(named);
endmodule

`default_nettype wire
