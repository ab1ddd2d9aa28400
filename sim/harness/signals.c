// Verdicts for runs that cannot give their own: a crash, an interrupt, and a design that never
// returns.

#include "harness/verdict.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

// The timer counts processor time. With no new cycle for so long, a loop has no end.
enum { TICK_US = 100000, STUCK_SECONDS = 5, STUCK_TICKS = STUCK_SECONDS * 1000000 / TICK_US };

// An interrupt waits so long for the next step, where it is safe to end.
enum { PATIENT_TICKS = 5 };

// A signal handler has no context but this. Only the latest sim of a thread is watched.
static _Thread_local struct gs_sim *watched;

static char *inputs_in_words(struct gs_sim *sim)
{
    enum { MOST_SHOWN = 12 };
    GString *text = g_string_new(NULL);
    size_t count;
    const struct gs_signal *inputs = gs_signal_list(sim, GS_INPUT, &count);

    for (size_t i = 0; i < MIN(count, MOST_SHOWN); i++) {
        g_autofree char *value = compare_value_text(inputs[i], sim->in);
        g_string_append_printf(text, "%s%s=%s", i ? ", " : ", with ", inputs[i].name, value);
    }
    return g_string_free(text, FALSE);
}

static _Noreturn void end_by_accident(struct gs_sim *sim, const char *accident)
{
    alarm(STUCK_SECONDS); // a lock may be held
    sim->had_accident = true;

    g_autofree char *inputs = inputs_in_words(sim);
    gs_abandon("%s in %s, after %" G_GINT64_FORMAT " cycles%s", accident,
               sim->in_model ? "the model" : "the golden or the driver", MAX(sim->cycle + 1, 0),
               inputs);
}

static void on_crash(int number)
{
    if (watched)
        end_by_accident(watched, g_strsignal(number));
    raise(number);
}

void signals_end_interrupted(struct gs_sim *sim)
{
    sim->had_accident = true;
    sim->cycle--; // the step that had begun
    gs_abandon("interrupted after %" G_GINT64_FORMAT " cycles", MAX(sim->cycle + 1, 0));
}

// A signal would not reach the process of a Criterion test, so the runner writes to a file.
static bool is_asked_to_stop(void)
{
    const char *path = gs_options_get(gs_request(), "stop-file");
    struct stat status;

    return path && stat(path, &status) == 0 && status.st_size;
}

static void on_timer(int number)
{
    struct gs_sim *sim = watched;

    (void)number;
    if (!sim)
        return;

    bool has_moved = sim->timer_saw_ps != sim->time_ps;
    sim->timer_saw_ps = sim->time_ps;
    sim->idle_ticks = has_moved ? 0 : sim->idle_ticks + 1;
    sim->stuck_ticks = has_moved || !sim->in_model ? 0 : sim->stuck_ticks + 1;
    if (sim->stuck_ticks >= STUCK_TICKS) {
        g_autofree char *inputs = inputs_in_words(sim);
        gs_sim_fail(sim, GS_HANG, "a loop in the design never ends%s", inputs);
    }
    if (is_asked_to_stop()) {
        if (sim->idle_ticks >= PATIENT_TICKS)
            end_by_accident(sim, "interrupted");
        sim->is_interrupted = true;
        sim->next_chore = INT64_MIN;
    }
}

void signals_watch(struct gs_sim *sim)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static _Thread_local char spare_stack[1 << 17]; // for when the crash is an overflow
    const struct sigaction crash = {.sa_handler = on_crash, .sa_flags = SA_RESETHAND | SA_ONSTACK};
    const struct sigaction timer = {.sa_handler = on_timer, .sa_flags = SA_RESTART};

    watched = sim;
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &crash, NULL);
    sigaction(SIGVTALRM, &timer, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, TICK_US}, {0, TICK_US}}, NULL);
}

void signals_forget(const struct gs_sim *sim)
{
    if (watched == sim)
        watched = NULL;
}
