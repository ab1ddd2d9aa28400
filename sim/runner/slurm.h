// Seeds as a Slurm job array, whose tasks write to the regression's journal.

#ifndef RUNNER_SLURM_H
#define RUNNER_SLURM_H

#include "runner/journal.h"

// `seeds` is an array of int64_t.
bool slurm_submit(const job *it, const journal *kept, const GArray *seeds, GError **error);

// Returns once no task of this regression is left, whoever submitted it, and calls poll(context)
// now and then. An interrupt cancels the tasks.
bool slurm_wait(const journal *kept, void (*poll)(void *context), void *context, GError **error);

#endif
