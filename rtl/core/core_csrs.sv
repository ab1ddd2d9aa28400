// The machine-mode registers: traps, one interrupt, and the two counters.
//
// Reads are combinational, and a write shows on the next cycle.

`default_nettype none

module core_csrs (
  input  wire         clk_i,
  input  wire         rst_i,  // synchronous
  input  wire  [31:0] hart_i,

  input  wire         interrupt_i,
  output logic        wakes_o,       // it is pending and enabled,
  output logic        interrupts_o,  // and so are interrupts as a whole

  // A CSR instruction, by its fields.
  input  wire         access_i,
  input  wire  [11:0] number_i,
  input  wire  [4:0]  rs1_i,
  input  wire  [2:0]  funct3_i,
  input  wire  [31:0] a_i,
  output logic [31:0] value_o,
  output logic        illegal_o,

  input  wire         retired_i,     // an instruction did, on the cycle before
  input  wire         return_i,
  output logic [31:0] return_pc_o,

  // A trap is told twice: as it happens, and in full on the next cycle, which is a bubble.
  input  wire         trap_i,
  output logic [31:0] handler_o,
  input  wire         trapped_i,
  input  wire  [4:0]  trap_cause_i,
  input  wire  [31:2] trap_pc_i,
  input  wire  [31:0] trap_value_i
);
  localparam logic [11:0] Mstatus = 'h300, Misa = 'h301, Mie = 'h304, Mtvec = 'h305;
  localparam logic [11:0] Mstatush = 'h310, Mscratch = 'h340, Mepc = 'h341, Mcause = 'h342;
  localparam logic [11:0] Mtval = 'h343, Mip = 'h344, Mcycle = 'hb00, Minstret = 'hb02;
  localparam logic [11:0] Mcycleh = 'hb80, Minstreth = 'hb82, Cycle = 'hc00, Instret = 'hc02;
  localparam logic [11:0] Cycleh = 'hc80, Instreth = 'hc82, Mvendorid = 'hf11, Marchid = 'hf12;
  localparam logic [11:0] Mimpid = 'hf13, Mhartid = 'hf14;
  localparam logic [31:0] Rv32im = 32'h4000_1100;
  localparam int External = 11;

  logic [63:0] cycles_q, instructions_q, instructions, counter;
  logic [31:2] vector_q, return_pc_q;
  logic [31:0] scratch_q, trap_value_q, operand, written;
  logic [4:0]  cause_q;
  logic        enabled_q, was_enabled_q, external_q, vectored_q, count_was_set_q;
  logic        exists, writes;

  assign wakes_o      = interrupt_i && external_q;
  assign interrupts_o = wakes_o && enabled_q;
  assign return_pc_o  = {return_pc_q, 2'b0};
  assign handler_o    = {vector_q + (vectored_q && interrupts_o ? 30'(External) : '0), 2'b0};

  // Counting a cycle late keeps 64 enables off the path that decides on a trap.
  assign instructions = instructions_q + 64'(retired_i && !count_was_set_q);
  assign counter      = number_i[1] ? instructions : cycles_q;

  always_comb begin
    exists  = 1'b1;
    value_o = '0;
    if (access_i) begin
      case (number_i)
        Mstatus:  value_o = {19'b0, 2'b11, 3'b0, was_enabled_q, 3'b0, enabled_q, 3'b0};
        Misa:     value_o = Rv32im;
        Mie:      value_o = 32'(external_q) << External;
        Mip:      value_o = 32'(interrupt_i) << External;
        Mtvec:    value_o = {vector_q, 1'b0, vectored_q};
        Mscratch: value_o = scratch_q;
        Mepc:     value_o = return_pc_o;
        Mcause:   value_o = {cause_q[4], 27'b0, cause_q[3:0]};
        Mtval:    value_o = trap_value_q;
        Mcycle, Mcycleh, Minstret, Minstreth, Cycle, Cycleh, Instret, Instreth:
                  value_o = number_i[7] ? counter[63:32] : counter[31:0];
        Mhartid:  value_o = hart_i;
        Mstatush, Mvendorid, Marchid, Mimpid: ;
        default:  exists = 1'b0;
      endcase
    end
  end

  assign writes    = access_i && (!funct3_i[1] || rs1_i != 0);
  assign illegal_o = !exists || writes && number_i[11:10] == 2'b11;
  assign operand   = funct3_i[2] ? 32'(rs1_i) : a_i;
  assign written   = !funct3_i[1] ? operand : funct3_i[0] ? value_o & ~operand : value_o | operand;

  always_ff @(posedge clk_i) begin
    cycles_q        <= cycles_q + 1'b1;
    instructions_q  <= instructions;
    count_was_set_q <= 1'b0;

    if (writes && !interrupts_o) begin
      case (number_i)
        Mstatus:   {was_enabled_q, enabled_q} <= {written[7], written[3]};
        Mie:       external_q <= written[External];
        Mtvec:     {vector_q, vectored_q} <= {written[31:2], written[0]};
        Mscratch:  scratch_q <= written;
        Mepc:      return_pc_q <= written[31:2];
        Mcause:    cause_q <= {written[31], written[3:0]};
        Mtval:     trap_value_q <= written;
        Mcycle:    cycles_q <= {cycles_q[63:32], written};
        Mcycleh:   cycles_q <= {written, cycles_q[31:0]};
        Minstret:  instructions_q <= {instructions[63:32], written};
        Minstreth: instructions_q <= {written, instructions[31:0]};
        default:   ;
      endcase
      count_was_set_q <= number_i == Minstret || number_i == Minstreth;
    end

    if (trap_i) begin
      was_enabled_q <= enabled_q;
      enabled_q     <= 1'b0;
    end else if (return_i) begin
      was_enabled_q <= 1'b1;
      enabled_q     <= was_enabled_q;
    end

    if (trapped_i) begin
      cause_q      <= trap_cause_i;
      return_pc_q  <= trap_pc_i;
      trap_value_q <= trap_value_i;
    end

    if (rst_i) begin
      enabled_q      <= 1'b0;
      was_enabled_q  <= 1'b0;
      external_q     <= 1'b0;
      vectored_q     <= 1'b0;
      vector_q       <= '0;
      scratch_q      <= '0;
      return_pc_q    <= '0;
      cause_q        <= '0;
      trap_value_q   <= '0;
      cycles_q       <= '0;
      instructions_q <= '0;
    end
  end
endmodule

`default_nettype wire
