// Five-port wormhole router for an XY mesh, with virtual channels.
//
// Latency 1 cycle, throughput 1 flit per cycle at each port. A packet stays on the
// channel that it came in on. The only path from an input to an output is from
// out_ready_i, which a neighbour drives from its registers.

`default_nettype none

module noc_router #(
  parameter  int Cols     = 8,
  parameter  int Rows     = 8,
  parameter  int Channels = 1,
  parameter  int Depth    = 8,   // flits a channel at each input: a power of two, at least 2
  parameter  int Width    = 32,  // of the payload
  localparam int Ports    = noc_pkg::Ports,
  localparam int XW       = noc_pkg::index_width(Cols),
  localparam int YW       = noc_pkg::index_width(Rows),
  localparam int FlitW    = noc_pkg::flit_width(Cols, Rows, Width)
) (
  input  wire                       clk_i,
  input  wire                       rst_i,  // synchronous

  // Constants. As ports, they let all routers be one module.
  input  wire  [XW-1:0]             x_i,
  input  wire  [YW-1:0]             y_i,

  // Bit port * Channels + channel. A flit moves where both are high, and at most
  // one channel of a port is valid. Ready depends only on registers.
  input  wire  [Ports*Channels-1:0] in_valid_i,
  output logic [Ports*Channels-1:0] in_ready_o,
  input  wire  [Ports*FlitW-1:0]    in_flit_i,

  // Valid rises only for a channel that is ready, so ready must not wait for it.
  output logic [Ports*Channels-1:0] out_valid_o,
  input  wire  [Ports*Channels-1:0] out_ready_i,
  output logic [Ports*FlitW-1:0]    out_flit_o,

  output logic                      busy_o  // holds a flit
);
  // Lane channel * Ports + port.
  logic [Channels*Ports-1:0]       offers;
  logic [Channels*Ports*FlitW-1:0] offered_flits;
  logic [Channels-1:0]             busy;

  for (genvar c = 0; c < Channels; c++) begin : g_channel
    logic [Ports-1:0] valid, ready, sent;

    for (genvar p = 0; p < Ports; p++) begin : g_port
      assign valid[p]                 = in_valid_i[p*Channels+c];
      assign sent[p]                  = out_valid_o[p*Channels+c];
      assign in_ready_o[p*Channels+c] = ready[p];
    end

    noc_switch #(.Cols(Cols), .Rows(Rows), .Depth(Depth), .Width(Width)) u_switch (
      .clk_i, .rst_i, .x_i, .y_i, .in_flit_i,
      .in_valid_i(valid),
      .in_ready_o(ready),
      .offer_o   (offers[c*Ports+:Ports]),
      .flit_o    (offered_flits[c*Ports*FlitW+:Ports*FlitW]),
      .sent_i    (sent),
      .busy_o    (busy[c])
    );
  end

  for (genvar p = 0; p < Ports; p++) begin : g_port
    logic [Channels-1:0]       offer;
    logic [Channels*FlitW-1:0] flits;

    for (genvar c = 0; c < Channels; c++) begin : g_offer
      assign offer[c]              = offers[c*Ports+p];
      assign flits[c*FlitW+:FlitW] = offered_flits[(c*Ports+p)*FlitW+:FlitW];
    end

    noc_link #(.Channels(Channels), .FlitW(FlitW)) u_link (
      .clk_i, .rst_i,
      .offer_i(offer),
      .flits_i(flits),
      .ready_i(out_ready_i[p*Channels+:Channels]),
      .valid_o(out_valid_o[p*Channels+:Channels]),
      .flit_o (out_flit_o[p*FlitW+:FlitW])
    );
  end

  assign busy_o = busy != '0;
endmodule

`default_nettype wire
