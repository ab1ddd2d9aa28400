#include "lockstep.h"

#include <glib.h>

char *lockstep_trap_text(const struct soc_step *trap)
{
    static const char *const with_value[32] = {
        [SOC_MISALIGNED_JUMP] = "misaligned jump to",
        [SOC_FETCH_FAULT] = "jump outside memory, to",
        [SOC_ILLEGAL_INSTRUCTION] = "illegal instruction",
        [SOC_MISALIGNED_LOAD] = "misaligned load from",
        [SOC_LOAD_FAULT] = "load outside memory, from",
        [SOC_MISALIGNED_STORE] = "misaligned store to",
        [SOC_STORE_FAULT] = "store outside memory, to",
    };

    if (with_value[trap->cause])
        return g_strdup_printf("%s 0x%08x", with_value[trap->cause], trap->address);
    return g_strdup(trap->cause == SOC_BREAKPOINT         ? "ebreak"
                    : trap->cause == SOC_ENVIRONMENT_CALL ? "ecall"
                    : trap->cause == SOC_INTERRUPT        ? "interrupt"
                                                          : "unknown trap");
}

static char *step_text(const struct soc_step *step)
{
    if (step->outcome == SOC_TRAPPED) {
        g_autofree char *trap = lockstep_trap_text(step);
        return g_strconcat("traps with ", trap, NULL);
    }
    if (step->lanes)
        return g_strdup_printf("stores 0x%08x in lanes 0x%x at 0x%08x", step->value, step->lanes,
                               step->address);
    if (step->rd)
        return g_strdup_printf("writes 0x%08x to x%u", step->value, step->rd);
    return g_strdup("writes nothing");
}

static char *explain(void *text)
{
    return strdup(text);
}

void lockstep_fail(struct gs_sim *sim, const struct soc_step *expected,
                   const struct soc_step *actual, const char *place)
{
    g_autofree char *wanted = step_text(expected);
    g_autofree char *got = step_text(actual);
    g_autofree char *rd = g_strdup_printf("x%u", expected->rd);
    g_autofree char *text =
        expected->pc != actual->pc
            ? g_strdup_printf("%s, the core is at 0x%08x instead", place, actual->pc)
            : g_strdup_printf("%s, the core %s and the reference %s", place, got, wanted);

    gs_sim_on_failure(sim, explain, text);
    gs_sim_check(sim, "pc", expected->pc, actual->pc);
    gs_sim_check(sim, "trapped", expected->outcome == SOC_TRAPPED, actual->outcome != SOC_RETIRED);
    gs_sim_check(sim, "mcause", expected->cause, actual->cause);
    gs_sim_check(sim, "rd", expected->rd, actual->rd);
    gs_sim_check(sim, expected->outcome == SOC_TRAPPED ? "mtval" : "address", expected->address,
                 actual->address);
    gs_sim_check(sim, "lanes", expected->lanes, actual->lanes);
    gs_sim_check(sim, expected->rd ? rd : "store", expected->value, actual->value);
    gs_sim_fail(sim, GS_MISMATCH, "the core both retired an instruction and trapped");
}
