// Sequences from a FASTA file, plain or gzipped.

#ifndef GOLDSTEP_FORMATS_FASTA_H
#define GOLDSTEP_FORMATS_FASTA_H

#include <goldstep/formats/error.h>

enum { GS_FASTA_MAX_LETTERS = 1 << 24, GS_FASTA_MAX_RECORDS = 1 << 20 };

struct gs_sequence {
    char *name;    // the header's first word, which may be empty
    char *letters; // capitals, and '*' for a stop that is not the last letter
    size_t length; // may be 0
    size_t line;   // of the header
};

// Returns an array of at least one struct gs_sequence, or NULL with *error set. Unless `alphabet`
// is NULL, a letter that is not in it is an error. The caller must g_array_unref() the array.
GArray *gs_fasta_read(const char *path, const char *alphabet, GError **error);

#endif
