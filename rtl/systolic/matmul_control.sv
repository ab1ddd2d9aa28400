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
  // Cycles from a beat's entry until row 0 of the western column is told to:
  localparam int Restart = MultiplyLatency;  // for a first beat
  localparam int Unload  = Restart + 1;      // for a last beat

  localparam int FirstAges = Restart + Rows - 1;
  localparam int LastAges  = Unload + Rows - 1;
  localparam int MovedAges = Cols + 1;
  localparam int RoomW     = $clog2(QueueDepth + 1);

  // Bit n says what happened n cycles ago.
  logic [FirstAges:1] first_q;  // a tile's first beat entered
  logic [LastAges:1]  last_q;   // a tile's last beat entered
  logic [MovedAges:1] moved_q;  // the bottom row was told to move

  logic [Rows-1:0]  shift_q;
  logic [RoomW-1:0] room_q;  // rows of the queues that no tile has claimed
  logic             between_tiles_q, too_soon, enter, first, last;

  assign too_soon     = |(last_q[Rows:1] << 1);  // within Rows - 1 cycles
  assign beat_ready_o = !beat_last_i || (!too_soon && room_q >= RoomW'(Rows));
  assign enter        = beat_valid_i && beat_ready_o;
  assign first        = enter && between_tiles_q;
  assign last         = enter && beat_last_i;

  assign restart_o = first_q[Restart+:Rows];
  assign unload_o  = last_q[Unload+:Rows];
  assign move_o    = unload_o | shift_q;
  assign push_o    = moved_q[2+:Cols];

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      first_q         <= '0;
      last_q          <= '0;
      moved_q         <= '0;
      shift_q         <= '0;
      room_q          <= RoomW'(QueueDepth);
      between_tiles_q <= 1'b1;
    end else begin
      first_q <= FirstAges'({first_q, first});
      last_q  <= LastAges'({last_q, last});
      moved_q <= MovedAges'({moved_q, move_o[Rows-1]});
      room_q  <= room_q + RoomW'(pop_i) - (last ? RoomW'(Rows) : '0);
      if (enter) between_tiles_q <= beat_last_i;

      // Once the bottom row has unloaded, row r passes on the r sums above it.
      // That frees it in time for a tile that follows Rows cycles behind.
      shift_q <= (unload_o[Rows-1] ? '1 : shift_q) << 1;
    end
  end
endmodule

`default_nettype wire
