// The ports of a router, and the widths that follow from the shape of a mesh.
//
// A flit is {payload, y, x, last}: every flit of a packet names the destination,
// and the final one has `last` set. Between interfaces, the payload is {source, word}.

package noc_pkg;
  // Row 0 is the northmost, and column 0 the westmost.
  localparam int North = 0, East = 1, South = 2, West = 3, Local = 4;
  localparam int Sides = 4, Ports = Sides + 1;

  function automatic integer index_width(input integer count);
    index_width = count > 1 ? $clog2(count) : 1;
  endfunction

  // Of a node's number, y * Cols + x. All ones is never a node.
  function automatic integer node_width(input integer cols, input integer rows);
    node_width = $clog2(cols * rows + 1);
  endfunction

  function automatic integer flit_width(input integer cols, input integer rows,
                                        input integer payload);
    flit_width = payload + index_width(rows) + index_width(cols) + 1;
  endfunction

  // The inputs that XY routing can lead to an output: the rest need no crossbar.
  function automatic [Ports-1:0] feeders(input integer port);
    case (port)
      East:    feeders = 1 << Local | 1 << West;
      West:    feeders = 1 << Local | 1 << East;
      North:   feeders = ~(1 << North);
      South:   feeders = ~(1 << South);
      default: feeders = ~0;
    endcase
  endfunction
endpackage
