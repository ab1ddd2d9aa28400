// Reads consecutive words through an AXI4 port, into a queue.
//
// It asks only for what the queue has room for, so it never holds up the memory,
// and it sustains a word a cycle up to a latency of about Depth - Burst cycles.

`default_nettype none

module similarity_reader #(
  parameter int Width = 512,
  parameter int Depth = 256   // a power of two, above Burst
) (
  input  wire              clk_i,
  input  wire              rst_i,    // synchronous
  input  wire              start_i,  // only once all earlier words have been taken
  input  wire  [31:0]      page_i,   // where to start, in units of 4 KiB

  // How many words to read. It may grow, but from multiples of Burst only, and on
  // the cycle after a start it must belong to the new run.
  input  wire  [31:0]      words_i,

  output logic             arvalid_o,
  input  wire              arready_i,
  output logic [43:0]      araddr_o,
  output logic [7:0]       arlen_o,
  input  wire              rvalid_i,
  output logic             rready_o,
  input  wire  [Width-1:0] rdata_i,

  output logic             out_valid_o,
  input  wire              out_ready_i,
  output logic [Width-1:0] out_data_o
);
  localparam int Burst      = similarity_pkg::Burst;
  localparam int BurstBytes = Burst * Width / 8;
  localparam int CountW     = $clog2(Depth) + 1;

  logic [31:0]       requested_q;
  logic [31:0]       left_q;   // a cycle old, which arvalid_o covers
  logic [CountW-1:0] taken_q;  // wraps
  logic [7:0]        length;
  logic              has_room;

  assign length   = left_q < 32'(Burst) ? left_q[7:0] : 8'(Burst);
  assign has_room = requested_q[CountW-1:0] - taken_q <= CountW'(Depth - Burst);

  always_ff @(posedge clk_i) begin
    left_q <= words_i - requested_q;
    if (out_valid_o && out_ready_i) taken_q <= taken_q + 1'b1;

    if (arvalid_o) begin
      if (arready_i) begin
        arvalid_o <= 1'b0;
        araddr_o  <= araddr_o + 44'(BurstBytes);
      end
    end else if (left_q != '0 && has_room) begin
      arvalid_o   <= 1'b1;
      arlen_o     <= length - 1'b1;
      requested_q <= requested_q + 32'(length);
    end

    if (start_i) araddr_o <= {page_i, 12'd0};
    if (rst_i || start_i) begin
      arvalid_o   <= 1'b0;
      requested_q <= '0;
      left_q      <= '0;
      taken_q     <= '0;
    end
  end

  stream_fifo #(.Width(Width), .Depth(Depth)) u_words (
    .clk_i, .rst_i, .in_valid_i(rvalid_i), .in_ready_o(rready_o), .in_data_i(rdata_i),
    .out_valid_o, .out_ready_i, .out_data_o
  );
endmodule

`default_nettype wire
