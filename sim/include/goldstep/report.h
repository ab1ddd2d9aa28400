// What a check program was asked, and what it reports beyond its verdict.

#ifndef GOLDSTEP_REPORT_H
#define GOLDSTEP_REPORT_H

#include <goldstep/formats/matrix.h>
#include <goldstep/formats/options.h>
#include <jansson.h>

// The run's options by their long names, "seed" and a block's own among them. The runner passes
// them in GOLDSTEP_REQUEST.
const struct gs_options *gs_request(void);

// The request's integer option, or `otherwise`. Abandons the run if it is negative or no integer.
uint64_t gs_request_count(const char *name, uint64_t otherwise);

// Whether this is the run whose results the user sees. The runner also launches the program for
// other seeds, other initial states and waves; those should not print results or save files.
bool gs_request_is_primary(void);

// Whether results are wanted as JSON, and not as text.
bool gs_request_wants_json(void);

// Adds a field to the run's JSON, or replaces one, such as "cycles". Takes the value's reference.
void gs_report(const char *name, json_t *value);

// Says that the run depends on this file, so that a regression is not resumed once the file has
// changed. Reading it by fopen(), or naming it in an option, says so already.
void gs_report_input(const char *path);

// Shows a result of the primary run: as a field of the JSON, a list of rows, or else as text.
void gs_report_matrix(const char *name, const struct gs_matrix *matrix);

// The same for one column, which JSON gives as a list of values.
void gs_report_list(const char *name, const struct gs_matrix *column);

// Writes the primary run's result to the file that --save names, if any.
void gs_report_save(const struct gs_matrix *matrix);

// Abandons the run with the error's message, if there is one.
void gs_abandon_on(const GError *error);

#endif
