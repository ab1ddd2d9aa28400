// The graph that --graph names, as a table of whole lengths.

#ifndef PATHS_INPUT_H
#define PATHS_INPUT_H

#include "golden/paths.h"

#include <goldstep/formats/options.h>

enum { PATHS_MAX_NODES = 2048, PATHS_MAX_EDGES = 1 << 22 };

typedef struct paths_input {
    size_t nodes; // 0 for the built-in input
    int64_t
        *lengths;   // of the shortest edge from each node to each other, as paths_reference() takes
    double longest; // no path that visits each node once is longer, either way

    bool is_real;
    int decimals;    // a weight is its length times 10^-decimals
    bool is_rounded; // some weight had more decimals, and was rounded up
} paths_input;

// Fills a zeroed input, which must be cleared even if this fails. Each length must fit in a word
// of `width` bits, one of which is taken for "no path".
bool paths_input_read(paths_input *input, const struct gs_options *options, unsigned width,
                      GError **error);

// Gives the input that many nodes, and no edges.
void paths_input_start(paths_input *input, size_t nodes);

void paths_input_clear(paths_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(paths_input, paths_input_clear)

// The double nearest to length x 10^-decimals.
double paths_weight(int64_t length, int decimals);

#endif
