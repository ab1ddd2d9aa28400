// Ends runs that would go on for ever. A hang is reported at the cycle where movement stopped, not
// where patience did, so that its wave shows the cause.

#include "harness/verdict.h"

// A driver that steps with nothing queued and nothing compared gets this many times the limit.
enum { IDLE_FACTOR = 100, LOOKS_PER_LIMIT = 8 };

void gs_sim_set_watchdog(struct gs_sim *sim, uint64_t cycles)
{
    sim->watchdog.limit = (int64_t)CLAMP(cycles, 1, INT64_MAX / IDLE_FACTOR / 2);
    sim->watchdog.next_look = sim->next_chore = INT64_MIN;
    watchdog_excuse(sim, sim->cycle);
}

void watchdog_excuse(struct gs_sim *sim, int64_t until)
{
    sim->watchdog.idle_since = sim->watchdog.quiet_since = until;
}

static const char *waiting_for(const struct attachment *it)
{
    return it->agent.waiting ? it->agent.waiting(it->self) : NULL;
}

static bool any_agent_waits(struct gs_sim *sim)
{
    for (size_t i = 0; i < sim->agent_count; i++)
        if (waiting_for(&sim->agents[i]))
            return true;
    return false;
}

static struct gs_scoreboard *first_waiting_scoreboard(const struct gs_sim *sim)
{
    for (guint i = 0; i < sim->scoreboards->len; i++)
        if (gs_scoreboard_pending(sim->scoreboards->pdata[i]))
            return sim->scoreboards->pdata[i];
    return NULL;
}

bool watchdog_has_work(struct gs_sim *sim)
{
    return first_waiting_scoreboard(sim) || any_agent_waits(sim);
}

bool watchdog_is_owed_since(struct gs_sim *sim, int64_t cycle)
{
    if (first_waiting_scoreboard(sim))
        return sim->last_match < cycle;
    return any_agent_waits(sim) && sim->last_progress < cycle;
}

static _Noreturn void fail_hang(struct gs_sim *sim, int64_t since, const char *awaited,
                                const struct gs_port *port)
{
    g_autofree char *message =
        g_strdup_printf("nothing moved for %" G_GINT64_FORMAT
                        " cycles while waiting for %s; --watchdog sets the limit",
                        sim->cycle - since, awaited);

    verdict_fail(sim, &(struct failure){
                          .kind = GS_HANG, .cycle = since + 1, .message = message, .port = port});
}

static _Noreturn void fail_stuck(struct gs_sim *sim, int64_t since)
{
    g_autoptr(GString) waits = g_string_new(NULL);

    for (size_t i = 0; i < sim->agent_count; i++) {
        const char *what = waiting_for(&sim->agents[i]);
        if (what)
            g_string_append_printf(waits, "%s%s", waits->len ? ", and for " : "", what);
    }
    if (!waits->len)
        scoreboard_fail_missing(first_waiting_scoreboard(sim), since + 1);
    fail_hang(sim, since, waits->str, NULL);
}

void watchdog_look(struct gs_sim *sim)
{
    struct watchdog *dog = &sim->watchdog;
    int64_t moved = MAX(sim->last_progress, sim->last_match);

    dog->next_look = sim->cycle + dog->limit / LOOKS_PER_LIMIT + 1;
    dog->saw_work = watchdog_has_work(sim);
    if (dog->saw_work) {
        int64_t since = MAX(moved, dog->quiet_since);

        if (sim->pace.phase != PHASE_BLOCKED &&
            sim->cycle - MAX(since, dog->unblocked) > dog->limit)
            fail_stuck(sim, since);
        return;
    }

    if (sim->checked != dog->checked)
        dog->idle_since = MAX(dog->idle_since, sim->cycle);
    dog->checked = sim->checked;
    dog->quiet_since = MAX(dog->quiet_since, sim->cycle);
    if (sim->cycle - MAX(moved, dog->idle_since) > IDLE_FACTOR * dog->limit)
        fail_hang(sim, MAX(moved, dog->idle_since), "the driver to send or compare something",
                  NULL);
}

uint64_t gs_sim_wait(struct gs_sim *sim, const void *output)
{
    struct gs_signal signal = gs_signal_of(sim, expect_output_at(sim, output));
    int64_t began = sim->wait_began = sim->cycle;

    do {
        int64_t since = MAX(began, sim->last_progress);

        if (sim->cycle - since > sim->watchdog.limit)
            fail_hang(sim, since, signal.name, signal.port);
        gs_sim_step(sim);
    } while (!gs_signal_any(&signal));
    return (uint64_t)(sim->cycle - began);
}
