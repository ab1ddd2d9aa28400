// One virtual channel of a router: a queue at each input, and a crossbar.
//
// A flit is offered at its output on the cycle after it came in. Each output
// offers one flit a cycle, and may change its offer until a packet has begun.

`default_nettype none

module noc_switch #(
  parameter  int Cols  = 8,
  parameter  int Rows  = 8,
  parameter  int Depth = 8,
  parameter  int Width = 32,  // of the payload
  localparam int Ports = noc_pkg::Ports,
  localparam int XW    = noc_pkg::index_width(Cols),
  localparam int YW    = noc_pkg::index_width(Rows),
  localparam int FlitW = noc_pkg::flit_width(Cols, Rows, Width)
) (
  input  wire                    clk_i,
  input  wire                    rst_i,  // synchronous
  input  wire  [XW-1:0]          x_i,
  input  wire  [YW-1:0]          y_i,

  input  wire  [Ports-1:0]       in_valid_i,
  output logic [Ports-1:0]       in_ready_o,
  input  wire  [Ports*FlitW-1:0] in_flit_i,

  output logic [Ports-1:0]       offer_o,
  output logic [Ports*FlitW-1:0] flit_o,
  input  wire  [Ports-1:0]       sent_i,  // only where offered

  output logic                   busy_o
);
  localparam int NodeW = noc_pkg::node_width(Cols, Rows);

  // An input weighs as much as the nodes whose packets can come through it.
  logic [Ports*NodeW-1:0] weights;

  assign weights[noc_pkg::North*NodeW+:NodeW] = NodeW'(Cols) * NodeW'(y_i);
  assign weights[noc_pkg::South*NodeW+:NodeW] = NodeW'(Cols) * (NodeW'(Rows - 1) - NodeW'(y_i));
  assign weights[noc_pkg::West*NodeW+:NodeW]  = NodeW'(x_i);
  assign weights[noc_pkg::East*NodeW+:NodeW]  = NodeW'(Cols - 1) - NodeW'(x_i);
  assign weights[noc_pkg::Local*NodeW+:NodeW] = NodeW'(1);

  logic [Ports-1:0]       waiting, taken;
  logic [Ports*FlitW-1:0] heads;

  for (genvar i = 0; i < Ports; i++) begin : g_input
    logic [FlitW-1:0] head;
    logic [Ports-1:0] port;

    stream_fifo #(.Width(FlitW), .Depth(Depth)) u_queue (
      .clk_i, .rst_i,
      .in_valid_i (in_valid_i[i]),
      .in_ready_o (in_ready_o[i]),
      .in_data_i  (in_flit_i[i*FlitW+:FlitW]),
      .out_valid_o(waiting[i]),
      .out_ready_i(taken[i]),
      .out_data_o (head)
    );

    noc_route #(.XW(XW), .YW(YW), .From(i)) u_route (
      .x_i, .y_i,
      .to_x_i(head[1+:XW]),
      .to_y_i(head[1+XW+:YW]),
      .port_o(port)
    );

    assign heads[i*FlitW+:FlitW] = head;
  end

  logic [Ports*Ports-1:0] grants;

  for (genvar o = 0; o < Ports; o++) begin : g_output
    localparam logic [Ports-1:0] Feeders = noc_pkg::feeders(o);

    logic [Ports-1:0] wanted, grant;
    logic [FlitW-1:0] flit;

    for (genvar i = 0; i < Ports; i++) begin : g_wanted
      assign wanted[i] = g_input[i].port[o];
    end

    noc_allocator #(.Inputs(Ports), .WeightW(NodeW)) u_allocator (
      .clk_i, .rst_i,
      .weights_i(weights),
      .request_i(wanted & waiting),
      .grant_o  (grant),
      .granted_o(offer_o[o]),
      .sent_i   (sent_i[o]),
      .last_i   (flit[0])
    );

    onehot_mux #(.Words(Ports), .Width(FlitW)) u_crossbar (
      .select_i(grant & Feeders),
      .words_i (heads),
      .word_o  (flit)
    );

    assign flit_o[o*FlitW+:FlitW] = flit;
    assign grants[o*Ports+:Ports] = grant;
  end

  onehot_mux #(.Words(Ports), .Width(Ports)) u_taken (
    .select_i(sent_i),
    .words_i (grants),
    .word_o  (taken)
  );

  assign busy_o = waiting != '0;
endmodule

`default_nettype wire
