// Systolic insertion sorter: keeps the Depth largest keys. Each cell keeps the
// larger of its key and the one passing, and passes on the other.
//
// Throughput 1 key per cycle; zero stands for no key. To read it out, insert Depth
// keys of all ones: from Depth cycles after the first, the kept keys spill, smallest first.

`default_nettype none

module similarity_sorter #(
  parameter int Width = 64,
  parameter int Depth = 32
) (
  input  wire              clk_i,
  input  wire              clear_i /* verilator public_flat_rd */,
  input  wire  [Width-1:0] key_i   /* verilator public_flat_rd */,
  output logic [Width-1:0] spill_o
);
  // With its inputs public, this has all instances share one copy of the simulation code.
  /* verilator no_inline_module */

  for (genvar n = 0; n < Depth; n++) begin : g_cell
    logic [Width-1:0] offered, kept_q, passed_q;

    if (n == 0) begin : g_first
      assign offered = key_i;
    end else begin : g_next
      assign offered = g_cell[n-1].passed_q;
    end

    always_ff @(posedge clk_i) begin
      if (clear_i) begin
        passed_q <= '0;
        kept_q   <= '0;
      end else if (offered > kept_q) begin
        passed_q <= kept_q;
        kept_q   <= offered;
      end else begin
        passed_q <= offered;
      end
    end
  end

  assign spill_o = g_cell[Depth-1].passed_q;
endmodule

`default_nettype wire
