// Saves a result that may be a picture.

#ifndef SYSTOLIC_PICTURE_H
#define SYSTOLIC_PICTURE_H

#include <goldstep/formats/image.h>

// As gs_report_save(), for a result with the pixels of its input. For a PNG, it maps the values to
// levels as --levels asks, and says what it did; unasked, it never clips or scales.
void picture_save(const struct gs_matrix *result);

#endif
