// Dense similarity engine: the K rows of an integer matrix in memory that have
// the largest cosine with each query. docs/similarity.md has the registers and
// the layout of the memory.
//
// Each unit takes a word a cycle from each of its ports, or scores a row a cycle,
// whichever is slower. No input reaches an output combinationally.

`default_nettype none

module similarity #(
  parameter int Units    = 1,   // 1 to 8
  parameter int Channels = 12,  // memory ports for each unit
  parameter int Width    = 32,  // of the matrix's signed values: 8, 16 or 32
  parameter int Queries  = 1,   // scored in one pass: 1 to 8
  parameter int MaxK     = 32,  // a power of two, from 2 to 1024
  localparam int Ports   = Units * Channels
) (
  input  wire                         clk_i,
  input  wire                         rst_i,  // synchronous

  // AXI4-Lite: the registers.
  input  wire                         host_awvalid_i,
  output logic                        host_awready_o,
  input  wire  [17:0]                 host_awaddr_i,
  input  wire                         host_wvalid_i,
  output logic                        host_wready_o,
  input  wire  [31:0]                 host_wdata_i,
  input  wire  [3:0]                  host_wstrb_i,
  output logic                        host_bvalid_o,
  input  wire                         host_bready_i,
  output logic [1:0]                  host_bresp_o,
  input  wire                         host_arvalid_i,
  output logic                        host_arready_o,
  input  wire  [17:0]                 host_araddr_i,
  output logic                        host_rvalid_o,
  input  wire                         host_rready_i,
  output logic [31:0]                 host_rdata_o,
  output logic [1:0]                  host_rresp_o,
  output logic                        done_o,  // as in the status; for an interrupt

  // AXI4 reads: the queries and their coefficients.
  output logic                        query_arvalid_o,
  input  wire                         query_arready_i,
  output logic [43:0]                 query_araddr_o,
  output logic [7:0]                  query_arlen_o,
  output logic [2:0]                  query_arsize_o,
  output logic [1:0]                  query_arburst_o,
  input  wire                         query_rvalid_i,
  output logic                        query_rready_o,
  input  wire  [511:0]                query_rdata_i,
  input  wire  [1:0]                  query_rresp_i,

  // AXI4 reads: the rows. Port unit x Channels + channel has that slice of each signal.
  output logic [Ports-1:0]            rows_arvalid_o,
  input  wire  [Ports-1:0]            rows_arready_i,
  output logic [Ports*44-1:0]         rows_araddr_o,
  output logic [Ports*8-1:0]          rows_arlen_o,
  output logic [Ports*3-1:0]          rows_arsize_o,
  output logic [Ports*2-1:0]          rows_arburst_o,
  input  wire  [Ports-1:0]            rows_rvalid_i,
  output logic [Ports-1:0]            rows_rready_o,
  input  wire  [Ports*512-1:0]        rows_rdata_i,
  input  wire  [Ports*2-1:0]          rows_rresp_i,

  // Every row's scores as its unit ranks them. These may be left open.
  output logic [Units-1:0]            score_valid_o,
  output logic [Units*32-1:0]         score_row_o,
  output logic [Units*Queries*32-1:0] score_values_o,
  output logic [Units-1:0]            score_overflow_o
);
  localparam logic [2:0] WholeWords = 3'($clog2(similarity_pkg::WordWidth / 8));
  localparam logic [1:0] Increment  = 2'b01;

  if (Units < 1 || Units > 8 || Queries < 1 || Queries > 8 || Channels < 1) begin : g_bad_size
    error_units_and_queries_must_be_1_to_8_and_channels_at_least_1 u_error ();
  end
  if (Width != 8 && Width != 16 && Width != 32) begin : g_bad_width
    error_width_must_be_8_16_or_32 u_error ();
  end
  if (MaxK < 2 || MaxK > 1024 || MaxK != 1 << $clog2(MaxK)) begin : g_bad_max_k
    error_max_k_must_be_a_power_of_two_from_2_to_1024 u_error ();
  end

  assign query_arsize_o  = WholeWords;
  assign query_arburst_o = Increment;
  assign rows_arsize_o   = {Ports{WholeWords}};
  assign rows_arburst_o  = {Ports{Increment}};

  logic [31:0]             rows, dim, k, query_page, rows_page, port_pages, words;
  logic [Units*32-1:0]     overflows, first_overflows;
  logic [Queries*32-1:0]   lengths, faults, counts, ranked_rows, ranked_scores;
  logic [511:0]            chunk;
  logic [15:0]             loaded;
  logic [$clog2(MaxK)-1:0] rank;
  logic [Ports-1:0]        port_errors;
  logic [Units-1:0]        finished;
  logic [Queries-1:0]      write, merged;
  logic                    request, start, measured, merge, busy, refused, bus_error;

  similarity_registers #(.Units(Units), .Queries(Queries), .MaxK(MaxK)) u_registers (
    .clk_i, .rst_i,
    .awvalid_i(host_awvalid_i), .awready_o(host_awready_o), .awaddr_i(host_awaddr_i),
    .wvalid_i (host_wvalid_i),  .wready_o (host_wready_o),  .wdata_i (host_wdata_i),
    .wstrb_i  (host_wstrb_i),
    .bvalid_o (host_bvalid_o),  .bready_i (host_bready_i),  .bresp_o (host_bresp_o),
    .arvalid_i(host_arvalid_i), .arready_o(host_arready_o), .araddr_i(host_araddr_i),
    .rvalid_o (host_rvalid_o),  .rready_i (host_rready_i),  .rdata_o (host_rdata_o),
    .rresp_o  (host_rresp_o),
    .request_o(request), .rows_o(rows), .dim_o(dim), .k_o(k),
    .query_page_o(query_page), .rows_page_o(rows_page), .port_pages_o(port_pages),
    .status_i({bus_error, refused, done_o, busy}),
    .overflows_i(overflows), .first_overflows_i(first_overflows),
    .counts_i(counts), .faults_i(faults),
    .rank_o(rank), .ranked_rows_i(ranked_rows), .ranked_scores_i(ranked_scores)
  );

  for (genvar p = 0; p < Ports; p++) begin : g_port
    assign port_errors[p] = rows_rvalid_i[p] && rows_rresp_i[2*p+:2] != '0;
  end

  similarity_control #(
    .Stride(Ports * similarity_pkg::Slices), .Terms(similarity_pkg::SliceWidth / Width)
  ) u_control (
    .clk_i, .rst_i, .request_i(request), .rows_i(rows), .dim_i(dim),
    .start_o(start), .words_o(words),
    .bus_error_i(port_errors != '0 || (query_rvalid_i && query_rresp_i != '0)),
    .finished_i(&finished), .merge_o(merge), .merged_i(&merged),
    .busy_o(busy), .done_o, .refused_o(refused), .bus_error_o(bus_error)
  );

  similarity_query #(.Queries(Queries)) u_query (
    .clk_i, .rst_i, .start_i(start), .page_i(query_page), .dim_i(dim[15:0]),
    .arvalid_o(query_arvalid_o), .arready_i(query_arready_i),
    .araddr_o (query_araddr_o),  .arlen_o  (query_arlen_o),
    .rvalid_i (query_rvalid_i),  .rready_o (query_rready_o), .rdata_i(query_rdata_i),
    .write_o(write), .chunk_o(chunk), .loaded_o(loaded),
    .lengths_o(lengths), .measured_o(measured), .faults_o(faults)
  );

  for (genvar u = 0; u < Units; u++) begin : g_unit
    similarity_unit #(
      .Index(u), .Units(Units), .Channels(Channels), .Width(Width), .Queries(Queries)
    ) u_unit (
      .clk_i, .rst_i, .start_i(start), .rows_i(rows[30:0]), .dim_i(dim[14:0]),
      .rows_page_i(rows_page), .port_pages_i(port_pages), .words_i(words),
      .query_write_i(write), .query_chunk_i(chunk), .query_loaded_i(loaded),
      .query_lengths_i(lengths), .query_measured_i(measured),
      .arvalid_o       (rows_arvalid_o[u*Channels+:Channels]),
      .arready_i       (rows_arready_i[u*Channels+:Channels]),
      .araddr_o        (rows_araddr_o[u*Channels*44+:Channels*44]),
      .arlen_o         (rows_arlen_o[u*Channels*8+:Channels*8]),
      .rvalid_i        (rows_rvalid_i[u*Channels+:Channels]),
      .rready_o        (rows_rready_o[u*Channels+:Channels]),
      .rdata_i         (rows_rdata_i[u*Channels*512+:Channels*512]),
      .valid_o         (score_valid_o[u]),
      .row_o           (score_row_o[u*32+:32]),
      .scores_o        (score_values_o[u*Queries*32+:Queries*32]),
      .overflow_o      (score_overflow_o[u]),
      .overflows_o     (overflows[u*32+:32]),
      .first_overflow_o(first_overflows[u*32+:32]),
      .finished_o      (finished[u])
    );
  end

  for (genvar q = 0; q < Queries; q++) begin : g_query
    logic [Units*32-1:0] scores;
    logic                is_sound;

    for (genvar u = 0; u < Units; u++) begin : g_score
      assign scores[u*32+:32] = score_values_o[(u*Queries+q)*32+:32];
    end

    assign is_sound = faults[q*32+30+:2] == '0;

    similarity_ranking #(.Units(Units), .MaxK(MaxK)) u_ranking (
      .clk_i, .rst_i, .start_i(start), .k_i(k),
      .valid_i(is_sound ? score_valid_o & ~score_overflow_o : '0),
      .rows_i(score_row_o), .scores_i(scores),
      .merge_i(merge), .merged_o(merged[q]),
      .count_o(counts[q*32+:32]),
      .rank_i(rank), .row_o(ranked_rows[q*32+:32]), .score_o(ranked_scores[q*32+:32])
    );
  end
endmodule

`default_nettype wire
