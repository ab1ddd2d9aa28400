// Queues the results that leave the array, in a RAM for each column. That also
// undoes their skew: a row is whole once its eastern element is in.
//
// Latency 2 cycles, throughput 1 row per cycle. The writer must know that there
// is room: at most Depth rows may be begun and not yet taken.

`default_nettype none

module matmul_results #(
  parameter int Cols  = 4,
  parameter int Depth = 32  // a power of two
) (
  input  wire                clk_i,
  input  wire                rst_i,

  input  wire  [Cols-1:0]    push_i,
  input  wire  [Cols*64-1:0] c_i,
  input  wire  [Cols-1:0]    overflow_i,

  output logic               out_valid_o,
  input  wire                out_ready_i,
  output logic [Cols*64-1:0] out_c_o,
  output logic [Cols-1:0]    out_overflow_o
);
  localparam int AddrW = $clog2(Depth);

  logic [AddrW-1:0] head_q;
  logic             waiting, read;

  for (genvar c = 0; c < Cols; c++) begin : g_col
    // No row is read as it is written, so synthesis need not guard against that.
    (* no_rw_check *) logic [63:0] sums_q[Depth];
    (* no_rw_check *) logic        overflows_q[Depth];
    logic [AddrW-1:0]              tail_q;

    always_ff @(posedge clk_i) begin
      if (push_i[c]) begin
        sums_q[tail_q]      <= c_i[c*64+:64];
        overflows_q[tail_q] <= overflow_i[c];
        tail_q              <= tail_q + 1'b1;
      end
      if (read) begin
        out_c_o[c*64+:64] <= sums_q[head_q];
        out_overflow_o[c] <= overflows_q[head_q];
      end
      if (rst_i) tail_q <= '0;
    end
  end

  // The oldest row moves to the output at once, so the RAMs never hold Depth whole rows.
  assign waiting = head_q != g_col[Cols-1].tail_q;
  assign read    = waiting && (out_ready_i || !out_valid_o);

  always_ff @(posedge clk_i) begin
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
