// Gives one channel of an output port to one input at a time, for a whole packet.
//
// Inputs take turns, and a turn lasts for as many packets as the input's weight.
// With equal turns, a sender's share would halve at each router on its way.

`default_nettype none

module noc_allocator #(
  parameter int Inputs  = 5,
  parameter int WeightW = 4
) (
  input  wire                       clk_i,
  input  wire                       rst_i,      // synchronous

  input  wire  [Inputs*WeightW-1:0] weights_i,
  input  wire  [Inputs-1:0]         request_i,
  output logic [Inputs-1:0]         grant_o,    // combinational
  output logic                      granted_o,  // grant_o != 0, but sooner

  input  wire                       sent_i,     // the granted flit leaves on this edge
  input  wire                       last_i      // and ends its packet
);
  logic [Inputs-1:0]  eligible, owner;
  logic [WeightW-1:0] weight, turn_q;  // packets left in the owner's turn, with its latest
  logic               in_packet_q, keep;

  assign eligible  = request_i & (in_packet_q ? owner : '1);
  assign granted_o = eligible != '0;
  assign keep      = turn_q >> 1 != '0;

  round_robin_arbiter #(.Requests(Inputs)) u_arbiter (
    .clk_i, .rst_i, .grant_o,
    .request_i(eligible),
    .keep_i   (keep),
    .used_i   (sent_i),
    .winner_o (owner)
  );

  onehot_mux #(.Words(Inputs), .Width(WeightW)) u_weight (
    .select_i(grant_o),
    .words_i (weights_i),
    .word_o  (weight)
  );

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      in_packet_q <= 1'b0;
      turn_q      <= '0;
    end else if (sent_i) begin
      in_packet_q <= !last_i;
      if (!in_packet_q) turn_q <= keep && (request_i & owner) != '0 ? turn_q - 1'b1 : weight;
    end
  end
endmodule

`default_nettype wire
