// A compute unit: reads its share of the rows, and scores up to one a cycle.
//
// Units take turns at groups of 8 x Channels rows. A unit's channels move in step,
// so that one copy of the queries serves all its lanes.

`default_nettype none

module similarity_unit #(
  parameter int Index    = 0,
  parameter int Units    = 1,
  parameter int Channels = 2,
  parameter int Width    = 32,
  parameter int Queries  = 1
) (
  input  wire                     clk_i,
  input  wire                     rst_i,  // synchronous

  // See similarity_registers and similarity_control.
  input  wire                     start_i,
  input  wire  [30:0]             rows_i,
  input  wire  [14:0]             dim_i,
  input  wire  [31:0]             rows_page_i,
  input  wire  [31:0]             port_pages_i,
  input  wire  [31:0]             words_i,

  // See similarity_query.
  input  wire  [Queries-1:0]      query_write_i,
  input  wire  [511:0]            query_chunk_i,
  input  wire  [15:0]             query_loaded_i,
  input  wire  [Queries*32-1:0]   query_lengths_i,
  input  wire                     query_measured_i,

  output logic [Channels-1:0]     arvalid_o,
  input  wire  [Channels-1:0]     arready_i,
  output logic [Channels*44-1:0]  araddr_o,
  output logic [Channels*8-1:0]   arlen_o,
  input  wire  [Channels-1:0]     rvalid_i,
  output logic [Channels-1:0]     rready_o,
  input  wire  [Channels*512-1:0] rdata_i,

  // See similarity_row_counter and similarity_scorer.
  output logic                    valid_o,
  output logic [31:0]             row_o,
  output logic [Queries*32-1:0]   scores_o,
  output logic                    overflow_o,
  output logic [31:0]             overflows_o,
  output logic [31:0]             first_overflow_o,
  output logic                    finished_o
);
  localparam int Lanes      = Channels * similarity_pkg::Slices;
  localparam int Terms      = similarity_pkg::SliceWidth / Width;
  localparam int SumLatency = similarity_pkg::FetchLatency +
                              similarity_pkg::dot_latency(Width, Terms);

  logic [Queries*Terms*32-1:0] queries;
  logic [Channels-1:0]         has_word;
  logic [14:0]                 column;
  logic [1:0]                  ends;
  logic                        step, ends_group, ends_run, add, unload, group, is_last_group;

  similarity_sequencer #(.Lanes(Lanes), .Stride(Units * Lanes), .Terms(Terms)) u_sequencer (
    .clk_i, .rst_i, .start_i, .rows_i, .dim_i,
    .has_words_i (&has_word),
    .loaded_i    (query_loaded_i),
    .measured_i  (query_measured_i),
    .step_o      (step),
    .column_o    (column),
    .ends_group_o(ends_group),
    .ends_run_o  (ends_run)
  );

  for (genvar q = 0; q < Queries; q++) begin : g_query
    similarity_query_ram #(.Terms(Terms)) u_ram (
      .clk_i,
      .write_i       (query_write_i[q]),
      .write_column_i(query_loaded_i[14:0]),
      .chunk_i       (query_chunk_i),
      .read_column_i (column),
      .values_o      (queries[q*Terms*32+:Terms*32])
    );
  end

  delay_line #(.Width(1), .Cycles(SumLatency)) u_add (
    .clk_i, .rst_i, .data_i(step), .data_o(add)
  );

  // Unloading at the start clears the accumulators.
  delay_line #(.Width(1), .Cycles(SumLatency + 1)) u_unload (
    .clk_i, .rst_i, .data_i(ends_group || start_i), .data_o(unload)
  );

  delay_line #(.Width(2), .Cycles(SumLatency + 1)) u_ends (
    .clk_i, .rst_i, .data_i({ends_group, ends_run}), .data_o(ends)
  );

  for (genvar c = Channels - 1; c >= 0; c--) begin : g_channel
    logic [(Queries+1)*64-1:0] behind, totals;
    logic [31:0]               page_q;

    always_ff @(posedge clk_i) page_q <= rows_page_i + port_pages_i * 32'(Index * Channels + c);

    if (c == Channels - 1) begin : g_last
      assign behind = '0;
    end else begin : g_inner
      assign behind = g_channel[c+1].totals;
    end

    similarity_channel #(.Width(Width), .Queries(Queries)) u_channel (
      .clk_i, .rst_i, .start_i, .words_i,
      .page_i    (page_q),
      .arvalid_o (arvalid_o[c]),
      .arready_i (arready_i[c]),
      .araddr_o  (araddr_o[c*44+:44]),
      .arlen_o   (arlen_o[c*8+:8]),
      .rvalid_i  (rvalid_i[c]),
      .rready_o  (rready_o[c]),
      .rdata_i   (rdata_i[c*512+:512]),
      .has_word_o(has_word[c]),
      .step_i    (step),
      .queries_i (queries),
      .add_i     (add),
      .unload_i  (unload),
      .chain_i   (behind),
      .chain_o   (totals)
    );
  end

  similarity_scorer #(.Queries(Queries), .TagWidth(2)) u_scorer (
    .clk_i, .rst_i,
    .tag_i    (ends),
    .dots_i   (g_channel[0].totals[0+:Queries*64]),
    .norm_i   (g_channel[0].totals[Queries*64+:64]),
    .lengths_i(query_lengths_i),
    .tag_o    ({group, is_last_group}),
    .scores_o, .overflow_o
  );

  similarity_row_counter #(.Lanes(Lanes), .Stride(Units * Lanes), .First(Index * Lanes)) u_rows (
    .clk_i, .rst_i, .start_i, .rows_i,
    .group_i        (group),
    .is_last_group_i(is_last_group),
    .overflow_i     (overflow_o),
    .valid_o, .row_o, .overflows_o, .first_overflow_o, .finished_o
  );
endmodule

`default_nettype wire
