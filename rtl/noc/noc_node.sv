// One node of the mesh: a router, with a network interface on its local port.

`default_nettype none

module noc_node #(
  parameter  int Cols       = 2,
  parameter  int Rows       = 3,
  parameter  int Classes    = 1,
  parameter  int Vcs        = 1,
  parameter  int Depth      = 8,
  parameter  int QueueDepth = 4,
  parameter  int Width      = 32,
  localparam int Sides      = noc_pkg::Sides,
  localparam int Channels   = Classes * Vcs,
  localparam int XW         = noc_pkg::index_width(Cols),
  localparam int YW         = noc_pkg::index_width(Rows),
  localparam int NodeW      = noc_pkg::node_width(Cols, Rows),
  localparam int FlitW      = noc_pkg::flit_width(Cols, Rows, NodeW + Width)
) (
  input  wire                       clk_i,
  input  wire                       rst_i,  // synchronous
  input  wire  [XW-1:0]             x_i,
  input  wire  [YW-1:0]             y_i,

  // A lane for each class, as described in noc.sv.
  input  wire  [Classes-1:0]        in_valid_i,
  output logic [Classes-1:0]        in_ready_o,
  input  wire  [Classes*NodeW-1:0]  in_to_i,
  input  wire  [Classes*Width-1:0]  in_data_i,
  input  wire  [Classes-1:0]        in_last_i,
  output logic [Classes-1:0]        dropped_o,

  output logic [Classes-1:0]        out_valid_o,
  input  wire  [Classes-1:0]        out_ready_i,
  output logic [Classes*NodeW-1:0]  out_from_o,
  output logic [Classes*Width-1:0]  out_data_o,
  output logic [Classes-1:0]        out_last_o,

  // The router's other four ports. In one vector, the flits would be slow to simulate.
  input  wire  [Sides*Channels-1:0] arrive_valid_i,
  output logic [Sides*Channels-1:0] arrive_ready_o,
  input  wire  [FlitW-1:0]          north_i, east_i, south_i, west_i,

  output logic [Sides*Channels-1:0] leave_valid_o,
  input  wire  [Sides*Channels-1:0] leave_ready_i,
  output logic [FlitW-1:0]          north_o, east_o, south_o, west_o,

  output logic [Sides-1:0]          links_o,
  output logic                      busy_o
);
  logic [Channels-1:0] inject_valid, inject_ready, eject_valid, eject_ready;
  logic [FlitW-1:0]    inject_flit, eject_flit;
  logic                interface_busy, router_busy;

  noc_interface #(
    .Cols(Cols), .Rows(Rows), .Classes(Classes), .Vcs(Vcs), .Depth(QueueDepth), .Width(Width)
  ) u_interface (
    .clk_i, .rst_i,
    .in_valid_i, .in_ready_o, .in_to_i, .in_data_i, .in_last_i, .dropped_o,
    .out_valid_o, .out_ready_i, .out_from_o, .out_data_o, .out_last_o,
    .node_i        (NodeW'(Cols) * NodeW'(y_i) + NodeW'(x_i)),
    .inject_valid_o(inject_valid),
    .inject_ready_i(inject_ready),
    .inject_flit_o (inject_flit),
    .eject_valid_i (eject_valid),
    .eject_ready_o (eject_ready),
    .eject_flit_i  (eject_flit),
    .busy_o        (interface_busy)
  );

  noc_router #(
    .Cols(Cols), .Rows(Rows), .Channels(Channels), .Depth(Depth), .Width(NodeW + Width)
  ) u_router (
    .clk_i, .rst_i, .x_i, .y_i,
    .in_valid_i ({inject_valid, arrive_valid_i}),
    .in_ready_o ({inject_ready, arrive_ready_o}),
    .in_flit_i  ({inject_flit, west_i, south_i, east_i, north_i}),
    .out_valid_o({eject_valid, leave_valid_o}),
    .out_ready_i({eject_ready, leave_ready_i}),
    .out_flit_o ({eject_flit, west_o, south_o, east_o, north_o}),
    .busy_o     (router_busy)
  );

  for (genvar s = 0; s < Sides; s++) begin : g_side
    assign links_o[s] = leave_valid_o[s*Channels+:Channels] != '0;
  end

  assign busy_o = interface_busy || router_busy;
endmodule

`default_nettype wire
