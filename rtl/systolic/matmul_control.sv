// Decides when a beat may enter the array, and times all that follows from it.
//
// The array cannot stall, so a tile's last beat waits here until its results
// are sure of a way out: the previous tile must be Rows cycles ahead, and the
// result queues must have room for Rows more. Every other beat goes at once.

`default_nettype none

module matmul_control #(
  parameter int Rows            = 4,
  parameter int Cols            = 4,
  parameter int MultiplyLatency = 1,
  parameter int QueueDepth      = 32
) (
  input  wire             clk_i,
  input  wire             rst_i,

  input  wire             beat_valid_i,
  output logic            beat_ready_o,
  input  wire             beat_last_i,

  // Commands for the western cell of each row.
  output logic [Rows-1:0] restart_o,
  output logic [Rows-1:0] unload_o,
  output logic [Rows-1:0] move_o,

  output logic [Cols-1:0] push_o,  // this column presents a result
  input  wire             pop_i    // a row of results leaves the queues
);
  // Cycles from a beat's entry until, in the western column:
  localparam int Restart = MultiplyLatency;  // row 0 is told to restart, for a first beat
  localparam int Unload  = Restart + 1;      // row 0 is told to unload, for a last beat
  localparam int Shift   = Unload + Rows;    // every row has been, and all start to shift
  localparam int Push    = Shift + 1;        // the bottom row's sum is at the edge

  localparam int FirstAges = Restart + Rows - 1;
  localparam int LastAges  = Push + Cols + Rows - 2;
  localparam int RoomW     = $clog2(QueueDepth + 1);

  // Bit n: a tile's first, or last, beat entered n cycles ago.
  logic [FirstAges:1] first_q;
  logic [LastAges:1]  last_q;
  logic [RoomW-1:0]   room_q;  // rows of the queues that no tile has claimed
  logic               between_tiles_q, too_soon, enter, first, last;

  assign too_soon     = |(last_q[Rows:1] << 1);
  assign beat_ready_o = !beat_last_i || (!too_soon && room_q >= RoomW'(Rows));
  assign enter        = beat_valid_i && beat_ready_o;
  assign first        = enter && between_tiles_q;
  assign last         = enter && beat_last_i;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      first_q         <= '0;
      last_q          <= '0;
      room_q          <= RoomW'(QueueDepth);
      between_tiles_q <= 1'b1;
    end else begin
      first_q <= FirstAges'({first_q, first});
      last_q  <= LastAges'({last_q, last});
      room_q  <= room_q + RoomW'(pop_i) - (last ? RoomW'(Rows) : '0);
      if (enter) between_tiles_q <= beat_last_i;
    end
  end

  assign restart_o = first_q[Restart+:Rows];
  assign unload_o  = last_q[Unload+:Rows];

  // Row r passes on the r sums above it, and is then free for the next tile's.
  assign move_o[0] = unload_o[0];
  for (genvar r = 1; r < Rows; r++) begin : g_move
    assign move_o[r] = unload_o[r] || |last_q[Shift+:r];
  end

  for (genvar c = 0; c < Cols; c++) begin : g_push
    assign push_o[c] = |last_q[Push+c+:Rows];
  end
endmodule

`default_nettype wire
