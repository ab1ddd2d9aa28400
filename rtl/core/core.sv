// An RV32IM processor in four stages: fetch, decode (d_), execute (x_) and write-back (w_).
//
// One instruction per cycle. It loses one cycle when the next instruction needs the
// result of a load or a multiplication, and one for a wrong guess at a branch, a trap,
// or a jump through a register, most returns excepted. A division takes 34. Everything
// that can trap is known in the execute stage, and nothing has an effect before it, so
// traps are precise. After reset, 31 cycles go to clearing the registers.

`default_nettype none

module core #(
  parameter logic [31:0] ResetPc = 32'h0010_0000
) (
  input  wire          clk_i,
  input  wire          rst_i,  // synchronous
  input  wire  [31:0]  hart_i,
  input  wire          interrupt_i,  // a level

  // A fetch on every cycle, answered on the next.
  output logic [31:0]  fetch_address_o,
  input  wire  [31:0]  fetch_word_i,
  input  wire          fetch_error_i,

  // Ready and error answer in the same cycle, and a load's word comes on the next.
  // A request that is kept waiting is withdrawn for an interrupt.
  output logic         data_valid_o,
  input  wire          data_ready_i,
  input  wire          data_error_i,
  output logic         data_write_o,
  output logic [31:0]  data_address_o,
  output logic [3:0]   data_lanes_o,
  output logic [31:0]  data_word_o,
  input  wire  [31:0]  data_word_i,

  // What was executed on the cycle before. The rest counts only if one of these two is high.
  output logic         trace_retired_o,
  output logic         trace_trapped_o,
  output logic [4:0]   trace_cause_o,
  output logic [31:0]  trace_pc_o,
  output logic [4:0]   trace_rd_o,       // 0 if no register is written
  output logic [3:0]   trace_lanes_o,    // 0 if nothing is stored
  output logic [31:0]  trace_address_o,  // of a load or a store; for a trap, mtval
  output logic [31:0]  trace_value_o     // for rd, or the word stored
);
  logic [31:0] d_pc_q, d_next_pc, d_constant, d_offset;
  logic [31:2] d_ra;
  logic [4:0]  d_rs1, d_rs2, d_rd;
  logic [3:0]  d_action;
  logic        d_knows_ra, d_follows, d_waits, clearing_q;

  logic [31:0] x_pc_q, x_word_q, x_offset_q, x_a, x_b, x_result, x_target, x_culprit;
  logic [4:0]  x_rd_q, x_cause;
  logic [3:0]  x_action_q;
  logic [2:0]  x_funct3;
  logic        x_followed_q, x_accesses, x_jumps, x_interrupted, x_traps, x_waits, x_retires;

  logic [31:0] w_value_q, w_result;
  logic [4:0]  w_rd_q;
  logic        w_loads_q, w_multiplies_q;

  logic [31:0] alu_result, product, quotient, loaded, csr_value, handler, return_pc;
  logic        condition, divided, misaligned, csr_illegal, wakes, interrupts;

  // Fetch and decode. An instruction that must wait is simply fetched again.

  assign fetch_address_o = x_traps ? handler
                         : x_jumps ? x_target
                         : d_waits || x_waits ? d_pc_q : d_next_pc;

  always_ff @(posedge clk_i) d_pc_q <= rst_i ? ResetPc : fetch_address_o;

  core_decoder u_decoder (
    .pc_i(d_pc_q), .instruction_i(fetch_word_i), .unfetched_i(fetch_error_i),
    .knows_ra_i(d_knows_ra), .ra_i(d_ra),
    .action_o(d_action), .rs1_o(d_rs1), .rs2_o(d_rs2), .rd_o(d_rd),
    .constant_o(d_constant), .offset_o(d_offset), .follows_o(d_follows), .next_pc_o(d_next_pc)
  );

  core_registers u_registers (
    .clk_i, .read_i(!x_waits), .rs1_i(d_rs1), .rs2_i(d_rs2), .constant_i(d_constant),
    .a_o(x_a), .b_o(x_b), .knows_ra_o(d_knows_ra), .ra_o(d_ra),
    .newest_rd_i(x_rd_q), .newest_i(x_result), .write_rd_i(w_rd_q), .write_i(w_result)
  );

  assign d_waits = clearing_q || (x_action_q == core_pkg::Load || x_action_q == core_pkg::Multiply)
                                 && x_rd_q != 0 && (x_rd_q == d_rs1 || x_rd_q == d_rs2);

  always_ff @(posedge clk_i) begin
    if (!x_waits) begin
      x_pc_q       <= d_pc_q;
      x_word_q     <= fetch_word_i;
      x_offset_q   <= d_offset;
      x_followed_q <= d_follows;
      x_action_q   <= d_action;
      x_rd_q       <= d_rd;
    end
    if (rst_i || x_traps || x_jumps || d_waits && !x_waits) begin
      x_action_q <= core_pkg::Bubble;
      x_rd_q     <= '0;
    end
  end

  // Execute.

  assign x_funct3   = x_word_q[14:12];
  assign x_accesses = x_action_q == core_pkg::Load || x_action_q == core_pkg::Store;

  core_alu u_alu (
    .funct3_i(x_funct3), .subtracts_i(x_word_q[30] && x_word_q[5]), .keeps_sign_i(x_word_q[30]),
    .a_i(x_a), .b_i(x_b), .result_o(alu_result), .condition_o(condition)
  );

  core_multiplier u_multiplier (
    .clk_i, .start_i(x_action_q == core_pkg::Multiply), .funct3_i(x_funct3[1:0]),
    .a_i(x_a), .b_i(x_b), .result_o(product)
  );

  core_divider u_divider (
    .clk_i, .request_i(x_action_q == core_pkg::Divide), .funct3_i(x_funct3[1:0]),
    .a_i(x_a), .b_i(x_b), .done_o(divided), .result_o(quotient)
  );

  core_lanes u_lanes (
    .clk_i, .funct3_i(x_funct3), .address_i(data_address_o[1:0]),
    .lanes_o(data_lanes_o), .misaligned_o(misaligned),
    .store_value_i(x_b), .store_word_o(data_word_o),
    .load_word_i(data_word_i), .load_value_o(loaded)
  );

  core_csrs u_csrs (
    .clk_i, .rst_i, .hart_i, .interrupt_i, .wakes_o(wakes), .interrupts_o(interrupts),
    .access_i(x_action_q == core_pkg::Csr), .number_i(x_word_q[31:20]), .rs1_i(x_word_q[19:15]),
    .funct3_i(x_funct3), .a_i(x_a), .value_o(csr_value), .illegal_o(csr_illegal),
    .retired_i(trace_retired_o), .return_i(x_action_q == core_pkg::Mret), .return_pc_o(return_pc),
    .trap_i(x_traps), .handler_o(handler), .trapped_i(trace_trapped_o),
    .trap_cause_i(trace_cause_o), .trap_pc_i(trace_pc_o[31:2]), .trap_value_i(trace_address_o)
  );

  // An interrupt lets wfi finish, so that the handler returns to the instruction after it.
  assign x_interrupted = interrupts && x_action_q != core_pkg::Bubble
                                    && x_action_q != core_pkg::Wfi;

  assign data_valid_o   = x_accesses && !misaligned && !interrupts;
  assign data_write_o   = x_action_q == core_pkg::Store;
  assign data_address_o = x_a + x_offset_q;

  always_comb begin
    x_result  = x_b;
    x_target  = {data_address_o[31:1], 1'b0};
    x_jumps   = 1'b0;
    x_waits   = 1'b0;
    x_traps   = 1'b0;
    x_cause   = core_pkg::MisalignedJump;
    x_culprit = data_address_o;

    case (x_action_q)
      core_pkg::Alu: x_result = alu_result;
      core_pkg::Branch: begin
        x_target  = x_offset_q;
        x_jumps   = condition != x_followed_q;
        x_traps   = x_jumps && x_target[1];
        x_culprit = x_target;
      end
      core_pkg::Jump: begin
        x_jumps   = 1'b1;
        x_traps   = x_target[1];
        x_culprit = x_target;
      end
      core_pkg::Load, core_pkg::Store: begin
        x_waits = !data_ready_i;
        x_traps = misaligned || data_error_i;
        x_cause = data_write_o ? (misaligned ? core_pkg::MisalignedStore : core_pkg::StoreFault)
                               : (misaligned ? core_pkg::MisalignedLoad : core_pkg::LoadFault);
      end
      core_pkg::Divide: begin
        x_result = quotient;
        x_waits  = !divided;
      end
      core_pkg::Csr, core_pkg::Illegal: begin
        x_result  = csr_value;
        x_traps   = csr_illegal || x_action_q == core_pkg::Illegal;
        x_cause   = core_pkg::IllegalInstruction;
        x_culprit = x_word_q;
      end
      core_pkg::Mret: begin
        x_target = return_pc;
        x_jumps  = 1'b1;
      end
      core_pkg::Wfi: x_waits = !wakes;
      core_pkg::Ecall, core_pkg::Ebreak: begin
        x_traps   = 1'b1;
        x_cause   = x_action_q == core_pkg::Ecall ? core_pkg::EnvironmentCall
                                                  : core_pkg::Breakpoint;
        x_culprit = '0;
      end
      core_pkg::Unfetched: begin
        x_traps   = 1'b1;
        x_cause   = core_pkg::FetchFault;
        x_culprit = x_pc_q;
      end
      default: ;
    endcase

    if (x_interrupted) begin
      x_traps = 1'b1;
      x_cause = core_pkg::ExternalInterrupt;
    end
  end

  assign x_retires = x_action_q != core_pkg::Bubble && !x_waits && !x_traps;

  // Write-back.

  always_ff @(posedge clk_i) begin
    w_rd_q          <= x_retires ? x_rd_q : '0;
    w_value_q       <= data_write_o ? data_word_o : x_result;
    w_loads_q       <= x_retires && x_action_q == core_pkg::Load;
    w_multiplies_q  <= x_retires && x_action_q == core_pkg::Multiply;
    trace_retired_o <= x_retires && !rst_i;
    trace_trapped_o <= x_traps && !rst_i;
    trace_cause_o   <= x_cause;
    trace_pc_o      <= x_pc_q;
    trace_lanes_o   <= x_retires && data_write_o ? data_lanes_o : '0;
    trace_address_o <= x_interrupted ? '0 : x_culprit;

    if (rst_i || clearing_q) begin
      clearing_q     <= rst_i || w_rd_q != 1;
      w_rd_q         <= rst_i ? 5'd31 : w_rd_q - 1'b1;
      w_value_q      <= '0;
      w_loads_q      <= 1'b0;
      w_multiplies_q <= 1'b0;
    end
  end

  assign w_result      = w_loads_q ? loaded : w_multiplies_q ? product : w_value_q;
  assign trace_rd_o    = w_rd_q;
  assign trace_value_o = w_result;
endmodule

`default_nettype wire
