// Moves bytes and halves between a register and their lanes of the data bus.
//
// A store's lanes are combinational. A load's value follows the bus's word, one
// cycle after the request.

`default_nettype none

module core_lanes (
  input  wire         clk_i,
  input  wire  [2:0]  funct3_i,
  input  wire  [1:0]  address_i,
  output logic [3:0]  lanes_o,
  output logic        misaligned_o,

  input  wire  [31:0] store_value_i,
  output logic [31:0] store_word_o,

  input  wire  [31:0] load_word_i,
  output logic [31:0] load_value_o
);
  localparam logic [1:0] Byte = 0, Half = 1;

  logic [15:0] half;
  logic [7:0]  octet;
  logic [1:0]  address_q, size_q;
  logic        is_signed_q;

  always_comb begin
    case (funct3_i[1:0])
      Byte: begin
        lanes_o      = 4'b0001 << address_i;
        misaligned_o = 1'b0;
        store_word_o = {4{store_value_i[7:0]}};
      end
      Half: begin
        lanes_o      = address_i[1] ? 4'b1100 : 4'b0011;
        misaligned_o = address_i[0];
        store_word_o = {2{store_value_i[15:0]}};
      end
      default: begin
        lanes_o      = 4'b1111;
        misaligned_o = address_i != 0;
        store_word_o = store_value_i;
      end
    endcase
  end

  always_ff @(posedge clk_i) begin
    address_q   <= address_i;
    size_q      <= funct3_i[1:0];
    is_signed_q <= !funct3_i[2];
  end

  assign half         = address_q[1] ? load_word_i[31:16] : load_word_i[15:0];
  assign octet        = address_q[0] ? half[15:8] : half[7:0];
  assign load_value_o = size_q == Byte ? {{24{is_signed_q && octet[7]}}, octet}
                      : size_q == Half ? {{16{is_signed_q && half[15]}}, half}
                      :                  load_word_i;
endmodule

`default_nettype wire
