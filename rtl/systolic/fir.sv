// Systolic FIR filter with loadable taps. Each sample brings a sum, to which the
// filter's output is added, so a longer filter can be applied a part at a time.
//
// Throughput 1 beat per cycle. Latency Taps + 3 cycles, or 1 more above 16 bits.
// No input reaches an output combinationally.

`default_nettype none

module fir #(
  parameter  int Taps  = 8,
  parameter  int Width = 8,              // of the signed taps and samples: 8, 16 or 32
  localparam int SumW  = 2 * Width + 16  // exact for 2^16 products
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous

  // Taps beats that load the taps, the last tap first, and clear the state. Then samples.
  input  wire              in_valid_i,
  output logic             in_ready_o,
  input  wire              in_load_i,
  input  wire  [Width-1:0] in_x_i,
  input  wire  [SumW-1:0]  in_sum_i,

  // A beat for each sample.
  output logic             out_valid_o,
  input  wire              out_ready_i,
  output logic [SumW-1:0]  out_sum_o,
  output logic             out_overflow_o  // the sum does not fit in 64 bits
);
  localparam int MultiplyLatency = Width > 16 ? 2 : 1;

  if (Taps < 1) begin : g_bad_taps
    error_taps_must_be_at_least_1 u_error ();
  end

  logic            load, step;
  logic [SumW-1:0] first_sum, last_sum;

  assign load = in_valid_i && in_ready_o && in_load_i;
  assign step = in_valid_i && in_ready_o && !in_load_i;

  /* verilator lint_off PINCONNECTEMPTY */
  fir_row #(.Cells(Taps), .Width(Width), .SumW(SumW), .MultiplyLatency(MultiplyLatency)) u_row (
    .clk_i,
    .load_i(load), .step_i(step), .x_i(in_x_i), .sum_i(first_sum),
    .load_o(),     .step_o(),     .x_o(),       .sum_o(last_sum)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  fir_sums #(.Cells(Taps), .SumW(SumW), .MultiplyLatency(MultiplyLatency)) u_sums (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i, .out_sum_o, .out_overflow_o,
    .room_o  (in_ready_o),
    .wanted_i(step),
    .sum_i   (in_sum_i),
    .first_o (first_sum),
    .last_i  (last_sum)
  );
endmodule

`default_nettype wire
