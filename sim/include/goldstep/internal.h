// Signals and memories inside the design, by name. A driver that calls gs_internal_open() gets a
// model that keeps them all, which runs slower.
//
// Reads see the state after the last rising edge. A write takes effect at the next step or settle.

#ifndef GOLDSTEP_INTERNAL_H
#define GOLDSTEP_INTERNAL_H

#include <goldstep/model.h>

struct gs_internal;

// The path starts below the top module: "count_q", "u_core.g_bank[1].regs". Abandons the run if
// there is no such variable. The sim owns the result.
struct gs_internal *gs_internal_open(struct gs_sim *sim, const char *path);

// For elements of up to 64 bits. The index is 0 for a plain signal, the Verilog index for a memory,
// and counts row by row from 0 where there are several dimensions.
uint64_t gs_internal_get(const struct gs_internal *internal, int64_t index);
void gs_internal_set(const struct gs_internal *internal, int64_t index, uint64_t value);

// For any width, as (width + 31) / 32 words, low word first.
void gs_internal_read(const struct gs_internal *internal, int64_t index, uint32_t *value);
void gs_internal_write(const struct gs_internal *internal, int64_t index, const uint32_t *value);

#endif
