// Ctrl-C and SIGTERM while checks run. They ask the checks to stop and give their verdicts, and
// kill those that have not within a few seconds.

#ifndef RUNNER_INTERRUPT_H
#define RUNNER_INTERRUPT_H

#include <glib.h>
#include <stdbool.h>

enum { MOST_JOBS = 1024 };

// Between these two calls, an interrupt does not end this process.
void interrupt_catch(void);
void interrupt_release(void);

bool interrupt_has_come(void);

// Forgets the interrupt, so that more can be run. Returns whether there was one.
bool interrupt_take(void);

// The file that an interrupt fills, for a check's request; NULL unless they are being caught.
const char *interrupt_stop_file(void);

// Waits for a check to end, and returns its wait status.
int interrupt_wait_for(GPid child);

#endif
