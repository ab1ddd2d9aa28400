#include "store.h"

#include <inttypes.h>

enum { MAX_ROWS = 20, MAX_LINE = 100, GAP = 2, CELL_BYTES = 24 };

// Which of `count` rows or columns fill `slots` places. If not all fit, the middle place is "...".
struct axis {
    size_t first, count, slots;
};

#define ELIDED SIZE_MAX

static size_t shown_at(struct axis axis, size_t slot)
{
    if (axis.slots == axis.count || slot < axis.slots / 2)
        return axis.first + slot;
    return slot == axis.slots / 2 ? ELIDED : axis.first + axis.count - (axis.slots - slot);
}

// Returns the length of the text.
static int format_cell(const struct gs_matrix *matrix, size_t row, size_t column, char *text)
{
    if (row == ELIDED || column == ELIDED)
        return snprintf(text, CELL_BYTES, "...");
    if (gs_store_shows_real(matrix, row, column))
        return snprintf(text, CELL_BYTES, "%.7g", gs_matrix_real(matrix, row, column));
    return snprintf(text, CELL_BYTES, "%" PRId64, gs_matrix_integer(matrix, row, column));
}

// Finds the width of each column shown, and returns that of a line.
static size_t measure(const struct gs_matrix *matrix, struct axis down, struct axis across,
                      int *widths)
{
    size_t line = 0;
    for (size_t x = 0; x < across.slots; x++) {
        widths[x] = 0;
        for (size_t y = 0; y < down.slots; y++) {
            char text[CELL_BYTES];
            int length = format_cell(matrix, shown_at(down, y), shown_at(across, x), text);
            widths[x] = MAX(widths[x], GAP + length);
        }
        line += widths[x];
    }
    return line;
}

static void print_plane(const struct gs_matrix *matrix, size_t top, size_t rows, FILE *stream)
{
    int widths[MAX_LINE / (GAP + 1)];
    struct axis down = {top, rows, MIN(rows, MAX_ROWS + 1)};
    struct axis across = {0, matrix->columns, MIN(matrix->columns, G_N_ELEMENTS(widths))};
    while (measure(matrix, down, across, widths) > MAX_LINE)
        across.slots--;

    for (size_t y = 0; y < down.slots; y++) {
        for (size_t x = 0; x < across.slots; x++) {
            char text[CELL_BYTES];
            format_cell(matrix, shown_at(down, y), shown_at(across, x), text);
            fprintf(stream, "%*s", widths[x], text);
        }
        fputc('\n', stream);
    }
    if (down.slots < down.count || across.slots < across.count)
        fprintf(stream, "%*s(%zu x %zu in all)\n", GAP, "", rows, matrix->columns);
}

void gs_matrix_print(const struct gs_matrix *matrix, FILE *stream)
{
    static const char *const colours[] = {"red", "green", "blue"};
    size_t planes = gs_pixels_planes(matrix->pixels), rows = matrix->rows / planes;

    for (size_t plane = 0; plane < planes; plane++) {
        if (matrix->pixels.is_colour)
            fprintf(stream, "%*s%s:\n", GAP, "", colours[plane]);
        print_plane(matrix, plane * rows, rows, stream);
    }
}
