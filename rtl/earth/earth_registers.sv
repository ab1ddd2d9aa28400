// The core's side of the unit: a store posts an event, and a load can end a fiber and wait for
// the next.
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
  localparam int          GenerationW = earth_pkg::GenerationW
) (
  input  wire                           clk_i,
  input  wire                           rst_i,  // synchronous
  input  wire  [NodeW-1:0]              node_i,

  input  wire                           bus_valid_i,
  output logic                          bus_ready_o,
  input  wire                           bus_write_i,
  input  wire  [3:0]                    bus_row_i,
  output logic [31:0]                   bus_data_o,

  output logic                          event_valid_o,
  input  wire                           event_ready_i,
  output logic [3:0]                    event_o,
  input  wire                           retires_i,  // an event leaves the queue
  input  wire                           is_drained_i,
  input  wire                           holds_i,  // the running fiber's frame is not filled yet

  input  wire                           fiber_valid_i,
  output logic                          fiber_taken_o,
  input  wire  [earth_pkg::CodeW-1:0]   fiber_code_i,
  input  wire  [GenerationW+FrameW-1:0] fiber_self_i,

  output logic                          is_running_o,
  output logic                          has_retired_o,  // it waits, and at most its end is queued
  output logic [FrameW-1:0]             frame_o
);
  localparam logic [3:0] Frame = 0, Self = 1, Stack = 2, Home = 3, NodeCount = 4, Fence = 5;
  localparam logic [3:0] End = 6, Terminate = 7;
  localparam logic [31:0] Pool = RamBase + 4 * PoolWord;

  logic [GenerationW-1:0]      generation_q;
  logic [earth_pkg::CodeW-1:0] code_q;
  logic [3:0]                  row_q;
  logic [$clog2(QueueDepth):0] queued_q;
  logic                        switches, posts, pushes, wants_fiber_q;

  assign switches = !bus_write_i && (bus_row_i == End || bus_row_i == Terminate);
  assign posts    = bus_write_i ? !holds_i : switches && is_running_o;

  assign pushes        = event_valid_o && event_ready_i;
  assign has_retired_o = wants_fiber_q && queued_q <= 1;
  assign event_valid_o = bus_valid_i && posts;
  assign event_o       = bus_write_i ? bus_row_i
                       : bus_row_i == End ? earth_pkg::EndEvent : earth_pkg::TerminateEvent;

  assign bus_ready_o   = bus_write_i ? event_ready_i && !holds_i
                       : switches ? fiber_valid_i && (event_ready_i || !is_running_o)
                       : bus_row_i != Fence || is_drained_i;
  assign fiber_taken_o = bus_valid_i && switches && bus_ready_o;

  always_ff @(posedge clk_i) begin
    row_q <= bus_row_i;
    if (rst_i) queued_q <= '0;
    else if (pushes != retires_i) queued_q <= pushes ? queued_q + 1'b1 : queued_q - 1'b1;
    if (fiber_taken_o) {code_q, generation_q, frame_o} <= {fiber_code_i, fiber_self_i};

    if (rst_i) begin
      is_running_o  <= 1'b0;
      wants_fiber_q <= 1'b0;
    end else if (bus_valid_i && switches && (event_ready_i || !is_running_o)) begin
      is_running_o  <= fiber_valid_i;
      wants_fiber_q <= !fiber_valid_i;
    end
  end

  always_comb begin
    case (row_q)
      Frame:          bus_data_o = Pool + 32'({frame_o, (earth_pkg::GranuleW + 2)'(0)});
      Self:           bus_data_o = {node_i, generation_q, frame_o, earth_pkg::SlotW'(0)};
      Stack:          bus_data_o = Pool;
      Home:           bus_data_o = {node_i, earth_pkg::PlaceW'(0)};
      NodeCount:      bus_data_o = Nodes;
      End, Terminate: bus_data_o = RamBase | 32'({code_q, 2'b0});
      default:        bus_data_o = '0;
    endcase
  end
endmodule

`default_nettype wire
