#include "ai/cyclic_solver.h"

#include "driftty/base/rng.h"
#include "support/suite.h"

enum { MOST = 40 };

/* Each term is least at the answer, so their sum is too. */
static void add_terms_around(struct cyclic_solver *cyclic_solver, const double *answer,
                             struct rng *rng)
{
    for (int i = 0; i < cyclic_solver->count; i++) {
        double weights[CYCLIC_SOLVER_TIED];
        double sum = 0;
        for (int tied = 0; tied < CYCLIC_SOLVER_TIED; tied++) {
            weights[tied] = rng_between(rng, -2, 2);
            sum += weights[tied] * answer[(i + tied) % cyclic_solver->count];
        }
        cyclic_solver_add(cyclic_solver, i, weights, -3 * sum, 3);
        cyclic_solver_add_one(cyclic_solver, i, -0.01 * answer[i], 0.01);
    }
}

START_TEST(cycles_of_any_size_are_solved_again_and_again)
{
    struct rng rng = rng_make(1, 0);
    for (int count = 5; count <= MOST; count++) {
        struct cyclic_solver cyclic_solver = cyclic_solver_new(count);
        for (int round = 0; round < 2; round++) {
            double answer[MOST] = {0};
            double found[MOST];
            for (int i = 0; i < count; i++)
                answer[i] = rng_between(&rng, -10, 10);
            add_terms_around(&cyclic_solver, answer, &rng);
            cyclic_solver_solve(&cyclic_solver, found);
            for (int i = 0; i < count; i++)
                ck_require(fabs(found[i] - answer[i]) < 1e-8, "unknown %d of %d", i, count);
        }
        cyclic_solver_free(&cyclic_solver);
    }
}
END_TEST

START_TEST(a_term_ties_the_last_unknown_to_the_first)
{
    double found[6];
    struct cyclic_solver cyclic_solver = cyclic_solver_new(COUNT_OF(found));
    for (int i = 0; i < cyclic_solver.count; i++)
        cyclic_solver_add_one(&cyclic_solver, i, i == 0 ? -3 : 0, 1);
    cyclic_solver_add(&cyclic_solver, cyclic_solver.count - 1,
                      (const double[CYCLIC_SOLVER_TIED]){1, -1}, 0, 1);
    cyclic_solver_solve(&cyclic_solver, found);
    ck_assert_double_eq_tol(found[0], 2, 1e-12);
    ck_assert_double_eq_tol(found[1], 0, 1e-12);
    ck_assert_double_eq_tol(found[5], 1, 1e-12);
    cyclic_solver_free(&cyclic_solver);
}
END_TEST

int main(void)
{
    return SUITE_RUN(cycles_of_any_size_are_solved_again_and_again,
                     a_term_ties_the_last_unknown_to_the_first);
}
