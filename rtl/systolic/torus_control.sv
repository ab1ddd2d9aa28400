// Counts the beats of a pair of blocks, and times the commands that follow. All
// cells of a torus work in step, so each command goes to all of them.
//
// Loading takes as long as turning, so a loaded pair waits only for room for results.

`default_nettype none

module torus_control #(
  parameter int Size        = 4,
  parameter int TermLatency = 1
) (
  input  wire  clk_i,
  input  wire  rst_i,

  input  wire  in_valid_i,
  output logic in_ready_o,
  input  wire  in_last_i,
  input  wire  room_i,

  // torus_column says what these do.
  output logic load_o,
  output logic start_o,
  output logic turn_o,
  output logic restart_o,
  output logic unload_o,

  output logic tick_o,  // the accumulators have just taken a term
  output logic push_o   // the southern edge presents a row of results
);
  // Cycles from a start until the cells add its first term, and until they hold its last.
  localparam int Begun    = 1 + TermLatency;
  localparam int Finished = Begun + Size;

  // Bit n says what happened n cycles ago.
  logic [Finished:1]      started_q;  // a pair of blocks started
  logic [Begun:1]         first_q;    // a tile's first pair did
  logic [Finished+Size:1] last_q;     // a tile's last pair did

  logic [Size-1:0] place_q;  // one-hot: the next beat's place in its blocks
  logic            loaded_q, ends_tile_q, between_tiles_q;

  assign in_ready_o = !loaded_q || room_i;
  assign load_o     = in_valid_i && in_ready_o;
  assign start_o    = loaded_q && room_i;
  assign turn_o     = |(started_q[Size:1] << 1);  // within Size - 1 cycles
  assign restart_o  = first_q[Begun];
  assign unload_o   = last_q[Finished];
  assign tick_o     = |started_q[Begun+1+:Size];
  assign push_o     = |last_q[Finished+1+:Size];

  always_ff @(posedge clk_i) begin
    if (load_o) ends_tile_q <= in_last_i;

    if (rst_i) begin
      started_q       <= '0;
      first_q         <= '0;
      last_q          <= '0;
      place_q         <= Size'(1);
      loaded_q        <= 1'b0;
      between_tiles_q <= 1'b1;
    end else begin
      started_q <= Finished'({started_q, start_o});
      first_q   <= Begun'({first_q, start_o && between_tiles_q});
      last_q    <= (Finished + Size)'({last_q, start_o && ends_tile_q});
      if (in_ready_o) loaded_q <= in_valid_i && place_q[Size-1];
      if (load_o) place_q <= Size'({place_q, place_q[Size-1]});
      if (start_o) between_tiles_q <= ends_tile_q;
    end
  end
endmodule

`default_nettype wire
