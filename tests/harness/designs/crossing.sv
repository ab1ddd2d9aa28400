// Carries one word at a time between two clocks, and counts the second clock's cycles.

`default_nettype none

module crossing (
  input  wire         wr_clk,
  input  wire         wr_rst,
  input  wire         wr_valid,
  output logic        wr_ready,
  input  wire  [7:0]  wr_data,
  input  wire         rd_clk,
  input  wire         rd_rst_n,
  output logic        rd_valid,
  input  wire         rd_ready,
  output logic [7:0]  rd_data,
  output logic [15:0] ticks
);
  logic       request_q, acknowledge_q;
  logic [1:0] request_sync_q, acknowledge_sync_q;

  assign wr_ready = request_q == acknowledge_sync_q[1];
  assign rd_valid = acknowledge_q != request_sync_q[1];

  always_ff @(posedge wr_clk) begin
    acknowledge_sync_q <= {acknowledge_sync_q[0], acknowledge_q};
    if (wr_valid && wr_ready) {request_q, rd_data} <= {!request_q, wr_data};
    if (wr_rst) {request_q, acknowledge_sync_q} <= '0;
  end

  always_ff @(posedge rd_clk) begin
    request_sync_q <= {request_sync_q[0], request_q};
    ticks          <= ticks + 16'd1;
    if (rd_valid && rd_ready) acknowledge_q <= !acknowledge_q;
    if (!rd_rst_n) {acknowledge_q, request_sync_q, ticks} <= '0;
  end
endmodule

`default_nettype wire
