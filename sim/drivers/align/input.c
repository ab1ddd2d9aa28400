#include "input.h"

#include "drivers/systolic/options.h"

#include <goldstep/formats/substitution.h>
#include <string.h>

enum { DEFAULT_OPEN = 11, DEFAULT_EXTEND = 1 };

static bool read_gaps(struct align_scoring *scoring, const struct gs_options *options,
                      GError **error)
{
    int64_t open = DEFAULT_OPEN, extend = DEFAULT_EXTEND;
    bool ok = gs_options_integer(options, "gap-open", 0, INT16_MAX, &open, error) &&
              gs_options_integer(options, "gap-extend", 0, INT16_MAX, &extend, error);

    scoring->open = open;
    scoring->extend = extend;
    scoring->is_global = gs_options_get(options, "global");
    return ok;
}

static bool read_matrix(struct gs_substitution *matrix, const struct gs_options *options,
                        GError **error)
{
    const char *path = gs_options_get(options, "matrix");
    int scores_given = !!gs_options_get(options, "match") + !!gs_options_get(options, "mismatch");
    int64_t match = 0, mismatch = 0;

    if (scores_given != (path ? 0 : 2))
        return gs_error(error, "give either --matrix, or --match and --mismatch");
    if (path)
        return gs_substitution_read(matrix, path, error);

    // Some tools take a mismatch as a cost, so a positive one is more likely a slip than meant.
    if (!gs_options_integer(options, "match", 0, INT16_MAX, &match, error) ||
        !gs_options_integer(options, "mismatch", INT16_MIN, 0, &mismatch, error))
        return false;
    *matrix = (struct gs_substitution){.letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ*"};
    for (size_t row = 0; matrix->letters[row]; row++)
        for (size_t column = 0; matrix->letters[column]; column++)
            matrix->scores[row][column] = row == column ? match : mismatch;
    return true;
}

// Only the letters that occur get numbers, so that only their scores need loading.
static void number_letters(struct align_input *input, const struct gs_substitution *matrix)
{
    const GArray *files[] = {input->queries, input->targets};
    uint8_t counts[UINT8_MAX + 1] = {0}; // each letter's number plus 1
    size_t places[ALIGN_LETTERS] = {0};  // in the matrix

    for (size_t file = 0; file < G_N_ELEMENTS(files); file++) {
        for (size_t i = 0; i < files[file]->len; i++) {
            for (char *c = align_sequence(files[file], i)->letters; *c; c++) {
                if (!counts[(uint8_t)*c]) {
                    places[input->letters] = strchr(matrix->letters, *c) - matrix->letters;
                    counts[(uint8_t)*c] = ++input->letters;
                }
                *c = (char)(counts[(uint8_t)*c] - 1);
            }
        }
    }
    for (size_t row = 0; row < input->letters; row++)
        for (size_t column = 0; column < input->letters; column++)
            input->scoring.substitution[row][column] = matrix->scores[places[row]][places[column]];
}

static bool read_sequences(GArray **sequences, const char *path, const char *alphabet,
                           GError **error)
{
    *sequences = gs_fasta_read(path, alphabet, error);
    return *sequences && (align_total_length(*sequences) ||
                          gs_error(error, "%s: every sequence is empty.", path));
}

bool align_input_read(struct align_input *input, const struct gs_options *options, GError **error)
{
    static const char *const scoring_options[] = {"matrix",   "match",      "mismatch",
                                                  "gap-open", "gap-extend", "global"};
    const char *query = gs_options_get(options, "query");
    const char *db = gs_options_get(options, "db");
    struct gs_substitution matrix;

    if (!query && !db) {
        for (size_t i = 0; i < G_N_ELEMENTS(scoring_options); i++)
            if (gs_options_get(options, scoring_options[i]))
                return gs_error(error, "--%s needs --query and --db", scoring_options[i]);
        return true;
    }
    if (!options_go_together(options, "query", "db", error) ||
        !read_gaps(&input->scoring, options, error) || !read_matrix(&matrix, options, error) ||
        !read_sequences(&input->queries, query, matrix.letters, error) ||
        !read_sequences(&input->targets, db, matrix.letters, error))
        return false;
    if ((size_t)input->queries->len * input->targets->len > ALIGN_MAX_SCORES)
        return gs_error(error, "%u queries against %u targets are past the limit of %d scores",
                        input->queries->len, input->targets->len, ALIGN_MAX_SCORES);
    number_letters(input, &matrix);
    return true;
}

void align_input_clear(struct align_input *input)
{
    g_clear_pointer(&input->queries, g_array_unref);
    g_clear_pointer(&input->targets, g_array_unref);
}

size_t align_total_length(const GArray *sequences)
{
    size_t total = 0;

    for (size_t i = 0; i < sequences->len; i++)
        total += align_sequence(sequences, i)->length;
    return total;
}
