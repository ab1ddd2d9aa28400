// A quotient or a square root by the restoring method, two bits a cycle. All
// values are fixed point, with 25 bits of fraction.
//
// Latency 13 cycles, throughput 1 result per cycle.

`default_nettype none

module float32_recurrence #(
  parameter int IsRoot = 0
) (
  input  wire         clk_i,
  input  wire  [26:0] operand_i,    // a dividend in [1, 2), or a radicand in [1, 4)
  input  wire  [25:0] divisor_i,    // in [1, 2); a root ignores it
  output logic [25:0] result_o,     // truncated
  output logic        is_inexact_o
);
  localparam int Steps = 2 * float32_pkg::RecurrenceLatency;

  for (genvar n = 0; n < Steps; n++) begin : g_step
    localparam logic [25:0] Bit = 26'd1 << (Steps - 1 - n);

    logic [27:0] remainder, trial, next_remainder;  // in units of Bit
    logic [25:0] divisor, result, next_result;
    logic [28:0] difference;

    if (n == 0) begin : g_input
      assign remainder = {1'b0, operand_i};
      assign divisor   = divisor_i;
      assign result    = '0;
    end else if (n % 2 == 0) begin : g_register
      always_ff @(posedge clk_i) begin
        remainder <= g_step[n-1].next_remainder;
        divisor   <= g_step[n-1].divisor;
        result    <= g_step[n-1].next_result;
      end
    end else begin : g_wire
      assign remainder = g_step[n-1].next_remainder;
      assign divisor   = g_step[n-1].divisor;
      assign result    = g_step[n-1].next_result;
    end

    // Setting the bit adds this much to result x divisor, or to result squared.
    assign trial          = IsRoot != 0 ? {1'b0, result, 1'b0} | 28'(Bit) : 28'(divisor);
    assign difference     = 29'(remainder) - 29'(trial);
    assign next_remainder = (difference[28] ? remainder : difference[27:0]) << 1;
    assign next_result    = result | (Bit & {26{!difference[28]}});
  end

  logic [27:0] remainder_q;

  always_ff @(posedge clk_i) begin
    result_o    <= g_step[Steps-1].next_result;
    remainder_q <= g_step[Steps-1].next_remainder;
  end

  assign is_inexact_o = remainder_q != '0;
endmodule

`default_nettype wire
