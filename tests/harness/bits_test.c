#include <criterion/criterion.h>
#include <goldstep.h>

enum { WORDS = 6, BITS = WORDS * 64 };

static bool bit_of(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

// Against a model that goes one bit at a time.
Test(lanes, of_every_width_change_only_their_own_bits)
{
    struct gs_random random = gs_random_seeded(1, 0);

    for (unsigned width = 1; width <= 64; width++) {
        for (size_t lane = 0; lane < BITS / width; lane++) {
            uint64_t before[WORDS];
            uint64_t by_lane[WORDS];
            uint64_t by_bits[WORDS];
            uint64_t value = gs_random_next(&random);
            size_t wrong = 0;

            for (size_t i = 0; i < WORDS; i++)
                before[i] = by_lane[i] = by_bits[i] = gs_random_next(&random);
            gs_lane_set(by_lane, width, lane, value);
            gs_bits_set(by_bits, lane * width, width, value);
            for (size_t bit = 0; bit < BITS; bit++) {
                bool expected =
                    bit / width == lane ? value >> bit % width & 1 : bit_of(before, bit);
                wrong += bit_of(by_lane, bit) != expected || bit_of(by_bits, bit) != expected;
            }
            cr_assert_eq(wrong, 0, "width %u, lane %zu", width, lane);
            cr_assert_eq(gs_lane(by_lane, width, lane), value & gs_mask(width));
            cr_assert_eq(gs_bits_get(by_bits, lane * width, width), value & gs_mask(width));
            cr_assert_eq(gs_lane_signed(by_lane, width, lane) < 0, value >> (width - 1) & 1);
        }
    }
}

Test(random, reaches_every_corner_and_stays_within_its_width)
{
    static const unsigned widths[] = {2, 11, 32, 63, 64};
    struct gs_random random = gs_random_seeded(1, 0);

    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        uint64_t ones = gs_mask(widths[i]);
        uint64_t corners[] = {0, 1, ones, ones >> 1, ones ^ ones >> 1};
        unsigned seen = 0;

        for (int draw = 0; draw < 1000; draw++) {
            uint64_t value = gs_random_biased(&random, widths[i]);

            cr_assert_leq(value, ones);
            for (unsigned corner = 0; corner < 5; corner++)
                seen |= (unsigned)(value == corners[corner]) << corner;
        }
        cr_assert_eq(seen, 31, "width %u", widths[i]);
    }
}

Test(random, sets_each_bit_half_the_time_even_across_small_seeds)
{
    int ones[64] = {0};

    for (uint64_t seed = 0; seed < 4000; seed++) {
        struct gs_random random = gs_random_seeded(seed, 0);
        uint64_t value = gs_random_next(&random);

        for (int bit = 0; bit < 64; bit++)
            ones[bit] += value >> bit & 1;
    }
    for (int bit = 0; bit < 64; bit++)
        cr_assert(ones[bit] > 1850 && ones[bit] < 2150, "bit %d: %d", bit, ones[bit]);
}
