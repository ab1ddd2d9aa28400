// The matrices that --kernel and --image name. The image may be in colour.

#ifndef CONV_INPUT_H
#define CONV_INPUT_H

#include "drivers/systolic/filter_input.h"

#include <goldstep/formats/options.h>

// Fills a zeroed input, which must be cleared even if this fails.
bool conv_input_read(filter_input *input, const struct gs_options *options, GError **error);

// Those of the image, if there is one.
struct gs_pixels conv_input_pixels(const filter_input *input);

#endif
