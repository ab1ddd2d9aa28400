// A driver's checks of single values.

#include "harness/verdict.h"

const struct gs_port *expect_output_at(struct gs_sim *sim, const void *output)
{
    uintptr_t offset = (uintptr_t)output - (uintptr_t)sim->out;

    if (offset >= sim->model->out_size || !sim->output_at[offset])
        gs_abandon("the driver named an output by an address that is not a member of dut->out");
    return sim->output_at[offset];
}

static _Noreturn void abandon_unfit(struct gs_sim *sim, const struct gs_port *port,
                                    const char *value)
{
    gs_abandon("cycle %" G_GINT64_FORMAT ": the expected value of %s%s%s does not fit its %u %s "
               "bit%s; the golden must cut it as the design should",
               MAX(sim->cycle, 0), port->name, *value ? ", " : "", value, port->width,
               port->is_signed ? "signed" : "unsigned", port->width == 1 ? "" : "s");
}

static void require_fit(struct gs_sim *sim, const struct gs_port *port, int64_t value)
{
    uint64_t bits = (uint64_t)value & gs_mask(port->width);

    if (value != (port->is_signed ? gs_sign_extend(bits, port->width) : (int64_t)bits)) {
        g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT ",", value);
        abandon_unfit(sim, port, text);
    }
}

G_GNUC_NO_INLINE void expect_require_fit(struct gs_sim *sim, const struct gs_port *port,
                                         const gs_word *expected)
{
    if (port->width <= 64) {
        uint64_t member = gs_bits_get(expected, port->bit, port->stored);

        require_fit(sim, port,
                    port->is_signed ? gs_sign_extend(member, port->stored) : (int64_t)member);
    } else if (port->stored > port->width) {
        // The top word of a negative value may be sign-extended, or cut to the width.
        uint32_t top = port->bit + port->width;
        uint64_t spare = gs_bits_get(expected, top, port->stored - port->width);
        bool is_negative = port->is_signed && gs_bits_get(expected, top - 1, 1);

        if (spare && !(is_negative && spare == gs_mask(port->stored - port->width)))
            abandon_unfit(sim, port, "");
    }
}

void gs_sim_expect_wide(struct gs_sim *sim, const void *output, const void *expected)
{
    const struct gs_port *port = expect_output_at(sim, output);
    struct gs_signal cared = gs_signal_within(gs_signal_of(sim, port), sim->care);

    memset(sim->care, 0, sim->model->out_size);
    gs_signal_fill(&cared, true);
    for (size_t i = port->bit / 64; i <= (port->bit + port->width - 1) / 64; i++) {
        sim->care[i] &= ~sim->ignored[i];
        sim->compared[i] |= sim->care[i];
    }
    if (!gs_signal_any(&cared))
        return;
    memcpy((char *)sim->expected + port->bit / 8, expected, port->stored / 8);
    expect_require_fit(sim, port, sim->expected);
    for (size_t i = port->bit / 64; i <= (port->bit + port->width - 1) / 64; i++)
        history_expect(sim, i, sim->expected[i], sim->care[i]);
    sim->checked++;
    compare_outputs(sim, sim->expected, sim->care, NULL, 0);
}

void gs_sim_expect(struct gs_sim *sim, const void *output, int64_t expected)
{
    const struct gs_port *port = expect_output_at(sim, output);

    if (port->width > 64)
        gs_abandon("%s has %u bits: compare it with gs_sim_expect_wide()", port->name, port->width);

    // A member of up to 64 bits lies within one word.
    size_t word = port->bit / 64;
    unsigned shift = port->bit % 64;
    uint64_t care = gs_mask(port->width) << shift & ~sim->ignored[word];

    if (!care)
        return;
    require_fit(sim, port, expected);
    if ((sim->out[word] ^ (uint64_t)expected << shift) & care || sim->tolerances->len) {
        gs_sim_expect_wide(sim, output, &expected);
    } else {
        history_expect(sim, word, sim->out[word], care);
        sim->compared[word] |= care;
        sim->checked++;
    }
}

void gs_sim_check(struct gs_sim *sim, const char *what, int64_t expected, int64_t actual)
{
    sim->checked++;
    if (expected == actual)
        return;

    g_autofree char *wanted = g_strdup_printf("%" G_GINT64_FORMAT, expected);
    g_autofree char *got = g_strdup_printf("%" G_GINT64_FORMAT, actual);
    g_autofree char *message = g_strdup_printf("%s is %s, expected %s", what, got, wanted);
    verdict_fail(sim, &(struct failure){GS_MISMATCH, sim->cycle, message, what,
                                        gs_signal_find(sim, what).port, wanted, got});
}
