#include "driftty/base/rng.h"

#include "support/suite.h"

START_TEST(it_is_splitmix64)
{
    struct rng rng = {0};
    ck_assert_uint_eq(rng_next(&rng), UINT64_C(0xe220a8397b1dcdaf));
    ck_assert_uint_eq(rng_next(&rng), UINT64_C(0x6e789e6aa1b965f4));
}
END_TEST

START_TEST(neighbouring_seeds_draw_evenly)
{
    int counts[5] = {0};
    for (uint64_t seed = 0; seed < 10000; seed++) {
        struct rng rng = rng_make(seed, 1);
        counts[rng_below(&rng, COUNT_OF(counts))]++;
    }
    for (int i = 0; i < COUNT_OF(counts); i++)
        ck_assert_double_eq_tol(counts[i], 2000, 150);
}
END_TEST

int main(void)
{
    return SUITE_RUN(it_is_splitmix64, neighbouring_seeds_draw_evenly);
}
