// One memory port and its lanes. Each 64-bit slice of a word belongs to another
// row, whose lane sums its norm and its dot product with each query.

`default_nettype none

module similarity_channel #(
  parameter int Width   = 32,
  parameter int Queries = 1,
  localparam int Terms  = similarity_pkg::SliceWidth / Width
) (
  input  wire                         clk_i,
  input  wire                         rst_i,

  // As in similarity_reader.
  input  wire                         start_i   /* verilator public_flat_rd */,
  input  wire  [31:0]                 page_i    /* verilator public_flat_rd */,
  input  wire  [31:0]                 words_i   /* verilator public_flat_rd */,
  output logic                        arvalid_o,
  input  wire                         arready_i /* verilator public_flat_rd */,
  output logic [43:0]                 araddr_o,
  output logic [7:0]                  arlen_o,
  input  wire                         rvalid_i  /* verilator public_flat_rd */,
  output logic                        rready_o,
  input  wire  [511:0]                rdata_i   /* verilator public_flat_rd */,

  // A step takes a word. Its query values follow FetchLatency cycles later.
  output logic                        has_word_o,
  input  wire                         step_i    /* verilator public_flat_rd */,
  input  wire  [Queries*Terms*32-1:0] queries_i /* verilator public_flat_rd */,

  // As in similarity_accumulator. A link holds a dot product for each query, then the norm.
  input  wire                         add_i     /* verilator public_flat_rd */,
  input  wire                         unload_i  /* verilator public_flat_rd */,
  input  wire  [(Queries+1)*64-1:0]   chain_i   /* verilator public_flat_rd */,
  output logic [(Queries+1)*64-1:0]   chain_o
);
  // With its inputs public, this has all instances share one copy of the simulation code.
  /* verilator no_inline_module */

  localparam int Slices     = similarity_pkg::Slices;
  localparam int SliceWidth = similarity_pkg::SliceWidth;

  logic [511:0] head, fetched_q, word_q;

  similarity_reader u_reader (
    .clk_i, .rst_i, .start_i, .page_i, .words_i,
    .arvalid_o, .arready_i, .araddr_o, .arlen_o, .rvalid_i, .rready_o, .rdata_i,
    .out_valid_o(has_word_o), .out_ready_i(step_i), .out_data_o(head)
  );

  always_ff @(posedge clk_i) begin
    word_q    <= fetched_q;
    fetched_q <= head;
  end

  for (genvar s = 0; s <= Queries; s++) begin : g_sum
    localparam int IsNorm = s == Queries ? 1 : 0;
    localparam int WidthB = s == Queries ? Width : 32;

    for (genvar n = Slices - 1; n >= 0; n--) begin : g_lane
      logic [Terms*WidthB-1:0] factors;
      logic [63:0]             behind, total;

      if (IsNorm != 0) begin : g_norm
        assign factors = word_q[n*SliceWidth+:SliceWidth];
      end else begin : g_dot
        assign factors = queries_i[s*Terms*32+:Terms*32];
      end

      if (n == Slices - 1) begin : g_last
        assign behind = chain_i[s*64+:64];
      end else begin : g_inner
        assign behind = g_lane[n+1].total;
      end

      similarity_accumulator #(
        .Terms(Terms), .WidthA(Width), .WidthB(WidthB), .IsNorm(IsNorm)
      ) u_accumulator (
        .clk_i, .a_i(word_q[n*SliceWidth+:SliceWidth]), .b_i(factors), .add_i, .unload_i,
        .chain_i(behind), .chain_o(total)
      );
    end

    assign chain_o[s*64+:64] = g_lane[0].total;
  end
endmodule

`default_nettype wire
