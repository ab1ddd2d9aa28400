// Running other programs, never through a shell.

#ifndef BUILDER_COMMAND_H
#define BUILDER_COMMAND_H

#include "builder/words.h"

// The program's path, from the environment variable (which may be NULL) or from PATH. Returns NULL
// with *error set. The caller must g_free() it.
char *command_find(const char *name, const char *variable, GError **error);

// Gives what it printed to `output` and `messages`, either of which may be NULL; the caller must
// g_free() them. Unless it exits with 0, fails with "WHAT failed" and its messages.
bool command_run(const GPtrArray *command, const char *what, char **output, char **messages,
                 GError **error);

// Runs a list of commands, `jobs` at a time, and fails as the first of them to fail does.
bool command_run_all(const GPtrArray *commands, unsigned jobs, const char *what, GError **error);

// An empty list for command_run_all(), and a new command at its end.
GPtrArray *commands_new(void);
GPtrArray *commands_add(GPtrArray *commands, const GPtrArray *first_words);

#endif
