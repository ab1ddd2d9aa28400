#include "layout.h"

#include <glib.h>

enum { TERMS = SLICE_BYTES * 8 / WIDTH, CHUNK = WORD_BYTES / sizeof(int32_t) };

struct layout *layout_new(const struct search *search, struct gs_memory *memory,
                          uint32_t first_page)
{
    struct layout *layout = g_new0(struct layout, 1);

    layout->search = search;
    layout->first_page = first_page;
    layout->steps = divide_up(search->dim, TERMS);
    layout->groups = divide_up(search->rows, UNITS * LANES);
    layout->port_pages = divide_up(layout->groups * layout->steps * WORD_BYTES, PAGE_BYTES);
    layout->row = g_new0(int32_t, layout->steps * TERMS);

    size_t size = (size_t)layout->port_pages * PAGE_BYTES * PORTS;
    layout->bytes = g_try_malloc0(size);
    if (!layout->bytes)
        gs_abandon("there is no room for the %zu bytes of the engine's memory", size);
    gs_memory_map_constant(memory, (uint64_t)first_page * PAGE_BYTES, layout->bytes, size);
    return layout;
}

void layout_free(void *layout)
{
    g_free(((struct layout *)layout)->bytes);
    g_free(((struct layout *)layout)->row);
    g_free(layout);
}

static void place_row(const struct layout *layout, size_t id, uint8_t *slice)
{
    const struct search *search = layout->search;
    const int32_t *row = layout->row;
    size_t steps = layout->steps;

    // Lanes past the last row get a copy of the first, which must not be ranked again.
    search->get_row(search->context, id < search->rows ? id : 0, layout->row);
    for (size_t step = 0; step < steps; step++)
        for (size_t term = 0; term < TERMS; term++)
            gs_lane_set(&slice[step * WORD_BYTES], WIDTH, term, row[step * TERMS + term]);
}

void layout_prepare(struct layout *layout, size_t port, uint64_t end)
{
    size_t offset = port * layout->port_pages * PAGE_BYTES;
    size_t group_bytes = layout->steps * WORD_BYTES;

    for (size_t *group = &layout->prepared[port]; *group < layout->groups; ++*group) {
        size_t at = offset + *group * group_bytes;

        if ((uint64_t)layout->first_page * PAGE_BYTES + at >= end)
            return;
        for (size_t slice = 0; slice < SLICES; slice++)
            place_row(layout, (*group * PORTS + port) * SLICES + slice,
                      &layout->bytes[at + slice * SLICE_BYTES]);
    }
}

size_t layout_queries(const struct search *search, const int32_t *sources, struct gs_memory *memory,
                      uint32_t page)
{
    size_t size = 0;

    for (size_t column = 0; column < search->dim; column += CHUNK) {
        for (size_t turn = 0; turn <= QUERIES; turn++, size += WORD_BYTES) {
            const int32_t *values =
                turn ? &sources[(turn - 1) * search->dim] : search->coefficients;
            int32_t word[CHUNK] = {0};

            memcpy(word, &values[column], MIN(CHUNK, search->dim - column) * sizeof *word);
            gs_memory_write(memory, (uint64_t)page * PAGE_BYTES + size, word, WORD_BYTES);
        }
    }
    return size;
}
