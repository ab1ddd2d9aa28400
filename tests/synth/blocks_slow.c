// Blocks' built-in inputs, on their gates.

#include "support/command.h"

#define ON_GATES(block, options)                                      \
    Test(gates, block)                                                \
    {                                                                 \
        assert_passes(goldstep("sim " #block " --netlist " options)); \
    }

ON_GATES(matmul, "-G Rows=2 -G Cols=2")
ON_GATES(noc, "--mesh 2x2 -G Width=8 -G Depth=2")
ON_GATES(cannon, "-G Size=2")
ON_GATES(paths, "-G Size=3")
ON_GATES(fir, "-G Taps=3")
