// Plants faults in a build's designs, with Yosys.

#ifndef SYNTH_MUTATION_H
#define SYNTH_MUTATION_H

#include "builder/build.h"
#include "synth/mutant.h"

typedef struct mutation {
    build *build;
    GPtrArray *spaces; // a workspace for each model
    sites *sites;
} mutation;

// Reads the designs, and finds their sites. Returns NULL with *error set.
mutation *mutation_open(build *it, GError **error);

void mutation_close(mutation *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mutation, mutation_close)

// Has the build simulate models that hold all these mutants, numbered from 1. The request's
// "mutant-number" switches one on.
bool mutation_plant(const mutation *it, const GArray *mutants, GError **error);

// Whether Yosys proves, within a few seconds of processor time, that from any state and for any
// inputs the mutant gives the same outputs and the same next state. Any thread may call this.
bool mutation_proves_equivalent(const mutation *it, const struct mutant *mutant);

#endif
