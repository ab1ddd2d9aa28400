// Block RAM of 32-bit words, with two ports that each read or write bytes.
//
// Latency 1 cycle, throughput 1 word per cycle on each port. A word that is read as
// it is written is undefined in hardware, and so is one written by both ports. The
// iCE40 has one write port: there, tie b_write_i low.

`default_nettype none

module dual_port_ram #(
  parameter  int Words = 1024,
  localparam int AddrW = $clog2(Words)
) (
  input  wire              clk_i,

  input  wire              a_enable_i,
  input  wire  [AddrW-1:0] a_address_i,
  input  wire  [3:0]       a_write_i,  // a bit for each byte
  input  wire  [31:0]      a_word_i,
  output logic [31:0]      a_word_o,

  input  wire              b_enable_i,
  input  wire  [AddrW-1:0] b_address_i,
  input  wire  [3:0]       b_write_i,
  input  wire  [31:0]      b_word_i,
  output logic [31:0]      b_word_o
);
  (* no_rw_check *) logic [31:0] words_q[Words];

  always_ff @(posedge clk_i) begin
    if (a_enable_i) begin
      a_word_o <= words_q[a_address_i];
      for (int i = 0; i < 4; i++)
        if (a_write_i[i]) words_q[a_address_i][8*i+:8] <= a_word_i[8*i+:8];
    end
  end

  always_ff @(posedge clk_i) begin
    if (b_enable_i) begin
      b_word_o <= words_q[b_address_i];
      for (int i = 0; i < 4; i++)
        if (b_write_i[i]) words_q[b_address_i][8*i+:8] <= b_word_i[8*i+:8];
    end
  end
endmodule

`default_nettype wire
