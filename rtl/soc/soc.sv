// A mesh of Cols x Rows tiles, each an RV32IM core with a RAM of its own, and with `Earth` a
// synchronization unit.
//
// Everything stays in reset while run_i is low, which is when programs are loaded. That
// takes a cycle for each word of the longest, from the third cycle of reset on.

`default_nettype none

module soc #(
  parameter  int Cols       = 2,
  parameter  int Rows       = 3,
  parameter  int MemoryKiB  = 64,
  parameter  int QueueDepth = 16,  // the longest of any queue: a power of two, at least 2
  parameter  int Earth      = 0,
  parameter  int FrameKiB   = MemoryKiB / 2,  // these two are the unit's
  parameter  int TokenWords = 256,
  localparam int Nodes      = Cols * Rows,
  localparam int AddrW      = $clog2(MemoryKiB * 256),
  localparam int TraceW     = soc_pkg::TraceW + Earth * soc_pkg::UnitTraceW
) (
  input  wire                     clk_i,
  input  wire                     rst_i,  // synchronous
  input  wire                     run_i,

  // Writes the same address on every node, each with its own word.
  input  wire                     load_i,
  input  wire  [AddrW-1:0]        load_address_i,
  input  wire  [Nodes*32-1:0]     load_words_i,

  output logic [Nodes*TraceW-1:0] trace_o,    // laid out in soc_pkg.sv
  output logic                    moving_o,   // a flit is crossing a link
  output logic                    occupied_o  // the network holds a word
);
  localparam int NodeW   = noc_pkg::node_width(Cols, Rows);
  localparam int Classes = Earth != 0 ? earth_pkg::Classes : 1;
  localparam int Lanes   = Nodes * Classes;

  logic [Lanes-1:0]                send_valid, send_ready, send_last, dropped;
  logic [Lanes-1:0]                receive_valid, receive_ready, receive_last;
  logic [Lanes*NodeW-1:0]          send_to, receive_from;
  logic [Lanes*32-1:0]             send_data, receive_data;
  logic [Nodes-1:0]                busy;
  logic [Nodes*noc_pkg::Sides-1:0] links;
  logic                            held_q;
  wire  [TraceW-1:0]               traces[Nodes];

  always_ff @(posedge clk_i) held_q <= rst_i || !run_i;

  noc #(
    .Cols(Cols), .Rows(Rows), .Classes(Classes),
    .Depth(QueueDepth < 8 ? QueueDepth : 8), .QueueDepth(QueueDepth < 4 ? QueueDepth : 4)
  ) u_noc (
    .clk_i,
    .rst_i      (held_q),
    .in_valid_i (send_valid),
    .in_ready_o (send_ready),
    .in_to_i    (send_to),
    .in_data_i  (send_data),
    .in_last_i  (send_last),
    .dropped_o  (dropped),
    .out_valid_o(receive_valid),
    .out_ready_i(receive_ready),
    .out_from_o (receive_from),
    .out_data_o (receive_data),
    .out_last_o (receive_last),
    .links_o    (links),
    .busy_o     (busy)
  );

  for (genvar n = 0; n < Nodes; n++) begin : g_node
    localparam int Lane = n * Classes;

    soc_tile #(
      .Cols(Cols), .Rows(Rows), .MemoryKiB(MemoryKiB), .Earth(Earth), .FrameKiB(FrameKiB),
      .TokenWords(TokenWords), .QueueDepth(QueueDepth)
    ) u_tile (
      .clk_i, .load_i, .load_address_i,
      .rst_i          (held_q),
      .node_i         (NodeW'(n)),
      .load_word_i    (load_words_i[n*32+:32]),
      .send_valid_o   (send_valid[Lane+:Classes]),
      .send_ready_i   (send_ready[Lane+:Classes]),
      .send_to_o      (send_to[Lane*NodeW+:Classes*NodeW]),
      .send_data_o    (send_data[Lane*32+:Classes*32]),
      .send_last_o    (send_last[Lane+:Classes]),
      .dropped_i      (dropped[Lane+:Classes]),
      .receive_valid_i(receive_valid[Lane+:Classes]),
      .receive_ready_o(receive_ready[Lane+:Classes]),
      .receive_from_i (receive_from[Lane*NodeW+:Classes*NodeW]),
      .receive_data_i (receive_data[Lane*32+:Classes*32]),
      .receive_last_i (receive_last[Lane+:Classes]),
      .trace_o        (traces[n])
    );
  end

  // Even nodes, then odd: Verilator joins neighbouring slices into a chain of concatenations,
  // whose time grows with the square of its length.
  always_comb
    for (int first = 0; first < 2; first++)
      for (int n = first; n < Nodes; n += 2) trace_o[n*TraceW+:TraceW] = traces[n];

  assign moving_o   = links != '0;
  assign occupied_o = busy != '0;
endmodule

`default_nettype wire
