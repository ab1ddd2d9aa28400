// Every way to use a clock that a short cut in the model's scheduling could get wrong.

`default_nettype none

module edges (
  input  wire        clk,
  input  wire        rst_n,
  input  wire        enable,
  input  wire  [7:0] d,
  output logic [7:0] on_falling,
  output logic [7:0] on_gated,
  output logic [7:0] on_divided,
  output logic [7:0] clock_as_data
);
  logic half_q, enable_l;
  logic [7:0] mixed;

  always_latch if (!clk) enable_l = enable;
  wire gated = clk & enable_l;
  assign mixed = d ^ {8{clk}};

  always_ff @(negedge clk or negedge rst_n)    on_falling    <= rst_n ? d : '0;
  always_ff @(posedge gated or negedge rst_n)  on_gated      <= rst_n ? d : '0;
  always_ff @(posedge clk or negedge rst_n)    half_q        <= rst_n && !half_q;
  always_ff @(posedge half_q or negedge rst_n) on_divided    <= rst_n ? on_divided + 8'd1 : '0;
  always_ff @(posedge clk or negedge rst_n)    clock_as_data <= rst_n ? mixed : '0;
endmodule

`default_nettype wire
