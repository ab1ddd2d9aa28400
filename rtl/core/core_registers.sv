// The register file, with the bypasses around it.
//
// Latency 1 cycle, so that it maps to block RAM. An operand that the RAM does not
// hold yet, or at all, is caught in a register beside it.

`default_nettype none

module core_registers (
  input  wire         clk_i,

  input  wire         read_i,      // otherwise the operands hold
  input  wire  [4:0]  rs1_i,
  input  wire  [4:0]  rs2_i,
  input  wire  [31:0] constant_i,  // what rs2_i reads as, when it is 0
  output logic [31:0] a_o,
  output logic [31:0] b_o,

  // A copy of x1 with no latency, for returns.
  output logic        knows_ra_o,
  output logic [31:2] ra_o,

  // The result being computed, and the one before it, which is written now. 0 names neither.
  input  wire  [4:0]  newest_rd_i,
  input  wire  [31:0] newest_i,
  input  wire  [4:0]  write_rd_i,
  input  wire  [31:0] write_i
);
  localparam logic [4:0] Ra = 1;

  (* no_rw_check *) logic [31:0] registers_q[32];
  logic [31:0] stored_a_q, stored_b_q, caught_a_q, caught_b_q;
  logic        a_is_caught_q, b_is_caught_q, ra_is_aligned_q;

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      stored_a_q    <= registers_q[rs1_i];
      stored_b_q    <= registers_q[rs2_i];
      a_is_caught_q <= rs1_i == 0 || rs1_i == newest_rd_i || rs1_i == write_rd_i;
      b_is_caught_q <= rs2_i == 0 || rs2_i == newest_rd_i || rs2_i == write_rd_i;
      caught_a_q    <= rs1_i == 0 ? '0 : rs1_i == newest_rd_i ? newest_i : write_i;
      caught_b_q    <= rs2_i == 0 ? constant_i : rs2_i == newest_rd_i ? newest_i : write_i;
    end
    registers_q[write_rd_i] <= write_i;
    if (write_rd_i == Ra) begin
      ra_o            <= write_i[31:2];
      ra_is_aligned_q <= !write_i[1];
    end
  end

  assign knows_ra_o = ra_is_aligned_q && newest_rd_i != Ra && write_rd_i != Ra;

  assign a_o = a_is_caught_q ? caught_a_q : stored_a_q;
  assign b_o = b_is_caught_q ? caught_b_q : stored_b_q;
endmodule

`default_nettype wire
