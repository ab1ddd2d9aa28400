// A row of filter cells, with the ports of one: see fir_cell.sv.
//
// Latency Cells cycles, throughput 1 sample per cycle. The tap that is loaded
// last stays in the first cell, and meets the newest sample.

`default_nettype none

module fir_row #(
  parameter int Cells           = 4,
  parameter int Width           = 8,
  parameter int SumW            = 32,
  parameter int MultiplyLatency = 1
) (
  input  wire              clk_i,

  input  wire              load_i,
  input  wire              step_i,
  input  wire  [Width-1:0] x_i,
  input  wire  [SumW-1:0]  sum_i,

  output logic             load_o,
  output logic             step_o,
  output logic [Width-1:0] x_o,
  output logic [SumW-1:0]  sum_o
);
  for (genvar n = 0; n <= Cells; n++) begin : g_link
    logic             load, step;
    logic [Width-1:0] x;
    logic [SumW-1:0]  sum;
  end

  assign g_link[0].load = load_i;
  assign g_link[0].step = step_i;
  assign g_link[0].x    = x_i;
  assign g_link[0].sum  = sum_i;

  for (genvar n = 0; n < Cells; n++) begin : g_cell
    fir_cell #(.Width(Width), .SumW(SumW), .MultiplyLatency(MultiplyLatency)) u_cell (
      .clk_i,
      .load_i(g_link[n].load),
      .step_i(g_link[n].step),
      .x_i   (g_link[n].x),
      .sum_i (g_link[n].sum),
      .load_o(g_link[n+1].load),
      .step_o(g_link[n+1].step),
      .x_o   (g_link[n+1].x),
      .sum_o (g_link[n+1].sum)
    );
  end

  assign load_o = g_link[Cells].load;
  assign step_o = g_link[Cells].step;
  assign x_o    = g_link[Cells].x;
  assign sum_o  = g_link[Cells].sum;
endmodule

`default_nettype wire
