#include "input.h"

#include <float.h>
#include <goldstep/formats/fields.h>
#include <goldstep/formats/lines.h>
#include <string.h>

enum { MASS, X, Y, Z, FIELDS };
enum { MAX_HEADER_LINE = 100 };
enum { MAX_VALUES = 64 * NBODY_MAX_BODIES }; // with the columns that are not used

// Takes "Mass (kg)", "m", "x_km", "pos_x" and "rx", but not "vx" or "x_velocity".
#define AXIS(name) "(?i)^\\W*((position|pos|p|r)[ ._]?)?" name "(?![a-z])(?!.*(vel|acc|dot|/))"
static const struct gs_field fields[FIELDS + 1] = {
    {"mass", "(?i)^\\W*(mass(es)?|m)(?![a-z])"},
    {"x", AXIS("x")},
    {"y", AXIS("y")},
    {"z", AXIS("z")},
};

static bool names_coordinates(GStrv headings)
{
    size_t columns[FIELDS] = {0};

    return gs_fields_locate(fields, (const char *const *)headings, columns) ||
           (columns[X] != GS_NO_COLUMN && columns[Y] != GS_NO_COLUMN);
}

// Keeps the words of a line that names the coordinates, less units and the heading of a column
// that the table's reader drops.
static bool find_header(void *found, char *line, size_t number, GError **error)
{
    g_auto(GStrv) words =
        g_regex_split_simple("^.*:|[\\s,;\"#%]+|\\(.*?\\)|\\[.*?\\]|^//|\\b(?:name|id|index)\\b",
                             line, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GStrv *headings = found;

    (void)error;
    for (char **word = words; *word; word++)
        if (**word)
            g_strv_builder_add(builder, *word);
    if (names_coordinates(words)) {
        g_strfreev(*headings);
        *headings = g_strv_builder_end(builder);
    }
    return number < MAX_HEADER_LINE;
}

// The table's reader misses a comment that has more than names, or lacks a field.
static GStrv read_headings(const struct gs_matrix *table, const char *path)
{
    GStrv headings = g_strdupv((GStrv)gs_matrix_headings(table));

    if (!names_coordinates(headings))
        gs_lines_read(path, find_header, &headings, NULL);
    if (g_strv_length(headings) == gs_matrix_columns(table))
        return headings;
    g_strfreev(headings);
    return g_new0(char *, 1);
}

// Columns go by name if all four are named. If not, they go in order, unless a name says otherwise.
static bool find_columns(const struct gs_matrix *table, const char *path, size_t *columns,
                         GError **error)
{
    g_auto(GStrv) headings = read_headings(table, path);
    const char *unclear = gs_fields_locate(fields, (const char *const *)headings, columns);
    size_t count = gs_matrix_columns(table);
    const char *missing = NULL;
    bool is_in_order = count == FIELDS;

    if (unclear)
        return gs_error(error,
                        "%s: the heading '%s' leaves it unclear which column is which. Head just "
                        "four of them mass, x, y and z.",
                        path, unclear);
    for (size_t field = FIELDS; field-- > 0;) {
        if (columns[field] == GS_NO_COLUMN) {
            columns[field] = field;
            missing = fields[field].plain;
        }
        is_in_order &= columns[field] == field;
    }
    return !missing || is_in_order ||
           gs_error(error,
                    "%s: none of the %zu columns is headed %s. Give mass, x, y and z, either alone "
                    "and in that order, or under those names.",
                    path, count, missing);
}

static int by_place(const void *one, const void *other)
{
    const struct nbody_body *a = *(void *const *)one, *b = *(void *const *)other;

    for (size_t axis = 0; axis < 3; axis++)
        if (a->place[axis] != b->place[axis])
            return a->place[axis] < b->place[axis] ? -1 : 1;
    return 0;
}

static bool check_apart(const struct nbody_input *input, GError **error)
{
    const struct nbody_system *system = &input->system;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();

    for (size_t i = 0; i < system->count; i++)
        g_ptr_array_add(sorted, &system->bodies[i]);
    g_ptr_array_sort(sorted, by_place);
    for (size_t i = 1; i < system->count; i++) {
        size_t first = (struct nbody_body *)sorted->pdata[i - 1] - system->bodies;
        size_t second = (struct nbody_body *)sorted->pdata[i] - system->bodies;

        if (by_place(&sorted->pdata[i - 1], &sorted->pdata[i]) == 0)
            return gs_matrix_reject(input->table, second, input->x_column, error,
                                    "bodies %zu and %zu are coincident, so the force between them "
                                    "is infinite. Move one, or give --softening.",
                                    first + 1, second + 1);
    }
    return true;
}

static bool read_bodies(struct nbody_input *input, const char *path, GError **error)
{
    struct nbody_system *system = &input->system;
    struct gs_matrix *table = input->table = gs_matrix_read_fields(path, MAX_VALUES, fields, error);
    size_t columns[FIELDS];

    if (!table || !find_columns(table, path, columns, error))
        return false;
    if (gs_matrix_rows(table) > NBODY_MAX_BODIES)
        return gs_error(error, "%s: %zu bodies are past the limit of %d.", path,
                        gs_matrix_rows(table), NBODY_MAX_BODIES);
    input->x_column = columns[X];
    system->count = gs_matrix_rows(table);
    system->bodies = g_new(struct nbody_body, system->count);
    for (size_t i = 0; i < system->count; i++) {
        struct nbody_body *body = &system->bodies[i];

        body->mass = gs_matrix_real(table, i, columns[MASS]);
        for (size_t axis = 0; axis < 3; axis++)
            body->place[axis] = gs_matrix_real(table, i, columns[X + axis]);
        if (body->mass < 0)
            return gs_matrix_reject(table, i, columns[MASS], error, "the mass %g is negative.",
                                    body->mass);
    }
    return system->softening > 0 || check_apart(input, error);
}

bool nbody_input_read(struct nbody_input *input, const struct gs_options *options, GError **error)
{
    const char *path = gs_options_get(options, "bodies");
    struct nbody_system *system = &input->system;

    if (!path)
        return !(gs_options_get(options, "gravity") || gs_options_get(options, "softening")) ||
               gs_error(error, "--gravity and --softening need --bodies");
    system->gravity = 1;
    return gs_options_real(options, "gravity", -DBL_MAX, DBL_MAX, &system->gravity, error) &&
           gs_options_real(options, "softening", 0, DBL_MAX, &system->softening, error) &&
           read_bodies(input, path, error);
}

void nbody_input_clear(struct nbody_input *input)
{
    g_free(input->system.bodies);
    gs_matrix_free(input->table);
}
