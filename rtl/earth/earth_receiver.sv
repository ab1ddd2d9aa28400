// Carries out messages of the data class: writes a value or a block and then signals its slot, or
// starts a procedure and writes its arguments into the new frame.
//
// One word per cycle, and a cycle more to find a frame. It waits only for the scheduler and for
// the class of signals.

`default_nettype none

module earth_receiver #(
  parameter  int PoolWord = 0,  // where the frames start
  localparam int FrameW   = earth_pkg::FrameW,
  localparam int NodeW    = earth_pkg::NodeW,
  localparam int AddrW    = earth_pkg::OffsetW - 2
) (
  input  wire                            clk_i,
  input  wire                            rst_i,  // synchronous
  input  wire  [NodeW-1:0]               node_i,

  input  wire                            valid_i,
  output logic                           ready_o,
  input  wire                            last_i,
  input  wire  [31:0]                    word_i,
  input  wire                            later_valid_i,  // as in earth_merge.sv
  input  wire                            later_last_i,

  // The word written is word_i.
  output logic                           wants_memory_o,
  output logic [3:0]                     lanes_o,
  output logic [AddrW-1:0]               address_o,

  output logic                           command_valid_o,
  input  wire                            command_ready_i,
  output logic [earth_pkg::CommandW-1:0] command_o,
  input  wire                            can_launch_i,
  output logic [earth_pkg::SizeW-1:0]    size_o,
  input  wire  [FrameW-1:0]              vacant_i,

  // For a slot on another node.
  output logic                           signal_valid_o,
  input  wire                            signal_ready_i,
  output logic [31:0]                    signal_o,

  // The fiber is ready before its arguments are in place, so the core may have to wait.
  output logic                           is_launching_o,
  output logic                           is_filling_o,
  output logic [FrameW-1:0]              frame_o,

  // Each is high for a cycle when that answer comes.
  output logic                           stolen_o,
  output logic                           refused_o,
  output logic                           fetched_o,
  output logic                           added_o
);
  localparam int CodeW = earth_pkg::CodeW, OffsetW = earth_pkg::OffsetW;
  localparam logic [2:0] Heading = 0, Naming = 1, Writing = 2, Launching = 3, Filling = 4;

  logic [2:0] state_q;
  logic [1:0] last_byte_q;
  logic [3:0] kind, lanes_q;
  logic       heads, starts, signals, is_near_q, is_fetch_q, has_arguments_q, moves;

  assign kind           = word_i[31:28];
  assign heads          = state_q == Heading;
  assign is_launching_o = state_q == Launching;
  assign is_filling_o   = state_q == Filling;
  assign starts         = kind == earth_pkg::Start || kind == earth_pkg::Stolen;
  assign signals        = state_q == Writing && later_last_i;

  // Until a launch is accepted, its code waits in place of an address.
  assign command_valid_o = is_launching_o ? can_launch_i : later_valid_i && signals && is_near_q;
  assign signal_valid_o  = later_valid_i && signals && !is_near_q;
  assign command_o       = {is_launching_o ? earth_pkg::Launch : earth_pkg::Change,
                            is_launching_o ? '0 : signal_o[earth_pkg::PlaceW-1:0], -32'd1,
                            32'(address_o)};

  assign ready_o = signals ? command_ready_i || signal_ready_i : !is_launching_o;
  assign moves   = valid_i && ready_o;

  assign wants_memory_o = later_valid_i && (state_q == Writing || is_filling_o);
  assign lanes_o        = !(wants_memory_o && ready_o) ? '0
                        : signals ? lanes_q & 4'b1111 >> ~last_byte_q : lanes_q;

  assign stolen_o  = valid_i && heads && kind == earth_pkg::Stolen;
  assign refused_o = valid_i && heads && kind == earth_pkg::Refusal;
  assign fetched_o = moves && signals && is_fetch_q;
  assign added_o   = valid_i && heads && kind == earth_pkg::Added;

  always_ff @(posedge clk_i) begin
    if (heads) begin
      has_arguments_q <= !last_i;
      is_fetch_q      <= word_i[earth_pkg::Fetched];
      size_o          <= word_i[CodeW+:earth_pkg::SizeW];
      last_byte_q     <= word_i[OffsetW+:2];
      lanes_q         <= starts ? 4'b1111 : 4'b1111 << word_i[1:0];
      address_o       <= starts ? word_i[CodeW-1:0] : word_i[OffsetW-1:2];
    end else if (state_q == Naming) begin
      signal_o  <= word_i;
      is_near_q <= word_i[31-:NodeW] == node_i;
    end else if (is_launching_o && command_ready_i) begin
      frame_o   <= vacant_i;
      address_o <= AddrW'(PoolWord) + AddrW'({vacant_i, earth_pkg::GranuleW'(0)});
    end else if (moves) begin
      lanes_q   <= 4'b1111;
      address_o <= address_o + 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    case (state_q)
      Heading:   if (valid_i) state_q <= starts ? Launching : last_i ? Heading : Naming;
      Naming:    if (valid_i) state_q <= Writing;
      Launching: if (command_ready_i) state_q <= has_arguments_q ? Filling : Heading;
      default:   if (moves && last_i) state_q <= Heading;
    endcase
    if (rst_i) state_q <= Heading;
  end
endmodule

`default_nettype wire
