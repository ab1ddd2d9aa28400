// Steps the reference beside a core's trace.

#ifndef SOC_LOCKSTEP_H
#define SOC_LOCKSTEP_H

#include "golden/soc.h"

#include <goldstep/sim.h>
#include <string.h>

// The values that one step compares: pc, outcome, register write and memory access.
enum { LOCKSTEP_CHECKS = 4 };

// Fails on the first member that differs. `place` says where, as in "node 1, at 0x100 in f".
_Noreturn void lockstep_fail(struct gs_sim *sim, const struct soc_step *expected,
                             const struct soc_step *actual, const char *place);

// Gives what the reference did, and clears the members of *actual that the core leaves undefined.
// The core executed it on `cycle`, counted from its reset.
static inline struct soc_step lockstep_follow(struct soc_hart *hart, struct soc_step *actual,
                                              uint64_t cycle)
{
    bool trapped = actual->outcome == SOC_TRAPPED;
    struct soc_world world = {cycle, actual->value, trapped && actual->cause == SOC_INTERRUPT};
    struct soc_step expected = soc_hart_step(hart, &world);

    actual->cause = trapped ? actual->cause : 0;
    actual->address = trapped || expected.address ? actual->address : 0;
    actual->value &= actual->rd ? UINT32_MAX : soc_lane_mask(actual->lanes);
    return expected;
}

static inline bool lockstep_agrees(const struct soc_step *expected, const struct soc_step *actual)
{
    return memcmp(expected, actual, sizeof *actual) == 0;
}

// Such as "misaligned load from 0x00100001". The caller must g_free() it.
char *lockstep_trap_text(const struct soc_step *trap);

#endif
