// For writing bus models. An agent is code that the sim runs on every cycle of one clock.

#ifndef GOLDSTEP_AGENT_H
#define GOLDSTEP_AGENT_H

#include <goldstep/signal.h>
#include <goldstep/sim.h>

// Any member may be NULL. Agents run in the order in which they were attached.
struct gs_agent {
    // Before the logic settles: set this cycle's inputs.
    void (*drive)(void *self);
    // After it has settled, before the rising edge: see what moves, and check it.
    void (*sample)(void *self);
    // What the design still owes this agent, in words that finish "waiting for ...", or NULL.
    // The sim drains until no agent waits, and the watchdog quotes those that do.
    const char *(*waiting)(void *self);
    // Forget everything in flight. Agents do not run during reset.
    void (*reset)(void *self);
    // The sim has drained and is about to pass: fail if the design has left something over.
    void (*finish)(void *self);
    // The design has failed on that cycle, and the process is about to end.
    void (*failed)(void *self, int64_t cycle);
    // Free what did not come from gs_sim_allocate().
    void (*close)(void *self);
};

// Keeps both pointers until the sim is closed. `clock` indexes the model's clocks.
void gs_agent_attach(struct gs_sim *sim, const struct gs_agent *agent, void *self, unsigned clock);

// Tells the watchdog that a beat moved on this cycle.
void gs_agent_progress(struct gs_sim *sim);

// Whether to hold back on this cycle, by --stall or the current phase: an agent that gives to the
// design (GS_INPUT) delays its next beat, and one that takes from it (GS_OUTPUT) is not ready.
bool gs_agent_stalls(struct gs_sim *sim, enum gs_direction direction);

// Says whether an agent's beats can be refused. The phase that blocks all outputs until the inputs
// back up runs only if some agent has said so, and none has said otherwise.
void gs_agent_has_ready(struct gs_sim *sim, bool has_ready);

// Random bits for signals that the design should be ignoring. NULL when the run has no stalls.
struct gs_random *gs_agent_noise(struct gs_sim *sim);

// Adds to the count of values compared, and takes the signal, unless NULL, off the list of outputs
// that were never compared.
void gs_agent_checked(struct gs_sim *sim, const struct gs_signal *signal, uint64_t values);

// Adds a line, such as how ports were bound, to the run's report.
void gs_agent_note(struct gs_sim *sim, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// As gs_sim_fail(), and names the signal that the wave opens on.
_Noreturn void gs_agent_fail(struct gs_sim *sim, enum gs_failure kind,
                             const struct gs_signal *signal, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#endif
