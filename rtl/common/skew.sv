// Delays lane n of a word by n cycles, as the edge of a systolic array needs.
// Never stalls, and is not reset.

`default_nettype none

module skew #(
  parameter int Lanes = 4,
  parameter int Width = 8   // of a lane
) (
  /* verilator lint_off UNUSEDSIGNAL */  // a single lane needs no clock
  input  wire                    clk_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  wire  [Lanes*Width-1:0] data_i,
  output logic [Lanes*Width-1:0] data_o
);
  // Whole words simulate fastest, and synthesis drops the lanes that have left.
  for (genvar n = 0; n < Lanes; n++) begin : g_stage
    /* verilator lint_off UNUSEDSIGNAL */
    logic [Lanes*Width-1:0] word;
    /* verilator lint_on UNUSEDSIGNAL */

    if (n == 0) begin : g_input
      assign word = data_i;
    end else begin : g_register
      always_ff @(posedge clk_i) word <= g_stage[n-1].word;
    end

    assign data_o[n*Width+:Width] = word[n*Width+:Width];
  end
endmodule

`default_nettype wire
