// Finds work for a core that has none: the newest token here, or else another node's oldest.
//
// It holds back while a few fetches are under way, since those will bring work. Otherwise a node
// would start, and so pin to itself, every token that it could while the first waited for data.

`default_nettype none

module earth_balancer #(
  parameter  int Nodes      = 6,
  parameter  int TokenWords = 256,
  localparam int NodeW      = earth_pkg::NodeW
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous
  input  wire  [NodeW-1:0] node_i,

  input  wire              lacks_work_i,
  input  wire              is_roomy_i,  // a stolen token would have a frame to land in
  input  wire              fetches_i,
  input  wire              fetched_i,
  output logic             is_idle_o,

  // As in earth_tokens.sv.
  input  wire              push_valid_i,
  output logic             push_ready_o,
  input  wire              push_last_i,
  input  wire  [31:0]      push_word_i,
  output logic             overflows_o,
  output logic             any_o,
  input  wire              steal_wanted_i,
  output logic             home_valid_o,
  output logic             steal_valid_o,
  input  wire              ready_i,
  output logic             last_o,
  output logic [31:0]      word_o,

  // As in earth_thief.sv.
  output logic             ask_valid_o,
  input  wire              ask_ready_i,
  output logic [NodeW-1:0] victim_o,
  input  wire              granted_i,
  input  wire              refused_i
);
  localparam int EnoughW = 2;  // four fetches

  logic [7:0] fetches_q;  // if it wraps, a token merely starts early
  logic       fetched_q, wants_work;

  always_ff @(posedge clk_i) begin
    fetched_q <= !rst_i && fetched_i;
    if (rst_i) fetches_q <= '0;
    else if (fetches_i != fetched_q) fetches_q <= fetches_i ? fetches_q + 1'b1 : fetches_q - 1'b1;
  end

  assign wants_work = lacks_work_i && fetches_q >> EnoughW == '0;
  assign is_idle_o  = wants_work && !any_o;

  earth_tokens #(.Words(TokenWords)) u_tokens (
    .clk_i, .rst_i, .push_valid_i, .push_ready_o, .push_last_i, .push_word_i, .overflows_o, .any_o,
    .steal_wanted_i, .home_valid_o, .steal_valid_o, .ready_i, .last_o, .word_o,
    .home_wanted_i(wants_work)
  );

  earth_thief #(.Nodes(Nodes)) u_thief (
    .clk_i, .rst_i, .node_i, .victim_o, .granted_i, .refused_i,
    .is_idle_i(is_idle_o && is_roomy_i),
    .valid_o  (ask_valid_o),
    .ready_i  (ask_ready_i)
  );
endmodule

`default_nettype wire
