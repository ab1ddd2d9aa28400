#include "input.h"

#include <goldstep/block.h>
#include <goldstep/formats/matrix.h>

enum { DEFAULT_CELLS = 128, MAX_CYCLES_LOG2 = 32 };

static int64_t longest(const GArray *sequences)
{
    size_t length = 0;

    for (size_t i = 0; i < sequences->len; i++)
        length = MAX(length, align_sequence(sequences, i)->length);
    return (int64_t)length;
}

// Gap costs, which are unsigned, and substitutions have half of the width.
static bool holds_scoring(const struct align_input *input, int64_t width)
{
    int64_t limit = INT64_C(1) << width / 2;
    bool holds = input->scoring.open < limit && input->scoring.extend < limit;

    for (size_t row = 0; row < input->letters; row++)
        for (size_t column = 0; column < input->letters; column++)
            holds &= input->scoring.substitution[row][column] >= -limit / 2 &&
                     input->scoring.substitution[row][column] < limit / 2;
    return holds;
}

// No score is above that of pairing every letter at best, nor below that of two gaps.
static bool cannot_overflow(const struct align_input *input, int64_t width)
{
    const struct align_scoring *scoring = &input->scoring;
    int64_t rows = longest(input->queries), columns = longest(input->targets);
    int64_t limit = INT64_C(1) << (width - 2);
    int64_t highest = 0;

    for (size_t row = 0; row < input->letters; row++)
        for (size_t column = 0; column < input->letters; column++)
            highest = MAX(highest, scoring->substitution[row][column]);
    return highest * MIN(rows, columns) < limit &&
           (!scoring->is_global || 2 * scoring->open + (rows + columns) * scoring->extend <= limit);
}

static bool plan_width(struct gs_plan *plan, const struct align_input *input, GError **error)
{
    bool is_narrow = !input->queries || (holds_scoring(input, 16) && cannot_overflow(input, 16));
    int64_t width = is_narrow ? 16 : 32;

    if (!gs_plan_parameter(plan, "Width", 8, 32, &width, error))
        return false;
    if (width % 2)
        return gs_error(error, "-G Width must be even, not %d", (int)width);
    return holds_scoring(input, width) ||
           gs_error(error, "-G Width=%d leaves %d bits for gap costs and substitutions: too few",
                    (int)width, (int)width / 2);
}

static bool plan_letters(struct gs_plan *plan, const struct align_input *input, GError **error)
{
    int64_t letters = ALIGN_LETTERS;

    if (!gs_plan_parameter(plan, "Letters", 8, ALIGN_LETTERS, &letters, error))
        return false;
    if (letters & (letters - 1))
        return gs_error(error, "-G Letters must be 8, 16 or 32, not %d", (int)letters);
    return input->letters <= (size_t)letters ||
           gs_error(error, "the sequences use %zu letters, more than -G Letters=%d", input->letters,
                    (int)letters);
}

static bool check_work(const struct align_input *input, size_t cells, GError **error)
{
    size_t passes = 0;

    for (size_t i = 0; i < input->queries->len; i++)
        passes += MAX(1, (align_sequence(input->queries, i)->length + cells - 1) / cells);

    size_t cycles = passes * (cells + align_total_length(input->targets));
    return cycles >> MAX_CYCLES_LOG2 == 0 ||
           gs_error(error, "%zu passes over the targets take %zu cycles, past the limit of 2^%d",
                    passes, cycles, MAX_CYCLES_LOG2);
}

static bool plan_align(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(align_input) input = {0};
    const char *save = gs_options_get(options, "save");
    int64_t cells = DEFAULT_CELLS;

    if ((save && !gs_matrix_can_save(save, error)) || !align_input_read(&input, options, error))
        return false;
    if (input.queries)
        gs_plan_measures_cycles(plan);
    return gs_plan_parameter(plan, "Cells", 1, ALIGN_MAX_ROWS, &cells, error) &&
           plan_width(plan, &input, error) && plan_letters(plan, &input, error) &&
           (!input.queries || check_work(&input, cells, error));
}

const struct gs_block align_block = {
    .name = "align",
    .summary = "local and global sequence alignment",
    .top = "align",
    .files =
        (const char *const[]){"rtl/systolic/align_pkg.sv", "sim/drivers/systolic/feed.c", NULL},
    .options =
        (const struct gs_option[]){
            {"query", "FILE", "the queries, as FASTA"},
            {"db", "FILE", "the targets, as FASTA"},
            {"matrix", "FILE", "substitution scores in NCBI format; a row for each query letter"},
            {"match", "N", "without a matrix, the score of equal letters, such as 2"},
            {"mismatch", "N", "and of unequal ones, such as -2"},
            {"gap-open", "N", "the cost of a gap's first letter (default 11)"},
            {"gap-extend", "N", "the cost of each further one (default 1)"},
            {"global", NULL, "align whole sequences (Needleman-Wunsch), not their best parts"},
            {"save", "FILE", "write a row of scores for each query, as .csv, .tsv, .txt or .npy"},
            {0},
        },
    .example = "--query query.fasta --db proteins.fasta --matrix BLOSUM62",
    .plan = plan_align,
};
