// Allocates frames, and keeps a record of each: a list of free ones for each power of two, and
// behind those the granules that were never used.
//
// Two stages, as in the scheduler. An allocation must not directly follow another, or a release.

`default_nettype none

module earth_frames #(
  parameter  int Granules    = 256,
  parameter  int FiringW     = 24,
  localparam int FrameW      = earth_pkg::FrameW,
  localparam int SizeW       = earth_pkg::SizeW,
  localparam int GenerationW = earth_pkg::GenerationW
) (
  input  wire                    clk_i,
  input  wire                    rst_i,  // synchronous

  output logic                   is_roomy_o,  // at most half of the granules are in live frames

  // First stage.
  input  wire  [SizeW-1:0]       size_i,
  output logic [FrameW-1:0]      vacant_o,  // the frame that an allocation of that size would get
  input  wire  [FrameW-1:0]      frame_i,

  // Second stage.
  input  wire                    allocates_i,
  input  wire                    releases_i,
  input  wire                    fires_i,   // one more of its fibers is ready
  input  wire                    ends_i,    // one has ended
  output logic [FrameW-1:0]      frame_o,
  output logic [GenerationW-1:0] generation_o,  // changes on each release, and is never 0
  output logic                   is_live_o,
  output logic                   has_room_o,    // for the allocation
  output logic                   is_alone_o,    // just one of its fibers is ready or running
  output logic                   is_crowded_o   // no more can be
);
  localparam int IndexW  = $clog2(Granules);
  localparam int Sizes   = $clog2(Granules + 1);
  localparam int ListW   = $clog2(Sizes);
  localparam int RecordW = 1 + GenerationW + ListW + FiringW + 1 + IndexW;

  logic [RecordW-1:0] records_q[Granules];
  logic [IndexW-1:0]  heads_q[Sizes];
  logic [Sizes-1:0]   has_free_q;
  logic [FrameW:0]    unused_q;  // the first granule that was never used
  logic [IndexW:0]    live_q, granules;

  logic [FrameW+1:0] after_fresh;
  logic [ListW-1:0]  list, list_q, own_list, stored_list;
  logic              has_exact, has_any, has_fresh, is_fresh, is_fresh_q;

  logic [GenerationW-1:0] stored_generation;
  logic [FiringW-1:0]     stored_active, active;
  logic [IndexW-1:0]      link;
  logic                   stored_live, has_link;

  // A larger frame serves only when there is nothing else.
  always_comb begin
    list      = '0;
    has_any   = 1'b0;
    has_exact = 1'b0;
    for (int size = Sizes - 1; size >= 0; size--) begin
      if (has_free_q[size] && SizeW'(size) >= size_i) begin
        list      = ListW'(size);
        has_any   = 1'b1;
        has_exact = SizeW'(size) == size_i;
      end
    end
  end

  assign after_fresh = (FrameW + 2)'(unused_q) + ((FrameW + 2)'(1) << size_i);
  assign has_fresh   = after_fresh <= (FrameW + 2)'(Granules);
  assign is_fresh    = has_fresh && !has_exact;
  assign vacant_o    = is_fresh ? unused_q[FrameW-1:0] : FrameW'(heads_q[list]);

  always_ff @(posedge clk_i) begin
    frame_o    <= frame_i;
    list_q     <= is_fresh ? ListW'(size_i) : list;
    is_fresh_q <= is_fresh;
    has_room_o <= has_fresh || has_any;
  end

  assign {stored_live, stored_generation, stored_list, stored_active, has_link, link} =
      records_q[frame_o[IndexW-1:0]];

  assign generation_o = allocates_i && is_fresh_q ? 1 : stored_generation;
  assign own_list     = allocates_i ? list_q : stored_list;
  assign active       = allocates_i ? 1 : fires_i ? stored_active + 1'b1 : stored_active - 1'b1;
  assign is_live_o    = {1'b0, frame_o} < unused_q && stored_live;
  assign is_alone_o   = stored_active == 1;
  assign is_crowded_o = stored_active == '1 && !allocates_i;

  // Generations follow a shift register of full period.
  always_ff @(posedge clk_i) begin
    if (allocates_i || releases_i || fires_i || ends_i)
      records_q[frame_o[IndexW-1:0]] <= {
        !releases_i,
        releases_i ? {generation_o[5:0], generation_o[6] ^ generation_o[5]} : generation_o,
        own_list, active, has_free_q[stored_list], heads_q[stored_list]
      };
  end

  assign granules   = (IndexW + 1)'(1) << own_list;
  assign is_roomy_o = live_q <= (IndexW + 1)'(Granules / 2);

  always_ff @(posedge clk_i) begin
    if (rst_i) live_q <= '0;
    else if (allocates_i || releases_i) live_q <= live_q + (allocates_i ? granules : -granules);
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      has_free_q <= '0;
      unused_q   <= '0;
    end else if (allocates_i && is_fresh_q) begin
      unused_q <= unused_q + (FrameW + 1)'(granules);
    end else if (allocates_i || releases_i) begin
      has_free_q[own_list] <= releases_i || has_link;
      heads_q[own_list]    <= releases_i ? frame_o[IndexW-1:0] : link;
    end
  end
endmodule

`default_nettype wire
