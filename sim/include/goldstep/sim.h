// One simulated design. TOP_open(), in the generated header, returns it just out of reset.
//
// A call that finds a fault does not return: it writes the verdict and ends the process, which
// under Criterion is that one test. Sims share no state; each belongs to one thread.

#ifndef GOLDSTEP_SIM_H
#define GOLDSTEP_SIM_H

#include <goldstep/model.h>
#include <goldstep/random.h>

// The untyped form of TOP_open(). The caller must gs_sim_close() it.
struct gs_sim *gs_sim_open(const struct gs_model *model);

// As gs_sim_open(), but leaves the reset to the caller.
struct gs_sim *gs_sim_power_on(const struct gs_model *model);

// Before the first reset: numbers that many steps after the reset below 0, as the reset's own are.
// They are for loading a design, and do not count among its cycles.
void gs_sim_postpone(struct gs_sim *sim, uint64_t cycles);

// Drains, watches a while for surplus results, and records the verdict. Frees the sim, its
// TOP_dut and everything opened on it. A sim that is never closed does not pass.
void gs_sim_close(struct gs_sim *sim);

// Time. No call moves it unless its comment says so.

// One cycle of the first clock: applies dut->in, lets the logic settle, samples dut->out, then
// makes the rising edge. So dut->out holds what that edge saw.
void gs_sim_step(struct gs_sim *sim);

// Steps that many times. The watchdog takes the wait as meant.
void gs_sim_run(struct gs_sim *sim, uint64_t cycles);

// Steps until *output, a member of dut->out, is not zero. Returns the steps taken, at least 1.
uint64_t gs_sim_wait(struct gs_sim *sim, const void *output);

// Steps until every queued beat is sent and every expected result has come.
void gs_sim_drain(struct gs_sim *sim);

// Applies dut->in and refreshes dut->out, with no rising edge.
void gs_sim_settle(struct gs_sim *sim);

// Steps through a reset, with the other inputs 0, and forgets all beats and results in flight.
// Bit i of `resets` picks the model's reset i.
#define GS_ALL_RESETS UINT32_MAX
void gs_sim_reset(struct gs_sim *sim, uint32_t resets);

// Whether dut->in asserts a reset.
bool gs_sim_is_in_reset(const struct gs_sim *sim);

// Puts back the resets and what --set holds, and cuts the other inputs to their widths, after code
// that may have written anything has had a TOP_in.
void gs_sim_tidy_inputs(struct gs_sim *sim, void *in);

// The cycle that dut->out belongs to. The first step after reset makes cycle 0.
int64_t gs_sim_cycle(const struct gs_sim *sim);

// The cycles from the first beat that moved to the last, both included.
uint64_t gs_sim_busy_cycles(const struct gs_sim *sim);

// How many cycles may pass with work waiting and nothing moving. Overrides --watchdog.
void gs_sim_set_watchdog(struct gs_sim *sim, uint64_t cycles);

// Checks.

// Fails unless *output, a member of dut->out of up to 64 bits, holds `expected`.
void gs_sim_expect(struct gs_sim *sim, const void *output, int64_t expected);

// The same for a member of any width. `expected` is laid out like that member.
void gs_sim_expect_wide(struct gs_sim *sim, const void *output, const void *expected);

// Fails unless the two are equal. For values that are not ports; `what` names them.
void gs_sim_check(struct gs_sim *sim, const char *what, int64_t expected, int64_t actual);

// As --ignore and --tolerance, for what is expected from now on.
void gs_sim_ignore(struct gs_sim *sim, const char *output);
void gs_sim_tolerate(struct gs_sim *sim, const char *output, uint64_t tolerance);

enum gs_failure { GS_MISMATCH, GS_ASSERTION, GS_PROTOCOL, GS_HANG, GS_FINISH, GS_FAULT };

// The design failed, on the current cycle: exit status 1.
_Noreturn void gs_sim_fail(struct gs_sim *sim, enum gs_failure kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The same where no sim is at hand, as in a golden. It leaves a wave of the sim that was running.
_Noreturn void gs_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Has a failure's message say more: explain(context) returns words for it, from malloc(), or NULL.
void gs_sim_on_failure(struct gs_sim *sim, char *(*explain)(void *context), void *context);

// The check could not be made: exit status 2.
_Noreturn void gs_abandon(const char *format, ...) __attribute__((format(printf, 1, 2)));

// What the sim owns.

// The driver's own generator. Its values depend on --seed, and not on stalls.
struct gs_random *gs_sim_random(struct gs_sim *sim);

const struct gs_model *gs_sim_model(const struct gs_sim *sim);
void *gs_sim_dut(struct gs_sim *sim);
void *gs_sim_ports(struct gs_sim *sim, enum gs_direction direction); // dut->in or dut->out

// Zeroed memory, aligned for any port struct, that lasts until the sim is closed.
void *gs_sim_allocate(struct gs_sim *sim, size_t size);

#endif
