#include "driftty/ai/ring.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

enum { MOST = 40 };

/* Each term is least at the answer, so their sum is too. */
static void add_terms_around(struct ring *ring, const double *answer, struct rng *rng)
{
    for (int i = 0; i < ring->count; i++) {
        double weights[RING_TIED];
        double sum = 0;
        for (int tied = 0; tied < RING_TIED; tied++) {
            weights[tied] = rng_between(rng, -2, 2);
            sum += weights[tied] * answer[(i + tied) % ring->count];
        }
        ring_add(ring, i, weights, -3 * sum, 3);
        ring_add_one(ring, i, -0.01 * answer[i], 0.01);
    }
}

START_TEST(rings_of_any_size_are_solved_again_and_again)
{
    struct rng rng = rng_make(1, 0);
    for (int count = 5; count <= MOST; count++) {
        struct ring ring = ring_new(count);
        for (int round = 0; round < 2; round++) {
            double answer[MOST] = {0};
            double found[MOST];
            for (int i = 0; i < count; i++)
                answer[i] = rng_between(&rng, -10, 10);
            add_terms_around(&ring, answer, &rng);
            ring_solve(&ring, found);
            for (int i = 0; i < count; i++)
                ck_require(fabs(found[i] - answer[i]) < 1e-8, "unknown %d of %d", i, count);
        }
        ring_free(&ring);
    }
}
END_TEST

START_TEST(a_term_ties_the_last_unknown_to_the_first)
{
    double found[6];
    struct ring ring = ring_new(COUNT_OF(found));
    for (int i = 0; i < ring.count; i++)
        ring_add_one(&ring, i, i == 0 ? -3 : 0, 1);
    ring_add(&ring, ring.count - 1, (const double[RING_TIED]){1, -1}, 0, 1);
    ring_solve(&ring, found);
    ck_assert_double_eq_tol(found[0], 2, 1e-12);
    ck_assert_double_eq_tol(found[1], 0, 1e-12);
    ck_assert_double_eq_tol(found[5], 1, 1e-12);
    ring_free(&ring);
}
END_TEST

int main(void)
{
    return SUITE_RUN(rings_of_any_size_are_solved_again_and_again,
                     a_term_ties_the_last_unknown_to_the_first);
}
