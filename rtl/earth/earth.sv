// EARTH's synchronization unit: it stands between a core, a port of its RAM and three classes of
// the network, and carries out every operation of Threaded-C. docs/earth.md describes it.
//
// Four engines run at once. The issuer takes the core's events, the server takes requests, the
// receiver takes data, and the scheduler takes signals and the commands of the other three.

`default_nettype none

module earth #(
  parameter  int          Nodes      = 6,    // up to 64
  parameter  logic [31:0] RamBase    = 32'h0010_0000,
  parameter  int          MemoryKiB  = 16,   // up to 1024
  parameter  int          FrameKiB   = 8,    // at the top of the RAM; up to 512
  parameter  int          TokenWords = 256,  // a power of two
  parameter  int          QueueDepth = 16,   // events: a power of two, at least 2
  parameter  int          FiringW    = 24,   // counts the ready fibers of one frame
  localparam int          NodeW      = earth_pkg::NodeW,
  localparam int          Classes    = earth_pkg::Classes,
  localparam int          AddrW      = earth_pkg::OffsetW - 2
) (
  input  wire                          clk_i,
  input  wire                          rst_i,  // synchronous
  input  wire  [NodeW-1:0]             node_i,

  // An access happens on an edge where valid and ready are both high. Read data comes on the next
  // cycle. While `holds_o` is high, the core must not touch the RAM.
  input  wire                          bus_valid_i,
  output logic                         bus_ready_o,
  input  wire                          bus_write_i,
  input  wire  [8:0]                   bus_address_i,  // of a word
  input  wire  [31:0]                  bus_data_i,
  output logic [31:0]                  bus_data_o,
  output logic                         holds_o,

  // A port of the RAM, which never waits. Read data comes on the next cycle.
  output logic                         memory_enable_o,
  output logic [AddrW-1:0]             memory_address_o,  // of a word
  output logic [3:0]                   memory_write_o,
  output logic [31:0]                  memory_word_o,
  input  wire  [31:0]                  memory_word_i,

  // A lane of the mesh for each class, as described in noc.sv.
  output logic [Classes-1:0]           send_valid_o,
  input  wire  [Classes-1:0]           send_ready_i,
  output logic [Classes*NodeW-1:0]     send_to_o,
  output logic [Classes*32-1:0]        send_data_o,
  output logic [Classes-1:0]           send_last_o,

  input  wire  [Classes-1:0]           receive_valid_i,
  output logic [Classes-1:0]           receive_ready_o,
  input  wire  [NodeW-1:0]             request_from_i,
  /* verilator lint_off UNUSEDSIGNAL */  // a signal's node is this one
  input  wire  [Classes*32-1:0]        receive_data_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  wire  [Classes-1:0]           receive_last_i,

  // The first fault stays, and stops the events and the fibers.
  output logic [3:0]                   fault_o,
  output logic [earth_pkg::FrameW-1:0] fault_frame_o,
  output logic [31:0]                  fault_value_o,

  // For the host: the scheduler's step, and the state of the rest.
  output logic [3:0]                   step_o,
  output logic [earth_pkg::PlaceW-1:0] step_place_o,
  output logic [earth_pkg::CountW-1:0] step_count_o,
  output logic [earth_pkg::CodeW-1:0]  step_code_o,
  output logic                         step_fires_o,
  output logic                         stolen_o,   // a stolen token has come
  output logic                         is_idle_o   // the core waits, with no fiber or token to come
);
  localparam int Signals  = earth_pkg::Signals, Data = earth_pkg::Data;
  localparam int Requests = earth_pkg::Requests;
  localparam int FrameW   = earth_pkg::FrameW, SlotW = earth_pkg::SlotW;
  localparam int CommandW = earth_pkg::CommandW;
  localparam int PoolWord = (MemoryKiB - FrameKiB) * 256;

  if (Nodes < 1 || Nodes > 64 || MemoryKiB > 1024) begin : g_bad_mesh
    error_at_most_64_nodes_of_1024_kib u_error ();
  end
  if (FrameKiB < 1 || FrameKiB > 512 || FrameKiB >= MemoryKiB) begin : g_bad_pool
    error_frame_kib_must_be_from_1_to_512_and_below_memory_kib u_error ();
  end

  // The core's events.

  logic [earth_pkg::GenerationW+FrameW-1:0] fiber_self;
  logic [earth_pkg::CodeW-1:0]              fiber_code;
  logic [FrameW-1:0] running_frame, event_frame, filling_frame, vacant;
  logic [SlotW-1:0]  event_detail;
  logic [31:0]       event_word;
  logic [3:0]        event_kind;
  logic              event_valid, event_ready, event_near, issuer_waits, has_retired, is_sound;
  logic              fiber_valid, fiber_taken, is_running, is_filling;

  assign is_sound = fault_o == earth_pkg::NoFault;
  assign holds_o  = is_filling && is_running && filling_frame == running_frame;

  earth_registers #(
    .Nodes(Nodes), .RamBase(RamBase), .PoolWord(PoolWord), .QueueDepth(QueueDepth)
  ) u_registers (
    .clk_i, .rst_i, .node_i,
    .bus_valid_i, .bus_ready_o, .bus_write_i, .bus_address_i, .bus_data_i, .bus_data_o,
    .event_valid_o (event_valid),
    .event_ready_i (event_ready),
    .event_o       (event_kind),
    .event_detail_o(event_detail),
    .event_frame_o (event_frame),
    .event_word_o  (event_word),
    .event_near_o  (event_near),
    .issuer_waits_i(issuer_waits),
    .holds_i       (holds_o),
    .fiber_valid_i (fiber_valid && is_sound),
    .fiber_taken_o (fiber_taken),
    .fiber_code_i  (fiber_code),
    .fiber_self_i  (fiber_self),
    .is_running_o  (is_running),
    .has_retired_o (has_retired),
    .frame_o       (running_frame)
  );

  logic [CommandW-1:0] issued_command, received_command, served_command, command;
  logic [Classes-1:0]  issue_send, issue_sent;
  logic [NodeW-1:0]    issue_to;
  logic [31:0]         issue_word, issuer_culprit;
  logic [3:0]          issuer_fault;
  logic                issue_command, issue_token, issue_data, issue_request, issue_last;
  logic                took_command, token_room, took_data, took_request, copied, added, fetches;

  earth_issuer #(.Nodes(Nodes), .RamBase(RamBase), .RamBytes(MemoryKiB * 1024)) u_issuer (
    .clk_i, .rst_i, .node_i,
    .valid_i        (event_valid && is_sound),
    .ready_o        (event_ready),
    .event_i        (event_kind),
    .detail_i       (event_detail),
    .frame_i        (event_frame),
    .word_i         (event_word),
    .names_node_i   (event_near),
    .command_valid_o(issue_command),
    .token_valid_o  (issue_token),
    .data_valid_o   (issue_data),
    .request_valid_o(issue_request),
    .send_valid_o   (issue_send),
    .taken_i        (took_command || issue_token && token_room || took_data || took_request
                     || issue_sent != '0),
    .command_o      (issued_command),
    .to_o           (issue_to),
    .last_o         (issue_last),
    .word_o         (issue_word),
    .copied_i       (copied),
    .added_i        (added),
    .waits_o        (issuer_waits),
    .fetches_o      (fetches),
    .fault_o        (issuer_fault),
    .culprit_o      (issuer_culprit)
  );

  // Tokens.

  logic [NodeW-1:0] victim;
  logic [31:0]      token_word;
  logic             overflows, steals, token_home, token_away, token_last, took_token, any_token;
  logic             ask_valid, asked, refused, answer_valid, answered;
  logic             is_quiet, is_roomy, is_launching, fetched;

  earth_balancer #(.Nodes(Nodes), .TokenWords(TokenWords)) u_balancer (
    .clk_i, .rst_i, .node_i, .is_idle_o,
    .push_valid_i  (issue_token),
    .push_ready_o  (token_room),
    .push_last_i   (issue_last),
    .push_word_i   (issue_word),
    .overflows_o   (overflows),
    .lacks_work_i  (has_retired && is_quiet && !is_launching && is_sound),
    .is_roomy_i    (is_roomy),
    .fetches_i     (fetches),
    .fetched_i     (fetched),
    .any_o         (any_token),
    .steal_wanted_i(steals),
    .home_valid_o  (token_home),
    .steal_valid_o (token_away),
    .ready_i       (took_token || token_away && answered),
    .last_o        (token_last),
    .word_o        (token_word),
    .ask_valid_o   (ask_valid),
    .ask_ready_i   (asked),
    .victim_o      (victim),
    .granted_i     (stolen_o),
    .refused_i     (refused)
  );

  // Requests.

  logic [AddrW-1:0] read_address, write_address;
  logic [NodeW-1:0] request_from, answer_to;
  logic [31:0]      request_word, answer_word;
  logic             request_valid, request_ready, answer_last, reads, writes;
  logic             more_request, serve_command, took_served;

  /* verilator lint_off PINCONNECTEMPTY */  // no merge has a use for all its outputs
  earth_merge #(.Inputs(2), .Width(NodeW + 32)) u_to_server (
    .clk_i, .rst_i,
    .in_valid_i ({issue_request, receive_valid_i[Requests]}),
    .in_ready_o ({took_request, receive_ready_o[Requests]}),
    .in_last_i  ({issue_last, receive_last_i[Requests]}),
    .in_data_i  ({node_i, issue_word, request_from_i, receive_data_i[Requests*32+:32]}),
    .out_valid_o(request_valid),
    .out_ready_i(request_ready),
    .out_last_o (),
    .out_data_o ({request_from, request_word}),
    .later_valid_o(more_request), .later_last_o()
  );

  earth_server u_server (
    .clk_i, .rst_i, .node_i,
    .valid_i        (request_valid),
    .ready_o        (request_ready),
    .from_i         (request_from),
    .word_i         (request_word),
    .later_valid_i  (more_request),
    .answer_valid_o (answer_valid),
    .answer_ready_i (answered),
    .answer_to_o    (answer_to),
    .answer_last_o  (answer_last),
    .answer_word_o  (answer_word),
    .copied_o       (copied),
    .read_o         (reads),
    .granted_i      (!writes),
    .address_o      (read_address),
    .memory_i       (memory_word_i),
    .command_valid_o(serve_command),
    .command_ready_i(took_served),
    .command_o      (served_command),
    .steals_o       (steals),
    .any_token_i    (any_token),
    .token_valid_i  (token_away),
    .token_last_i   (token_last),
    .token_word_i   (token_word)
  );

  // Data. The receiver leaves the RAM's port free at the head of each message.

  logic [earth_pkg::SizeW-1:0] size;
  logic [31:0] forwarded;
  logic        data_valid, data_ready, data_last, receive_command, took_received, can_launch;
  logic        more_data, more_data_last, forward_valid, took_forward;

  earth_merge #(.Inputs(3)) u_to_receiver (
    .clk_i, .rst_i,
    .in_valid_i ({token_home, issue_data, receive_valid_i[Data]}),
    .in_ready_o ({took_token, took_data, receive_ready_o[Data]}),
    .in_last_i  ({token_last, issue_last, receive_last_i[Data]}),
    .in_data_i  ({token_word, issue_word, receive_data_i[Data*32+:32]}),
    .out_valid_o(data_valid),
    .out_ready_i(data_ready),
    .out_last_o (data_last),
    .out_data_o (memory_word_o),
    .later_valid_o(more_data), .later_last_o(more_data_last)
  );

  earth_receiver #(.PoolWord(PoolWord)) u_receiver (
    .clk_i, .rst_i, .node_i, .stolen_o,
    .valid_i        (data_valid),
    .ready_o        (data_ready),
    .last_i         (data_last),
    .word_i         (memory_word_o),
    .later_valid_i  (more_data),
    .later_last_i   (more_data_last),
    .wants_memory_o (writes),
    .lanes_o        (memory_write_o),
    .address_o      (write_address),
    .command_valid_o(receive_command),
    .command_ready_i(took_received),
    .command_o      (received_command),
    .can_launch_i   (can_launch),
    .size_o         (size),
    .vacant_i       (vacant),
    .signal_valid_o (forward_valid),
    .signal_ready_i (took_forward),
    .signal_o       (forwarded),
    .is_launching_o (is_launching),
    .is_filling_o   (is_filling),
    .frame_o        (filling_frame),
    .refused_o      (refused),
    .fetched_o      (fetched),
    .added_o        (added)
  );

  assign memory_enable_o  = reads || writes;
  assign memory_address_o = writes ? write_address : read_address;

  // Signals and commands.

  logic [3:0] scheduler_fault;
  logic       command_valid, command_ready;

  earth_merge #(.Inputs(4), .Width(CommandW)) u_to_scheduler (
    .clk_i, .rst_i,
    .in_valid_i ({issue_command, receive_command, serve_command, receive_valid_i[Signals]}),
    .in_ready_o ({took_command, took_received, took_served, receive_ready_o[Signals]}),
    .in_last_i  ({3'b111, receive_last_i[Signals]}),
    .in_data_i  ({issued_command, received_command, served_command, earth_pkg::Change,
                  receive_data_i[Signals*32+:earth_pkg::PlaceW], -32'd1, 32'b0}),
    .out_valid_o(command_valid),
    .out_ready_i(command_ready),
    .out_last_o (),
    .out_data_o (command),
    .later_valid_o(), .later_last_o()
  );

  earth_scheduler #(.Granules(FrameKiB * 32), .FiringW(FiringW)) u_scheduler (
    .clk_i, .rst_i, .step_o,
    .valid_i      (command_valid),
    .ready_o      (command_ready),
    .command_i    (command),
    .can_launch_o (can_launch),
    .size_i       (size),
    .vacant_o     (vacant),
    .is_roomy_o   (is_roomy),
    .fiber_valid_o(fiber_valid),
    .fiber_taken_i(fiber_taken),
    .fiber_code_o (fiber_code),
    .fiber_self_o (fiber_self),
    .is_quiet_o   (is_quiet),
    .place_o      (step_place_o),
    .count_o      (step_count_o),
    .code_o       (step_code_o),
    .fires_o      (step_fires_o),
    .fault_o      (scheduler_fault)
  );

  // Each class of the network has two senders: the issuer, and one other engine.

  logic [Classes*(NodeW+32)-1:0] others;
  logic [Classes-1:0]            other_valid, other_sent, other_last;

  assign others      = {victim, earth_pkg::Steal, 28'b0, answer_to, answer_word,
                        forwarded[31-:NodeW], forwarded};
  assign other_valid = {ask_valid, answer_valid, forward_valid};
  assign other_last  = {1'b1, answer_last, 1'b1};
  assign {asked, answered, took_forward} = other_sent;

  for (genvar c = 0; c < Classes; c++) begin : g_class
    earth_merge #(.Inputs(2), .Width(NodeW + 32)) u_to_network (
      .clk_i, .rst_i,
      .in_valid_i ({issue_send[c], other_valid[c]}),
      .in_ready_o ({issue_sent[c], other_sent[c]}),
      .in_last_i  ({issue_last, other_last[c]}),
      .in_data_i  ({issue_to, issue_word, others[c*(NodeW+32)+:NodeW+32]}),
      .out_valid_o(send_valid_o[c]),
      .out_ready_i(send_ready_i[c]),
      .out_last_o (send_last_o[c]),
      .out_data_o ({send_to_o[c*NodeW+:NodeW], send_data_o[c*32+:32]}),
      .later_valid_o(), .later_last_o()
    );
  end
  /* verilator lint_on PINCONNECTEMPTY */

  // Faults.

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      fault_o <= earth_pkg::NoFault;
    end else if (is_sound && scheduler_fault != earth_pkg::NoFault) begin
      fault_o       <= scheduler_fault;
      fault_frame_o <= step_place_o[SlotW+:FrameW];
      fault_value_o <= scheduler_fault == earth_pkg::NoFrames ? RamBase | 32'({step_code_o, 2'b0})
                                                              : {node_i, step_place_o};
    end else if (is_sound) begin
      fault_o       <= overflows ? earth_pkg::NoTokens : issuer_fault;
      fault_frame_o <= event_frame;
      fault_value_o <= issuer_culprit;
    end
  end
endmodule

`default_nettype wire
