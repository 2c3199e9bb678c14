#include "driftty/base/trig.h"

#include "support/suite.h"

START_TEST(it_agrees_with_libm_over_many_turns)
{
    for (int i = -20000; i <= 20000; i++) {
        const double angle = i * 0.00173;
        ck_require(fabs(trig_sin(angle) - sin(angle)) < 1e-9, "sine of %f", angle);
        ck_require(fabs(trig_cos(angle) - cos(angle)) < 1e-9, "cosine of %f", angle);
        const vec2 v = vec(3 * cos(angle), 3 * sin(angle));
        ck_require(fabs(trig_angle(v) - atan2(v.y, v.x)) < 1e-9, "angle of %f", angle);
    }
}
END_TEST

START_TEST(angles_grow_clockwise_and_wrap)
{
    ck_assert_double_eq_tol(trig_between(vec(1, 0), vec(0, 1)), TRIG_PI / 2, 1e-9);
    ck_assert_double_eq_tol(trig_wrap(370 * TRIG_DEGREE), 10 * TRIG_DEGREE, 1e-9);
    ck_assert_double_eq_tol(trig_wrap(-190 * TRIG_DEGREE), 170 * TRIG_DEGREE, 1e-9);
    ck_assert_double_eq(trig_angle(vec(0, 0)), 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(it_agrees_with_libm_over_many_turns, angles_grow_clockwise_and_wrap);
}
