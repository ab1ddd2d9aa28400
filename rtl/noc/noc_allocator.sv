// Gives each output of a switch to one input at a time, for a whole packet.
//
// Inputs take turns, and a turn lasts for as many packets as the input's weight.
// With equal turns, a sender's share would halve at each router on its way. In one
// round of turns out of `Rounds`, each weight has a bonus added.

`default_nettype none

module noc_allocator #(
  parameter int Ports   = 5,
  parameter int WeightW = 4,
  parameter int Rounds  = 8   // a power of two, at least 2
) (
  input  wire                      clk_i,
  input  wire                      rst_i,      // synchronous
  input  wire  [Ports*WeightW-1:0] weights_i,
  input  wire  [Ports*WeightW-1:0] bonuses_i,

  // Bit input * Ports + output. Combinational.
  input  wire  [Ports*Ports-1:0]   request_i,
  output logic [Ports*Ports-1:0]   grant_o,

  // A bit for each output.
  output logic [Ports-1:0]         granted_o,
  input  wire  [Ports-1:0]         sent_i,     // the granted flit leaves on this edge
  input  wire  [Ports-1:0]         last_i      // and ends its packet
);
  localparam int RoundW = $clog2(Rounds);

  logic [Ports*RoundW-1:0]  round_q;
  logic [Ports*WeightW-1:0] left_q;  // packets in the turn, counting the latest
  logic [Ports*Ports-1:0]   owner;
  logic [Ports-1:0]         in_packet_q, keep, wraps, beginning;

  assign beginning = sent_i & ~in_packet_q;

  round_robin_arbiter #(.Requests(Ports), .Lanes(Ports)) u_arbiter (
    .clk_i, .rst_i, .grant_o, .granted_o,
    .request_i(request_i & (owner | ~{Ports{in_packet_q}})),
    .keep_i   (keep),
    .wraps_o  (wraps),
    .used_i   (sent_i),
    .winner_o (owner)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) in_packet_q <= '0;
    else in_packet_q <= sent_i & ~last_i | in_packet_q & ~sent_i;
  end

  for (genvar o = 0; o < Ports; o++) begin : g_output
    localparam logic [Ports*Ports-1:0] Column = {Ports{Ports'(1 << o)}};
    localparam int Round = o * RoundW, Left = o * WeightW;

    logic [Ports-1:0]   granted;
    logic [WeightW-1:0] weight, bonus;

    for (genvar i = 0; i < Ports; i++) begin : g_input
      assign granted[i] = grant_o[i*Ports+o];
    end

    onehot_mux #(.Words(Ports), .Width(WeightW)) u_weight (
      .select_i(granted), .words_i(weights_i), .word_o(weight)
    );
    onehot_mux #(.Words(Ports), .Width(WeightW)) u_bonus (
      .select_i(granted), .words_i(bonuses_i), .word_o(bonus)
    );

    assign keep[o] = left_q[Left+:WeightW] >> 1 != '0;

    always_ff @(posedge clk_i) begin
      if (rst_i) begin
        round_q[Round+:RoundW] <= '0;
        left_q[Left+:WeightW]  <= '0;
      end else if (beginning[o]) begin
        round_q[Round+:RoundW] <= round_q[Round+:RoundW] + RoundW'(wraps[o]);
        if (keep[o] && (request_i & owner & Column) != '0)
          left_q[Left+:WeightW] <= left_q[Left+:WeightW] - 1'b1;
        else
          left_q[Left+:WeightW] <= weight
              + (round_q[Round+:RoundW] + RoundW'(wraps[o]) == '0 ? bonus : '0);
      end
    end
  end
endmodule

`default_nettype wire
