// Takes a run from its start to its end, and works out how much each port must read.

`default_nettype none

module similarity_control #(
  parameter int Stride = 96,  // rows that all units together take in one group
  parameter int Terms  = 2    // columns a step
) (
  input  wire         clk_i,
  input  wire         rst_i,        // synchronous
  input  wire         request_i,    // for one cycle, while not busy
  input  wire  [31:0] rows_i,
  input  wire  [31:0] dim_i,

  output logic        start_o,      // for one cycle
  output logic [31:0] words_o,      // see similarity_reader
  input  wire         bus_error_i,
  input  wire         finished_i,   // all units
  output logic        merge_o,
  input  wire         merged_i,

  output logic        busy_o,
  output logic        done_o,       // these three hold until the next request
  output logic        refused_o,
  output logic        bus_error_o
);
  localparam int Burst = similarity_pkg::Burst;

  logic is_valid, is_scoring_q;

  assign is_valid = rows_i != '0 && !rows_i[31] &&
                    dim_i != '0 && dim_i <= 32'(similarity_pkg::MaxDim);
  assign merge_o  = is_scoring_q && finished_i;

  always_ff @(posedge clk_i) begin
    start_o <= request_i && is_valid;
    if (start_o) is_scoring_q <= 1'b1;
    if (merge_o) is_scoring_q <= 1'b0;
    if (bus_error_i) bus_error_o <= 1'b1;
    if (merged_i) {busy_o, done_o} <= 2'b01;
    if (request_i) {busy_o, done_o, refused_o, bus_error_o} <= is_valid ? 4'b1000 : 4'b0110;
    if (rst_i) {start_o, is_scoring_q, busy_o, done_o, refused_o, bus_error_o} <= '0;
  end

  // Words = groups x steps, where groups = ceil(rows / Stride). Adding one group a
  // cycle needs no divider or multiplier, and keeps ahead of the ports.
  logic [31:0] words_q, rows_left_q;
  logic [15:0] steps_q;
  logic        is_adding_q;

  always_ff @(posedge clk_i) begin
    if (is_adding_q) begin
      words_q     <= words_q + 32'(steps_q);
      rows_left_q <= rows_left_q - 32'(Stride);
      is_adding_q <= rows_left_q > 32'(Stride);
    end
    if (start_o) begin
      steps_q     <= (dim_i[15:0] + 16'(Terms - 1)) >> $clog2(Terms);
      rows_left_q <= rows_i;
      is_adding_q <= 1'b1;
    end
    if (rst_i || start_o) words_q <= '0;
    if (rst_i) is_adding_q <= 1'b0;
  end

  assign words_o = is_adding_q ? words_q & ~(32'(Burst - 1)) : words_q;
endmodule

`default_nettype wire
