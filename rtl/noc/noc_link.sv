// Shares one link among channels, a flit a cycle. Combinational from offer to link.
//
// A channel with no room at the far end is passed over, so none can block another.
// A packet keeps the link for up to eight flits running: interleaving packets
// flit by flit would delay the tails of them all.

`default_nettype none

module noc_link #(
  parameter int Channels = 4,
  parameter int FlitW    = 8
) (
  /* verilator lint_off UNUSEDSIGNAL */  // a single channel needs no clock
  input  wire                       clk_i,
  input  wire                       rst_i,  // synchronous
  /* verilator lint_on UNUSEDSIGNAL */

  input  wire  [Channels-1:0]       offer_i,
  input  wire  [Channels*FlitW-1:0] flits_i,

  input  wire  [Channels-1:0]       ready_i,
  output logic [Channels-1:0]       valid_o,  // the offer taken, if any
  output logic [FlitW-1:0]          flit_o
);
  logic [Channels-1:0] request;

  assign request = offer_i & ready_i;

  if (Channels == 1) begin : g_alone
    assign valid_o = request;
    assign flit_o  = flits_i;
  end else begin : g_shared
    logic [2:0] burst_q;
    logic       moves;

    /* verilator lint_off PINCONNECTEMPTY */
    round_robin_arbiter #(.Requests(Channels)) u_arbiter (
      .clk_i, .rst_i,
      .request_i(request),
      .keep_i   (burst_q != '0),
      .grant_o  (valid_o),
      .granted_o(moves),
      .used_i   (moves),
      .wraps_o  (),
      .winner_o ()
    );
    /* verilator lint_on PINCONNECTEMPTY */

    onehot_mux #(.Words(Channels), .Width(FlitW)) u_mux (
      .select_i(valid_o),
      .words_i (flits_i),
      .word_o  (flit_o)
    );

    always_ff @(posedge clk_i) begin
      if (rst_i) burst_q <= '0;
      else if (moves) burst_q <= flit_o[0] ? '0 : burst_q + 1'b1;
    end
  end
endmodule

`default_nettype wire
