// Tables of records, such as bodies or edges, whose columns go by their headings.

#ifndef GOLDSTEP_FORMATS_FIELDS_H
#define GOLDSTEP_FORMATS_FIELDS_H

#include <goldstep/formats/matrix.h>

#define GS_NO_COLUMN SIZE_MAX

// Regular expressions for a column's heading. A list of fields ends with a zeroed one.
struct gs_field {
    const char *plain; // leaves no doubt; matched whole, in either letter case
    const char *loose; // counts only if no heading is plain
};

// Sets each field's column, or GS_NO_COLUMN. NULL ends the headings. Returns NULL, or a heading
// that is a field's second or belongs to two fields.
const char *gs_fields_locate(const struct gs_field *fields, const char *const *headings,
                             size_t *columns);

// As gs_matrix_read_within(). But if a header, or a comment that serves as one, names every field,
// the other columns may hold anything, and read as 0.
struct gs_matrix *gs_matrix_read_fields(const char *path, size_t limit,
                                        const struct gs_field *fields, GError **error);

// Returns the names in the file's header, which NULL ends and the matrix owns. There may be none.
const char *const *gs_matrix_headings(const struct gs_matrix *matrix);

#endif
