// Delays a word by many cycles, in a RAM. Never stalls, and a reset clears nothing.

`default_nettype none

module nbody_delay #(
  parameter int Width  = 32,
  parameter int Cycles = 32   // at least 2
) (
  input  wire              clk_i,
  input  wire              rst_i,
  input  wire  [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  localparam int AddrW = $clog2(Cycles);

  // The two addresses always differ.
  (* no_rw_check *) logic [Width-1:0] words_q[1 << AddrW];
  logic [AddrW-1:0]                   now_q, past;

  assign past = now_q - AddrW'(Cycles - 1);

  always_ff @(posedge clk_i) begin
    now_q          <= rst_i ? '0 : now_q + 1'b1;
    words_q[now_q] <= data_i;
    data_o         <= words_q[past];
  end
endmodule

`default_nettype wire
