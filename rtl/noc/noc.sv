// A mesh of Cols x Rows nodes that carries messages of any length, in `Classes`
// classes that cannot block each other. Node y * Cols + x is in column x of row y.
//
// A word is offered at its destination 3 cycles after it was accepted, plus 1 for
// each hop. Messages of one source, destination and class keep their order. No
// input reaches an output combinationally.

`default_nettype none

module noc #(
  parameter  int Cols       = 2,
  parameter  int Rows       = 3,
  parameter  int Classes    = 1,
  parameter  int Vcs        = 1,   // virtual channels for each class
  parameter  int Depth      = 8,   // flits in each: a power of two, at least 2
  parameter  int QueueDepth = 4,   // words in each queue of an interface: likewise
  parameter  int Width      = 32,  // of a word
  localparam int Nodes      = Cols * Rows,
  localparam int Lanes      = Nodes * Classes,
  localparam int Sides      = noc_pkg::Sides,
  localparam int NodeW      = noc_pkg::node_width(Cols, Rows)
) (
  input  wire                    clk_i,
  input  wire                    rst_i,  // synchronous

  // Lane node * Classes + class. A message is the words up to one with `last`, and
  // goes where its first word says. An offer may be withdrawn. A message for no
  // node is discarded, and `dropped` is high for one cycle.
  input  wire  [Lanes-1:0]       in_valid_i,
  output logic [Lanes-1:0]       in_ready_o,
  input  wire  [Lanes*NodeW-1:0] in_to_i,
  input  wire  [Lanes*Width-1:0] in_data_i,
  input  wire  [Lanes-1:0]       in_last_i,
  output logic [Lanes-1:0]       dropped_o,

  // Messages come whole, one after another. A word holds until it is taken.
  output logic [Lanes-1:0]       out_valid_o,
  input  wire  [Lanes-1:0]       out_ready_i,
  output logic [Lanes*NodeW-1:0] out_from_o,
  output logic [Lanes*Width-1:0] out_data_o,
  output logic [Lanes-1:0]       out_last_o,

  output logic [Nodes*Sides-1:0] links_o,  // bit node * Sides + side: a flit leaves that way
  output logic [Nodes-1:0]       busy_o    // the node holds a word
);
  localparam int Channels = Classes * Vcs;
  localparam int XW       = noc_pkg::index_width(Cols);
  localparam int YW       = noc_pkg::index_width(Rows);
  localparam int FlitW    = noc_pkg::flit_width(Cols, Rows, NodeW + Width);

  if (Cols < 1 || Rows < 1 || Classes < 1 || Vcs < 1) begin : g_bad_size
    error_cols_rows_classes_and_vcs_must_be_at_least_1 u_error ();
  end

  for (genvar n = 0; n < Nodes; n++) begin : g_node
    localparam int X = n % Cols, Y = n / Cols, Lane = n * Classes;

    for (genvar s = 0; s < Sides; s++) begin : g_side
      /* verilator lint_off UNUSEDSIGNAL */  // at the edges of the mesh
      logic [Channels-1:0] in_valid, in_ready, out_valid, out_ready;
      logic [FlitW-1:0]    in_flit, out_flit;
      /* verilator lint_on UNUSEDSIGNAL */
    end

    noc_node #(
      .Cols(Cols), .Rows(Rows), .Classes(Classes), .Vcs(Vcs), .Depth(Depth),
      .QueueDepth(QueueDepth), .Width(Width)
    ) u_node (
      .clk_i, .rst_i,
      .x_i           (XW'(X)),
      .y_i           (YW'(Y)),
      .in_valid_i    (in_valid_i[Lane+:Classes]),
      .in_ready_o    (in_ready_o[Lane+:Classes]),
      .in_to_i       (in_to_i[Lane*NodeW+:Classes*NodeW]),
      .in_data_i     (in_data_i[Lane*Width+:Classes*Width]),
      .in_last_i     (in_last_i[Lane+:Classes]),
      .dropped_o     (dropped_o[Lane+:Classes]),
      .out_valid_o   (out_valid_o[Lane+:Classes]),
      .out_ready_i   (out_ready_i[Lane+:Classes]),
      .out_from_o    (out_from_o[Lane*NodeW+:Classes*NodeW]),
      .out_data_o    (out_data_o[Lane*Width+:Classes*Width]),
      .out_last_o    (out_last_o[Lane+:Classes]),
      .arrive_valid_i({g_side[3].in_valid, g_side[2].in_valid,
                       g_side[1].in_valid, g_side[0].in_valid}),
      .arrive_ready_o({g_side[3].in_ready, g_side[2].in_ready,
                       g_side[1].in_ready, g_side[0].in_ready}),
      .leave_valid_o ({g_side[3].out_valid, g_side[2].out_valid,
                       g_side[1].out_valid, g_side[0].out_valid}),
      .leave_ready_i ({g_side[3].out_ready, g_side[2].out_ready,
                       g_side[1].out_ready, g_side[0].out_ready}),
      .north_i       (g_side[noc_pkg::North].in_flit),
      .east_i        (g_side[noc_pkg::East].in_flit),
      .south_i       (g_side[noc_pkg::South].in_flit),
      .west_i        (g_side[noc_pkg::West].in_flit),
      .north_o       (g_side[noc_pkg::North].out_flit),
      .east_o        (g_side[noc_pkg::East].out_flit),
      .south_o       (g_side[noc_pkg::South].out_flit),
      .west_o        (g_side[noc_pkg::West].out_flit),
      .links_o       (links_o[n*Sides+:Sides]),
      .busy_o        (busy_o[n])
    );
  end

  for (genvar n = 0; n < Nodes; n++) begin : g_links
    for (genvar s = 0; s < Sides; s++) begin : g_side
      localparam int X = n % Cols + (s == noc_pkg::East ? 1 : s == noc_pkg::West ? -1 : 0);
      localparam int Y = n / Cols + (s == noc_pkg::South ? 1 : s == noc_pkg::North ? -1 : 0);

      if (X >= 0 && X < Cols && Y >= 0 && Y < Rows) begin : g_neighbour
        localparam int Other = Y * Cols + X, Facing = (s + 2) % Sides;

        assign g_node[n].g_side[s].in_valid  = g_node[Other].g_side[Facing].out_valid;
        assign g_node[n].g_side[s].in_flit   = g_node[Other].g_side[Facing].out_flit;
        assign g_node[n].g_side[s].out_ready = g_node[Other].g_side[Facing].in_ready;
      end else begin : g_edge
        assign g_node[n].g_side[s].in_valid  = '0;
        assign g_node[n].g_side[s].in_flit   = '0;
        assign g_node[n].g_side[s].out_ready = '0;
      end
    end
  end
endmodule

`default_nettype wire
