// The memory-mapped side of a network interface: eight registers in front of one
// lane of the mesh. docs/noc.md has the map.
//
// One access per cycle. Read data comes on the next cycle, as from a block RAM.

`default_nettype none

module noc_registers #(
  parameter  int Cols  = 2,
  parameter  int Rows  = 3,
  localparam int NodeW = noc_pkg::node_width(Cols, Rows)
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous
  input  wire  [NodeW-1:0] node_i,

  // An access happens on an edge where valid and ready are both high. Ready is low
  // only for a write to a full send queue or a read of an empty receive queue. The
  // access may then be withdrawn, so that a waiting processor can take an interrupt.
  input  wire              bus_valid_i,
  output logic             bus_ready_o,
  input  wire              bus_write_i,
  input  wire  [2:0]       bus_address_i,  // of a word
  input  wire  [31:0]      bus_data_i,
  output logic [31:0]      bus_data_o,     // holds until the next read
  output logic             interrupt_o,    // a level

  output logic             send_valid_o,
  input  wire              send_ready_i,
  output logic [NodeW-1:0] send_to_o,
  output logic [31:0]      send_data_o,
  output logic             send_last_o,
  input  wire              dropped_i,

  input  wire              receive_valid_i,
  output logic             receive_ready_o,
  input  wire  [NodeW-1:0] receive_from_i,
  input  wire  [31:0]      receive_data_i,
  input  wire              receive_last_i
);
  localparam logic [2:0] Node = 0, Mesh = 1, Status = 2, Enable = 3;
  localparam logic [2:0] To = 4, Send = 5, SendLast = 6, Receive = 7;
  localparam int Dropped = 3;  // its bit in the status

  logic [3:0]  flags, enable_q;
  logic [15:0] from;
  logic        read, write, sending, receiving, dropped_q;

  assign sending   = bus_write_i && (bus_address_i == Send || bus_address_i == SendLast);
  assign receiving = !bus_write_i && bus_address_i == Receive;
  assign read      = bus_valid_i && !bus_write_i && bus_ready_o;
  assign write     = bus_valid_i && bus_write_i;

  assign bus_ready_o     = sending ? send_ready_i : !receiving || receive_valid_i;
  assign send_valid_o    = bus_valid_i && sending;
  assign send_data_o     = bus_data_i;
  assign send_last_o     = bus_address_i == SendLast;
  assign receive_ready_o = bus_valid_i && receiving;

  assign flags       = {dropped_q, send_ready_i, receive_valid_i && receive_last_i, receive_valid_i};
  assign from        = receive_valid_i ? 16'(receive_from_i) : '0;
  assign interrupt_o = (flags & enable_q) != '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      enable_q  <= '0;
      send_to_o <= '1;
      dropped_q <= 1'b0;
    end else if (write) begin
      if (bus_address_i == Enable) enable_q <= bus_data_i[3:0];
      // Cutting a large number short could make it some node's.
      if (bus_address_i == To) send_to_o <= bus_data_i[31:NodeW] != '0 ? '1 : NodeW'(bus_data_i);
      if (bus_address_i == Status && bus_data_i[Dropped]) dropped_q <= 1'b0;
    end
    if (!rst_i && dropped_i) dropped_q <= 1'b1;
  end

  always_ff @(posedge clk_i) begin
    if (read) begin
      case (bus_address_i)
        Node:    bus_data_o <= 32'(node_i);
        Mesh:    bus_data_o <= {16'(Rows), 16'(Cols)};
        Status:  bus_data_o <= {from, 12'b0, flags};
        Enable:  bus_data_o <= 32'(enable_q);
        To:      bus_data_o <= 32'(send_to_o);
        Receive: bus_data_o <= receive_data_i;
        default: bus_data_o <= '0;
      endcase
    end
  end
endmodule

`default_nettype wire
