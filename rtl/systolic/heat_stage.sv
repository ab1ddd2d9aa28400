// One Jacobi step on a stream of lines: as a line enters, the one before it leaves,
// each inner point replaced by the mean of its four neighbours, with halves rounded up.
//
// Latency a line and 2 cycles, throughput 1 point per cycle. Never stalls.

`default_nettype none

module heat_stage #(
  parameter int Width  = 32,
  parameter int Line   = 256,
  parameter int StepsW = 3
) (
  input  wire               clk_i,
  input  wire               rst_i,

  // heat.sv says what these mean.
  input  wire               valid_i,
  input  wire               last_i,
  input  wire               blank_i,
  input  wire  [StepsW-1:0] steps_i,
  input  wire  [Width-1:0]  point_i,

  output logic              valid_o,
  output logic              last_o,
  output logic              blank_o,
  output logic [StepsW-1:0] steps_o,
  output logic [Width-1:0]  point_o
);
  logic [Width-1:0] east, next_north, north_q, west_q, centre_q, south_q, mean;
  logic             valid_q, first_q, last_q;

  // Of the line that the first buffer holds, and of the centre.
  logic [StepsW-1:0] held_steps_q, steps_q;
  logic              held_blank_q, blank_q;

  // Each buffer looks a point ahead, so the first shows the centre's eastern neighbour.
  line_buffer #(.Width(Width), .Line(Line)) u_middle (
    .clk_i, .rst_i, .last_i, .step_i(valid_i), .word_i(point_i), .above_o(east)
  );

  line_buffer #(.Width(Width), .Line(Line)) u_upper (
    .clk_i, .rst_i, .last_i, .step_i(valid_i), .word_i(east), .above_o(next_north)
  );

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i && !rst_i;
    north_q <= next_north;
    south_q <= point_i;
    steps_q <= held_steps_q;
    blank_q <= held_blank_q;

    if (valid_i) begin
      west_q   <= centre_q;
      centre_q <= east;
      first_q  <= last_q;
      last_q   <= last_i;
    end
    if (valid_i && last_i) begin
      held_steps_q <= steps_i;
      held_blank_q <= blank_i;
    end
    if (rst_i) held_blank_q <= 1'b1;
  end

  localparam int TotalW = Width + 2;

  assign mean = Width'((TotalW'(north_q) + TotalW'(west_q) + TotalW'(east) + TotalW'(south_q)
                        + TotalW'(2)) >> 2);

  always_ff @(posedge clk_i) begin
    valid_o <= valid_q && !rst_i;
    last_o  <= last_q;
    blank_o <= blank_q;
    steps_o <= steps_q - StepsW'(steps_q != '0);
    point_o <= first_q || last_q || steps_q == '0 ? centre_q : mean;
  end
endmodule

`default_nettype wire
