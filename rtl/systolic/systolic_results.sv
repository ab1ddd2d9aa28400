// Queues the results that leave an array, in a RAM for each lane. That also
// undoes any skew: a row is whole once its last lane is in.
//
// Latency 2 cycles, throughput 1 row per cycle. The writer must know that there
// is room: at most Depth rows may be begun and not yet taken.

`default_nettype none

module systolic_results #(
  parameter int Lanes = 4,
  parameter int Width = 64,
  parameter int Depth = 32   // a power of two
) (
  input  wire                    clk_i,
  input  wire                    rst_i,

  // Each lane holds a value, and a flag that goes with it.
  input  wire  [Lanes-1:0]       push_i,
  input  wire  [Lanes*Width-1:0] value_i,
  input  wire  [Lanes-1:0]       flag_i,
  output logic                   room_o,  // under half full, a cycle ago

  output logic                   out_valid_o,
  input  wire                    out_ready_i,
  output logic [Lanes*Width-1:0] out_value_o,
  output logic [Lanes-1:0]       out_flag_o
);
  localparam int AddrW = $clog2(Depth);

  logic [AddrW-1:0] head_q, rows;
  logic             waiting, read;

  for (genvar n = 0; n < Lanes; n++) begin : g_lane
    // No row is read as it is written, so synthesis need not guard against that.
    (* no_rw_check *) logic [Width-1:0] values_q[Depth];
    (* no_rw_check *) logic             flags_q[Depth];
    logic [AddrW-1:0]                   tail_q;

    always_ff @(posedge clk_i) begin
      if (push_i[n]) begin
        values_q[tail_q] <= value_i[n*Width+:Width];
        flags_q[tail_q]  <= flag_i[n];
        tail_q           <= tail_q + 1'b1;
      end
      if (read) begin
        out_value_o[n*Width+:Width] <= values_q[head_q];
        out_flag_o[n]               <= flags_q[head_q];
      end
      if (rst_i) tail_q <= '0;
    end
  end

  // The oldest row moves to the output at once, so the RAMs never hold Depth whole rows.
  assign rows    = g_lane[Lanes-1].tail_q - head_q;
  assign waiting = head_q != g_lane[Lanes-1].tail_q;
  assign read    = waiting && (out_ready_i || !out_valid_o);

  always_ff @(posedge clk_i) begin
    room_o <= rst_i || !rows[AddrW-1];
    if (rst_i) begin
      head_q      <= '0;
      out_valid_o <= 1'b0;
    end else begin
      if (read) head_q <= head_q + 1'b1;
      out_valid_o <= waiting || (out_valid_o && !out_ready_i);
    end
  end
endmodule

`default_nettype wire
