// NumPy's .npy format, for the writer.

#ifndef FORMATS_NPY_H
#define FORMATS_NPY_H

#include <goldstep/formats/matrix.h>

// Appends what comes before the values, which follow by rows as the host's int64_t or double.
void gs_npy_header(const struct gs_matrix *matrix, GString *bytes);

#endif
