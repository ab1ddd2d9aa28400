// The inside of a sim, and what the harness's files offer one another.

#ifndef HARNESS_STATE_H
#define HARNESS_STATE_H

#include "harness/history.h"
#include "harness/pace.h"

#include <goldstep/agent.h>
#include <goldstep/report.h>
#include <goldstep/scoreboard.h>

struct callback {
    void (*call)(void *context);
    void *context;
};

struct attachment {
    struct gs_agent agent;
    void *self;
};

// The agents' functions for one half of a cycle; one with no function ends the list.
struct hook {
    void (*call)(void *self);
    void *self;
    uint32_t clock_bit;
};

struct watchdog {
    int64_t limit;
    int64_t next_look;
    bool saw_work;       // at the last look
    int64_t quiet_since; // the last look that found no work waiting
    int64_t idle_since;  // the last look that found more values compared
    int64_t unblocked;   // the end of the last blocked phase
    uint64_t checked;
};

struct tracing {
    char *path; // NULL unless this sim is to be traced
    int64_t from, to;
    bool is_open;
    struct tape expectations; // the history of the run that failed
    struct moment shown, upcoming;
};

struct tolerance {
    struct gs_signal signal;
    uint64_t allowed, worst, count;
    double total;
};

struct gs_sim {
    struct gs_engine engine;
    void *instance;
    gs_word *in, *out;
    const uint8_t *inputs_intact; // the first clock's member, 1 until all of dut->in is assigned
    enum { MODEL_IDLE, MODEL_SETTLING, MODEL_AT_EDGE } in_model;
    int64_t cycle;
    int64_t next_chore; // the one test that a step pays for phases, waves and the watchdog
    uint64_t time_ps;   // at which the next cycle begins
    uint64_t period_ps;
    const struct hook *drives, *samples; // empty during a reset
    struct attachment *agents;
    size_t agent_count;
    int64_t first_progress, last_progress; // -1 until a beat moves
    int64_t longest_silence;               // while draining
    int64_t last_match;
    uint64_t checked;
    struct history history;
    struct pace pace;

    // With several clocks.
    bool has_several_clocks;
    uint32_t levels, fallen;
    uint64_t toggle_ps; // of the last change; 0 before the first
    uint64_t next_toggle_ps[GS_MOST_CLOCKS];

    const struct gs_model *model;
    unsigned ordinal; // among the sims of this process
    void *dut;
    GPtrArray *allocations;
    struct gs_random random;
    gs_word *reserved, *held;         // like TOP_in: what the sim drives, and with what values
    gs_word *ignored, *compared;      // like TOP_out
    gs_word *expected, *care;         // scratch, like TOP_out
    const struct gs_port **output_at; // by byte of TOP_out
    struct gs_signal *resets;
    GArray *tolerances;
    GPtrArray *scoreboards;
    struct watchdog watchdog;
    struct tracing tracing;
    int64_t wait_began; // the latest gs_sim_wait()
    int64_t stop_cycle; // where a probe of the initial state ends

    // For calls from the model.
    bool is_powering_on, in_initial_blocks;
    struct power_on *power_on;
    struct callback restore_state; // from a snapshot, after the initial blocks
    char *complaint;               // the last $error, $fatal or failed assertion
    int memory_copy;
    char *memory_path, *memory_name; // of the copy that the model reads, and of the original

    // For the signal handlers.
    uint64_t timer_saw_ps;            // time_ps, when the timer last went off
    unsigned idle_ticks, stuck_ticks; // since it has seen time move; of those, in the model
    bool is_interrupted, had_accident;

    // For the verdict.
    struct gs_sim **unclosed;
    int64_t started_us, ticks_per_ps;
    json_t *notes;
    const char *coverage_name;
    char *(*explain)(void *context);
    void *explain_context;
};

static inline uint64_t model_period_ps(const struct gs_model *model)
{
    return model->clock_count ? model->clocks[0].period_ps : GS_DEFAULT_PERIOD_PS;
}

static inline size_t sim_ports_size(const struct gs_sim *sim, enum gs_direction direction)
{
    return direction == GS_INPUT ? sim->model->in_size : sim->model->out_size;
}

static inline void sim_progress(struct gs_sim *sim)
{
    if (G_UNLIKELY(sim->cycle - sim->last_progress > sim->pace.longest_gap ||
                   sim->first_progress < 0)) {
        if (sim->first_progress < 0)
            sim->first_progress = sim->cycle;
        if (sim->pace.phase == PHASE_FREE)
            sim->pace.longest_gap = MAX(
                sim->pace.longest_gap, sim->cycle - MAX(sim->last_progress, sim->pace.phase_began));
    }
    sim->last_progress = sim->cycle;
}

// Returns the record, for the caller to fill in from its second word on.
static inline uint64_t *history_add(struct gs_sim *sim, enum record_kind kind, uint64_t above,
                                    size_t words)
{
    if (G_UNLIKELY(kind == RECORD_SETTLE ? sim->history.cursor >= sim->history.settle_limit
                                         : sim->history.cursor + words > sim->history.end))
        history_turn_page(sim, kind);

    uint64_t *record = sim->history.cursor;
    sim->history.cursor += words;
    record[0] = above << KIND_BITS | kind;
    return record;
}

static inline void history_expect(struct gs_sim *sim, size_t word, uint64_t expected, uint64_t care)
{
    uint64_t *record = history_add(sim, RECORD_EXPECT, word, EXPECT_WORDS);

    record[1] = expected;
    record[2] = care;
}

static inline bool sim_stalls(struct gs_sim *sim, enum gs_direction direction)
{
    double chance = sim->pace.chance[direction];

    return chance > 0 && gs_random_chance(&sim->pace.stalls, chance);
}

// The parts of gs_sim_power_on(), and the undoing of the second.
struct gs_sim *sim_new(const struct gs_model *model);
void sim_start_model(struct gs_sim *sim);
void sim_stop_model(struct gs_sim *sim);

// If the request asks for coverage. What is counted between the "initial" blocks and the "start",
// the reset's last cycle, comes of the random state, and the runner takes it away from the "end".
void sim_save_coverage(struct gs_sim *sim, const char *when);

// A zeroed TOP_in or TOP_out, owned by the sim.
gs_word *sim_new_ports(struct gs_sim *sim, enum gs_direction direction);

// Gives the sim a string to free, and returns it.
const char *sim_keep(struct gs_sim *sim, char *text);

// The bits that a write must cover: for a whole port of up to 64 bits, all of its C member.
static inline unsigned signal_span(const struct gs_signal *signal)
{
    bool is_whole = signal->port && signal->port->stored && signal->width == signal->port->width;

    return is_whole && signal->width <= 64 ? signal->port->stored : signal->width;
}

// inputs.c
void inputs_start(struct gs_sim *sim);
// Every input 0 or as --set holds it, and only the resets picked active.
void inputs_rest(struct gs_sim *sim, uint32_t resets);
// Puts back what assigning all of dut->in has zeroed: active-low resets, and what --set holds.
void inputs_restore(struct gs_sim *sim);

// clocks.c
void clocks_start(struct gs_sim *sim);
uint64_t clocks_reset_cycles(const struct gs_sim *sim);
// One call to the model.
void clocks_settle(struct gs_sim *sim, uint64_t time_ps, uint32_t clocks);
void clocks_edge(struct gs_sim *sim, uint64_t time_ps, uint32_t clocks);

// request.c: as gs_request_count(), but of either sign.
int64_t request_cycle(const char *name, int64_t otherwise);

// chores.c
void chores_start(struct gs_sim *sim);
void chores_do(struct gs_sim *sim);

// tracing.c
void tracing_start(struct gs_sim *sim);
void tracing_stop(struct tracing *tracing);
void tracing_switch(struct gs_sim *sim, bool on);
// Brings the expected values in an open wave up to the current cycle.
void tracing_show_expected(struct gs_sim *sim);

// excerpt.c: rows of strings, each with its name first. `blamed` may be NULL.
json_t *excerpt_around(struct gs_sim *sim, int64_t cycle, const struct gs_port *blamed);

// watchdog.c
void watchdog_excuse(struct gs_sim *sim, int64_t until);
void watchdog_look(struct gs_sim *sim);
bool watchdog_has_work(struct gs_sim *sim);
// Whether work waits, and none of its kind has been done from that cycle on.
bool watchdog_is_owed_since(struct gs_sim *sim, int64_t cycle);

// compare.c
void compare_start(struct gs_sim *sim);
// Returns if the outputs agree, within tolerance, on the bits set in `care`, which it may change.
void compare_outputs(struct gs_sim *sim, const gs_word *expected, gs_word *care, const char *stream,
                     uint64_t result);
// As the verdict gives a value, and as a message does. The caller must g_free() them.
char *compare_value_text(struct gs_signal signal, const gs_word *ports);
char *compare_value_words(struct gs_signal signal, const gs_word *ports);

// expect.c
// The port whose C member is at `output`, or abandons the run.
const struct gs_port *expect_output_at(struct gs_sim *sim, const void *output);
// Abandons the run unless the port's C member in `expected` holds a value of its width.
void expect_require_fit(struct gs_sim *sim, const struct gs_port *port, const gs_word *expected);

// scoreboard.c
void scoreboard_name(struct gs_scoreboard *scoreboard, const char *stream);
void scoreboard_clear(struct gs_scoreboard *scoreboard);
void scoreboard_free(void *scoreboard);
_Noreturn void scoreboard_fail_missing(struct gs_scoreboard *scoreboard, int64_t cycle);

// signals.c
void signals_watch(struct gs_sim *sim);
void signals_forget(const struct gs_sim *sim);
_Noreturn void signals_end_interrupted(struct gs_sim *sim);

// host.c and power_on.c
void host_close(struct gs_sim *sim);
struct power_on *power_on_new(void);
void power_on_free(struct power_on *power_on);

#endif
