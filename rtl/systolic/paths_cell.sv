// One (min, +) cell: keeps the least a + b, and has a register in which the
// previous result travels south. A length's top bit says that there is no path;
// the rest is signed, and zero in a result with no path.
//
// Operands reach the accumulator after 2 cycles, and a command acts after 1.
// Never stalls, and needs no reset.

`default_nettype none

module paths_cell #(
  parameter int Width = 16
) (
  input  wire              clk_i,
  input  wire  [Width-1:0] a_i,
  input  wire  [Width-1:0] b_i,
  output logic [Width-1:0] accumulator_o,

  input  wire              restart_i,  // begin a new minimum with the sum now due
  input  wire              unload_i,   // c_o takes the accumulator if this is set, else c_i

  input  wire  [Width-1:0] c_i,
  output logic [Width-1:0] c_o,
  input  wire              overflow_i,
  output logic             overflow_o  // c_o is right only modulo 2^(Width - 1)
);
  // Sums keep one more bit than lengths, so only the winner can overflow.
  logic signed [Width-1:0] sum_q, least_q;
  logic                    has_sum_q, has_least_q;
  logic                    overflow;

  assign accumulator_o = {!has_least_q, has_least_q ? least_q[Width-2:0] : (Width - 1)'(0)};
  assign overflow      = has_least_q & (least_q[Width-1] ^ least_q[Width-2]);

  always_ff @(posedge clk_i) begin
    sum_q     <= {a_i[Width-2], a_i[Width-2:0]} + {b_i[Width-2], b_i[Width-2:0]};
    has_sum_q <= !(a_i[Width-1] | b_i[Width-1]);

    if (restart_i | !has_least_q | (has_sum_q & (sum_q < least_q))) begin
      least_q     <= sum_q;
      has_least_q <= has_sum_q;
    end

    c_o        <= unload_i ? accumulator_o : c_i;
    overflow_o <= unload_i ? overflow : overflow_i;
  end
endmodule

`default_nettype wire
