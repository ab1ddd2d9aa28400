// The search for a lesser stimulus: fewer rows, and then fewer bits set.

#ifndef RUNNER_MINIMIZE_H
#define RUNNER_MINIMIZE_H

#include <glib.h>

// Each array holds a gs_stimulus_file. play() returns the rows that a candidate really played up to
// its failure, or NULL if it did not fail. Takes `failing`, and returns the least that was found.
GByteArray *minimize(GByteArray *failing,
                     GByteArray *(*play)(const GByteArray *candidate, void *context),
                     void *context);

#endif
