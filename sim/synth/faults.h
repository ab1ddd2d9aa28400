// What no design should hold: a multiply driven net, a latch, a combinational loop. Logic that
// reaches no output is passed over, since a loop counter or a temporary often looks like these.

#ifndef SYNTH_FAULTS_H
#define SYNTH_FAULTS_H

#include "builder/json.h"
#include "synth/workspace.h"

// Examines design.il. Returns {"faults": [FAULT], "warnings": [TEXT], "nets": COUNT}, or NULL with
// *error set.
json_t *faults_find(const workspace *space, GError **error);

// A FAULT: {"kind": "fault", "cause", "signal", "place", "message"}. The message starts with the
// place, which may be NULL.
json_t *fault_new(const char *cause, const char *signal, const char *place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#endif
