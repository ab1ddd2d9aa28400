#include "input.h"

#include <goldstep/formats/matrix.h>

enum { CYCLE, SOURCE, DESTINATION, FLITS, CLASS, FIELDS };

// The headings that a table may give each field, its own name first.
static const char *const headings[FIELDS][6] = {
    [CYCLE] = {"cycle", "time", "created"},
    [SOURCE] = {"source", "src", "from"},
    [DESTINATION] = {"destination", "dst", "dest", "to"},
    [FLITS] = {"flits", "size", "length", "words"},
    [CLASS] = {"class"},
};

static bool read_mesh(struct noc_input *input, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 columns = 0;
    guint64 rows = 0;

    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, NOC_MAX_SIDE, &columns, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, NOC_MAX_SIDE, &rows, NULL) ||
        columns * rows > NOC_MAX_NODES)
        return gs_error(error,
                        "--mesh takes COLUMNSxROWS, each from 1 to %d and at most %d nodes in all, "
                        "not '%s'",
                        NOC_MAX_SIDE, NOC_MAX_NODES, text);
    input->columns = (unsigned)columns;
    input->rows = (unsigned)rows;
    return true;
}

// FIELDS if it names none.
static size_t field_of(const struct gs_matrix *table, size_t column)
{
    const char *heading = gs_matrix_heading(table, column);
    g_autofree char *name = heading ? g_ascii_strdown(heading, -1) : NULL;
    size_t field = 0;

    if (!name)
        return MIN(column, FIELDS);
    while (field < FIELDS && !g_strv_contains(headings[field], name))
        field++;
    return field;
}

// Sets each field's column, or -1 if it has none.
static bool find_columns(const struct gs_matrix *table, const char *path, int *columns,
                         GError **error)
{
    const char *all = "a packet has a cycle, source and destination, and may have flits and class";

    for (size_t column = 0; column < gs_matrix_columns(table); column++) {
        const char *heading = gs_matrix_heading(table, column);
        size_t field = field_of(table, column);

        if (field == FIELDS && heading)
            return gs_error(error, "%s: unknown column '%s': %s", path, heading, all);
        if (field == FIELDS)
            return gs_error(error, "%s: %zu columns are too many: %s", path,
                            gs_matrix_columns(table), all);
        if (columns[field] >= 0)
            return gs_error(error, "%s: two columns give the %s", path, headings[field][0]);
        columns[field] = (int)column;
    }
    for (size_t field = CYCLE; field <= DESTINATION; field++)
        if (columns[field] < 0)
            return gs_error(error, "%s: no column gives the %s: %s", path, headings[field][0], all);
    return true;
}

static bool read_rows(struct noc_input *input, const struct gs_matrix *table, const int *columns,
                      GError **error)
{
    const int64_t low[FIELDS] = {[FLITS] = 1};
    const int64_t high[FIELDS] = {NOC_MAX_CYCLE, input->columns * input->rows - 1, INT32_MAX,
                                  NOC_MAX_FLITS, NOC_MAX_CLASSES - 1};

    input->packet_count = gs_matrix_rows(table);
    input->packets = g_new(struct noc_row, input->packet_count);
    for (size_t row = 0; row < input->packet_count; row++) {
        int64_t values[FIELDS] = {[FLITS] = input->flits};

        for (size_t field = 0; field < FIELDS; field++) {
            if (columns[field] >= 0)
                values[field] = gs_matrix_integer(table, row, columns[field]);
            if (values[field] < low[field] || values[field] > high[field])
                return gs_matrix_reject(table, row, columns[field], error,
                                        "the %s must be from %" G_GINT64_FORMAT
                                        " to %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT,
                                        headings[field][0], low[field], high[field], values[field]);
        }
        input->packets[row] = (struct noc_row){values[CYCLE], values[SOURCE], values[DESTINATION],
                                               values[FLITS], values[CLASS]};
        input->classes = MAX(input->classes, values[CLASS] + 1);
    }
    return true;
}

static bool read_table(struct noc_input *input, const struct gs_options *options, GError **error)
{
    const char *path = input->traffic_name;
    int columns[FIELDS] = {-1, -1, -1, -1, -1};

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return gs_error(error,
                        "--traffic takes uniform, transpose, bitcomp, hotspot or a file of "
                        "packets, and there is no file '%s'",
                        path);

    struct gs_matrix *table = gs_matrix_read(path, error);
    bool ok = table && gs_matrix_require_integers(table, 64, error) &&
              find_columns(table, path, columns, error) && read_rows(input, table, columns, error);

    gs_matrix_free(table);
    if (ok && columns[FLITS] >= 0 && gs_options_get(options, "packet"))
        return gs_error(error, "--packet does not go with %s, which gives the flits", path);
    return ok;
}

// The first of the names that was given, or NULL.
static const char *any_of(const struct gs_options *options, const char *const *names)
{
    while (*names && !gs_options_get(options, *names))
        names++;
    return *names;
}

#define ANY_OF(options, ...) any_of(options, (const char *const[]){__VA_ARGS__, NULL})

static void choose_traffic(struct noc_input *input, const struct gs_options *options)
{
    static const char *const patterns[] = {"uniform", "transpose", "bitcomp", "hotspot"};
    const char *name = gs_options_get(options, "traffic");

    if (!name && !ANY_OF(options, "rate", "packet", "sweep", "warm-up", "hotspot", "save")) {
        input->traffic = NOC_BUILT_IN;
        input->traffic_name = "built-in";
        return;
    }
    if (!name)
        name = patterns[gs_options_get(options, "hotspot") ? NOC_HOTSPOT : NOC_UNIFORM];
    while (input->traffic < NOC_TABLE && g_ascii_strcasecmp(name, patterns[input->traffic]) != 0)
        input->traffic++;
    input->traffic_name = input->traffic == NOC_TABLE ? name : patterns[input->traffic];
}

// An option that would have no effect is a mistake.
static bool check_options(const struct noc_input *input, const struct gs_options *options,
                          GError **error)
{
    const char *for_patterns = ANY_OF(options, "rate", "sweep", "warm-up", "cycles");

    if (input->traffic == NOC_TABLE && for_patterns &&
        g_file_test(input->traffic_name, G_FILE_TEST_EXISTS))
        return gs_error(error, "--%s does not go with a table of packets", for_patterns);
    if (input->sweeps && gs_options_get(options, "rate"))
        return gs_error(error, "give either --rate or --sweep");
    if (!input->sweeps && gs_options_get(options, "max-latency"))
        return gs_error(error, "--max-latency needs --sweep");
    if (input->traffic != NOC_HOTSPOT && gs_options_get(options, "hotspot"))
        return gs_error(error, "--hotspot needs --traffic hotspot");
    if (input->traffic == NOC_TRANSPOSE && input->columns != input->rows)
        return gs_error(error, "transpose traffic needs a square mesh, not %ux%u", input->columns,
                        input->rows);
    if (input->rate == 0)
        return gs_error(error, "--rate must be more than 0");
    return true;
}

bool noc_input_read(struct noc_input *input, const struct gs_options *options, GError **error)
{
    const char *mesh = gs_options_get(options, "mesh");

    *input = (struct noc_input){.rate = 0.1,
                                .flits = 4,
                                .warm_up = 3000,
                                .cycles = 10000,
                                .classes = 1,
                                .sweeps = gs_options_get(options, "sweep")};
    choose_traffic(input, options);
    return read_mesh(input, mesh ? mesh : "2x3", error) &&
           gs_options_real(options, "rate", 0, 1, &input->rate, error) &&
           gs_options_integer(options, "packet", 1, NOC_MAX_FLITS, &input->flits, error) &&
           gs_options_integer(options, "hotspot", 0, input->columns * input->rows - 1,
                              &input->hotspot, error) &&
           gs_options_integer(options, "warm-up", 0, NOC_MAX_CYCLE, &input->warm_up, error) &&
           gs_options_integer(options, "cycles", 1, INT64_MAX / 4, &input->cycles, error) &&
           gs_options_real(options, "max-latency", 1, NOC_MAX_CYCLE, &input->max_latency, error) &&
           check_options(input, options, error) &&
           (input->traffic != NOC_TABLE || read_table(input, options, error));
}

void noc_input_clear(struct noc_input *input)
{
    g_free(input->packets);
}
