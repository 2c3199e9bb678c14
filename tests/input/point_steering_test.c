/* Point steering, with and without key releases. */
#include "support/rig.h"
#include "support/suite.h"

/* The heading that the car settles on. It is kept in the middle of the road meanwhile. */
static double settle(struct rig *rig, double seconds)
{
    for (int i = 0; i < seconds * TICKS_PER_SECOND; i++) {
        rig->world.bodies[0].position = vec(300, 15);
        rig_step(rig);
    }
    return rig_heading(rig);
}

START_TEST(each_key_names_a_heading_and_latches_the_throttle)
{
    struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_XTERM);
    rig_tap(rig, CODE_DOWN);
    ck_assert_double_eq_tol(settle(rig, 2), 90, 1);
    ck_assert_double_gt(rig->world.bodies[0].velocity.y, 15);
    rig_tap(rig, 'w');
    ck_assert_double_eq_tol(settle(rig, 2), -90, 1);
    rig_tap(rig, CODE_RIGHT);
    ck_assert_double_eq_tol(settle(rig, 2), 0, 1);
    rig_free(rig);
}
END_TEST

START_TEST(two_quick_presses_make_a_diagonal_and_two_slow_ones_do_not)
{
    struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_XTERM);
    rig_tap(rig, CODE_UP);
    settle(rig, 0.1);
    rig_tap(rig, CODE_LEFT);
    ck_assert_double_eq_tol(settle(rig, 2), -135, 1);
    rig_tap(rig, CODE_DOWN);
    settle(rig, 0.3);
    rig_tap(rig, CODE_RIGHT);
    ck_assert_double_eq_tol(settle(rig, 2), 0, 1);
    rig_free(rig);
}
END_TEST

START_TEST(the_repeats_of_two_held_keys_keep_the_diagonal_and_a_tap_ends_it)
{
    struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_XTERM);
    rig_down(rig, CODE_UP);
    rig_down(rig, CODE_RIGHT);
    ck_assert_double_eq_tol(settle(rig, 2), -45, 1);
    rig_up(rig, CODE_RIGHT);
    settle(rig, 0.3);
    rig_tap(rig, CODE_RIGHT);
    ck_assert_double_eq_tol(settle(rig, 2), 0, 1);
    rig_free(rig);
}
END_TEST

START_TEST(with_releases_a_diagonal_lasts_unless_one_key_stays_down)
{
    struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_KITTY);
    rig_down(rig, CODE_DOWN);
    settle(rig, 0.5);
    rig_down(rig, CODE_RIGHT);
    settle(rig, 0.5);
    rig_up(rig, CODE_DOWN);
    settle(rig, 0.05);
    rig_up(rig, CODE_RIGHT);
    ck_assert_double_eq_tol(settle(rig, 2), 45, 1);

    rig_down(rig, CODE_UP);
    rig_down(rig, CODE_RIGHT);
    settle(rig, 0.5);
    rig_up(rig, CODE_RIGHT);
    ck_assert_double_eq_tol(settle(rig, 2), -90, 1);
    rig_free(rig);
}
END_TEST

START_TEST(an_about_turn_swings_away_from_the_nearer_wall)
{
    for (int side = -1; side <= 1; side += 2) {
        struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_XTERM);
        rig_put_car(rig, vec(300, 15 - 9 * side), 0, 15);
        rig_tap(rig, CODE_LEFT);
        rig_run(rig, 0.6);
        ck_assert_double_gt(side * rig_heading(rig), 45);
        rig_free(rig);
    }
}
END_TEST

START_TEST(pointing_backwards_brakes_only_a_sliding_car_at_speed)
{
    for (int speed = 8; speed <= 28; speed += 20) {
        struct rig *rig = rig_ring(STEERING_POINT, 1, RIG_XTERM);
        rig->world.cars[0].model = &car_models[CAR_DRIFTER];
        rig_put_car(rig, vec(300, 15), 0, speed);
        rig_tap(rig, CODE_LEFT);
        rig_step(rig);
        ck_assert_int_eq(rig->commands[0].brake > 0, speed > 8);
        rig_free(rig);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(each_key_names_a_heading_and_latches_the_throttle,
                     two_quick_presses_make_a_diagonal_and_two_slow_ones_do_not,
                     the_repeats_of_two_held_keys_keep_the_diagonal_and_a_tap_ends_it,
                     with_releases_a_diagonal_lasts_unless_one_key_stays_down,
                     an_about_turn_swings_away_from_the_nearer_wall,
                     pointing_backwards_brakes_only_a_sliding_car_at_speed);
}
