// Decodes one instruction, and guesses which comes next: jumps to fixed addresses,
// returns and backward branches are followed at once. Combinational.

`default_nettype none

module core_decoder (
  input  wire  [31:0] pc_i,
  input  wire  [31:0] instruction_i,
  input  wire         unfetched_i,  // there is no memory at pc_i
  input  wire         knows_ra_i,   // x1 is aligned, and no write to it is under way
  input  wire  [31:2] ra_i,

  output logic [3:0]  action_o,
  output logic [4:0]  rs1_o,        // each is 0 if the instruction has none
  output logic [4:0]  rs2_o,
  output logic [4:0]  rd_o,
  output logic [31:0] constant_o,   // the second operand, when rs2_o is 0
  output logic [31:0] offset_o,     // from rs1; for a branch, where to go if the guess is wrong
  output logic        follows_o,    // the guess is the target
  output logic [31:0] next_pc_o
);
  localparam logic [6:0] OpLoad = 'h03, OpFence = 'h0f, OpImmediate = 'h13, OpAuipc = 'h17;
  localparam logic [6:0] OpStore = 'h23, OpRegister = 'h33, OpLui = 'h37, OpBranch = 'h63;
  localparam logic [6:0] OpJalr = 'h67, OpJal = 'h6f, OpSystem = 'h73;
  localparam logic [31:0] Ret = 32'h0000_8067;

  logic [31:0] word, small_value, upper_value, distance, target, following;
  logic [6:0]  opcode, funct7;
  logic [4:0]  rs1, rs2, rd;
  logic [2:0]  funct3;
  logic        legal, returns, plain_or_alternate;

  assign word                                   = instruction_i;
  assign {funct7, rs2, rs1, funct3, rd, opcode} = word;

  assign small_value = {{20{word[31]}}, word[31:20]};
  assign upper_value = {word[31:12], 12'b0};

  // One adder serves auipc, jal and branches, which two bits of the opcode tell apart.
  assign distance  = opcode[4] ? upper_value
                   : opcode[3] ? {{12{word[31]}}, word[19:12], word[20], word[30:21], 1'b0}
                   :             {{20{word[31]}}, word[7], word[30:25], word[11:8], 1'b0};
  assign target    = pc_i + distance;
  assign following = pc_i + 4;

  // A misaligned target is left for the execute stage, which traps.
  assign follows_o = opcode == OpJal ? !word[21] : opcode == OpBranch && word[31] && !word[8];
  assign returns   = word == Ret && knows_ra_i;
  assign next_pc_o = returns ? {ra_i, 2'b0} : follows_o ? target : following;

  assign plain_or_alternate = funct7 == 0 || funct7 == 'h20 && (funct3 == 0 || funct3 == 5);

  always_comb begin
    action_o   = core_pkg::Constant;
    legal      = 1'b1;
    rs1_o      = '0;
    rs2_o      = '0;
    rd_o       = rd;
    constant_o = '0;
    offset_o   = small_value;

    case (opcode)
      OpImmediate: begin
        action_o   = core_pkg::Alu;
        legal      = funct3[1:0] != 1 || plain_or_alternate;
        rs1_o      = rs1;
        constant_o = small_value;
      end
      OpRegister: begin
        action_o = !funct7[0] ? core_pkg::Alu : funct3[2] ? core_pkg::Divide : core_pkg::Multiply;
        legal    = funct7 == 1 || plain_or_alternate;
        rs1_o    = rs1;
        rs2_o    = rs2;
      end
      OpLoad: begin
        action_o = core_pkg::Load;
        legal    = funct3 != 3 && funct3 < 6;
        rs1_o    = rs1;
      end
      OpStore: begin
        action_o = core_pkg::Store;
        legal    = funct3 < 3;
        rs1_o    = rs1;
        rs2_o    = rs2;
        rd_o     = '0;
        offset_o = {small_value[31:5], rd};
      end
      OpBranch: begin
        action_o = core_pkg::Branch;
        legal    = funct3[2:1] != 1;
        rs1_o    = rs1;
        rs2_o    = rs2;
        rd_o     = '0;
        offset_o = follows_o ? following : target;
      end
      OpJal: begin
        action_o   = follows_o ? core_pkg::Constant : core_pkg::Jump;
        constant_o = following;
        offset_o   = target;
      end
      OpJalr: begin
        action_o   = returns ? core_pkg::Constant : core_pkg::Jump;
        legal      = funct3 == 0;
        rs1_o      = rs1;
        constant_o = following;
      end
      OpLui:   constant_o = upper_value;
      OpAuipc: constant_o = target;
      OpFence: begin  // memory is in order already; fence.i fetches the next instruction afresh
        action_o = funct3[0] ? core_pkg::Jump : core_pkg::Constant;
        legal    = funct3 < 2;
        rd_o     = '0;
        offset_o = following;
      end
      OpSystem: begin
        if (funct3[1:0] != 0) action_o = core_pkg::Csr;
        else if (word == 32'h0000_0073) action_o = core_pkg::Ecall;
        else if (word == 32'h0010_0073) action_o = core_pkg::Ebreak;
        else if (word == 32'h1050_0073) action_o = core_pkg::Wfi;
        else if (word == 32'h3020_0073) action_o = core_pkg::Mret;
        else legal = 1'b0;
        rs1_o = funct3[2] ? '0 : rs1;
      end
      default: legal = 1'b0;
    endcase

    if (!legal) action_o = core_pkg::Illegal;
    if (unfetched_i) action_o = core_pkg::Unfetched;
  end
endmodule

`default_nettype wire
