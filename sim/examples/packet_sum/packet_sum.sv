// Adds up the bytes of each packet. Latency 1 cycle from the last byte, throughput 1 byte per cycle.

`default_nettype none

module packet_sum (
  input  wire         clk_i,
  input  wire         rst_i,

  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [ 7:0] in_data_i,
  input  wire         in_last_i,

  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [15:0] out_sum_o
);
  logic [15:0] sum_q, sum;

  assign sum        = sum_q + 16'(in_data_i);
  assign in_ready_o = !out_valid_o || out_ready_i;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      sum_q       <= '0;
      out_valid_o <= 1'b0;
    end else if (in_ready_o) begin
      if (in_valid_i) sum_q <= in_last_i ? '0 : sum;
      out_valid_o <= in_valid_i && in_last_i;
      out_sum_o   <= sum;
    end
  end
endmodule

`default_nettype wire
