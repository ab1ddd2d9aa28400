// Full product of two signed words.
//
// Latency 1 or 2 cycles, throughput 1 product per cycle. Never stalls. In LUTs
// at 50 MHz, one cycle is enough for 16 bits and two are for 32.

`default_nettype none

module signed_multiplier #(
  parameter int Width   = 16,
  parameter int Latency = 1
) (
  input  wire                       clk_i,
  input  wire  signed [Width-1:0]   a_i,
  input  wire  signed [Width-1:0]   b_i,
  output logic signed [2*Width-1:0] product_o
);
  if (Latency == 1) begin : g_whole
    always_ff @(posedge clk_i) product_o <= a_i * b_i;
  end else if (Latency == 2 && Width % 2 == 0) begin : g_halves
    localparam int Half = Width / 2;

    logic signed [Width+Half-1:0] low_q, high_q;

    always_ff @(posedge clk_i) begin
      low_q     <= a_i * $signed({1'b0, b_i[Half-1:0]});
      high_q    <= a_i * $signed(b_i[Width-1:Half]);
      product_o <= {high_q, Half'(0)} + $unsigned((2 * Width)'(low_q));
    end
  end else begin : g_bad_latency
    error_latency_must_be_1_or_with_an_even_width_2 u_error ();
  end
endmodule

`default_nettype wire
