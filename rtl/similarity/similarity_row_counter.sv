// Names the row whose scores are leaving a unit, and notes the rows that overflow.

`default_nettype none

module similarity_row_counter #(
  parameter int Lanes  = 96,
  parameter int Stride = 96,  // from one of this unit's groups to its next
  parameter int First  = 0    // its first row
) (
  input  wire         clk_i,
  input  wire         rst_i,       // synchronous
  input  wire         start_i,
  input  wire  [30:0] rows_i,

  // A group's scores start on the next cycle.
  input  wire         group_i,
  input  wire         is_last_group_i,

  output logic        valid_o,     // low for lanes past the last row
  output logic [31:0] row_o,
  input  wire         overflow_i,  // of that row

  output logic [31:0] overflows_o,
  output logic [31:0] first_overflow_o,
  output logic        finished_o   // until the next start
);
  localparam int LeftW = $clog2(Lanes + 1);

  logic [31:0]      next_group_q;
  logic [LeftW-1:0] left_q;
  logic             is_last_group_q;

  assign valid_o    = left_q != '0 && row_o < 32'(rows_i);
  assign finished_o = left_q == '0 && is_last_group_q;

  always_ff @(posedge clk_i) begin
    if (group_i) begin
      row_o           <= next_group_q;
      next_group_q    <= next_group_q + 32'(Stride);
      left_q          <= LeftW'(Lanes);
      is_last_group_q <= is_last_group_i;
    end else if (left_q != '0) begin
      row_o  <= row_o + 1'b1;
      left_q <= left_q - 1'b1;
    end

    if (valid_o && overflow_i) begin
      overflows_o <= overflows_o + 1'b1;
      if (overflows_o == '0) first_overflow_o <= row_o;
    end

    if (rst_i || start_i) begin
      next_group_q     <= 32'(First);
      left_q           <= '0;
      is_last_group_q  <= 1'b0;
      overflows_o      <= '0;
      first_overflow_o <= '0;
    end
  end
endmodule

`default_nettype wire
