// A FIR filter of 8 taps that keeps every fourth result. Taps are fractions of 32,768, and results
// are rounded down and saturated. Latency 3 cycles, throughput 1 sample per cycle, with no ready.

`default_nettype none

module decimator (
  input  wire                clk_i,
  input  wire                rst_i,

  // Write all the taps before the first sample.
  input  wire                tap_write_i,
  input  wire         [ 2:0] tap_index_i,
  input  wire  signed [15:0] tap_value_i,

  input  wire                in_valid_i,
  input  wire  signed [15:0] in_sample_i,
  output logic               out_valid_o,
  output logic signed [15:0] out_sample_o
);
  localparam int Taps = 8;

  logic signed [15:0] tap_q[Taps], sample_q[Taps];
  logic signed [31:0] product_q[Taps];
  logic signed [34:0] sum;
  logic signed [19:0] whole;
  logic        [ 1:0] phase_q;
  logic        [ 1:0] keep_q;  // beside the samples, then beside the products

  always_ff @(posedge clk_i) if (tap_write_i) tap_q[tap_index_i] <= tap_value_i;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      for (int i = 0; i < Taps; i++) sample_q[i] <= '0;
      {out_valid_o, keep_q, phase_q} <= '0;
    end else begin
      if (in_valid_i) begin
        sample_q[0] <= in_sample_i;
        for (int i = 1; i < Taps; i++) sample_q[i] <= sample_q[i-1];
        phase_q <= phase_q + 1'b1;
      end
      {out_valid_o, keep_q} <= {keep_q, in_valid_i && phase_q == 2'd3};
    end
  end

  always_comb begin
    sum = '0;
    for (int i = 0; i < Taps; i++) sum = sum + 35'(product_q[i]);
    whole = 20'(sum >>> 15);
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Taps; i++) product_q[i] <= tap_q[i] * sample_q[i];
    out_sample_o <= whole > 32767 ? 16'h7fff : whole < -32768 ? 16'h8000 : 16'(whole);
  end
endmodule

`default_nettype wire
