// One query: written a chunk at a time, and read a step's columns at a time.
//
// Read latency similarity_pkg::FetchLatency.

`default_nettype none

module similarity_query_ram #(
  parameter int Terms = 2,
  parameter int Chunk = similarity_pkg::Chunk,  // powers of two, above Terms
  parameter int Dim   = similarity_pkg::MaxDim
) (
  input  wire                    clk_i,
  input  wire                    write_i,
  /* verilator lint_off UNUSEDSIGNAL */  // columns are multiples of Chunk and of Terms
  input  wire  [$clog2(Dim)-1:0] write_column_i,
  input  wire  [$clog2(Dim)-1:0] read_column_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  wire  [Chunk*32-1:0]    chunk_i,
  output logic [Terms*32-1:0]    values_o
);
  localparam int DimW   = $clog2(Dim);
  localparam int ChunkW = $clog2(Chunk);
  localparam int TermsW = $clog2(Terms);

  // A chunk is never used on the cycle that writes it.
  (* no_rw_check *) logic [Chunk*32-1:0] chunks_q[Dim/Chunk];
  logic [Chunk*32-1:0]      chunk_q;
  logic [ChunkW-TermsW-1:0] part_q;

  always_ff @(posedge clk_i) begin
    values_o <= chunk_q[part_q*Terms*32+:Terms*32];
    part_q   <= read_column_i[ChunkW-1:TermsW];
    chunk_q  <= chunks_q[read_column_i[DimW-1:ChunkW]];
    if (write_i) chunks_q[write_column_i[DimW-1:ChunkW]] <= chunk_i;
  end
endmodule

`default_nettype wire
