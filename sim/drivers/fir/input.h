// The lists that --taps and --signal name, each as one column.

#ifndef FIR_INPUT_H
#define FIR_INPUT_H

#include "drivers/systolic/filter_input.h"

#include <goldstep/formats/options.h>

// Fills a zeroed input, which must be cleared even if this fails.
bool fir_input_read(filter_input *input, const struct gs_options *options, GError **error);

#endif
