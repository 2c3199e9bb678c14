/* What hold steering adds to the keys in a car that slides. */
#include "support/rig.h"
#include "support/suite.h"

#define NEAR_CORNER_X (RIG_CORNER_X - 3)

/* Flat out to the east, with Up held. */
static struct rig *at_speed(enum car_kind car, double x)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig->world.cars[0].model = &car_models[car];
    rig_down(rig, CODE_UP);
    rig_put_car(rig, vec(x, 15), 0, 42);
    return rig;
}

static bool brakes_soon(struct rig *rig)
{
    bool braked = false;
    for (int i = 0; i < TICKS_PER_SECOND / 5; i++) {
        rig_step(rig);
        braked |= rig->commands[0].brake > 0;
    }
    return braked;
}

START_TEST(a_late_turn_brakes_but_not_a_timely_one_and_never_in_the_classic)
{
    static const struct {
        enum car_kind car;
        double x;
        bool brakes;
    } cases[] = {
        {CAR_DRIFTER, NEAR_CORNER_X, true},
        {CAR_DRIFTER, RIG_CORNER_X - 30, false},
        {CAR_CLASSIC, NEAR_CORNER_X, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = at_speed(cases[i].car, cases[i].x);
        rig_down(rig, CODE_RIGHT);
        ck_assert_msg(brakes_soon(rig) == cases[i].brakes, "case %d", i);
        rig_free(rig);
    }
}
END_TEST

START_TEST(a_boost_and_a_handbrake_turn_are_left_alone)
{
    for (const char *key = "f "; *key; key++) {
        struct rig *rig = at_speed(CAR_DRIFTER, NEAR_CORNER_X);
        rig->world.cars[0].boost.charge = 1;
        rig_down(rig, (uint32_t)*key);
        rig_step(rig);
        rig_down(rig, CODE_RIGHT);
        ck_assert(!brakes_soon(rig));
        rig_free(rig);
    }
}
END_TEST

START_TEST(the_assists_can_be_disabled)
{
    struct rig *rig = at_speed(CAR_DRIFTER, NEAR_CORNER_X);
    controls_disable_assist(rig->controls);
    rig_down(rig, CODE_RIGHT);
    ck_assert(!brakes_soon(rig));
    rig_free(rig);
}
END_TEST

START_TEST(a_car_that_is_not_steered_goes_straight_on)
{
    struct rig *rig = at_speed(CAR_DRIFTER, NEAR_CORNER_X);
    ck_assert(!brakes_soon(rig));
    ck_assert_double_eq_tol(rig_heading(rig), 0, 0.01);
    rig_free(rig);
}
END_TEST

static double heading_after_a_short_press(double x)
{
    struct rig *rig = at_speed(CAR_DRIFTER, x);
    rig_hold(rig, CODE_RIGHT, 0.1);
    rig_run(rig, 0.7);
    const double heading = rig_heading(rig);
    rig_free(rig);
    return heading;
}

START_TEST(a_turn_carries_on_after_its_key_only_in_a_bend)
{
    ck_assert_double_lt(heading_after_a_short_press(300), 8);
    ck_assert_double_gt(heading_after_a_short_press(RIG_CORNER_X - 20), 40);
}
END_TEST

START_TEST(the_setting_turns_both_assists_off_and_on_during_a_race)
{
    for (int on = 0; on <= 1; on++) {
        struct rig *rig = at_speed(CAR_DRIFTER, RIG_CORNER_X - 20);
        rig->options.assists = on;
        controls_configure(rig->controls, &rig->options);
        rig_hold(rig, CODE_RIGHT, 0.1);
        rig_run(rig, 0.7);
        ck_assert_int_eq(rig_heading(rig) > 8, on);
        rig_put_car(rig, vec(NEAR_CORNER_X, 15), 0, 42);
        rig_down(rig, CODE_RIGHT);
        ck_assert_int_eq(brakes_soon(rig), on);
        rig_free(rig);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_late_turn_brakes_but_not_a_timely_one_and_never_in_the_classic,
                     a_boost_and_a_handbrake_turn_are_left_alone, the_assists_can_be_disabled,
                     a_car_that_is_not_steered_goes_straight_on,
                     a_turn_carries_on_after_its_key_only_in_a_bend,
                     the_setting_turns_both_assists_off_and_on_during_a_race);
}
