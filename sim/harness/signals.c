// Verdicts for runs that cannot give their own: a crash, and a design that never returns.

#include "harness/verdict.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

// Of processor time. A whole period with no new cycle means a loop that has no end.
enum { STUCK_SECONDS = 5 };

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

static void on_crash(int number)
{
    struct gs_sim *sim = watched;

    alarm(STUCK_SECONDS); // the crash may have left a lock held
    if (!sim) {
        raise(number);
        return;
    }

    g_autofree char *inputs = inputs_in_words(sim);
    gs_abandon("%s in %s, after %" G_GINT64_FORMAT " cycles%s", g_strsignal(number),
               sim->is_in_model ? "the model" : "the golden or the driver", MAX(sim->cycle + 1, 0),
               inputs);
}

static void on_timer(int number)
{
    struct gs_sim *sim = watched;

    (void)number;
    if (!sim)
        return;
    if (sim->is_in_model && sim->timer_saw_ps == sim->time_ps) {
        g_autofree char *inputs = inputs_in_words(sim);
        gs_sim_fail(sim, GS_HANG, "a loop in the design never ends%s", inputs);
    }
    sim->timer_saw_ps = sim->is_in_model ? sim->time_ps : 0;
}

void signals_watch(struct gs_sim *sim)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    const struct sigaction crash = {.sa_handler = on_crash, .sa_flags = SA_RESETHAND};
    const struct sigaction timer = {.sa_handler = on_timer, .sa_flags = SA_RESTART};

    watched = sim;
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &crash, NULL);
    sigaction(SIGVTALRM, &timer, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{STUCK_SECONDS, 0}, {STUCK_SECONDS, 0}}, NULL);
}

void signals_forget(const struct gs_sim *sim)
{
    if (watched == sim)
        watched = NULL;
}
