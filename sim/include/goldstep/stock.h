// The drivers behind --vectors, --golden and --stream. Each reads its options from the request.

#ifndef GOLDSTEP_STOCK_H
#define GOLDSTEP_STOCK_H

#include <goldstep/model.h>

// The user's golden, untyped. A function that it does not define is NULL.
struct gs_golden {
    void (*cycle)(const void *in, void *out);
    void (*beat)(const void *in);
    void (*setup)(const void *in);
    void (*constrain)(void *in);
    void *dont_care;      // a TOP_out
    struct gs_sink *sink; // where TOP_emit() sends, once the stream is open
};

// What the runs of a --stream check have shown of when its results come.
enum { GS_LATENCY_UNKNOWN = -1, GS_LATENCY_VARIES = -2 };
struct gs_stream_timing {
    int64_t latency;      // from a beat to its result, in cycles with the output ready
    int64_t longest_wait; // for a result, since anything moved
    int64_t fills_when_blocked;
};

// The stimulus of a --golden run that failed, as it passes between the check and the runner that
// shrinks it. After the fields, which the runner may clear, comes a TOP_in for each cycle.
struct gs_stimulus_file {
    uint64_t row_size, field_count;
    struct gs_stream_timing timing;
    struct gs_stimulus_field {
        uint32_t bit, width;
    } fields[];
};

// Runs the check that the request asks for, and returns if it passes.
void gs_stock_check(const struct gs_model *model, struct gs_golden *golden);

// TOP_emit().
void gs_stock_emit(const struct gs_model *model, struct gs_golden *golden, const void *out);

#endif
