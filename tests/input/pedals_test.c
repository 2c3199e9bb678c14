#include "support/rig.h"
#include "support/suite.h"

#define FORWARD(rig) ((rig)->world.bodies[0].velocity.x)

static bool braking(const struct command *command)
{
    return command->brake && !command->throttle;
}

static bool handbraking(const struct command *command)
{
    return command->buttons & COMMAND_HANDBRAKE;
}

static double seconds_of(struct rig *rig, bool (*state)(const struct command *))
{
    int ticks = 0;
    for (rig_step(rig); state(&rig->commands[0]) && ticks < 600; rig_step(rig))
        ticks++;
    return ticks * TICK_S;
}

static struct rig *at_full_speed(void)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    ck_assert(controls_awaits_throttle(rig->controls, 0));
    rig_tap(rig, CODE_UP);
    rig_run(rig, 4);
    ck_assert(!controls_awaits_throttle(rig->controls, 0));
    ck_assert_double_eq_tol(FORWARD(rig), car_models[CAR_CLASSIC].top, 0.1);
    return rig;
}

START_TEST(brake_and_handbrake_are_pulses_after_which_the_throttle_resumes)
{
    struct rig *rig = at_full_speed();
    rig_tap(rig, CODE_DOWN);
    ck_assert_double_eq_tol(seconds_of(rig, braking), 0.35, 0.02);
    ck_assert_int_eq(rig->commands[0].throttle, COMMAND_FULL_PEDAL);
    rig_tap(rig, CODE_SPACE);
    ck_assert_double_eq_tol(seconds_of(rig, handbraking), 0.3, 0.02);
    rig_free(rig);
}
END_TEST

START_TEST(a_held_brake_stops_the_car_and_latches_reverse_until_the_throttle)
{
    struct rig *rig = at_full_speed();
    rig_hold(rig, CODE_DOWN, 3.5);
    rig_run(rig, 2);
    ck_assert_double_eq_tol(FORWARD(rig), -car_models[CAR_CLASSIC].reverse_top, 0.1);
    ck_assert(controls_awaits_throttle(rig->controls, 0));
    rig_tap(rig, CODE_UP);
    rig_run(rig, 2);
    ck_assert_double_gt(FORWARD(rig), 10);
    rig_free(rig);
}
END_TEST

START_TEST(the_throttle_cuts_a_brake_pulse_short)
{
    struct rig *rig = at_full_speed();
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 0.1);
    rig_tap(rig, CODE_UP);
    ck_assert_double_eq(seconds_of(rig, braking), 0);
    rig_free(rig);
}
END_TEST

START_TEST(a_car_waits_for_a_key_and_steering_will_do)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig_run(rig, 1);
    ck_assert_double_eq(FORWARD(rig), 0);
    rig_tap(rig, CODE_LEFT);
    rig_run(rig, 1);
    ck_assert_double_gt(FORWARD(rig), 10);
    rig_free(rig);
}
END_TEST

START_TEST(a_change_of_scheme_ends_reverse)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig_tap(rig, CODE_DOWN);
    rig_run(rig, 1);
    rig->options.steering = STEERING_AUTO; /* which is guided still */
    controls_configure(rig->controls, &rig->options);
    rig_step(rig);
    ck_assert(braking(&rig->commands[0]));
    rig->options.steering = STEERING_POINT;
    controls_configure(rig->controls, &rig->options);
    rig_step(rig);
    ck_assert(!braking(&rig->commands[0]));
    rig_free(rig);
}
END_TEST

START_TEST(hold_steering_without_releases_latches_the_throttle_and_holds_a_tap_for_a_moment)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_XTERM);
    rig_tap(rig, CODE_UP);
    rig_run(rig, 1);
    rig_tap(rig, CODE_RIGHT);
    rig_run(rig, 0.2);
    ck_assert(rig->commands[0].throttle && rig->world.cars[0].wheel > 1);
    rig_run(rig, 0.3);
    ck_assert_double_eq(rig->world.cars[0].wheel, 0);
    rig_free(rig);
}
END_TEST

START_TEST(the_brake_ends_a_throttle_that_was_left_on_by_a_pause)
{
    struct rig *rig = rig_ring(STEERING_HOLD, 1, RIG_KITTY);
    rig_down(rig, CODE_UP);
    rig_step(rig);
    controls_release(rig->controls);
    rig_hold(rig, CODE_DOWN, 0.1);
    rig_run(rig, 0.1);
    ck_assert(!rig->commands[0].throttle && !rig->commands[0].brake);
    rig_free(rig);
}
END_TEST

START_TEST(keys_tried_on_the_grid_neither_latch_reverse_nor_start_the_car)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_XTERM);
    rig->world.tick = 0;
    rig_tap(rig, CODE_DOWN);
    rig_tap(rig, CODE_LEFT);
    rig_run(rig, 4);
    ck_assert_double_eq(FORWARD(rig), 0);
    rig_free(rig);
}
END_TEST

START_TEST(in_guided_steering_the_throttle_outlasts_its_key_across_a_pause_too)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_KITTY);
    rig_down(rig, CODE_UP);
    rig_step(rig);
    controls_release(rig->controls);
    rig_up(rig, CODE_UP);
    rig_run(rig, 0.1);
    ck_assert(rig->commands[0].throttle);
    rig_free(rig);
}
END_TEST

START_TEST(a_throttle_that_is_still_held_ends_reverse_when_the_brake_is_let_go)
{
    struct rig *rig = rig_ring(STEERING_GUIDED, 1, RIG_KITTY);
    rig_down(rig, CODE_UP);
    rig_step(rig);
    rig_hold(rig, CODE_DOWN, 1);
    ck_assert_double_lt(FORWARD(rig), 0);
    rig_run(rig, 2);
    ck_assert_double_gt(FORWARD(rig), 5);
    rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        brake_and_handbrake_are_pulses_after_which_the_throttle_resumes,
        a_held_brake_stops_the_car_and_latches_reverse_until_the_throttle,
        the_throttle_cuts_a_brake_pulse_short, a_car_waits_for_a_key_and_steering_will_do,
        a_change_of_scheme_ends_reverse,
        hold_steering_without_releases_latches_the_throttle_and_holds_a_tap_for_a_moment,
        the_brake_ends_a_throttle_that_was_left_on_by_a_pause,
        keys_tried_on_the_grid_neither_latch_reverse_nor_start_the_car,
        in_guided_steering_the_throttle_outlasts_its_key_across_a_pause_too,
        a_throttle_that_is_still_held_ends_reverse_when_the_brake_is_let_go);
}
