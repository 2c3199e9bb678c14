#include "driftty/physics/space.h"

#include "support/suite.h"

START_TEST(a_segment_pushes_from_its_side_or_its_end)
{
    const struct segment wall = {{0, 0}, {10, 0}};
    struct overlap overlap;
    ck_assert(overlap_segment(vec(5, -1.5), 2, wall, &overlap));
    ck_assert_double_eq(overlap.normal.y, -1);
    ck_assert_double_eq(overlap.depth, 0.5);
    ck_assert(overlap_segment(vec(11, 0), 2, wall, &overlap));
    ck_assert_double_eq(overlap.normal.x, 1);
    ck_assert(!overlap_segment(vec(12, 1), 2, wall, &overlap));
}
END_TEST

START_TEST(a_concave_polygon_is_solid_but_for_its_notch)
{
    static const vec2 points[] = {{0, 0},   {30, 0},  {30, 30}, {20, 30},
                                  {20, 10}, {10, 10}, {10, 30}, {0, 30}};
    const struct polygon arch = {points, COUNT_OF(points)};
    struct overlap overlap;
    ck_assert(!overlap_polygon(vec(15, 20), 2, arch, &overlap));
    ck_assert(overlap_polygon(vec(11, 20), 2, arch, &overlap));
    ck_assert_double_eq(overlap.depth, 1);
    ck_assert(overlap_polygon(vec(7, 20), 2, arch, &overlap));
    ck_assert_double_eq(overlap.normal.x, 1);
    ck_assert_double_eq(overlap.depth, 5);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_segment_pushes_from_its_side_or_its_end,
                     a_concave_polygon_is_solid_but_for_its_notch);
}
