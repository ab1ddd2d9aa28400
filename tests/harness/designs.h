// The designs that these tests check, as arguments to the command.

#ifndef HARNESS_DESIGNS_H
#define HARNESS_DESIGNS_H

#include "support/command.h"

#define DESIGNS "tests/harness/designs/"
#define FIFO DESIGNS "faulty_fifo.sv"
#define FIFO_GOLDEN "run " FIFO " --golden " DESIGNS "fifo_golden.c"
#define FIFO_STREAM FIFO_GOLDEN " --stream in:out"
#define FIFO_DRIVER "run " FIFO " " DESIGNS "fifo_driver.c --watchdog 2000"
#define SPLITTER "run " DESIGNS "splitter.sv --golden " DESIGNS "splitter_golden.c"
#define SCALER "run " DESIGNS "scaler.sv"
#define SCALER_GOLDEN SCALER " --golden " DESIGNS "scaler_golden.c"

// faulty_fifo's fault_i.
enum {
    WRONG_BIT = 1,
    KEEPS_LAST,
    IGNORES_FULL,
    DROPS_VALID,
    CHANGES_DATA,
    HANGS,
    LATE_EXTRA,
    IGNORES_VALID
};

#endif
