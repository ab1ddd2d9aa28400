// The core's side of the unit, with the event queue: a store posts an event, and a load can end a
// fiber and wait for the next.
//
// One access per cycle. Read data comes on the next cycle, as from a block RAM.

`default_nettype none

module earth_registers #(
  parameter  int          Nodes       = 6,
  parameter  logic [31:0] RamBase     = 32'h0010_0000,
  parameter  int          PoolWord    = 0,  // where the frames start
  parameter  int          QueueDepth  = 16,
  localparam int          NodeW       = earth_pkg::NodeW,
  localparam int          FrameW      = earth_pkg::FrameW,
  localparam int          SlotW       = earth_pkg::SlotW,
  localparam int          GenerationW = earth_pkg::GenerationW
) (
  input  wire                           clk_i,
  input  wire                           rst_i,  // synchronous
  input  wire  [NodeW-1:0]              node_i,

  input  wire                           bus_valid_i,
  output logic                          bus_ready_o,
  input  wire                           bus_write_i,
  input  wire  [8:0]                    bus_address_i,
  input  wire  [31:0]                   bus_data_i,
  output logic [31:0]                   bus_data_o,

  output logic                          event_valid_o,
  input  wire                           event_ready_i,  // only with valid
  output logic [3:0]                    event_o,
  output logic [SlotW-1:0]              event_detail_o,
  output logic [FrameW-1:0]             event_frame_o,
  output logic [31:0]                   event_word_o,
  output logic                          event_near_o,   // its top bits name this node
  input  wire                           issuer_waits_i,
  input  wire                           holds_i,  // the running fiber's frame is not filled yet

  input  wire                           fiber_valid_i,
  output logic                          fiber_taken_o,
  input  wire  [earth_pkg::CodeW-1:0]   fiber_code_i,
  input  wire  [GenerationW+FrameW-1:0] fiber_self_i,

  output logic                          is_running_o,
  output logic                          has_retired_o,  // it waits, and only its end may be left
  output logic [FrameW-1:0]             frame_o
);
  localparam logic [3:0] Frame = 0, Self = 1, Stack = 2, Home = 3, NodeCount = 4, Fence = 5;
  localparam logic [3:0] End = 6, Terminate = 7;
  localparam logic [31:0] Pool = RamBase + 4 * PoolWord;

  logic [GenerationW-1:0]      generation_q;
  logic [earth_pkg::CodeW-1:0] code_q;
  logic [$clog2(QueueDepth):0] queued_q;
  logic [3:0]                  row, row_q, posted;
  logic                        switches, posts, has_room, may_switch, wants_fiber_q;

  assign row        = bus_address_i[8:SlotW];
  assign switches   = !bus_write_i && (row == End || row == Terminate);
  assign may_switch = has_room || !is_running_o;
  assign posts      = bus_valid_i && has_room && (bus_write_i ? !holds_i : switches && is_running_o);
  assign posted     = bus_write_i ? row
                    : row == End ? earth_pkg::EndEvent : earth_pkg::TerminateEvent;

  stream_fifo #(.Width(4 + SlotW + FrameW + 32 + 1), .Depth(QueueDepth)) u_events (
    .clk_i, .rst_i,
    .in_valid_i (posts),
    .in_ready_o (has_room),
    .in_data_i  ({posted, bus_address_i[SlotW-1:0], frame_o, bus_data_i,
                  bus_data_i[31-:NodeW] == node_i}),
    .out_valid_o(event_valid_o),
    .out_ready_i(event_ready_i),
    .out_data_o ({event_o, event_detail_o, event_frame_o, event_word_o, event_near_o})
  );

  assign bus_ready_o   = bus_write_i ? has_room && !holds_i
                       : switches ? fiber_valid_i && may_switch
                       : row != Fence || !event_valid_o && !issuer_waits_i;
  assign fiber_taken_o = bus_valid_i && switches && bus_ready_o;
  assign has_retired_o = wants_fiber_q && queued_q <= 1 && !issuer_waits_i;

  always_ff @(posedge clk_i) begin
    row_q <= row;
    if (fiber_taken_o) {code_q, generation_q, frame_o} <= {fiber_code_i, fiber_self_i};

    if (rst_i) queued_q <= '0;
    else if (posts != event_ready_i) queued_q <= posts ? queued_q + 1'b1 : queued_q - 1'b1;

    if (rst_i) begin
      is_running_o  <= 1'b0;
      wants_fiber_q <= 1'b0;
    end else if (bus_valid_i && switches && may_switch) begin
      is_running_o  <= fiber_valid_i;
      wants_fiber_q <= !fiber_valid_i;
    end
  end

  always_comb begin
    case (row_q)
      Frame:          bus_data_o = Pool + 32'({frame_o, (earth_pkg::GranuleW + 2)'(0)});
      Self:           bus_data_o = {node_i, generation_q, frame_o, SlotW'(0)};
      Stack:          bus_data_o = Pool;
      Home:           bus_data_o = {node_i, earth_pkg::PlaceW'(0)};
      NodeCount:      bus_data_o = Nodes;
      End, Terminate: bus_data_o = RamBase | 32'({code_q, 2'b0});
      default:        bus_data_o = '0;
    endcase
  end
endmodule

`default_nettype wire
