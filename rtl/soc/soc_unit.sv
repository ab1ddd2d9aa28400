// The EARTH unit as a tile holds it: with a copy of the RAM, the mesh's numbering, and a trace.
//
// Block RAM has no third port, so this copy follows the writes of the tile's data port and serves
// its loads and the unit. The tile's own serves fetch, and lacks what the unit writes.

`default_nettype none

module soc_unit #(
  parameter  int Cols       = 2,
  parameter  int Rows       = 3,
  parameter  int MemoryKiB  = 64,
  parameter  int FrameKiB   = 32,
  parameter  int TokenWords = 256,
  parameter  int QueueDepth = 16,
  localparam int NodeW      = noc_pkg::node_width(Cols, Rows),
  localparam int AddrW      = $clog2(MemoryKiB * 256),
  localparam int Classes    = earth_pkg::Classes
) (
  input  wire                            clk_i,
  input  wire                            rst_i,  // synchronous
  input  wire  [NodeW-1:0]               node_i,

  // The unit's registers, and above them the network's, of which only NODE and MESH remain.
  input  wire                            bus_valid_i,
  output logic                           bus_ready_o,
  input  wire                            bus_write_i,
  input  wire  [8:0]                     bus_address_i,  // of a word
  input  wire  [31:0]                    bus_data_i,
  output logic [31:0]                    bus_data_o,
  output logic                           holds_o,
  input  wire                            core_waits_i,

  input  wire                            port_enable_i,
  input  wire  [AddrW-1:0]               port_address_i,
  input  wire  [3:0]                     port_write_i,
  input  wire  [31:0]                    port_word_i,
  output logic [31:0]                    port_word_o,

  output logic [Classes-1:0]             send_valid_o,
  input  wire  [Classes-1:0]             send_ready_i,
  output logic [Classes*NodeW-1:0]       send_to_o,
  output logic [Classes*32-1:0]          send_data_o,
  output logic [Classes-1:0]             send_last_o,

  input  wire  [Classes-1:0]             receive_valid_i,
  output logic [Classes-1:0]             receive_ready_o,
  /* verilator lint_off UNUSEDSIGNAL */  // only a request is answered
  input  wire  [Classes*NodeW-1:0]       receive_from_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  wire  [Classes*32-1:0]          receive_data_i,
  input  wire  [Classes-1:0]             receive_last_i,

  // What the unit wrote on the cycle before.
  output logic [3:0]                     written_lanes_o,
  output logic [AddrW-1:0]               written_address_o,
  output logic [31:0]                    written_word_o,
  output logic [soc_pkg::UnitTraceW-1:0] trace_o
);
  localparam int UnitNodeW = earth_pkg::NodeW;

  /* verilator lint_off UNUSEDSIGNAL */  // wide enough for the largest mesh and RAM
  logic [Classes*UnitNodeW-1:0] send_to;
  logic [earth_pkg::OffsetW-3:0] address;
  /* verilator lint_on UNUSEDSIGNAL */

  logic [31:0] unit_word, stored, loaded, fault_value;
  logic [3:0]  lanes, step, fault;
  logic        to_network, from_network_q, from_mesh_q, unit_ready, enable, fires, stolen, is_idle;

  logic [earth_pkg::PlaceW-1:0] place;
  logic [earth_pkg::CountW-1:0] count;
  logic [earth_pkg::CodeW-1:0]  code;
  logic [earth_pkg::FrameW-1:0] fault_frame;

  assign to_network  = bus_address_i[8:6] == '1;
  assign bus_ready_o = to_network || unit_ready;
  assign bus_data_o  = !from_network_q ? unit_word
                     : from_mesh_q ? {16'(Rows), 16'(Cols)} : 32'(node_i);

  earth #(
    .Nodes(Cols * Rows), .RamBase(soc_pkg::RamBase), .MemoryKiB(MemoryKiB), .FrameKiB(FrameKiB),
    .TokenWords(TokenWords), .QueueDepth(QueueDepth)
  ) u_earth (
    .clk_i, .rst_i, .bus_write_i, .bus_address_i, .bus_data_i, .holds_o,
    .node_i          (UnitNodeW'(node_i)),
    .bus_valid_i     (bus_valid_i && !to_network),
    .bus_ready_o     (unit_ready),
    .bus_data_o      (unit_word),
    .memory_enable_o (enable),
    .memory_address_o(address),
    .memory_write_o  (lanes),
    .memory_word_o   (stored),
    .memory_word_i   (loaded),
    .send_valid_o, .send_ready_i, .send_data_o, .send_last_o,
    .send_to_o       (send_to),
    .receive_valid_i, .receive_ready_o, .receive_data_i, .receive_last_i,
    .request_from_i  (UnitNodeW'(receive_from_i[earth_pkg::Requests*NodeW+:NodeW])),
    .fault_o         (fault),
    .fault_frame_o   (fault_frame),
    .fault_value_o   (fault_value),
    .step_o          (step),
    .step_place_o    (place),
    .step_count_o    (count),
    .step_code_o     (code),
    .step_fires_o    (fires),
    .stolen_o        (stolen),
    .is_idle_o       (is_idle)
  );

  for (genvar c = 0; c < Classes; c++) begin : g_class
    assign send_to_o[c*NodeW+:NodeW] = NodeW'(send_to[c*UnitNodeW+:UnitNodeW]);
  end

  dual_port_ram #(.Words(MemoryKiB * 256)) u_ram (
    .clk_i,
    .a_enable_i (port_enable_i),
    .a_address_i(port_address_i),
    .a_write_i  (port_write_i),
    .a_word_i   (port_word_i),
    .a_word_o   (port_word_o),
    .b_enable_i (enable && !rst_i),
    .b_address_i(address[AddrW-1:0]),
    .b_write_i  (lanes),
    .b_word_i   (stored),
    .b_word_o   (loaded)
  );

  // All a cycle late, like the core's trace.
  always_ff @(posedge clk_i) begin
    from_network_q    <= to_network;
    from_mesh_q       <= bus_address_i[0];
    written_lanes_o   <= rst_i ? '0 : lanes;
    written_address_o <= address[AddrW-1:0];
    written_word_o    <= stored;
    trace_o           <= {
      fault_value, soc_pkg::RamBase | 32'({code, 2'b0}), 32'(count), 32'(place),
      16'(fault_frame), 4'b0, fires, stolen, is_idle, core_waits_i, fault, step
    };
  end
endmodule

`default_nettype wire
