// Draws link use, beside latency against load if there was a sweep.

#ifndef NOC_PICTURE_H
#define NOC_PICTURE_H

#include "measure.h"

// `sweep` may be NULL.
bool picture_save(const char *path, const char *title, const struct noc_shape *shape,
                  const struct measurement *mapped, const struct sweep *sweep, GError **error);

#endif
