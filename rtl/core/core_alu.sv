// RV32I's arithmetic, and its branch conditions. Combinational.

`default_nettype none

module core_alu (
  input  wire  [2:0]  funct3_i,
  input  wire         subtracts_i,
  input  wire         keeps_sign_i,  // in a shift to the right
  input  wire  [31:0] a_i,
  input  wire  [31:0] b_i,
  output logic [31:0] result_o,
  output logic        condition_o    // funct3_i read as a branch's
);
  logic [31:0] difference;
  logic        below, less;

  assign {below, difference} = {1'b0, a_i} - {1'b0, b_i};

  assign less        = below ^ a_i[31] ^ b_i[31];
  assign condition_o = funct3_i[0] ^ (!funct3_i[2] ? a_i == b_i : funct3_i[1] ? below : less);

  always_comb begin
    case (funct3_i)
      0: result_o = subtracts_i ? difference : a_i + b_i;
      1: result_o = a_i << b_i[4:0];
      2: result_o = 32'(less);
      3: result_o = 32'(below);
      4: result_o = a_i ^ b_i;
      5: result_o = 32'($signed({keeps_sign_i && a_i[31], a_i}) >>> b_i[4:0]);
      6: result_o = a_i | b_i;
      7: result_o = a_i & b_i;
    endcase
  end
endmodule

`default_nettype wire
