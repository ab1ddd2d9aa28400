#include "harness/state.h"

#include <goldstep/stimulus.h>

enum { SHORTEST_PHASE = 16, PHASE_DOUBLINGS = 10 };

struct input {
    uint32_t bit, width;
    uint64_t sign,
        mask;    // its top bit if it is signed; its span in its word, or 0 if it crosses words
    double odds; // of a one, if it is a single bit
};

struct gs_stimulus {
    struct gs_sim *sim;
    uint64_t drawn, next_phase;
    bool is_partly_held;
    size_t count;
    struct input inputs[];
};

struct gs_stimulus *gs_stimulus_open(struct gs_sim *sim, const struct gs_signal *inputs,
                                     size_t count)
{
    if (!inputs)
        inputs = gs_signal_list(sim, GS_INPUT, &count);

    struct gs_stimulus *stimulus =
        gs_sim_allocate(sim, sizeof *stimulus + count * sizeof(struct input));
    stimulus->sim = sim;
    stimulus->next_phase = UINT64_MAX;
    for (const struct gs_signal *it = inputs; it < inputs + count; it++) {
        struct gs_signal held = gs_signal_within(*it, sim->reserved);

        if (it->direction != GS_INPUT)
            gs_abandon("stimulus is for inputs, and %s is not one", it->name);
        if (gs_signal_all(&held))
            continue;
        stimulus->is_partly_held |= gs_signal_any(&held);
        stimulus->inputs[stimulus->count++] = (struct input){
            .bit = it->bit,
            .width = it->width,
            .sign = it->is_signed ? ~(gs_mask(it->width) >> 1) & gs_mask(it->width) : 0,
            .mask =
                it->bit % 64 + signal_span(it) <= 64 ? gs_mask(signal_span(it)) << it->bit % 64 : 0,
            .odds = 0.5,
        };
        if (it->width == 1)
            stimulus->next_phase = SHORTEST_PHASE;
    }
    return stimulus;
}

G_GNUC_NO_INLINE static void start_phase(struct gs_stimulus *stimulus, struct gs_random *random)
{
    static const double odds[] = {0, 0.125, 0.5, 0.5, 0.5, 0.875, 1};
    uint64_t length = (uint64_t)SHORTEST_PHASE << gs_random_below(random, PHASE_DOUBLINGS);

    // Early phases are short, so that a short run does not spend itself in one.
    stimulus->next_phase = stimulus->drawn + MIN(length, MAX(stimulus->drawn / 4, SHORTEST_PHASE));
    for (size_t i = 0; i < stimulus->count; i++)
        if (stimulus->inputs[i].width == 1)
            stimulus->inputs[i].odds = odds[gs_random_below(random, G_N_ELEMENTS(odds))];
}

// The corners of gs_random_biased(), and corners word by word, which make long carries.
G_GNUC_NO_INLINE static void draw_wide(const struct input *input, gs_word *in,
                                       struct gs_random *random)
{
    enum { ZEROS, ONES, LOWEST, HIGHEST, ONE_HOT, BY_WORD, SHAPES = 24 };
    uint64_t shape = gs_random_below(random, SHAPES);

    for (uint32_t done = 0; done < input->width; done += 64) {
        unsigned width = MIN(input->width - done, 64);
        uint64_t value = shape == ONES || shape == HIGHEST ? UINT64_MAX
                         : shape < BY_WORD                 ? 0
                         : shape < BY_WORD + 3             ? gs_random_biased(random, width)
                                                           : gs_random_next(random);
        gs_bits_set(in, input->bit + done, width, value);
    }
    if (shape == LOWEST || shape == HIGHEST)
        gs_bits_set(in, input->bit + input->width - 1, 1, shape == LOWEST);
    if (shape == ONE_HOT)
        gs_bits_set(in, input->bit + gs_random_below(random, input->width), 1, 1);
}

void gs_stimulus_next(struct gs_stimulus *stimulus, void *in)
{
    struct gs_random *random = &stimulus->sim->random;

    if (G_UNLIKELY(stimulus->drawn++ >= stimulus->next_phase))
        start_phase(stimulus, random);
    for (const struct input *it = stimulus->inputs; it < stimulus->inputs + stimulus->count; it++) {
        if (G_UNLIKELY(!it->mask)) {
            draw_wide(it, in, random);
            continue;
        }

        uint64_t value = it->width == 1 ? gs_random_chance(random, it->odds)
                                        : gs_random_biased(random, it->width);
        gs_word *word = (gs_word *)in + it->bit / 64;

        value = (value ^ it->sign) - it->sign;
        *word ^= (*word ^ value << it->bit % 64) & it->mask;
    }
    if (stimulus->is_partly_held)
        gs_sim_tidy_inputs(stimulus->sim, in);
}
