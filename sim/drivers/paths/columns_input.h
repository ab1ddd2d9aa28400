// Which column of a list of edges is which.

#ifndef PATHS_COLUMNS_INPUT_H
#define PATHS_COLUMNS_INPUT_H

#include <goldstep/formats/matrix.h>

enum role { FROM, TO, WEIGHT, ROLES };

// Reads up to `limit` values. Headings that name a role decide. In a table of three columns, the
// others keep their order. Returns NULL with *error set on failure. The caller must
// gs_matrix_free() the table.
struct gs_matrix *paths_read_table(const char *path, size_t limit, size_t column_of[ROLES],
                                   GError **error);

#endif
