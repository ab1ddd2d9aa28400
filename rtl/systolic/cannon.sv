// Cannon's matrix multiplier: a torus of multiply-accumulate cells, which makes
// one Size x Size tile of C = A B from any number of pairs of blocks.
//
// torus.sv gives the order of the beats, and the timing.

`default_nettype none

module cannon #(
  parameter int Size  = 4,
  parameter int Width = 8,  // of the signed operands: 8, 16 or 32
  parameter int Probe = 0   // 1 shows the accumulators on probe_sums_o
) (
  input  wire                   clk_i,
  input  wire                   rst_i,  // synchronous

  input  wire                   in_valid_i,
  output logic                  in_ready_o,
  input  wire  [Size*Width-1:0] in_a_i,
  input  wire  [Size*Width-1:0] in_b_i,
  input  wire                   in_last_i,

  // An overflow bit says that one of the element's partial sums did not fit; the
  // element is then right only modulo 2^64.
  output logic                  out_valid_o,
  input  wire                   out_ready_i,
  output logic [Size*64-1:0]    out_c_o,
  output logic [Size-1:0]       out_overflow_o,

  // Whether the accumulators have just taken a product and, if so, their sums, row-major.
  output logic                  probe_tick_o,
  output logic [(Probe != 0 ? Size*Size*64 : 1)-1:0] probe_sums_o
);
  if (Width != 8 && Width != 16 && Width != 32) begin : g_bad_width
    error_width_must_be_8_16_or_32 u_error ();
  end

  /* verilator lint_off UNUSEDSIGNAL */
  logic [Size*Size*64-1:0] accumulators;
  /* verilator lint_on UNUSEDSIGNAL */

  torus #(.Size(Size), .Width(Width), .MinPlus(0)) u_torus (
    .clk_i, .rst_i, .in_valid_i, .in_ready_o, .in_a_i, .in_b_i, .in_last_i,
    .out_valid_o, .out_ready_i, .out_c_o, .out_overflow_o,
    .tick_o        (probe_tick_o),
    .accumulators_o(accumulators)
  );

  if (Probe != 0) begin : g_probe
    for (genvar r = 0; r < Size; r++) begin : g_row
      for (genvar c = 0; c < Size; c++) begin : g_col
        assign probe_sums_o[(r*Size+c)*64+:64] = accumulators[(c*Size+r)*64+:64];
      end
    end
  end else begin : g_no_probe
    assign probe_sums_o = '0;
  end
endmodule

`default_nettype wire
