// Runs the goldstep command as a user would. What these return lasts until the test ends.

#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include "builder/json.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdint.h>

struct outcome {
    int status;
    const char *output, *messages; // standard output and standard error
    json_t *report;                // from goldstep()
};

// A shell command, run from the repository's root with build/bin first on PATH.
struct outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);

// "goldstep ARGUMENTS --json", with waves going to the scratch folder.
struct outcome goldstep(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A member of the report by its path, as in "failure.kind" or "runs.2.seed". The first returns NULL
// if there is none; the others fail the test.
json_t *field(struct outcome outcome, const char *path);
const char *field_text(struct outcome outcome, const char *path);
double field_number(struct outcome outcome, const char *path);

// `words` must occur in the message. These return the outcome.
struct outcome assert_passes(struct outcome outcome);
struct outcome assert_fails(struct outcome outcome, const char *kind, const char *words);
struct outcome assert_refused(struct outcome outcome, const char *words);

// The wave as fst2vcd gives it.
const char *wave_as_vcd(const char *path);

// By name, the bits of each signal as the inputs of that cycle leave them, or at the wave's end.
// The caller must g_hash_table_unref() it.
GHashTable *wave_values(const char *path, int64_t cycle);

// The failure has a wave that holds its cycle, and a view whose signals are all in that wave.
void assert_has_wave(struct outcome outcome);

#define assert_contains(text, words) \
    cr_assert_not_null(strstr(text, words), "'%s' is not in:\n%s", words, text)

#endif
