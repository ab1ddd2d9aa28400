// Keeps the frames, the sync slots and the ready queue, and holds the next fiber out to the core.
//
// One command per cycle, in two stages: the first addresses the tables, and the second changes
// them. Slot s of a frame is the entry of its granule s. Nothing here ever waits for another part.

`default_nettype none

module earth_scheduler #(
  parameter  int Granules    = 256,
  parameter  int FiringW     = 24,
  localparam int FrameW      = earth_pkg::FrameW,
  localparam int SlotW       = earth_pkg::SlotW,
  localparam int GenerationW = earth_pkg::GenerationW,
  localparam int CodeW       = earth_pkg::CodeW
) (
  input  wire                            clk_i,
  input  wire                            rst_i,  // synchronous

  input  wire                            valid_i,
  output logic                           ready_o,
  input  wire  [earth_pkg::CommandW-1:0] command_i,

  // For a launch, which may be offered only when it can be.
  output logic                           can_launch_o,
  input  wire  [earth_pkg::SizeW-1:0]    size_i,
  output logic [FrameW-1:0]              vacant_o,
  output logic                           is_roomy_o,

  output logic                           fiber_valid_o,
  input  wire                            fiber_taken_i,
  output logic [CodeW-1:0]               fiber_code_o,
  output logic [GenerationW+FrameW-1:0]  fiber_self_o,
  output logic                           is_quiet_o,  // no fiber is ready, or about to be

  // What the second stage is doing.
  output logic [3:0]                     step_o,
  output logic [earth_pkg::PlaceW-1:0]   place_o,
  output logic [earth_pkg::CountW-1:0]   count_o,  // as the step leaves it
  output logic [CodeW-1:0]               code_o,
  output logic                           fires_o,
  output logic [3:0]                     fault_o
);
  localparam int CountW = earth_pkg::CountW;
  localparam int IndexW = $clog2(Granules);

  logic [2*CountW+FiringW+CodeW-1:0] slots_q[Granules];

  logic [3:0]             asked;
  logic [GenerationW-1:0] asked_generation, generation_q, generation;
  logic [FrameW-1:0]      asked_frame, next_frame, frame;
  logic [SlotW-1:0]       asked_slot, next_slot, slot_q, head_slot;
  logic [IndexW-1:0]      head_frame, index_q;
  logic [31:0]            asked_number, asked_reset, number_q, reset_q;
  logic                   takes, any_ready;

  logic [CountW-1:0]  stored_count, stored_reset, reset;
  logic [FiringW-1:0] stored_pending, pending;
  logic [CodeW-1:0]   stored_code;
  logic               launches, declares, inits, changes, spawns, leaves, terminates;
  logic               joins, bypasses, is_bad, is_live, has_room, is_alone, is_crowded;

  logic [CodeW+GenerationW+FrameW-1:0] fiber, next_q;
  logic                                has_next_q;

  // First stage. Refilling the next fiber comes before any command.

  assign {asked, asked_generation, asked_frame, asked_slot, asked_number, asked_reset} = command_i;

  assign takes      = any_ready && !has_next_q && !leaves;
  assign ready_o    = !takes;
  assign next_frame = takes ? FrameW'(head_frame)
                    : asked == earth_pkg::Launch ? vacant_o : asked_frame;
  assign next_slot  = takes ? head_slot : asked_slot;

  always_ff @(posedge clk_i) begin
    step_o       <= rst_i ? earth_pkg::NoStep
                  : takes ? earth_pkg::Take : valid_i ? asked : earth_pkg::NoStep;
    generation_q <= asked_generation;
    slot_q       <= next_slot;
    index_q      <= IndexW'(next_frame + FrameW'(next_slot));
    number_q     <= asked_number;
    reset_q      <= asked_reset;
  end

  // Second stage. A launch fires slot 0, whose own fiber is declared only later.

  assign launches   = step_o == earth_pkg::Launch;
  assign declares   = step_o == earth_pkg::Declare;
  assign inits      = step_o == earth_pkg::Init;
  assign changes    = step_o == earth_pkg::Change;
  assign spawns     = step_o == earth_pkg::Spawn;
  assign leaves     = step_o == earth_pkg::Take;
  assign terminates = step_o == earth_pkg::Terminate;
  assign bypasses   = !any_ready && !has_next_q;

  assign {stored_count, stored_reset, stored_pending, stored_code} = slots_q[index_q];

  earth_slot #(.CountW(CountW), .FiringW(FiringW)) u_slot (
    .count_i    (stored_count),
    .reset_i    (stored_reset),
    .pending_i  (stored_pending),
    .clears_i   (launches || declares),
    .sets_i     (declares || inits),
    .number_i   (declares || inits || changes ? number_q : '0),
    .new_reset_i(declares ? number_q : reset_q),
    .counts_i   (inits || changes),
    .spawns_i   (launches || spawns),
    .takes_i    (leaves),
    .bypasses_i (bypasses),
    .count_o,
    .reset_o    (reset),
    .pending_o  (pending),
    .fires_o,
    .joins_o    (joins),
    .is_bad_o   (is_bad)
  );

  assign code_o = launches || declares ? reset_q[CodeW-1:0] : stored_code;

  always_ff @(posedge clk_i) begin
    if (launches || declares || inits || changes || spawns || leaves)
      slots_q[index_q] <= {count_o, reset, pending, code_o};
  end

  earth_frames #(.Granules(Granules), .FiringW(FiringW)) u_frames (
    .clk_i, .rst_i, .size_i, .vacant_o, .is_roomy_o,
    .frame_i     (next_frame),
    .allocates_i (launches),
    .releases_i  (terminates),
    .fires_i     (fires_o),
    .ends_i      (step_o == earth_pkg::End),
    .frame_o     (frame),
    .generation_o(generation),
    .is_live_o   (is_live),
    .has_room_o  (has_room),
    .is_alone_o  (is_alone),
    .is_crowded_o(is_crowded)
  );

  earth_ready_queue #(.Granules(Granules), .Width(IndexW + SlotW)) u_ready (
    .clk_i, .rst_i,
    .any_o   (any_ready),
    .head_o  ({head_frame, head_slot}),
    .joins_i (joins),
    .leaves_i(leaves),
    .index_i (index_q),
    .name_i  ({frame[IndexW-1:0], slot_q})
  );

  assign can_launch_o = !launches && !terminates;
  assign is_quiet_o   = bypasses && !(launches || inits || changes || spawns);
  assign place_o      = {changes ? generation_q : generation, frame, slot_q};

  assign fault_o = launches && !has_room ? earth_pkg::NoFrames
                 : changes && !(is_live && generation == generation_q) ? earth_pkg::FreedFrame
                 : is_bad ? earth_pkg::BadCount
                 : terminates && !is_alone ? earth_pkg::StillReady
                 : fires_o && is_crowded ? earth_pkg::TooManyFirings : earth_pkg::NoFault;

  // The core may be waiting for a token, so a launch is offered a cycle early.

  assign fiber                        = {code_o, generation, frame};
  assign fiber_valid_o                = has_next_q || launches && bypasses && has_room;
  assign {fiber_code_o, fiber_self_o} = has_next_q ? next_q : fiber;

  always_ff @(posedge clk_i) begin
    if (!has_next_q) next_q <= fiber;
    has_next_q <= !rst_i && !fiber_taken_i && (has_next_q || leaves || fires_o && bypasses);
  end
endmodule

`default_nettype wire
