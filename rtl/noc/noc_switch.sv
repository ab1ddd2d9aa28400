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
  // For equal shares, an input must weigh as much as the nodes behind it: whole
  // rows, for one in a column. But a packet that waits so long to turn blocks its
  // row. So a column's input usually counts only the nodes in line, and makes up
  // the rest in one round of the eight, which ends early unless it is backed up.
  localparam int Rounds  = 8;
  localparam int MakeUp  = Rounds * (Cols - 1);
  localparam int WeightW = $clog2((MakeUp + 1) * Rows + 1);
  localparam logic [WeightW-1:0] None = '0;

  logic [WeightW-1:0] north, east, south, west;

  assign north = WeightW'(y_i);
  assign east  = WeightW'(Cols - 1) - WeightW'(x_i);
  assign south = WeightW'(Rows - 1) - WeightW'(y_i);
  assign west  = WeightW'(x_i);

  // Requests and grants have bit input * Ports + output.
  logic [Ports*Ports-1:0] requests, grants;
  logic [Ports*FlitW-1:0] heads;
  logic [Ports-1:0]       waiting, last;

  assign busy_o = waiting != '0;

  for (genvar i = 0; i < Ports; i++) begin : g_input
    logic [FlitW-1:0] head;
    logic [Ports-1:0] port;

    noc_queue #(.Width(FlitW), .Depth(Depth)) u_queue (
      .clk_i, .rst_i,
      .room_o(in_ready_o[i]),
      .push_i(in_valid_i[i]),
      .data_i(in_flit_i[i*FlitW+:FlitW]),
      .any_o (waiting[i]),
      .pop_i ((grants[i*Ports+:Ports] & sent_i) != '0),
      .data_o(head)
    );

    noc_route #(.XW(XW), .YW(YW), .From(i)) u_route (
      .x_i, .y_i,
      .to_x_i(head[1+:XW]),
      .to_y_i(head[1+XW+:YW]),
      .port_o(port)
    );

    assign heads[i*FlitW+:FlitW]    = head;
    assign requests[i*Ports+:Ports] = port & {Ports{waiting[i]}};
  end

  noc_allocator #(.Ports(Ports), .WeightW(WeightW), .Rounds(Rounds)) u_allocator (
    .clk_i, .rst_i, .sent_i,
    .weights_i({WeightW'(1), west, south, east, north}),
    .bonuses_i({None, None, south * WeightW'(MakeUp), None, north * WeightW'(MakeUp)}),
    .request_i(requests),
    .grant_o  (grants),
    .granted_o(offer_o),
    .last_i   (last)
  );

  for (genvar o = 0; o < Ports; o++) begin : g_output
    localparam logic [Ports-1:0] Feeders = noc_pkg::feeders(o);

    logic [Ports-1:0] select;
    logic [FlitW-1:0] flit;

    for (genvar i = 0; i < Ports; i++) begin : g_input
      assign select[i] = Feeders[i] && grants[i*Ports+o];
    end

    onehot_mux #(.Words(Ports), .Width(FlitW)) u_crossbar (
      .select_i(select),
      .words_i (heads),
      .word_o  (flit)
    );

    assign flit_o[o*FlitW+:FlitW] = flit;
    assign last[o]                = flit[0];
  end
endmodule

`default_nettype wire
