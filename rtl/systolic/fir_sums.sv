// The two ends of a filter's chain of sums: delays each to meet its first product,
// and queues those that are wanted as they leave the last cell.
//
// The cells cannot stall, so beats may enter only while the queue has room for all
// that are on their way.

`default_nettype none

module fir_sums #(
  parameter int Cells           = 4,
  parameter int SumW            = 32,
  parameter int MultiplyLatency = 1
) (
  input  wire             clk_i,
  input  wire             rst_i,

  output logic            room_o,
  input  wire             wanted_i,  // the sum that now enters is to be delivered
  input  wire  [SumW-1:0] sum_i,

  output logic [SumW-1:0] first_o,  // to the first cell
  input  wire  [SumW-1:0] last_i,   // from the last

  output logic            out_valid_o,
  input  wire             out_ready_i,
  output logic [SumW-1:0] out_sum_o,
  output logic            out_overflow_o
);
  localparam int Latency = MultiplyLatency + Cells;

  logic push, overflow;

  delay_line #(.Width(SumW), .Cycles(MultiplyLatency)) u_sums (
    .clk_i, .rst_i(1'b0), .data_i(sum_i), .data_o(first_o)
  );

  delay_line #(.Width(1), .Cycles(Latency)) u_wanted (
    .clk_i, .rst_i, .data_i(wanted_i), .data_o(push)
  );

  if (SumW > 64) begin : g_overflow
    assign overflow = |last_i[SumW-1:63] && !(&last_i[SumW-1:63]);
  end else begin : g_no_overflow
    assign overflow = 1'b0;
  end

  systolic_results #(.Lanes(1), .Width(SumW), .Depth(2 << $clog2(Latency + 2))) u_results (
    .clk_i, .rst_i, .room_o, .out_valid_o, .out_ready_i,
    .push_i     (push),
    .value_i    (last_i),
    .flag_i     (overflow),
    .out_value_o(out_sum_o),
    .out_flag_o (out_overflow_o)
  );
endmodule

`default_nettype wire
