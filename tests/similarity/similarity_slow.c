#include "similarity/similarity_support.h"
#include "support/block_fault.h"

// The most that a search may take: 2% over what twelve ports deliver, or over a row a cycle.
static void assert_at_the_limit(int rows, int dim, int width)
{
    double limit = MAX((double)rows * dim * width / (12 * 512), rows);
    struct outcome outcome =
        assert_passes(goldstep("sim similarity --random %dx%d -G Width=%d", rows, dim, width));
    double cycles = field_number(outcome, "cycles");

    cr_assert(cycles >= limit && cycles <= 1.02 * limit, "%dx%d at %d bits: %.0f cycles for %.0f",
              rows, dim, width, cycles, limit);
}

// Each is the least that takes 100,000 cycles, or has one row more than fills its last group.
Test(similarity, runs_awkward_sizes_within_2_percent_of_the_limit)
{
    assert_at_the_limit(100033, 1, 32);
    assert_at_the_limit(100033, 191, 32);
    assert_at_the_limit(99553, 193, 32);
    assert_at_the_limit(10081, 1905, 32);
    assert_at_the_limit(99745, 385, 16);
    assert_at_the_limit(10081, 3813, 16);
    assert_at_the_limit(99937, 769, 8);
    assert_at_the_limit(10081, 7625, 8);
}

Test(similarity, takes_no_longer_for_twice_the_rows_on_two_units_or_for_four_queries)
{
    double one =
        field_number(assert_passes(goldstep("sim similarity --random 100000x200")), "cycles");
    const char *larger[] = {"--random 200000x200 -G Units=2", "--random 100000x200 -G Queries=4"};

    for (size_t i = 0; i < G_N_ELEMENTS(larger); i++)
        cr_assert_leq(
            field_number(assert_passes(goldstep("sim similarity %s", larger[i])), "cycles"),
            1.01 * one);
}

Test(similarity, one_driver_serves_every_size)
{
    assert_passes(
        goldstep("sim similarity -G Units=1 -G Channels=1 -G Queries=1 -G Width=8 -G MaxK=2"));
    assert_passes(
        goldstep("sim similarity -G Units=3 -G Channels=3 -G Queries=3 -G Width=16 -G MaxK=8"));
    assert_passes(goldstep("sim similarity --seeds 8 --latency 300"));
}

Test(similarity, grows_its_sorter_for_a_large_k)
{
    struct outcome outcome =
        assert_passes(goldstep("sim similarity --random 500x9 -k 100 -G Channels=1"));

    cr_assert_eq(hit_count(outcome, 0), 100);
}

static struct outcome assert_caught(const char *module, const char *from, const char *to,
                                    const char *words)
{
    return assert_fails(
        sim_with_fault(formatted("rtl/similarity/similarity_%s.sv", module), from, to,
                       "similarity -G Units=2 -G Channels=1 -G Queries=1 -G MaxK=4"),
        "mismatch", words);
}

Test(similarity, catches_products_that_wrap_at_32_bits)
{
    assert_has_wave(assert_caught("dot", "64'(product)", "64'($signed(product[31:0]))", "of row"));
}

Test(similarity, catches_an_overflow_that_does_not_stick)
{
    assert_caught("adder", "(a_i | b_i) & Sticky", "b_i & Sticky", "the overflow flag");
}

Test(similarity, catches_a_score_past_one)
{
    assert_caught("scorer", "cosine[30:0] > One", "cosine[30:0] > One + 31'd1", "the score of row");
}

Test(similarity, catches_dropped_scores_of_zero)
{
    assert_caught("ranking", "if (valid_i[u])", "if (valid_i[u] && score != '0)", "");
}

Test(similarity, catches_a_merge_that_loses_a_unit)
{
    assert_caught("ranking", "turn_q[u+1] ? g_unit[u+1].spill", "turn_q[u] ? g_unit[u+1].spill",
                  "");
}

Test(similarity, catches_a_query_value_that_wraps)
{
    assert_caught("weigher", "{32{product[31]}}", "{32{product[32]}}", "");
}
