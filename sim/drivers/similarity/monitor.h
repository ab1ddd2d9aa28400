// Watches a pass: lays out rows as the ports ask for them, checks every row's scores as they leave
// their unit, and draws the progress bar.

#ifndef SIMILARITY_MONITOR_H
#define SIMILARITY_MONITOR_H

#include "expected.h"
#include "layout.h"

struct monitor;

// The sim owns it. Outside a pass, any score is a failure.
struct monitor *monitor_open(similarity_dut *dut);

// Passes count from 0. Both pointers must last until monitor_end(), which fails unless every row
// has been scored.
void monitor_begin(struct monitor *monitor, struct layout *layout, struct expected *expected,
                   size_t pass);
void monitor_end(struct monitor *monitor);

static inline uint32_t bits_of(float score)
{
    uint32_t bits;

    memcpy(&bits, &score, sizeof bits);
    return bits;
}

#endif
