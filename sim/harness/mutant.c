// The harness's side of a model that holds mutants: which one is on, and when to give up on it.
//
// A mutant can keep a driver busy for ever in ways that the watchdog does not see, such as polling.
// Patience is counted in processor time, so a loaded machine changes nothing, and it lasts for as
// long as the run is working its way through its comparisons, however slowly.

#include "harness/state.h"

#include <goldstep/report.h>
#include <signal.h>
#include <sys/time.h>

enum { LOOKS_PER_PATIENCE = 4 };

// A signal handler has no context but this.
static struct {
    struct gs_sim *const *latest; // NULL inside once that sim has ended
    uint64_t seen;                // of its comparisons
    uint64_t compared, most_compared;
    unsigned looks, idle_looks;
} run;

static void look(int number)
{
    uint64_t checked = *run.latest ? (*run.latest)->checked : run.seen;

    run.idle_looks = checked == run.seen ? run.idle_looks + 1 : 0;
    run.compared += checked - run.seen;
    run.seen = checked;
    if (++run.looks >= LOOKS_PER_PATIENCE &&
        (run.idle_looks >= LOOKS_PER_PATIENCE || run.compared > run.most_compared)) {
        signal(number, SIG_DFL); // the runner knows what a death by this signal means
        raise(number);
    }
}

// The model calls this as it powers on, and gets the mutant's number, or 0 for none.
uint16_t gs_mutant_start(uint64_t sim);

uint16_t gs_mutant_start(uint64_t sim)
{
    uint64_t period_us = gs_request_count("mutant-patience-us", 0) / LOOKS_PER_PATIENCE;
    struct timeval period = {(time_t)(period_us / G_USEC_PER_SEC),
                             (suseconds_t)(period_us % G_USEC_PER_SEC)};
    bool is_first = !run.latest;

    run.seen = 0;
    run.latest = ((struct gs_sim *)(uintptr_t)sim)->unclosed;
    if (is_first && period_us) {
        run.most_compared = gs_request_count("mutant-most-compared", 0);
        sigaction(SIGPROF, &(struct sigaction){.sa_handler = look, .sa_flags = SA_RESTART}, NULL);
        setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
    }
    return (uint16_t)gs_request_count("mutant-number", 0);
}
