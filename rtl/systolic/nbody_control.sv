// Follows each pair down an N-body cell's pipeline. A body at the resident's own place
// pulls no way, so it does not count. One such is the resident itself.
//
// Throughput 1 pair per cycle. Never stalls. Each output's time is in nbody_pkg.

`default_nettype none

module nbody_control (
  input  wire                                clk_i,
  input  wire                                rst_i,

  input  wire                                valid_i,
  input  wire                                last_i,
  input  wire                                is_occupied_i,
  input  wire [3*nbody_pkg::CoordinateW-1:0] resident_i,
  input  wire [3*nbody_pkg::CoordinateW-1:0] visitor_i,

  output logic                               counts_o,         // QuotientAt
  output logic                               last_o,           // TermAt
  output logic                               is_coincident_o,  // SumAt
  output logic                               finish_o          // SumAt
);
  logic valid, last, is_here, meets, is_first_q, has_met_q, met_twice_q;

  nbody_delay #(.Width(3), .Cycles(nbody_pkg::QuotientAt)) u_flags (
    .clk_i, .rst_i,
    .data_i({valid_i, last_i, visitor_i == resident_i}),
    .data_o({valid, last, is_here})
  );

  assign counts_o = valid && !is_here;
  assign meets    = valid && is_here;

  always_ff @(posedge clk_i) begin
    is_first_q  <= last;
    has_met_q   <= meets || (has_met_q && !is_first_q);
    met_twice_q <= (met_twice_q || (meets && has_met_q)) && !is_first_q;
  end

  delay_line #(.Width(1), .Cycles(nbody_pkg::TermAt - nbody_pkg::PullAt)) u_last (
    .clk_i, .rst_i(1'b0), .data_i(is_first_q), .data_o(last_o)
  );
  delay_line #(.Width(1), .Cycles(nbody_pkg::SumAt - nbody_pkg::PullAt)) u_coincident (
    .clk_i, .rst_i(1'b0), .data_i(met_twice_q), .data_o(is_coincident_o)
  );
  delay_line #(.Width(1), .Cycles(nbody_pkg::SumAt)) u_finish (
    .clk_i, .rst_i, .data_i(last_i && is_occupied_i), .data_o(finish_o)
  );
endmodule

`default_nettype wire
