// A tile's own registers: the console, the two ways to stop, and a guard on the stack.
//
// A write gives its notice on the next cycle, which is when the store retires.

`default_nettype none

module soc_registers (
  input  wire         clk_i,
  input  wire         rst_i,  // synchronous

  input  wire         write_i,
  input  wire  [2:0]  address_i,  // of a word
  input  wire  [31:0] word_i,

  // The register that the core is writing, or 0.
  input  wire  [4:0]  rd_i,
  input  wire  [31:0] rd_value_i,

  output logic [2:0]  notice_o,
  output logic [31:0] notice_value_o
);
  localparam logic [2:0] Console = 0, Exit = 1, Fault = 2, StackLimit = 3;
  localparam logic [4:0] Sp = 2;

  logic [31:0] limit_q;
  logic [2:0]  notice_q;

  always_ff @(posedge clk_i) begin
    notice_q <= soc_pkg::Nothing;
    if (rst_i) begin
      limit_q <= '0;
    end else if (write_i) begin
      notice_value_o <= word_i;
      case (address_i)
        Console:    notice_q <= soc_pkg::Console;
        Exit:       notice_q <= soc_pkg::Exit;
        Fault:      notice_q <= soc_pkg::Fault;
        StackLimit: limit_q <= word_i;
        default:    ;
      endcase
    end
  end

  // Signed, because a huge frame takes the pointer below zero.
  assign notice_o = rd_i == Sp && limit_q != 0 && $signed(rd_value_i) < $signed(limit_q)
                  ? soc_pkg::StackOverflow : notice_q;
endmodule

`default_nettype wire
