// div, divu, rem and remu, by restoring division of the magnitudes.
//
// Done on the 34th cycle of a request, which must hold its operands until then.
// A request may be withdrawn at any time.

`default_nettype none

module core_divider (
  input  wire         clk_i,
  input  wire         request_i,
  input  wire  [1:0]  funct3_i,
  input  wire  [31:0] a_i,
  input  wire  [31:0] b_i,
  output logic        done_o,
  output logic [31:0] result_o
);
  localparam logic [5:0] Idle = 0, Done = 33;

  logic [31:0] divisor_q, remainder_q, magnitude;
  logic [31:0] quotient_q;  // the dividend leaves at the top as the quotient enters below
  logic [32:0] trial;
  logic [5:0]  step_q;
  logic        a_is_negative, b_is_negative, negates_q;

  // One adder, where a choice between x and -x would take an adder and a multiplexer.
  function automatic [31:0] negated_if(input logic negates, input logic [31:0] x);
    negated_if = (x ^ {32{negates}}) + 32'(negates);
  endfunction

  assign a_is_negative = !funct3_i[0] && a_i[31];
  assign b_is_negative = !funct3_i[0] && b_i[31];
  assign trial         = {remainder_q, quotient_q[31]} - {1'b0, divisor_q};
  assign done_o        = step_q == Done;
  assign magnitude     = funct3_i[1] ? remainder_q : quotient_q;
  assign result_o      = negated_if(negates_q, magnitude);

  always_ff @(posedge clk_i) begin
    if (!request_i || done_o) begin
      step_q <= Idle;
    end else if (step_q == Idle) begin
      step_q      <= step_q + 1'b1;
      remainder_q <= '0;
      quotient_q  <= negated_if(a_is_negative, a_i);
      divisor_q   <= negated_if(b_is_negative, b_i);
      // Division by zero gives all ones, whatever the dividend's sign.
      negates_q   <= funct3_i[1] ? a_is_negative : a_is_negative != b_is_negative && b_i != 0;
    end else begin
      step_q      <= step_q + 1'b1;
      remainder_q <= trial[32] ? {remainder_q[30:0], quotient_q[31]} : trial[31:0];
      quotient_q  <= {quotient_q[30:0], !trial[32]};
    end
  end
endmodule

`default_nettype wire
