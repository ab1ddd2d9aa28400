// The sequences and the scoring that the options ask for.

#ifndef ALIGN_INPUT_H
#define ALIGN_INPUT_H

#include "golden/align.h"

#include <goldstep/formats/fasta.h>
#include <goldstep/formats/options.h>

enum { ALIGN_MAX_SCORES = 1 << 24 };

typedef struct align_input {
    struct align_scoring scoring;
    size_t letters; // that the sequences use. They are numbered from 0, and hold those numbers
    GArray *queries, *targets; // of struct gs_sequence; NULL for the built-in input
} align_input;

// Fills a zeroed input, which must be cleared even if this fails.
bool align_input_read(struct align_input *input, const struct gs_options *options, GError **error);

void align_input_clear(struct align_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(align_input, align_input_clear)

static inline struct gs_sequence *align_sequence(const GArray *sequences, size_t index)
{
    return &g_array_index(sequences, struct gs_sequence, index);
}

size_t align_total_length(const GArray *sequences);

#endif
