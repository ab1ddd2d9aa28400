// Which column of a list of edges is which.

#ifndef PATHS_COLUMNS_INPUT_H
#define PATHS_COLUMNS_INPUT_H

#include <goldstep/formats/matrix.h>

enum role { FROM, TO, WEIGHT, ROLES };

// Headings that name a role decide. In a table of three columns, the others keep their order.
bool paths_find_columns(const struct gs_matrix *table, const char *path, size_t column_of[ROLES],
                        GError **error);

#endif
