// One node: a core, its RAM, its registers, and those of its network interface. With `Earth`, a
// synchronization unit takes the network from the core.
//
// Fetch and data each have a port of the RAM, so only the network or the unit makes the core wait.
// The host loads the RAM through the data port, while the core is in reset.

`default_nettype none

module soc_tile #(
  parameter  int Cols       = 2,
  parameter  int Rows       = 3,
  parameter  int MemoryKiB  = 64,
  parameter  int Earth      = 0,
  /* verilator lint_off UNUSEDPARAM */  // without the unit
  parameter  int FrameKiB   = MemoryKiB / 2,
  parameter  int TokenWords = 256,
  parameter  int QueueDepth = 16,
  /* verilator lint_on UNUSEDPARAM */
  localparam int NodeW      = noc_pkg::node_width(Cols, Rows),
  localparam int AddrW      = $clog2(MemoryKiB * 256),
  localparam int Classes    = Earth != 0 ? earth_pkg::Classes : 1,
  localparam int TraceW     = soc_pkg::TraceW + Earth * soc_pkg::UnitTraceW
) (
  input  wire                      clk_i,
  input  wire                      rst_i,  // synchronous
  input  wire  [NodeW-1:0]         node_i,

  // Only during reset. The write lands a cycle late.
  input  wire                      load_i,
  input  wire  [AddrW-1:0]         load_address_i,  // of a word
  input  wire  [31:0]              load_word_i,

  // A lane of the mesh for each class, as described in noc.sv.
  output logic [Classes-1:0]       send_valid_o,
  input  wire  [Classes-1:0]       send_ready_i,
  output logic [Classes*NodeW-1:0] send_to_o,
  output logic [Classes*32-1:0]    send_data_o,
  output logic [Classes-1:0]       send_last_o,
  /* verilator lint_off UNUSEDSIGNAL */  // the unit checks a node before it sends
  input  wire  [Classes-1:0]       dropped_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  wire  [Classes-1:0]       receive_valid_i,
  output logic [Classes-1:0]       receive_ready_o,
  input  wire  [Classes*NodeW-1:0] receive_from_i,
  input  wire  [Classes*32-1:0]    receive_data_i,
  input  wire  [Classes-1:0]       receive_last_i,

  output logic [TraceW-1:0]        trace_o
);
  localparam logic [31:0] MemoryBytes = MemoryKiB * 1024, RamMask = (4 << AddrW) - 1;
  localparam logic [31:0] OwnBytes = MemoryBytes - Earth * FrameKiB * 1024;

  if (MemoryKiB < 1 || MemoryKiB > 1024) begin : g_bad_size
    error_memory_kib_must_be_from_1_to_1024 u_error ();
  end

  // A power of two needs no comparator, which would be on the critical path.
  function automatic is_ram(input logic [31:0] address);
    is_ram = (address & ~RamMask) == soc_pkg::RamBase
             && (MemoryBytes > RamMask || (address & RamMask) < MemoryBytes);
  endfunction

  logic [AddrW-1:0] load_address_q;
  logic [31:0]      load_word_q;
  logic             load_q;

  logic [31:0] fetch_address, fetch_word, address, store_word, ram_word, network_word;
  logic [3:0]  lanes;
  logic        valid, write, to_ram, to_device, to_network, ready, interrupt;
  logic        fetch_error_q, from_ram_q, from_network_q;

  // The data port, which the core shares with the host.
  logic [AddrW-1:0] port_address;
  logic [31:0]      port_word;
  logic [3:0]       port_write;

  /* verilator lint_off UNUSEDSIGNAL */  // the unit has a copy of the RAM, which serves loads
  logic [31:0] own_word;
  /* verilator lint_on UNUSEDSIGNAL */

  // The latest write by the unit.
  logic [AddrW-1:0] written_address;
  logic [31:0]      written_word;
  logic [3:0]       written_lanes;

  logic [31:0] pc, traced_address, value, notice_value;
  logic [4:0]  cause, rd;
  logic [3:0]  traced_lanes;
  logic [2:0]  notice;
  logic        retired, trapped;

  assign to_ram     = is_ram(address);
  assign to_device  = (address & ~32'h3f) == soc_pkg::DeviceBase && lanes == 4'b1111;

  always_ff @(posedge clk_i) begin
    load_q         <= load_i;
    load_address_q <= load_address_i;
    load_word_q    <= load_word_i;
    fetch_error_q  <= !is_ram(fetch_address);
    from_ram_q     <= to_ram;
    from_network_q <= to_network;
  end

  // Every one of the tile's own registers reads as the size of the RAM that is the program's.
  core #(.ResetPc(soc_pkg::RamBase)) u_core (
    .clk_i, .rst_i,
    .hart_i         (32'(node_i)),
    .interrupt_i    (interrupt),
    .fetch_address_o(fetch_address),
    .fetch_word_i   (fetch_word),
    .fetch_error_i  (fetch_error_q),
    .data_valid_o   (valid),
    .data_ready_i   (ready),
    .data_error_i   (!to_ram && !to_device && !to_network),
    .data_write_o   (write),
    .data_address_o (address),
    .data_lanes_o   (lanes),
    .data_word_o    (store_word),
    .data_word_i    (from_ram_q ? ram_word : from_network_q ? network_word : OwnBytes),
    .trace_retired_o(retired),
    .trace_trapped_o(trapped),
    .trace_cause_o  (cause),
    .trace_pc_o     (pc),
    .trace_rd_o     (rd),
    .trace_lanes_o  (traced_lanes),
    .trace_address_o(traced_address),
    .trace_value_o  (value)
  );

  assign port_address = load_q ? load_address_q : address[AddrW+1:2];
  assign port_word    = load_q ? load_word_q : store_word;

  dual_port_ram #(.Words(MemoryKiB * 256)) u_ram (
    .clk_i,
    .a_enable_i (load_q || valid),
    .a_address_i(port_address),
    .a_write_i  (port_write),
    .a_word_i   (port_word),
    .a_word_o   (own_word),
    .b_enable_i (1'b1),
    .b_address_i(fetch_address[AddrW+1:2]),
    .b_write_i  (4'b0000),
    .b_word_i   (32'b0),
    .b_word_o   (fetch_word)
  );

  if (Earth == 0) begin : g_plain
    logic network_ready;

    assign to_network = to_device && !address[5];
    assign ready      = !to_network || network_ready;
    assign port_write = load_q ? 4'b1111 : write && to_ram ? lanes : 4'b0000;
    assign ram_word   = own_word;

    assign {written_lanes, written_address, written_word} = {4'b0, load_address_q, load_word_q};

    noc_registers #(.Cols(Cols), .Rows(Rows)) u_network (
      .clk_i, .rst_i, .node_i,
      .bus_valid_i  (valid && to_network),
      .bus_ready_o  (network_ready),
      .bus_write_i  (write),
      .bus_address_i(address[4:2]),
      .bus_data_i   (store_word),
      .bus_data_o   (network_word),
      .interrupt_o  (interrupt),
      .send_valid_o, .send_ready_i, .send_to_o, .send_data_o, .send_last_o, .dropped_i,
      .receive_valid_i, .receive_ready_o, .receive_from_i, .receive_data_i, .receive_last_i
    );
  end else begin : g_earth
    logic unit_ready, holds;

    assign to_network = address >= soc_pkg::UnitBase && address < soc_pkg::DeviceBase + 32
                        && lanes == 4'b1111;
    assign ready      = to_network ? unit_ready : !(holds && to_ram);
    assign port_write = load_q ? 4'b1111 : write && to_ram && !holds ? lanes : 4'b0000;
    assign interrupt  = 1'b0;

    soc_unit #(
      .Cols(Cols), .Rows(Rows), .MemoryKiB(MemoryKiB), .FrameKiB(FrameKiB),
      .TokenWords(TokenWords), .QueueDepth(QueueDepth)
    ) u_unit (
      .clk_i, .rst_i, .node_i,
      .bus_valid_i      (valid && to_network),
      .bus_ready_o      (unit_ready),
      .bus_write_i      (write),
      .bus_address_i    (address[10:2]),
      .bus_data_i       (store_word),
      .bus_data_o       (network_word),
      .holds_o          (holds),
      .core_waits_i     (valid && !ready),
      .port_enable_i    (load_q || valid),
      .port_address_i   (port_address),
      .port_write_i     (port_write),
      .port_word_i      (port_word),
      .port_word_o      (ram_word),
      .send_valid_o, .send_ready_i, .send_to_o, .send_data_o, .send_last_o,
      .receive_valid_i, .receive_ready_o, .receive_from_i, .receive_data_i, .receive_last_i,
      .written_lanes_o  (written_lanes),
      .written_address_o(written_address),
      .written_word_o   (written_word),
      .trace_o          (trace_o[TraceW-1:soc_pkg::TraceW])
    );
  end

  soc_registers u_registers (
    .clk_i, .rst_i,
    .write_i       (valid && write && to_device && address[5]),
    .address_i     (address[4:2]),
    .word_i        (store_word),
    .rd_i          (rd),
    .rd_value_i    (value),
    .notice_o      (notice),
    .notice_value_o(notice_value)
  );

  assign trace_o[soc_pkg::TraceW-1:0] = {
    load_q ? load_word_q : written_word,
    soc_pkg::RamBase | 32'({load_q ? load_address_q : written_address, 2'b0}),
    notice_value, 20'b0, {4{load_q}} | written_lanes, 8'(notice),
    value, traced_address, pc, 8'(traced_lanes), 8'(rd), 8'(cause), 6'b0, trapped, retired
  };
endmodule

`default_nettype wire
