// y = x * gain / 16, two cycles later, rounded down. The gain is written through a port. y is noise
// when it is not valid, and so is `debug`.

`default_nettype none

module scaler (
  input  wire                clk,
  input  wire                reset,
  input  wire                gain_we,
  input  wire         [3:0]  gain,
  input  wire                x_valid,
  input  wire  signed [10:0] x_data,
  output logic               y_valid,
  output logic signed [10:0] y_data,
  output logic        [7:0]  debug
);
  logic        [3:0]  gain_q;
  logic signed [14:0] product_q;
  logic               valid_q;

  always_ff @(posedge clk) begin
    if (gain_we) gain_q <= gain;
    product_q <= x_data * $signed({1'b0, gain_q});
    valid_q   <= x_valid;
    y_valid   <= valid_q;
    y_data    <= valid_q ? 11'(product_q >>> 4) : ~y_data;
    debug     <= debug + 8'd1;
    if (reset) {gain_q, valid_q, y_valid} <= '0;
  end
endmodule

`default_nettype wire
