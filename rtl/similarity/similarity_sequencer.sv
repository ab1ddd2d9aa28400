// Steps a unit's lanes through the columns, for one group of rows after another.
//
// A group's totals take Lanes cycles to drain and cannot be held up, so its last
// step waits until the chain will be free. A group thus takes max(steps, Lanes) cycles.

`default_nettype none

module similarity_sequencer #(
  parameter int Lanes  = 96,
  parameter int Stride = 96,  // rows that all units together take in one group
  parameter int Terms  = 2    // columns a step
) (
  input  wire         clk_i,
  input  wire         rst_i,        // synchronous
  input  wire         start_i,
  input  wire  [30:0] rows_i,
  input  wire  [14:0] dim_i,        // modulo 2^15

  input  wire         has_words_i,  // on every channel
  input  wire  [15:0] loaded_i,     // columns of the queries that are ready
  input  wire         measured_i,   // the queries' lengths are ready

  output logic        step_o,
  output logic [14:0] column_o,     // the step's first
  output logic        ends_group_o,
  output logic        ends_run_o
);
  localparam int PauseW = $clog2(Lanes);

  logic [30:0]       rows_left_q;
  logic [14:0]       last_column_q;
  logic [PauseW-1:0] pause_q;
  logic              is_running_q, is_last_column, is_last_group;

  assign is_last_column = column_o == last_column_q;
  assign is_last_group  = rows_left_q <= 31'(Stride);

  assign step_o       = is_running_q && has_words_i && 16'(column_o) < loaded_i &&
                        (!is_last_column || (pause_q == '0 && measured_i));
  assign ends_group_o = step_o && is_last_column;
  assign ends_run_o   = ends_group_o && is_last_group;

  always_ff @(posedge clk_i) begin
    if (pause_q != '0) pause_q <= pause_q - 1'b1;
    if (step_o) column_o <= is_last_column ? '0 : column_o + 15'(Terms);
    if (ends_group_o) begin
      pause_q      <= PauseW'(Lanes - 1);
      rows_left_q  <= rows_left_q - 31'(Stride);
      is_running_q <= !is_last_group;
    end

    if (start_i) begin
      is_running_q  <= 1'b1;
      column_o      <= '0;
      pause_q       <= '0;
      rows_left_q   <= rows_i;
      last_column_q <= (dim_i - 1'b1) & ~(15'(Terms - 1));
    end
    if (rst_i) is_running_q <= 1'b0;
  end
endmodule

`default_nettype wire
