// Network interface: messages on one side, a router's local port on the other.
//
// Latency 1 cycle each way, throughput 1 word per cycle each way, shared by the
// classes. Each class has its own two queues, and `Vcs` channels of the router.

`default_nettype none

module noc_interface #(
  parameter  int Cols     = 2,
  parameter  int Rows     = 3,
  parameter  int Classes  = 1,
  parameter  int Vcs      = 1,
  parameter  int Depth    = 4,  // words in each queue
  parameter  int Width    = 32,
  localparam int Channels = Classes * Vcs,
  localparam int NodeW    = noc_pkg::node_width(Cols, Rows),
  localparam int FlitW    = noc_pkg::flit_width(Cols, Rows, NodeW + Width)
) (
  input  wire                      clk_i,
  input  wire                      rst_i,  // synchronous
  input  wire  [NodeW-1:0]         node_i,

  // A lane for each class, as described in noc.sv.
  input  wire  [Classes-1:0]       in_valid_i,
  output logic [Classes-1:0]       in_ready_o,
  input  wire  [Classes*NodeW-1:0] in_to_i,
  input  wire  [Classes*Width-1:0] in_data_i,
  input  wire  [Classes-1:0]       in_last_i,
  output logic [Classes-1:0]       dropped_o,

  output logic [Classes-1:0]       out_valid_o,
  input  wire  [Classes-1:0]       out_ready_i,
  output logic [Classes*NodeW-1:0] out_from_o,
  output logic [Classes*Width-1:0] out_data_o,
  output logic [Classes-1:0]       out_last_o,

  // To and from the router.
  output logic [Channels-1:0]      inject_valid_o,
  input  wire  [Channels-1:0]      inject_ready_i,
  output logic [FlitW-1:0]         inject_flit_o,

  input  wire  [Channels-1:0]      eject_valid_i,
  output logic [Channels-1:0]      eject_ready_o,
  /* verilator lint_off UNUSEDSIGNAL */  // the destination is here
  input  wire  [FlitW-1:0]         eject_flit_i,
  /* verilator lint_on UNUSEDSIGNAL */

  output logic                     busy_o  // holds a word
);
  logic [Channels-1:0]       offer;
  logic [Channels*FlitW-1:0] flits;
  logic [Classes-1:0]        sending;

  for (genvar c = 0; c < Classes; c++) begin : g_class
    logic [FlitW-1:0] flit;
    logic             room;

    noc_sender #(.Cols(Cols), .Rows(Rows), .Vcs(Vcs), .Depth(Depth), .Width(Width)) u_sender (
      .clk_i, .rst_i, .node_i,
      .in_valid_i(in_valid_i[c]),
      .in_ready_o(in_ready_o[c]),
      .in_to_i   (in_to_i[c*NodeW+:NodeW]),
      .in_data_i (in_data_i[c*Width+:Width]),
      .in_last_i (in_last_i[c]),
      .dropped_o (dropped_o[c]),
      .offer_o   (offer[c*Vcs+:Vcs]),
      .flit_o    (flit),
      .sent_i    (inject_valid_o[c*Vcs+:Vcs] != '0),
      .busy_o    (sending[c])
    );

    noc_queue #(.Width(NodeW + Width + 1), .Depth(Depth)) u_received (
      .clk_i, .rst_i,
      .room_o(room),
      .push_i(eject_valid_i[c*Vcs+:Vcs] != '0),
      .data_i({eject_flit_i[0], eject_flit_i[FlitW-1-:NodeW+Width]}),
      .any_o (out_valid_o[c]),
      .pop_i (out_valid_o[c] && out_ready_i[c]),
      .data_o({out_last_o[c], out_from_o[c*NodeW+:NodeW], out_data_o[c*Width+:Width]})
    );

    assign flits[c*Vcs*FlitW+:Vcs*FlitW] = {Vcs{flit}};
    assign eject_ready_o[c*Vcs+:Vcs]     = {Vcs{room}};
  end

  noc_link #(.Channels(Channels), .FlitW(FlitW)) u_link (
    .clk_i, .rst_i,
    .offer_i(offer),
    .flits_i(flits),
    .ready_i(inject_ready_i),
    .valid_o(inject_valid_o),
    .flit_o (inject_flit_o)
  );

  assign busy_o = (sending | out_valid_o) != '0;
endmodule

`default_nettype wire
