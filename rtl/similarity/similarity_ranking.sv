// One query's best rows: by score, then by the lower id.
//
// Each unit has a sorter. To merge them, the last is emptied into the one before
// it, and so on, and the first into the list of results: 2 x MaxK + 1 cycles each.

`default_nettype none

module similarity_ranking #(
  parameter int Units = 1,
  parameter int MaxK  = 32  // a power of two, from 2 to 1024
) (
  input  wire                     clk_i,
  input  wire                     rst_i,    // synchronous
  input  wire                     start_i,
  input  wire  [31:0]             k_i,

  input  wire  [Units-1:0]        valid_i,
  input  wire  [Units*32-1:0]     rows_i,
  input  wire  [Units*32-1:0]     scores_i,

  input  wire                     merge_i,  // for one cycle, after the last score
  output logic                    merged_o, // likewise

  output logic [31:0]             count_o,  // the least of k, MaxK and the rows ranked
  input  wire  [$clog2(MaxK)-1:0] rank_i,
  output logic [31:0]             row_o,    // a cycle after rank_i
  output logic [31:0]             score_o
);
  localparam int RankW = $clog2(MaxK);

  logic [Units-1:0] turn_q;  // one-hot: the sorter being emptied
  logic [RankW+1:0] tick_q;  // counts down; below MaxK, it is the rank of the key that spills
  logic [RankW:0]   count_q;

  for (genvar u = Units - 1; u >= 0; u--) begin : g_unit
    logic [63:0] key_q, spill, inherited;
    logic [31:0] score;

    if (u == Units - 1) begin : g_last
      assign inherited = '0;
    end else begin : g_inner
      assign inherited = turn_q[u+1] ? g_unit[u+1].spill : '0;
    end

    // Flipping these bits makes unsigned order the order wanted.
    assign score = scores_i[u*32+:32];
    always_ff @(posedge clk_i) begin
      if (valid_i[u]) key_q <= {!score[31], score[30:0] ^ {31{score[31]}}, ~rows_i[u*32+:32]};
      else if (turn_q[u] && tick_q > (RankW+2)'(MaxK)) key_q <= '1;
      else key_q <= inherited;
    end

    similarity_sorter #(.Depth(MaxK)) u_sorter (
      .clk_i, .clear_i(start_i), .key_i(key_q), .spill_o(spill)
    );
  end

  (* no_rw_check *) logic [63:0] results_q[MaxK];
  logic [63:0] result_q;
  logic        is_listing;

  assign is_listing = turn_q[0] && tick_q < (RankW+2)'(MaxK);
  assign merged_o   = turn_q[0] && tick_q == '0;

  always_ff @(posedge clk_i) begin
    tick_q <= turn_q == '0 || tick_q == '0 ? (RankW+2)'(2 * MaxK) : tick_q - 1'b1;
    if (rst_i) turn_q <= '0;
    else if (merge_i) turn_q <= Units'(1) << (Units - 1);
    else if (tick_q == '0) turn_q <= turn_q >> 1;

    if (rst_i || start_i) count_q <= '0;
    else if (is_listing && g_unit[0].spill != '0 && 32'(tick_q) < k_i) count_q <= count_q + 1'b1;

    result_q <= results_q[rank_i];
    if (is_listing) results_q[tick_q[RankW-1:0]] <= g_unit[0].spill;
  end

  assign count_o = 32'(count_q);
  assign row_o   = ~result_q[31:0];
  assign score_o = {!result_q[63], result_q[62:32] ^ {31{!result_q[63]}}};
endmodule

`default_nettype wire
