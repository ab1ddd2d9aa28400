// Turns the messages of one class into packets, a flit for each word.
//
// Latency 1 cycle, throughput 1 word per cycle. The destination alone picks the
// channel, so packets for one node cannot pass each other, nor arrive interleaved.

`default_nettype none

module noc_sender #(
  parameter  int Cols  = 2,
  parameter  int Rows  = 3,
  parameter  int Vcs   = 1,
  parameter  int Depth = 4,
  parameter  int Width = 32,
  localparam int NodeW = noc_pkg::node_width(Cols, Rows),
  localparam int FlitW = noc_pkg::flit_width(Cols, Rows, NodeW + Width)
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous
  input  wire  [NodeW-1:0] node_i,

  input  wire              in_valid_i,
  output logic             in_ready_o,
  input  wire  [NodeW-1:0] in_to_i,    // counts on a message's first word only
  input  wire  [Width-1:0] in_data_i,
  input  wire              in_last_i,
  output logic             dropped_o,  // a message for no node has just been discarded

  output logic [Vcs-1:0]   offer_o,    // one-hot
  output logic [FlitW-1:0] flit_o,
  input  wire              sent_i,

  output logic             busy_o
);
  localparam int XW   = noc_pkg::index_width(Cols);
  localparam int YW   = noc_pkg::index_width(Rows);
  localparam int SumW = $clog2(Cols + Rows + Vcs);

  // 1 / Cols, rounded up, with enough bits to give every node's row exactly.
  localparam int Point = NodeW + XW;
  localparam logic [Point+YW-1:0] Reciprocal = (Point + YW)'(((64'd1 << Point) - 1) / 64'(Cols) + 1);

  logic [NodeW-1:0] named, to, to_q;
  logic [Width-1:0] data;
  logic [XW-1:0]    x;
  logic [YW-1:0]    y;
  logic             last, in_message_q, is_node, leaves;

  noc_queue #(.Width(NodeW + Width + 1), .Depth(Depth)) u_queue (
    .clk_i, .rst_i,
    .room_o(in_ready_o),
    .push_i(in_valid_i),
    .data_i({in_last_i, in_to_i, in_data_i}),
    .any_o (busy_o),
    .pop_i (leaves),
    .data_o({last, named, data})
  );

  assign to      = in_message_q ? to_q : named;
  assign is_node = to < NodeW'(Cols * Rows);
  assign y       = YW'((Point + YW)'(to) * Reciprocal >> Point);
  assign x       = XW'(to - NodeW'(y) * NodeW'(Cols));

  // Going by x + y spreads the traffic of both rows and columns over the channels.
  // For a power of two, the remainder is just the low bits.
  assign offer_o   = Vcs'(busy_o && is_node) << (SumW'(x) + SumW'(y)) % SumW'(Vcs);
  assign flit_o    = {node_i, data, y, x, last};
  assign leaves    = sent_i || busy_o && !is_node;
  assign dropped_o = busy_o && !is_node && last;

  always_ff @(posedge clk_i) begin
    to_q <= to;
    if (rst_i) in_message_q <= 1'b0;
    else in_message_q <= leaves && !last || !leaves && in_message_q;
  end
endmodule

`default_nettype wire
