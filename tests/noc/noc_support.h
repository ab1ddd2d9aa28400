// What the quick and the slow tests of the network share.

#ifndef NOC_SUPPORT_H
#define NOC_SUPPORT_H

#include "support/command.h"

#define NOC_SOURCES "rtl/noc/noc_pkg.sv -I rtl/noc -I rtl/common"

// Plays a table of packets, and returns the saved table: each packet again, and its latency.
static inline const char *replay(const char *options, const char *packets)
{
    const char *saved = scratch_path("latencies.csv");

    assert_passes(goldstep("sim noc %s --traffic %s --save %s", options,
                           scratch_write("packets.csv", packets), saved));
    return contents_of(saved);
}

#endif
