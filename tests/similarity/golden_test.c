#include "golden/similarity.h"

#include <criterion/criterion.h>

Test(similarity_golden, finds_the_first_product_outside_32_bits)
{
    int32_t source[] = {-(1 << 30), 3, 1 << 30, INT32_MIN};
    int32_t q[4];

    cr_assert_eq(similarity_weigh(source, (int32_t[]){2, -5, 1, 1}, 4, q), 4);
    cr_assert(q[0] == INT32_MIN && q[1] == -15);
    cr_assert_eq(similarity_weigh(source, (int32_t[]){2, 1, 2, -1}, 4, q), 2);
    cr_assert_eq(similarity_weigh(source, (int32_t[]){2, 1, 1, -1}, 4, q), 3);
}

Test(similarity_golden, takes_norms_up_to_the_largest_int64)
{
    // The squares of the first seven add up to 2^63 - 1.
    int32_t values[] = {INT32_MIN, INT32_MAX, 65535, 362, 4, 3, 0, 1};
    int64_t norm;

    cr_assert(similarity_norm(values, 7, &norm));
    cr_assert_eq(norm, INT64_MAX);
    cr_assert_not(similarity_norm(values, 8, &norm));
    cr_assert_not(
        similarity_norm((int32_t[]){INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN}, 4, &norm));
}

Test(similarity_golden, clamps_a_score_that_rounds_past_one)
{
    // sqrtf(2) squared is just under 2.
    cr_assert_eq(similarity_score((int32_t[]){1, 1}, 2, (int32_t[]){1, 1}, 2, 2), 1.0f);
    cr_assert_eq(similarity_score((int32_t[]){1, 1}, 2, (int32_t[]){-1, -1}, 2, 2), -1.0f);
    cr_assert_eq(similarity_score((int32_t[]){3, 4}, 25, (int32_t[]){1, 0}, 1, 2), 0.6f);
}

Test(similarity_golden, lists_by_score_then_by_the_lower_id)
{
    struct similarity_hit offers[] = {{7, 0.5f}, {1, -1}, {9, 0.75f}, {2, 0.5f}, {8, 0.5f}};
    struct similarity_hit hits[3];
    struct similarity_list list = {hits, 3, 0};

    for (size_t i = 0; i < 5; i++)
        similarity_offer(&list, offers[i]);
    cr_assert(list.count == 3 && hits[0].id == 9 && hits[1].id == 2 && hits[2].id == 7);
}
