#ifndef DRIVERS_STOCK_STOCK_H
#define DRIVERS_STOCK_STOCK_H

#include "drivers/stock/port_table.h"

#include <goldstep/report.h>
#include <goldstep/stock.h>

enum { DEFAULT_CYCLES = 100000 };

// Quicker than memset() for the one word that most port structs have.
static inline void clear_ports(void *ports, size_t size)
{
    if (size == sizeof(gs_word))
        *(gs_word *)ports = 0;
    else
        memset(ports, 0, size);
}

// The history keeps the inputs as they were drawn: a shrinker must put them through the constraint
// again, which may not leave its own results alone.
static inline void stock_constrain(struct gs_sim *sim, const struct gs_golden *golden, void *in)
{
    if (golden->constrain) {
        gs_history_note(sim, in);
        golden->constrain(in);
        gs_sim_tidy_inputs(sim, in);
    }
}

// Powers the model on, and applies the resets that the vectors in `path`, if any, do not drive.
// Leaves those vectors in *table, or NULL.
struct gs_sim *vectors_open_sim(const struct gs_model *model, const char *path,
                                struct port_table **table);

// Plays and checks every row, calling step(context) to make each cycle, then closes the table.
// Accepts NULL for it.
void vectors_play(struct gs_sim *sim, struct port_table *table, void (*step)(void *context),
                  void *context);

// Sets the inputs as a reset leaves them, once --setup has been played.
void vectors_rest(struct gs_sim *sim);

// Abandons the run if a group of --stream has missed its payload, and notes what else is left out.
void payloads_review(struct gs_sim *sim, char *const *specs, const struct gs_source *source,
                     const struct gs_sink *sink);

void check_vectors(const struct gs_model *model);
void check_cycles(const struct gs_model *model, struct gs_golden *golden);
void check_stream(const struct gs_model *model, struct gs_golden *golden);

#endif
