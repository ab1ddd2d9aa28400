// Adds up to 2^16 float32 terms, one a cycle. A float32 adder could not: its loop
// is seven cycles long, and it would lose many small terms behind a large one.
//
// The sum is an integer in units of 2^(8 x scale - 166). The scale follows the
// largest term so far, and each term is rounded down by less than 2^-39 of that.
//
// Latency 3 cycles, throughput 1 term per cycle. Never stalls; a zero term is a pause.

`default_nettype none

module nbody_sum (
  input  wire                clk_i,
  input  wire         [31:0] term_i,
  input  wire                last_i,  // the next term starts a new sum

  output logic signed [63:0] sum_o,
  output logic        [4:0]  scale_o,
  output logic               overflow_o  // some term was infinite or NaN
);
  // Take the term apart, and see whether it or the sum must shift.
  logic signed [31:0] value_q;
  logic [30:0]        magnitude;
  logic [4:0]         term_scale, sum_scale, scale_q, term_shift_q, sum_shift_q;
  logic               is_normal, is_first_q, restart_q, overflow_q;

  assign is_normal  = term_i[30:23] != '0;
  assign magnitude  = 31'({is_normal, term_i[22:0]}) << (term_i[25:23] | 3'(!is_normal));
  assign term_scale = term_i[30:26];
  assign sum_scale  = is_first_q ? '0 : scale_q;

  always_ff @(posedge clk_i) begin
    value_q      <= term_i[31] ? -{1'b0, magnitude} : {1'b0, magnitude};
    scale_q      <= term_scale > sum_scale ? term_scale : sum_scale;
    sum_shift_q  <= term_scale > sum_scale ? term_scale - sum_scale : '0;
    term_shift_q <= term_scale > sum_scale ? '0 : sum_scale - term_scale;
    overflow_q   <= term_i[30:23] == '1 || (overflow_q && !is_first_q);
    is_first_q   <= last_i;
    restart_q    <= is_first_q;
  end

  // Align the term, then add it. A sum that must shift by all its bytes is dropped.
  logic signed [47:0] addend_q;
  logic signed [63:0] kept;
  logic [2:0]         bytes_q;
  logic               clear_q;

  assign kept = sum_o >>> {bytes_q, 3'd0};

  always_ff @(posedge clk_i) begin
    addend_q <= $signed({value_q, 16'd0}) >>> {term_shift_q, 3'd0};
    bytes_q  <= sum_shift_q[2:0];
    clear_q  <= restart_q || sum_shift_q > 5'd7;
    sum_o    <= (clear_q ? 64'sd0 : kept) + 64'(addend_q);
  end

  delay_line #(.Width(6), .Cycles(2)) u_fields (
    .clk_i, .rst_i(1'b0), .data_i({overflow_q, scale_q}), .data_o({overflow_o, scale_o})
  );
endmodule

`default_nettype wire
