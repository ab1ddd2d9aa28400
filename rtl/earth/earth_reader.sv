// Reads a block, and shifts its bytes into the lanes where they will land.
//
// One word per cycle, after one to fill the shifter. It has no buffer: a word that is not taken is
// read again. So it reads up to a word beyond each end, and those lanes are never written.

`default_nettype none

module earth_reader #(
  localparam int OffsetW = earth_pkg::OffsetW,
  localparam int AddrW   = OffsetW - 2
) (
  input  wire                clk_i,
  input  wire                rst_i,  // synchronous

  input  wire                start_i,
  input  wire  [OffsetW-1:0] from_i,   // the byte for lane 0 of the first word
  input  wire  [AddrW-1:0]   words_i,  // less one

  output logic               read_o,
  input  wire                granted_i,
  output logic [AddrW-1:0]   address_o,
  input  wire  [31:0]        memory_i,  // on the cycle after

  output logic               valid_o,
  input  wire                ready_i,
  output logic               last_o,
  output logic [31:0]        word_o
);
  logic [AddrW-1:0] at_q, left_q;
  logic [31:0]      earlier_q;
  logic [1:0]       shift_q;
  logic             has_word_q, has_earlier_q, advances;

  assign valid_o   = has_word_q && has_earlier_q;
  assign last_o    = left_q == '0;
  assign word_o    = 32'({memory_i, earlier_q} >> {shift_q, 3'b0});
  assign advances  = has_word_q && (ready_i || !has_earlier_q);
  assign address_o = advances ? at_q + 1'b1 : at_q;

  always_ff @(posedge clk_i) begin
    at_q <= address_o;
    if (advances) begin
      earlier_q     <= memory_i;
      has_earlier_q <= 1'b1;
    end
    if (valid_o && ready_i) left_q <= left_q - 1'b1;
    if (start_i) begin
      {at_q, shift_q} <= from_i;
      left_q          <= words_i;
      has_earlier_q   <= 1'b0;
    end

    if (rst_i || valid_o && ready_i && last_o) begin
      read_o     <= 1'b0;
      has_word_q <= 1'b0;
    end else begin
      read_o     <= read_o || start_i;
      has_word_q <= read_o && granted_i;
    end
  end
endmodule

`default_nettype wire
