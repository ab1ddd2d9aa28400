// What the core's modules share.

/* verilator lint_off UNUSEDPARAM */  // no one module uses them all
package core_pkg;
  // What an instruction does in the execute stage.
  localparam logic [3:0] Alu = 0, Constant = 1, Branch = 2, Jump = 3;
  localparam logic [3:0] Load = 4, Multiply = 5;  // their results come a stage later
  localparam logic [3:0] Store = 6, Divide = 7, Csr = 8, Mret = 9, Wfi = 10, Bubble = 11;
  localparam logic [3:0] Illegal = 12, Ecall = 13, Ebreak = 14, Unfetched = 15;

  // {interrupt, code}, as in mcause.
  localparam logic [4:0] MisalignedJump = 0, FetchFault = 1, IllegalInstruction = 2, Breakpoint = 3;
  localparam logic [4:0] MisalignedLoad = 4, LoadFault = 5, MisalignedStore = 6, StoreFault = 7;
  localparam logic [4:0] EnvironmentCall = 11, ExternalInterrupt = 27;  // interrupt 11
endpackage
/* verilator lint_on UNUSEDPARAM */
