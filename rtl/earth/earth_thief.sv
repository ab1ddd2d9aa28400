// Asks random nodes for a token while this one has no work: one request at a time, and after each
// refusal a pause that doubles, up to 15 cycles.

`default_nettype none

module earth_thief #(
  parameter  int Nodes = 6,
  localparam int NodeW = earth_pkg::NodeW
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous
  input  wire  [NodeW-1:0] node_i,
  input  wire              is_idle_i,

  output logic             valid_o,  // may be withdrawn
  input  wire              ready_i,
  output logic [NodeW-1:0] victim_o,

  input  wire              granted_i,
  input  wire              refused_i
);
  localparam logic [NodeW-1:0] Mask = NodeW'((1 << $clog2(Nodes)) - 1);

  logic [15:0] random_q;
  logic [3:0]  patience_q, pause_q;
  logic        has_asked_q;

  // A draw that is not another node is simply replaced on the next cycle.
  assign victim_o = (random_q[NodeW-1:0] ^ node_i) & Mask;
  assign valid_o  = is_idle_i && !has_asked_q && pause_q == '0
                    && victim_o != node_i && {1'b0, victim_o} < (NodeW + 1)'(Nodes);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      random_q    <= {node_i, 4'b1001, node_i};
      patience_q  <= '0;
      pause_q     <= '0;
      has_asked_q <= 1'b0;
    end else begin
      random_q <= random_q >> 1 ^ (random_q[0] ? 16'hb400 : '0);
      if (pause_q != '0) pause_q <= pause_q - 1'b1;
      if (valid_o && ready_i) has_asked_q <= 1'b1;
      if (granted_i || refused_i) begin
        has_asked_q <= 1'b0;
        patience_q  <= granted_i ? '0 : {patience_q[2:0], 1'b1};
        pause_q     <= granted_i ? '0 : patience_q;
      end
    end
  end
endmodule

`default_nettype wire
