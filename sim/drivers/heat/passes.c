// Passes follow each other with no gap: the first lines of one push out the last of the one before.
// A grid wider than a line goes in overlapping strips, all of one width.

#include "passes.h"

#include "golden/heat.h"

enum { STAGES = heat_param_Stages, LINE = heat_param_Line, WIDTH = heat_param_Width };

// Marks a point whose new code is still in the stages.
#define DUE UINT64_MAX

struct pass {
    const struct stages *stages;
    size_t rows, columns, line;
    unsigned steps;
    uint64_t *before, *after, *expected;
};

static void keep_point(void *dut, void *place)
{
    *(uint64_t *)place = ((heat_dut *)dut)->out.out_point_o;
}

struct stages stages_open(void)
{
    heat_dut *dut = heat_open();

    return (struct stages){dut, feed_open(dut->sim, keep_point, dut)};
}

static void send_blanks(const struct pass *pass, size_t lines)
{
    for (size_t at = 1; at <= lines * pass->line; at++)
        feed_send(pass->stages->feed,
                  &(heat_in){.in_blank_i = true, .in_last_i = at % pass->line == 0});
}

// Of the strip that starts at column `left`, keeps the columns from `first` to before `end`.
static void send_strip(const struct pass *pass, size_t left, size_t first, size_t end)
{
    static const heat_out any_point = {.out_point_o = UINT64_MAX >> (64 - WIDTH)};

    for (size_t y = 0; y < pass->rows; y++) {
        for (size_t x = left; x < left + pass->line; x++) {
            size_t at = y * pass->columns + x;
            bool is_last = x + 1 == left + pass->line, is_kept = x >= first && x < end;
            heat_out result = {.out_point_o = pass->expected[at], .out_last_o = is_last};

            while (pass->before[at] == DUE)
                gs_sim_step(pass->stages->dut->sim);
            if (is_kept)
                pass->after[at] = DUE;
            feed_expect(pass->stages->feed, &result, is_kept ? NULL : &any_point,
                        is_kept ? &pass->after[at] : NULL);
            feed_send(pass->stages->feed,
                      &(heat_in){.in_point_i = pass->before[at],
                                 .in_last_i = is_last,
                                 .in_steps_i = y == 0 || y + 1 == pass->rows ? 0 : pass->steps});
        }
    }
}

// The hardware fixes a strip's ends. Where they are not the grid's, each step spoils a column.
static void send_pass(const struct pass *pass)
{
    for (size_t first = 0; first < pass->columns;) {
        size_t left = first ? MIN(first - pass->steps, pass->columns - pass->line) : 0;
        size_t right = left + pass->line;
        size_t end = right == pass->columns ? right : right - pass->steps;

        send_strip(pass, left, first, end);
        first = end;
    }
}

void stages_run(const struct stages *stages, struct grid grid, uint64_t steps)
{
    size_t bytes = grid.rows * grid.columns * sizeof *grid.codes;
    g_autofree uint64_t *spare = g_malloc(bytes), *scratch = g_malloc(bytes);
    g_autofree uint64_t *expected = g_memdup2(grid.codes, bytes);
    struct pass pass = {
        .stages = stages,
        .rows = grid.rows,
        .columns = grid.columns,
        .line = MIN(grid.columns, LINE),
        .before = spare,
        .after = grid.codes,
        .expected = expected,
    };

    do {
        uint64_t *done = pass.after;

        pass.after = pass.before;
        pass.before = done;
        pass.steps = MIN(steps, STAGES);
        steps -= pass.steps;
        heat_reference(grid.rows, grid.columns, pass.steps, expected, scratch);
        send_pass(&pass);

        // A line must be out before the next pass comes to it.
        send_blanks(&pass, steps ? STAGES - MIN(STAGES, grid.rows - 1) : STAGES);
    } while (steps);

    gs_sim_drain(stages->dut->sim);
    memmove(grid.codes, pass.after, bytes);
}
