#include "nav/triangulation.h"
#include "support/suite.h"

/* A 3-4-5 triangle this large puts points on a circle where doubles cannot tell in from out. */
START_TEST(the_circle_test_is_exact_at_the_largest_size)
{
    const int64_t unit = 4 * LATTICE_LIMIT / 5 - 1;
    const struct lattice_point a = {5 * unit, 0};
    const struct lattice_point b = {3 * unit, 4 * unit};
    const struct lattice_point c = {-4 * unit, 3 * unit};
    ck_assert(!lattice_in_circle(a, b, c, (struct lattice_point){0, -5 * unit}));
    ck_assert(!lattice_in_circle(a, b, c, (struct lattice_point){1, -5 * unit}));
    ck_assert(lattice_in_circle(a, b, c, (struct lattice_point){1, 1 - 5 * unit}));
    ck_assert(lattice_in_circle(a, b, c, (struct lattice_point){4 - 3 * unit, -2 - 4 * unit}));
    ck_assert(!lattice_in_circle(a, b, c, (struct lattice_point){4 - 3 * unit, -3 - 4 * unit}));
}
END_TEST

START_TEST(a_point_on_the_line_is_on_neither_side)
{
    const struct lattice_point a = {0, 0};
    const struct lattice_point b = {10, 10};
    const struct lattice_point left = {5, 4};
    ck_assert(lattice_separates(a, b, left, (struct lattice_point){4, 5}));
    ck_assert(!lattice_separates(a, b, left, (struct lattice_point){5, 5}));
}
END_TEST

START_TEST(snapping_rounds_to_the_nearest_and_stays_within_the_limit)
{
    const struct lattice_point point = lattice_snap(vec(-1.001, 1e30));
    ck_assert_int_eq(point.x, -LATTICE_PER_METRE);
    ck_assert_int_eq(point.y, LATTICE_LIMIT);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_circle_test_is_exact_at_the_largest_size,
                     a_point_on_the_line_is_on_neither_side,
                     snapping_rounds_to_the_nearest_and_stays_within_the_limit);
}
