// One cell of the matrix multiplier: an accumulator, and a register in which the
// previous sum waits to travel south while the next is made.
//
// Operands reach the accumulator after 1 + MultiplyLatency cycles, and a
// command acts after 1. Never stalls, and needs no reset.

`default_nettype none

module matmul_cell #(
  parameter int Width           = 8,
  parameter int MultiplyLatency = 1
) (
  input  wire              clk_i,
  input  wire  [Width-1:0] a_i,
  input  wire  [Width-1:0] b_i,
  output logic [63:0]      accumulator_o,

  input  wire              restart_i,  // begin a new sum with the product now due
  input  wire              move_i,     // c_o takes a new value, which is
  input  wire              unload_i,   // the accumulator's if this is set, else c_i

  input  wire  [63:0]      c_i,
  output logic [63:0]      c_o,
  /* verilator lint_off UNUSEDSIGNAL */
  input  wire              overflow_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic             overflow_o  // c_o wrapped on the way to its value
);
  logic signed [2*Width-1:0] product;
  logic        [63:0]        base, addend;

  signed_multiplier #(.Width(Width), .Latency(MultiplyLatency)) u_multiplier (
    .clk_i, .a_i, .b_i, .product_o(product)
  );

  assign base   = restart_i ? '0 : accumulator_o;
  assign addend = 64'(product);

  always_ff @(posedge clk_i) begin
    accumulator_o <= base + addend;
    if (move_i) c_o <= unload_i ? accumulator_o : c_i;
  end

  if (Width > 16) begin : g_overflow
    logic wraps, overflow_q;

    // Two terms of one sign give a sum of the other.
    assign wraps = 1'((~(base ^ addend) & (base ^ (base + addend))) >> 63);

    always_ff @(posedge clk_i) begin
      overflow_q <= !restart_i & (overflow_q | wraps);
      if (move_i) overflow_o <= unload_i ? overflow_q : overflow_i;
    end
  end else begin : g_no_overflow
    // At most 2^32 products of at most 2^30 each.
    assign overflow_o = 1'b0;
  end
endmodule

`default_nettype wire
