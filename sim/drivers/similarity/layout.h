// A search as bytes in the engine's memory. docs/similarity.md describes the layout.

#ifndef SIMILARITY_LAYOUT_H
#define SIMILARITY_LAYOUT_H

#include "search.h"

#include <goldstep/buses/memory.h>

// The rows. Each port has a range of pages, which holds zeros until layout_prepare() reaches it.
struct layout {
    const struct search *search;
    uint32_t first_page, port_pages;
    size_t steps, groups;
    size_t prepared[PORTS]; // groups
    uint8_t *bytes;
    int32_t *row;
};

// Maps the rows into the memory. The caller must layout_free() it once the sim is closed.
struct layout *layout_new(const struct search *search, struct gs_memory *memory,
                          uint32_t first_page);
void layout_free(void *layout);

// Fills the port's range up to that address.
void layout_prepare(struct layout *layout, size_t port, uint64_t end);

// Writes the coefficients and QUERIES sources. Returns the bytes written.
size_t layout_queries(const struct search *search, const int32_t *sources, struct gs_memory *memory,
                      uint32_t page);

#endif
