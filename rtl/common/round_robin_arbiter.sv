// Grants one of several requests, in turn: the search starts after the last winner.
//
// Combinational from request to grant. Only a grant that is used counts as a win.

`default_nettype none

module round_robin_arbiter #(
  parameter int Requests = 4
) (
  input  wire                 clk_i,
  input  wire                 rst_i,     // synchronous

  input  wire  [Requests-1:0] request_i,
  input  wire                 keep_i,    // start the search at the last winner instead
  output logic [Requests-1:0] grant_o,   // one-hot, or zero without a request
  input  wire                 used_i,
  output logic [Requests-1:0] winner_o   // the last grant that was used; zero after reset
);
  // Ones from the lowest set bit up. In LUTs this is faster than a carry chain.
  function automatic [Requests-1:0] fill_up(input [Requests-1:0] bits);
    fill_up = bits;
    for (int step = 1; step < Requests; step = 2 * step) fill_up = fill_up | fill_up << step;
  endfunction

  logic [Requests-1:0] from_winner_q, from_grant, ahead;

  assign ahead      = request_i & (keep_i ? from_winner_q : from_winner_q << 1);
  assign from_grant = fill_up(ahead != '0 ? ahead : request_i);
  assign grant_o    = from_grant & ~(from_grant << 1);
  assign winner_o   = from_winner_q & ~(from_winner_q << 1);

  always_ff @(posedge clk_i) begin
    if (rst_i) from_winner_q <= '0;
    else if (used_i) from_winner_q <= from_grant;
  end
endmodule

`default_nettype wire
