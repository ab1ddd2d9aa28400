#include "runner/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_SECONDS = 3 };

// Signal handlers have no context but these.
static int stop_file = -1;
static char *stop_path;
static atomic_bool has_come;
static _Atomic GPid children[MOST_JOBS];

static void on_interrupt(int number)
{
    (void)number;
    if (!atomic_exchange(&has_come, true))
        alarm(ftruncate(stop_file, 1) == 0 ? GRACE_SECONDS : 1);
}

static void on_alarm(int number)
{
    (void)number;
    for (size_t i = 0; i < MOST_JOBS; i++) {
        GPid child = children[i];

        if (child)
            kill(child, SIGKILL);
    }
}

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void interrupt_catch(void)
{
    stop_file = memfd_create("stop", MFD_CLOEXEC);
    stop_path = g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), stop_file);
    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
}

void interrupt_release(void)
{
    handle(SIGINT, SIG_DFL);
    handle(SIGTERM, SIG_DFL);
    interrupt_take();
    close(stop_file);
    g_clear_pointer(&stop_path, g_free);
}

bool interrupt_has_come(void)
{
    return has_come;
}

bool interrupt_take(void)
{
    alarm(0);
    return atomic_exchange(&has_come, false) && ftruncate(stop_file, 0) == 0;
}

const char *interrupt_stop_file(void)
{
    return stop_path;
}

int interrupt_wait_for(GPid child)
{
    size_t slot = 0;
    int status = -1;

    while (!atomic_compare_exchange_strong(&children[slot], &(GPid){0}, child))
        slot = (slot + 1) % MOST_JOBS;
    if (has_come)
        alarm(GRACE_SECONDS);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    children[slot] = 0;
    return status;
}
