// Merges streams of messages, a whole message at a time, in turn. Combinational.
//
// An offer may be withdrawn until its first word is taken.

`default_nettype none

module earth_merge #(
  parameter int Inputs = 2,
  parameter int Width  = 32
) (
  input  wire                     clk_i,
  input  wire                     rst_i,  // synchronous

  input  wire  [Inputs-1:0]       in_valid_i,
  output logic [Inputs-1:0]       in_ready_o,  // only with valid
  input  wire  [Inputs-1:0]       in_last_i,
  input  wire  [Inputs*Width-1:0] in_data_i,

  output logic                    out_valid_o,
  input  wire                     out_ready_i,
  output logic                    out_last_o,
  output logic [Width-1:0]        out_data_o,

  // Valid and last again, for any word but a message's first. These do not wait for the arbiter.
  output logic                    later_valid_o,
  output logic                    later_last_o
);
  logic [Inputs-1:0] grant, winner;
  logic              in_message_q;

  /* verilator lint_off PINCONNECTEMPTY */
  round_robin_arbiter #(.Requests(Inputs)) u_arbiter (
    .clk_i, .rst_i,
    .request_i(in_message_q ? in_valid_i & winner : in_valid_i),
    .keep_i   (1'b0),
    .grant_o  (grant),
    .granted_o(out_valid_o),
    .wraps_o  (),
    .used_i   (out_valid_o && out_ready_i),
    .winner_o (winner)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  onehot_mux #(.Words(Inputs), .Width(Width)) u_mux (
    .select_i(grant), .words_i(in_data_i), .word_o(out_data_o)
  );

  assign in_ready_o    = out_ready_i ? grant : '0;
  assign out_last_o    = (in_last_i & grant) != '0;
  assign later_valid_o = (in_valid_i & winner) != '0;
  assign later_last_o  = (in_last_i & winner) != '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) in_message_q <= 1'b0;
    else if (out_valid_o && out_ready_i) in_message_q <= !out_last_o;
  end
endmodule

`default_nettype wire
