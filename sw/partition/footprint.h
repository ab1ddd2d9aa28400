// How much of a node's RAM a linked program takes.

#ifndef PARTITION_FOOTPRINT_H
#define PARTITION_FOOTPRINT_H

#include "program.h"

struct footprint {
    unsigned code, data; // the model's own, without the libraries and the runtime
    unsigned total;      // before any stack
    unsigned writable;
};

bool footprint_read(const struct program *program, const char *elf_path, struct footprint *it,
                    GError **error);

#endif
