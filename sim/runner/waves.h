// Waves, and the views that open them.

#ifndef RUNNER_WAVES_H
#define RUNNER_WAVES_H

#include "runner/launch.h"

// Replays a failed test on a traced build, and adds "wave" and "view" to its failure, or else
// "wave_error". The wave holds the last thousand cycles or, under --waves, all of them.
void waves_of_failure(job *it, json_t *test, int64_t seed);

// For --waves: replays a run that passed, and returns a list with a "wave" and a "view" for each of
// its sims, or NULL with *error set.
json_t *waves_of_run(job *it, int64_t seed, GError **error);

// view.c: the text of a .gtkw for the sim's wave. `failure` may be NULL. The caller must g_free()
// it.
char *view_text(const job *it, const json_t *sim, const json_t *failure, const char *wave,
                GError **error);

#endif
