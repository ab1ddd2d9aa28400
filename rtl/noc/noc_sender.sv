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
  localparam int XW     = noc_pkg::index_width(Cols);
  localparam int YW     = noc_pkg::index_width(Rows);
  localparam int EntryW = Vcs + YW + XW;

  // {channel, y, x} for each number that in_to_i can hold; past the last node, no
  // channel. Going by x + y spreads the traffic in both rows and columns.
  function automatic [(EntryW<<NodeW)-1:0] directory(input integer rows);
    directory = 0;
    for (int y = 0; y < rows; y++)
      for (int x = 0; x < Cols; x++)
        directory[(y*Cols+x)*EntryW+:EntryW] = {Vcs'(1) << (x + y) % Vcs, YW'(y), XW'(x)};
  endfunction

  localparam logic [(EntryW<<NodeW)-1:0] Directory = directory(Rows);

  logic [NodeW-1:0] named, to, to_q;
  logic [Width-1:0] data;
  logic [YW+XW-1:0] place;
  logic [Vcs-1:0]   channel;
  logic             last, in_message_q, discard;

  stream_fifo #(.Width(NodeW + Width + 1), .Depth(Depth)) u_queue (
    .clk_i, .rst_i, .in_valid_i, .in_ready_o,
    .in_data_i  ({in_last_i, in_to_i, in_data_i}),
    .out_valid_o(busy_o),
    .out_ready_i(sent_i || discard),
    .out_data_o ({last, named, data})
  );

  assign to               = in_message_q ? to_q : named;
  assign {channel, place} = Directory[to*EntryW+:EntryW];
  assign offer_o          = channel & {Vcs{busy_o}};
  assign flit_o           = {node_i, data, place, last};
  assign discard          = busy_o && channel == '0;
  assign dropped_o        = discard && last;

  always_ff @(posedge clk_i) begin
    to_q <= to;
    if (rst_i) in_message_q <= 1'b0;
    else if (sent_i || discard) in_message_q <= !last;
  end
endmodule

`default_nettype wire
