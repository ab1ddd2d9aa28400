// Systolic 2-D correlation with a loadable Size x Size kernel: a row of filter cells
// for each row of the kernel, with a line buffer between one and the next. Each
// pixel brings a sum, so a larger kernel can be applied a part at a time.
//
// Throughput 1 beat per cycle. Latency Size^2 + 3 cycles, or 1 more above 16 bits.
// No input reaches an output combinationally.

`default_nettype none

module conv #(
  parameter  int Size  = 3,
  parameter  int Width = 8,              // of the signed weights and pixels: 8, 16 or 32
  parameter  int Line  = 512,            // the most pixels in a line
  localparam int SumW  = 2 * Width + 16  // exact for 2^16 products
) (
  input  wire              clk_i,
  input  wire              rst_i,  // synchronous

  // Size^2 beats that load the kernel, then the pixels of an image, both in reading
  // order. Lines are of one length, at least Size, and their last pixels are marked.
  input  wire              in_valid_i,
  output logic             in_ready_o,
  input  wire              in_load_i,
  input  wire              in_last_i,
  input  wire  [Width-1:0] in_x_i,
  input  wire  [SumW-1:0]  in_sum_i,

  // A beat for each pixel that is the bottom right corner of a whole window.
  output logic             out_valid_o,
  input  wire              out_ready_i,
  output logic [SumW-1:0]  out_sum_o,
  output logic             out_overflow_o  // the sum does not fit in 64 bits
);
  localparam int MultiplyLatency = Width > 16 ? 2 : 1;

  if (Size < 1 || Line < Size || Line < 2) begin : g_bad_size
    error_size_must_be_from_1_to_line u_error ();
  end

  logic            load, step, whole;
  logic [Size-1:0] columns_q, lines_q;  // bit n: at least n of them come before this pixel

  assign load  = in_valid_i && in_ready_o && in_load_i;
  assign step  = in_valid_i && in_ready_o && !in_load_i;
  assign whole = columns_q[Size-1] && lines_q[Size-1];

  always_ff @(posedge clk_i) begin
    if (load) begin
      columns_q <= Size'(1);
      lines_q   <= Size'(1);
    end else if (step) begin
      columns_q <= in_last_i ? Size'(1) : Size'({columns_q, 1'b1});
      if (in_last_i) lines_q <= Size'({lines_q, 1'b1});
    end
  end

  // What enters row r. Of what leaves the last row, only the sum is used.
  for (genvar r = 0; r <= Size; r++) begin : g_link
    /* verilator lint_off UNUSEDSIGNAL */
    logic             loads, steps, last;
    logic [Width-1:0] weight, pixel;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [SumW-1:0]  sum;
  end

  assign g_link[0].loads  = load;
  assign g_link[0].steps  = step;
  assign g_link[0].last   = in_last_i;
  assign g_link[0].weight = in_x_i;
  assign g_link[0].pixel  = in_x_i;

  for (genvar r = 0; r < Size; r++) begin : g_row
    logic [Width-1:0] above;

    fir_row #(.Cells(Size), .Width(Width), .SumW(SumW), .MultiplyLatency(MultiplyLatency)) u_row (
      .clk_i,
      .load_i(g_link[r].loads),
      .step_i(g_link[r].steps),
      .x_i   (g_link[r].loads ? g_link[r].weight : g_link[r].pixel),
      .sum_i (g_link[r].sum),
      .load_o(g_link[r+1].loads),
      .step_o(g_link[r+1].steps),
      .x_o   (g_link[r+1].weight),
      .sum_o (g_link[r+1].sum)
    );

    if (r + 1 < Size) begin : g_buffer
      line_buffer #(.Width(Width), .Line(Line)) u_line (
        .clk_i,
        .rst_i  (g_link[r].loads),
        .step_i (g_link[r].steps),
        .last_i (g_link[r].last),
        .word_i (g_link[r].pixel),
        .above_o(above)
      );
    end else begin : g_no_buffer
      assign above = '0;
    end

    // The pixel above reaches the next row together with its command.
    delay_line #(.Width(1 + Width), .Cycles(Size)) u_beside (
      .clk_i,
      .rst_i (1'b0),
      .data_i({g_link[r].last, above}),
      .data_o({g_link[r+1].last, g_link[r+1].pixel})
    );
  end

  fir_sums #(.Cells(Size * Size), .SumW(SumW), .MultiplyLatency(MultiplyLatency)) u_sums (
    .clk_i, .rst_i, .out_valid_o, .out_ready_i, .out_sum_o, .out_overflow_o,
    .room_o  (in_ready_o),
    .wanted_i(step && whole),
    .sum_i   (in_sum_i),
    .first_o (g_link[0].sum),
    .last_i  (g_link[Size].sum)
  );
endmodule

`default_nettype wire
