// Jacobi's method for the heat equation: a chain of stages, each of which takes a
// grid one step on while it streams past. A mean lies within the range of its
// terms, so nothing can overflow.
//
// Throughput 1 point per cycle through every stage. Latency Stages lines and
// 2 Stages + 2 cycles. No input reaches an output combinationally.

`default_nettype none

module heat #(
  parameter  int Stages = 2,
  parameter  int Width  = 32,   // of the unsigned points
  parameter  int Line   = 256,  // the most points in a line
  localparam int StepsW = $clog2(Stages + 1)
) (
  input  wire               clk_i,
  input  wire               rst_i,  // synchronous

  // Lines of at least 2 points, whose two ends stay fixed. A line is pushed out by
  // the Stages lines after it, which must be as long: another grid's, or blank ones.
  input  wire               in_valid_i,
  output logic              in_ready_o,
  input  wire  [Width-1:0]  in_point_i,
  input  wire               in_last_i,   // ends a line, and then:
  input  wire  [StepsW-1:0] in_steps_i,  // its steps, up to Stages; 0 for the top and bottom
  input  wire               in_blank_i,  // it is not to be delivered

  output logic              out_valid_o,
  input  wire               out_ready_i,
  output logic [Width-1:0]  out_point_o,
  output logic              out_last_o
);
  if (Stages < 1 || Line < 2) begin : g_bad_size
    error_stages_must_be_at_least_1_and_line_2 u_error ();
  end

  for (genvar n = 0; n <= Stages; n++) begin : g_link
    logic              valid, last, blank;
    logic [Width-1:0]  point;
    /* verilator lint_off UNUSEDSIGNAL */  // none are left after the last stage
    logic [StepsW-1:0] steps;
    /* verilator lint_on UNUSEDSIGNAL */
  end

  assign g_link[0].valid = in_valid_i && in_ready_o;
  assign g_link[0].last  = in_last_i;
  assign g_link[0].blank = in_blank_i;
  assign g_link[0].steps = in_steps_i;
  assign g_link[0].point = in_point_i;

  for (genvar n = 0; n < Stages; n++) begin : g_stage
    heat_stage #(.Width(Width), .Line(Line), .StepsW(StepsW)) u_stage (
      .clk_i, .rst_i,
      .valid_i(g_link[n].valid),
      .last_i (g_link[n].last),
      .blank_i(g_link[n].blank),
      .steps_i(g_link[n].steps),
      .point_i(g_link[n].point),
      .valid_o(g_link[n+1].valid),
      .last_o (g_link[n+1].last),
      .blank_o(g_link[n+1].blank),
      .steps_o(g_link[n+1].steps),
      .point_o(g_link[n+1].point)
    );
  end

  // The stages cannot stall, so half of the queue holds all that is on its way.
  systolic_results #(.Lanes(1), .Width(Width), .Depth(2 << $clog2(2 * Stages + 2))) u_results (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i,
    .push_i     (g_link[Stages].valid && !g_link[Stages].blank),
    .value_i    (g_link[Stages].point),
    .flag_i     (g_link[Stages].last),
    .room_o     (in_ready_o),
    .out_value_o(out_point_o),
    .out_flag_o (out_last_o)
  );
endmodule

`default_nettype wire
