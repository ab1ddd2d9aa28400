// The step of all-pairs shortest paths: a torus of (min, +) cells, which makes one
// Size x Size tile of C[i][j] = min over k of A[i][k] + B[k][j].
//
// A length's top bit says that there is no path, and the rest is signed. torus.sv
// gives the order of the beats, and the timing.

`default_nettype none

module paths #(
  parameter int Size  = 4,
  parameter int Width = 16  // of a length, with that bit
) (
  input  wire                   clk_i,
  input  wire                   rst_i,  // synchronous

  input  wire                   in_valid_i,
  output logic                  in_ready_o,
  input  wire  [Size*Width-1:0] in_a_i,
  input  wire  [Size*Width-1:0] in_b_i,
  input  wire                   in_last_i,

  // An overflow bit says that the least sum does not fit in a length.
  output logic                  out_valid_o,
  input  wire                   out_ready_i,
  output logic [Size*Width-1:0] out_c_o,
  output logic [Size-1:0]       out_overflow_o
);
  /* verilator lint_off PINCONNECTEMPTY */
  torus #(.Size(Size), .Width(Width), .MinPlus(1)) u_torus (
    .clk_i, .rst_i, .in_valid_i, .in_ready_o, .in_a_i, .in_b_i, .in_last_i,
    .out_valid_o, .out_ready_i, .out_c_o, .out_overflow_o,
    .tick_o        (),
    .accumulators_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule

`default_nettype wire
