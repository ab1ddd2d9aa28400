// Grants one of several requests, in turn: the search starts after the last winner.
//
// Combinational from request to grant. Only a grant that is used counts as a win.
// Each lane is an arbiter of its own, with request r in bit r * Lanes + lane: side
// by side in one word, many simulate as fast as one.

`default_nettype none

module round_robin_arbiter #(
  parameter  int Requests = 4,
  parameter  int Lanes    = 1,
  localparam int Bits     = Requests * Lanes
) (
  input  wire              clk_i,
  input  wire              rst_i,      // synchronous

  input  wire  [Bits-1:0]  request_i,
  input  wire  [Lanes-1:0] keep_i,     // start the search at the last winner instead
  output logic [Bits-1:0]  grant_o,    // one-hot in each lane, or zero without a request
  output logic [Lanes-1:0] granted_o,
  output logic [Lanes-1:0] wraps_o,    // the search passes the last request, and starts again
  input  wire  [Lanes-1:0] used_i,
  output logic [Bits-1:0]  winner_o    // the last grant that was used; zero after reset
);
  // Ones from each lane's lowest set bit up. In LUTs this is faster than a carry chain.
  function automatic [Bits-1:0] fill_up(input [Bits-1:0] bits);
    fill_up = bits;
    for (int step = Lanes; step < Bits; step = 2 * step) fill_up = fill_up | fill_up << step;
  endfunction

  logic [Bits-1:0] from_winner_q, from_ahead, from_first, from_grant, used;

  assign winner_o   = from_winner_q & ~(from_winner_q << Lanes);
  assign from_ahead = fill_up(request_i & from_winner_q & (~winner_o | {Requests{keep_i}}));
  assign from_first = fill_up(request_i);
  assign wraps_o    = ~from_ahead[Bits-1-:Lanes];
  assign from_grant = from_ahead | from_first & {Requests{wraps_o}};
  assign grant_o    = from_grant & ~(from_grant << Lanes);
  assign granted_o  = from_first[Bits-1-:Lanes];
  assign used       = {Requests{used_i}};

  always_ff @(posedge clk_i) begin
    if (rst_i) from_winner_q <= '0;
    else from_winner_q <= from_grant & used | from_winner_q & ~used;
  end
endmodule

`default_nettype wire
