#include "built_in.h"

#include <goldstep/signal.h>

// Asymmetric, and as often as not with opening cheaper than extending.
static void randomize_scoring(struct align_input *input, struct gs_random *random, unsigned bits)
{
    struct align_scoring *scoring = &input->scoring;

    scoring->is_global = gs_random_chance(random, 0.5);
    scoring->open = gs_random_biased(random, gs_random_between(random, 1, bits));
    scoring->extend = gs_random_biased(random, gs_random_between(random, 1, bits));
    for (size_t row = 0; row < input->letters; row++) {
        for (size_t column = 0; column < input->letters; column++) {
            int32_t score = gs_sign_extend(gs_random_biased(random, bits), bits);

            scoring->substitution[row][column] = row == column ? MAX(score, ~score) : score;
        }
    }
}

static void clear_letters(void *sequence)
{
    g_free(((struct gs_sequence *)sequence)->letters);
}

// Stretches of the ancestor, with letters changed, dropped and added. Some are all but empty.
static GArray *descendants(const char *ancestor, size_t longest, size_t letters, size_t count,
                           struct gs_random *random)
{
    GArray *sequences = g_array_new(FALSE, FALSE, sizeof(struct gs_sequence));

    g_array_set_clear_func(sequences, clear_letters);
    while (sequences->len < count) {
        size_t length = gs_random_below(random, gs_random_chance(random, 0.3) ? 3 : longest);
        struct gs_sequence sequence = {.letters = g_malloc(length), .length = length};
        size_t place = gs_random_below(random, 4);

        for (size_t i = 0; i < length; i++) {
            bool mutates = gs_random_chance(random, 0.1);

            sequence.letters[i] =
                mutates ? gs_random_below(random, letters) : (size_t)ancestor[place % longest];
            place += mutates ? gs_random_below(random, 4) : 1;
        }
        g_array_append_val(sequences, sequence);
    }
    return sequences;
}

void align_randomize(struct align_input *input, struct gs_random *random, size_t cells,
                     unsigned width, size_t letters, bool must_fit)
{
    // With scores and costs of 2 bits, each letter moves a score by 3 at most.
    size_t longest = MIN(2 * cells + 32, must_fit ? gs_mask(width - 2) / 6 : SIZE_MAX);
    unsigned bits = gs_random_chance(random, 0.5) ? width / 2 : gs_random_between(random, 2, 4);
    g_autofree char *ancestor = g_malloc(longest);

    align_input_clear(input);
    input->letters = gs_random_chance(random, 0.5) ? letters : 1 + gs_random_below(random, letters);
    randomize_scoring(input, random, must_fit ? 2 : bits);
    for (size_t i = 0; i < longest; i++)
        ancestor[i] = (char)gs_random_below(random, input->letters);
    input->queries = descendants(ancestor, longest, input->letters, 3, random);
    input->targets = descendants(ancestor, longest, input->letters, 5, random);
}
