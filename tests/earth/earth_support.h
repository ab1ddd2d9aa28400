// Threaded-C on the mesh.

#ifndef TESTS_EARTH_SUPPORT_H
#define TESTS_EARTH_SUPPORT_H

#include "threaded_c/model.h"

static inline double cycles_of(const char *app, int size, const char *mesh)
{
    return field_number(
        assert_passes(goldstep("sim soc sw/apps/%s.tc -D N=%d --mesh %s", app, size, mesh)),
        "cycles");
}

static inline double sum_over_nodes(struct outcome run, const char *name)
{
    double sum = 0;

    for (size_t i = 0; i < json_array_size(field(run, "nodes")); i++)
        sum += field_number(run, formatted("nodes.%zu.%s", i, name));
    return sum;
}

static inline struct outcome print(const char *mesh, const char *say, const char *finally)
{
    return goldstep("sim soc tests/earth/programs/prints.tc %s -D 'SAY=%s' -D 'FINALLY=%s'", mesh,
                    say, finally);
}

#endif
