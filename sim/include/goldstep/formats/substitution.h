// A substitution matrix in NCBI's format: a line of letters, then a row of scores for each of them.

#ifndef GOLDSTEP_FORMATS_SUBSTITUTION_H
#define GOLDSTEP_FORMATS_SUBSTITUTION_H

#include <goldstep/formats/error.h>
#include <stdint.h>

enum { GS_SUBSTITUTION_MAX_LETTERS = 32 };

struct gs_substitution {
    char letters[GS_SUBSTITUTION_MAX_LETTERS + 1]; // capitals, in the order of the columns
    // By row, then column. Both are in the order of `letters`.
    int16_t scores[GS_SUBSTITUTION_MAX_LETTERS][GS_SUBSTITUTION_MAX_LETTERS];
};

bool gs_substitution_read(struct gs_substitution *matrix, const char *path, GError **error);

#endif
