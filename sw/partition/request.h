// What the user asked for. `goldstep partition` passes its options on as one argument.

#ifndef PARTITION_REQUEST_H
#define PARTITION_REQUEST_H

#include "schedule.h"

struct request {
    const char *goldstep;
    GPtrArray *folders; // the model's, then those of -I
    struct mesh mesh;
    const char *tasks, *inputs, *save, *emit; // each may be NULL
    const char *out;
    int64_t steps, seed;
    GPtrArray *flags, *mesh_flags; // for every simulation, and for that of the partition
};

bool request_parse(const char *text, struct request *it, GError **error);

#endif
