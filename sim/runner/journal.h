// The verdicts of a regression on disk, so that one that was cut short can go on. Each *.seeds file
// in its folder holds runs like this, and one that lacks its last line counts for nothing:
//
//     # seed 7
//     the lines that the check wrote
//     # wait status 0

#ifndef RUNNER_JOURNAL_H
#define RUNNER_JOURNAL_H

#include "runner/job.h"

typedef struct journal {
    char *folder;
    char *name; // the same for the same check, options and input files, and for nothing else
    int own_file;
    GHashTable *bytes_read; // by file
} journal;

// Returns NULL with *error set, as it does while another process has the same journal open.
journal *journal_open(const job *it, GError **error);

// Accepts NULL.
void journal_close(journal *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(journal, journal_close)

// A run that cannot be written is only run again.
void journal_add(const journal *it, int64_t seed, const char *lines, int wait_status);

// Calls take() for each run that has been added, by anyone, since the last call.
void journal_read(journal *it,
                  void (*take)(int64_t seed, const char *lines, int wait_status, void *context),
                  void *context);

#endif
