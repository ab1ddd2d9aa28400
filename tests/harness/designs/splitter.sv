// Gives each word as two bytes, and accepts it only with the second. `flaw_i` brings out state that
// reset misses: a flag that halts it, or the valid of a side pipeline.

`default_nettype none

module splitter (
  input  wire         clk_i,
  input  wire         rst_ni,
  input  wire  [1:0]  flaw_i,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [15:0] in_data_i,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [7:0]  out_data_o,
  output logic        late_valid_o
);
  logic second_q, halted_q;

  assign out_valid_o = in_valid_i && !(flaw_i == 1 && halted_q);
  assign in_ready_o  = out_valid_o && out_ready_i && second_q;
  assign out_data_o  = second_q ? in_data_i[15:8] : in_data_i[7:0];

  always_ff @(posedge clk_i) begin
    if (flaw_i == 3) halted_q <= 1'b1;
    if (!rst_ni) begin
      second_q <= 1'b0;
      if (flaw_i != 2) late_valid_o <= 1'b0;
    end else begin
      if (out_valid_o && out_ready_i) second_q <= !second_q;
      late_valid_o <= in_valid_i;
    end
  end
endmodule

`default_nettype wire
