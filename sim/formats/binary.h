// Numbers packed in a file, as npy and vecs hold them.

#ifndef FORMATS_BINARY_H
#define FORMATS_BINARY_H

#include "byte_reader.h"
#include "store.h"

struct gs_packing {
    char kind;      // 'i', 'u', 'f' or 'b', as in NumPy
    unsigned bytes; // 1, 2, 4 or 8
    bool is_big_endian;
};

// Appends the next count values of source to matrix. Fails if the file ends first, or on a value
// that is not finite.
bool gs_binary_read(struct gs_matrix *matrix, struct byte_reader *source, struct gs_packing packing,
                    size_t count, GError **error);

#endif
