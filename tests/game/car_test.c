#include "driftty/game/car.h"

#include "driftty/game/rules.h"
#include "driftty/track/track.h"
#include "support/suite.h"

static const struct command throttle = {.throttle = COMMAND_FULL_PEDAL};
static const struct command brake = {.brake = COMMAND_FULL_PEDAL};

struct rig {
    struct car car;
    struct body body;
};

static struct rig rig_at(double speed)
{
    return (struct rig){.car = {&car_models[CAR_CLASSIC], .facing = {1, 0}},
                        .body.velocity = {speed, 0}};
}

/* Returns the speed afterwards. */
static double drive(struct rig *rig, struct command command, double seconds)
{
    for (int i = int_round(seconds * TICKS_PER_SECOND); i > 0; i--) {
        car_drive(&rig->car, &rig->body, command);
        rig->body.position = vec_step(rig->body.position, rig->body.velocity, TICK_S);
    }
    return vec_length(rig->body.velocity);
}

static double slip_degrees(const struct rig *rig)
{
    return trig_between(rig->body.velocity, rig->car.facing) / TRIG_DEGREE;
}

START_TEST(top_speed_comes_after_3_6_seconds)
{
    struct rig rig = rig_at(0);
    ck_assert_double_lt(drive(&rig, throttle, 3.5), 48);
    ck_assert_double_eq_tol(drive(&rig, throttle, 0.1), 48.6, 1e-9);
    ck_assert_double_eq_tol(drive(&rig, throttle, 5), 48.6, 1e-9);
}
END_TEST

START_TEST(braking_from_top_speed_takes_2_6_seconds_and_64_metres)
{
    struct rig rig = rig_at(48.6);
    ck_assert_double_lt(drive(&rig, brake, 2.6), 0.6);
    ck_assert_double_eq_tol(rig.body.position.x, 64, 0.5);
}
END_TEST

START_TEST(full_lock_with_throttle_settles_near_46_degrees_of_slip)
{
    struct rig rig = rig_at(48.6);
    drive(&rig, (struct command){COMMAND_FULL_STEER, COMMAND_FULL_PEDAL, 0, 0, 0}, 20);
    ck_assert_double_eq_tol(slip_degrees(&rig), 46, 1.5);
}
END_TEST

START_TEST(a_held_brake_reverses_with_the_steering_mirrored)
{
    struct rig rig = rig_at(10);
    drive(&rig, brake, 5);
    ck_assert_double_eq_tol(rig.body.velocity.x, -12, 1e-9);
    drive(&rig, (struct command){COMMAND_FULL_STEER, 0, COMMAND_FULL_PEDAL, 0, 0}, 0.3);
    ck_assert_double_lt(rig.car.heading, -0.1);
    drive(&rig, throttle, 3);
    ck_assert(!rig.car.reversing);
}
END_TEST

START_TEST(the_wheel_turns_and_centres_at_its_own_rates_and_a_still_car_does_not_yaw)
{
    struct rig rig = rig_at(0);
    drive(&rig, (struct command){.steer = COMMAND_FULL_STEER}, 0.25);
    ck_assert_double_eq_tol(rig.car.wheel / TRIG_DEGREE, 130, 1e-6);
    drive(&rig, (struct command){0}, 0.1);
    ck_assert_double_eq_tol(rig.car.wheel / TRIG_DEGREE, 52, 1e-6);
    ck_assert_double_eq(rig.car.heading, 0);
}
END_TEST

START_TEST(the_handbrake_slows_hard_and_widens_a_slide)
{
    struct rig pulled = rig_at(40);
    struct rig rolling = rig_at(40);
    const struct command turn = {.steer = COMMAND_FULL_STEER};
    drive(&pulled, (struct command){.steer = COMMAND_FULL_STEER, .buttons = COMMAND_HANDBRAKE},
          0.5);
    ck_assert_double_gt(drive(&rolling, turn, 0.5) - vec_length(pulled.body.velocity), 17);
    ck_assert_double_gt(slip_degrees(&pulled), slip_degrees(&rolling) + 7);
}
END_TEST

START_TEST(grass_and_sand_drag_and_ice_slides)
{
    struct rig rigs[SURFACES];
    double speeds[SURFACES];
    for (int i = 0; i < SURFACES; i++) {
        rigs[i] = rig_at(40);
        rigs[i].car.surface = (enum surface)i;
        speeds[i] = drive(&rigs[i], throttle, 2);
        drive(&rigs[i], (struct command){.steer = COMMAND_FULL_STEER}, 0.6);
    }
    ck_assert_double_lt(speeds[SURFACE_GRASS], speeds[SURFACE_ASPHALT] / 2);
    ck_assert_double_lt(speeds[SURFACE_SAND], speeds[SURFACE_GRASS]);
    ck_assert_double_gt(slip_degrees(&rigs[SURFACE_ICE]),
                        slip_degrees(&rigs[SURFACE_ASPHALT]) + 10);
}
END_TEST

static struct rig drifter_at(double speed)
{
    struct rig rig = rig_at(speed);
    rig.car.model = &car_models[CAR_DRIFTER];
    return rig;
}

START_TEST(grip_fades_with_speed_in_every_car_but_the_classic)
{
    for (int i = 0; i < CAR_MODELS; i++) {
        const double fraction = car_grip(&car_models[i], SURFACE_ASPHALT, 60) /
                                car_grip(&car_models[i], SURFACE_ASPHALT, 20);
        ck_assert(i == CAR_CLASSIC ? fraction == 1 : fraction < 0.7);
    }
}
END_TEST

START_TEST(full_lock_holds_the_drifter_at_30_to_45_degrees)
{
    struct rig rig = drifter_at(43);
    const struct command turn = {.steer = COMMAND_FULL_STEER, .throttle = COMMAND_FULL_PEDAL};
    drive(&rig, turn, 0.6);
    for (int i = 0; i < 15; i++) {
        drive(&rig, turn, 0.1);
        ck_assert_double_eq_tol(slip_degrees(&rig), 37.5, 7.5);
    }
}
END_TEST

START_TEST(the_drifters_handbrake_rotates_it_and_hardly_slows_it)
{
    struct command command = {.throttle = COMMAND_FULL_PEDAL, .buttons = COMMAND_HANDBRAKE};
    struct rig pulled = drifter_at(40);
    ck_assert_double_gt(drive(&pulled, command, 0.5), 39);
    struct rig plain = pulled;
    command.steer = COMMAND_FULL_STEER;
    drive(&pulled, command, 0.5);
    command.buttons = 0;
    drive(&plain, command, 0.5);
    ck_assert_double_gt(pulled.car.heading, 1.55 * plain.car.heading);
}
END_TEST

START_TEST(every_model_fits_the_gaps_that_tracks_leave)
{
    for (int i = 0; i < CAR_MODELS; i++)
        ck_assert_double_le(2 * car_models[i].radius, TRACK_CAR_WIDTH_M);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        top_speed_comes_after_3_6_seconds, braking_from_top_speed_takes_2_6_seconds_and_64_metres,
        full_lock_with_throttle_settles_near_46_degrees_of_slip,
        a_held_brake_reverses_with_the_steering_mirrored,
        the_wheel_turns_and_centres_at_its_own_rates_and_a_still_car_does_not_yaw,
        the_handbrake_slows_hard_and_widens_a_slide, grass_and_sand_drag_and_ice_slides,
        grip_fades_with_speed_in_every_car_but_the_classic,
        full_lock_holds_the_drifter_at_30_to_45_degrees,
        the_drifters_handbrake_rotates_it_and_hardly_slows_it,
        every_model_fits_the_gaps_that_tracks_leave);
}
