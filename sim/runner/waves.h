// Waves, and the views that open them.

#ifndef RUNNER_WAVES_H
#define RUNNER_WAVES_H

#include "runner/launch.h"

// For a test that failed, crashed or was interrupted. Adds "ports", "wave" and "view" to its
// failure, or to the test if it has none; or "wave_error" in place of the last two. The wave holds
// the last thousand cycles or, under --waves, all of them.
void waves_of_test(job *it, json_t *test, int64_t seed);

// For --waves: replays a run that passed, and returns a list with a "wave" and a "view" for each of
// its sims, or NULL with *error set.
json_t *waves_of_run(job *it, const json_t *plain, GError **error);

// OUT/MODEL[-SUITE-TEST][-simN]-seedN, for the files of that sim. The caller must g_free() it.
char *waves_stem(const job *it, const json_t *sim, int64_t seed);

// view.c: the text of a .gtkw for the sim's wave. `failure` may be NULL. The caller must g_free()
// it.
char *view_text(const job *it, const json_t *sim, const json_t *failure, const char *wave,
                GError **error);

// view_names.c: for such a line of a block's view, writes the names to a file in the folder, and
// adds the rows that apply them to the next signal.
bool view_line_asks_for_names(const char *line);
bool view_add_names(GString *rows, const char *line, const char *folder, GError **error);

#endif
