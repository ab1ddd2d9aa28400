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

// Runs the check that the request asks for, and returns if it passes.
void gs_stock_check(const struct gs_model *model, struct gs_golden *golden);

// TOP_emit().
void gs_stock_emit(const struct gs_model *model, struct gs_golden *golden, const void *out);

#endif
