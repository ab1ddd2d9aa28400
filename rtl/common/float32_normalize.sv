// Shifts a word left until its top bit is set, and says how far. Zero stays zero.
//
// Latency 2 cycles, throughput 1 word per cycle.

`default_nettype none

module float32_normalize #(
  parameter int Width = 24  // at least 9
) (
  input  wire                      clk_i,
  input  wire  [Width-1:0]         value_i,
  output logic [Width-1:0]         value_o,
  output logic [$clog2(Width)-1:0] shift_o
);
  localparam int Levels = $clog2(Width);

  // A binary search, longest shift first. The last three levels have a cycle of their own.
  for (genvar n = 0; n < Levels; n++) begin : g_level
    localparam int Distance = 1 << (Levels - 1 - n);

    logic [Width-1:0]  given, value;
    logic [Levels-1:0] so_far, shift;
    logic              is_blank;

    if (n == 0) begin : g_input
      assign given  = value_i;
      assign so_far = '0;
    end else if (Distance == 4) begin : g_register
      always_ff @(posedge clk_i) begin
        given  <= g_level[n-1].value;
        so_far <= g_level[n-1].shift;
      end
    end else begin : g_wire
      assign given  = g_level[n-1].value;
      assign so_far = g_level[n-1].shift;
    end

    assign is_blank = given[Width-1-:Distance] == '0;
    assign value    = is_blank ? given << Distance : given;
    assign shift    = so_far << 1 | Levels'(is_blank);
  end

  always_ff @(posedge clk_i) begin
    value_o <= g_level[Levels-1].value;
    shift_o <= g_level[Levels-1].shift;
  end
endmodule

`default_nettype wire
