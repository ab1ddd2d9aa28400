// The AXI4-Lite register block; docs/similarity.md has the map. An address with
// no register, and any write while a run is busy, is answered with SLVERR.
//
// A write takes 3 cycles and a read 4. No input reaches an output combinationally.

`default_nettype none

module similarity_registers #(
  parameter int Units   = 1,
  parameter int Queries = 1,
  parameter int MaxK    = 32
) (
  input  wire                     clk_i,
  input  wire                     rst_i,  // synchronous

  input  wire                     awvalid_i,
  output logic                    awready_o,
  /* verilator lint_off UNUSEDSIGNAL */  // registers are whole words
  input  wire  [17:0]             awaddr_i,
  input  wire  [17:0]             araddr_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  wire                     wvalid_i,
  output logic                    wready_o,
  input  wire  [31:0]             wdata_i,
  input  wire  [3:0]              wstrb_i,
  output logic                    bvalid_o,
  input  wire                     bready_i,
  output logic [1:0]              bresp_o,
  input  wire                     arvalid_i,
  output logic                    arready_o,
  output logic                    rvalid_o,
  input  wire                     rready_i,
  output logic [31:0]             rdata_o,
  output logic [1:0]              rresp_o,

  output logic                    request_o,
  output logic [31:0]             rows_o,
  output logic [31:0]             dim_o,
  output logic [31:0]             k_o,
  output logic [31:0]             query_page_o,
  output logic [31:0]             rows_page_o,
  output logic [31:0]             port_pages_o,

  input  wire  [3:0]              status_i,  // bit 0 is "busy"
  input  wire  [Units*32-1:0]     overflows_i,
  input  wire  [Units*32-1:0]     first_overflows_i,
  input  wire  [Queries*32-1:0]   counts_i,
  input  wire  [Queries*32-1:0]   faults_i,
  output logic [$clog2(MaxK)-1:0] rank_o,
  input  wire  [Queries*32-1:0]   ranked_rows_i,    // a cycle after rank_o
  input  wire  [Queries*32-1:0]   ranked_scores_i
);
  // Addresses here count words.
  localparam int Settings    = 6;  // they follow CONTROL, at 0
  localparam int UnitBase    = 'h40;
  localparam int QueryStride = 'h1000;
  localparam int ListOffset  = 'h800;

  localparam logic [1:0] Okay = 2'b00, SlvErr = 2'b10;

  logic [Settings*32-1:0] settings_q;
  logic [15:0]            write_address, read_address_q;
  logic                   may_write, write;

  assign {port_pages_o, rows_page_o, query_page_o, k_o, dim_o, rows_o} = settings_q;

  assign write_address = awaddr_i[17:2];
  assign may_write     = write_address <= 16'(Settings) && !status_i[0];
  assign write         = awready_o && may_write;
  assign wready_o      = awready_o;

  // Address and data are taken together, the cycle after both have come.
  always_ff @(posedge clk_i) begin
    awready_o <= awvalid_i && wvalid_i && !awready_o && !bvalid_o;
    request_o <= write && write_address == '0 && wstrb_i[0] && wdata_i[0];
    if (bready_i) bvalid_o <= 1'b0;
    if (awready_o) begin
      bvalid_o <= 1'b1;
      bresp_o  <= may_write ? Okay : SlvErr;
    end

    if (write)
      for (int n = 0; n < Settings; n++)
        for (int b = 0; b < 4; b++)
          if (write_address == 16'(n + 1) && wstrb_i[b]) settings_q[n*32+b*8+:8] <= wdata_i[b*8+:8];

    if (rst_i) begin
      {awready_o, request_o, bvalid_o} <= '0;
      settings_q <= '0;
    end
  end

  // The list of results is a RAM, so a read is answered two cycles after its address.
  logic [1:0] is_reading_q;

  assign arready_o = is_reading_q == '0 && !rvalid_o;
  assign rank_o    = read_address_q[1+:$clog2(MaxK)];

  always_ff @(posedge clk_i) begin
    is_reading_q <= {is_reading_q[0], arvalid_i && arready_o};
    if (arvalid_i && arready_o) read_address_q <= araddr_i[17:2];
    if (rready_i) rvalid_o <= 1'b0;

    if (is_reading_q[1]) begin
      rvalid_o           <= 1'b1;
      {rresp_o, rdata_o} <= {SlvErr, 32'd0};

      if (read_address_q == '0) {rresp_o, rdata_o} <= {Okay, 28'd0, status_i};
      for (int n = 0; n < Settings; n++)
        if (read_address_q == 16'(n + 1)) {rresp_o, rdata_o} <= {Okay, settings_q[n*32+:32]};

      // The rest come in pairs.
      for (int u = 0; u < Units; u++)
        if (read_address_q >> 1 == 16'(UnitBase / 2 + u))
          {rresp_o, rdata_o} <= {Okay, read_address_q[0] ? first_overflows_i[u*32+:32]
                                                         : overflows_i[u*32+:32]};
      for (int q = 0; q < Queries; q++) begin
        if (read_address_q >> 1 == 16'((q + 1) * QueryStride / 2))
          {rresp_o, rdata_o} <= {Okay, read_address_q[0] ? faults_i[q*32+:32] : counts_i[q*32+:32]};
        if (read_address_q >> $clog2(2 * MaxK) == 16'(((q + 1) * QueryStride + ListOffset) / (2 * MaxK))
            && 32'(rank_o) < counts_i[q*32+:32])
          {rresp_o, rdata_o} <= {Okay, read_address_q[0] ? ranked_scores_i[q*32+:32]
                                                         : ranked_rows_i[q*32+:32]};
      end
    end

    if (rst_i) {is_reading_q, rvalid_o} <= '0;
  end
endmodule

`default_nettype wire
