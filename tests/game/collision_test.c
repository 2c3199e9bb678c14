#include "driftty/game/world.h"

#include "support/suite.h"
#include "support/tracks.h"

static struct world world;
static const struct rules pair = {.laps = 1, .cars = 2, .players = 2};
static const struct command throttle = {.throttle = COMMAND_FULL_PEDAL};

static double speed_after_wall(const struct track *track, double degrees)
{
    tracks_start_world(&world, track, pair);
    tracks_put_car(&world, 0, 5, 11.2, 0);
    car_face(&world.cars[0], degrees * TRIG_DEGREE);
    world.bodies[0].velocity = vec_scale(world.cars[0].facing, 40);
    tracks_run(&world, (struct command){0}, 0.2, EVENT_WALL_HIT);
    return world_speed(&world, 0);
}

START_TEST(a_graze_slides_on_and_a_head_on_hit_hurts)
{
    struct track track = tracks_default(1);
    ck_assert_double_gt(speed_after_wall(&track, 2.5), 38);
    ck_assert_int_eq(world.cars[0].wall_hits, 0);
    ck_assert_double_lt(speed_after_wall(&track, 80), 11);
    ck_assert_int_eq(world.cars[0].wall_hits, 1);
    track_free(&track);
}
END_TEST

START_TEST(riding_the_wall_round_a_corner_is_slower_than_driving_it)
{
    struct track track = tracks_default(1);
    double distances[2];
    for (int riding = 0; riding < 2; riding++) {
        tracks_start_world(&world, &track, pair);
        tracks_put_car(&world, 0, 20, -11.3, 40);
        for (int i = 0; i < 5 * TICKS_PER_SECOND / 2; i++) {
            /* The rider steers only for what is right ahead, and lets the wall do the turning. */
            struct command command = tracks_follow_road(&world, 0, riding ? 0.1 : 48);
            if (riding && world.progress[0].distance < 80)
                command.steer = 0;
            command.throttle = COMMAND_FULL_PEDAL;
            tracks_run(&world, command, TICK_S, EVENT_LAP);
        }
        distances[riding] = world.progress[0].distance;
    }
    ck_assert_double_gt(distances[0], distances[1] + 10);
    track_free(&track);
}
END_TEST

START_TEST(a_shunt_pushes_the_car_ahead_and_counts_once_for_each)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, pair);
    tracks_put_car(&world, 0, 5, 0, 20);
    tracks_put_car(&world, 1, 12, 0, 0);
    ck_assert_int_eq(tracks_run(&world, throttle, 0.5, EVENT_CAR_HIT), 2);
    ck_assert_double_gt(world_speed(&world, 1), 12);
    track_free(&track);
}
END_TEST

START_TEST(a_finished_car_collides_with_nobody)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, pair);
    tracks_put_car(&world, 0, 5, 0, 20);
    tracks_put_car(&world, 1, 12, 0, 0);
    world.progress[1].car_state = CAR_FINISHED;
    ck_assert_int_eq(tracks_run(&world, throttle, 1, EVENT_CAR_HIT), 0);
    ck_assert_double_eq(world_speed(&world, 1), 0);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_graze_slides_on_and_a_head_on_hit_hurts,
                     riding_the_wall_round_a_corner_is_slower_than_driving_it,
                     a_shunt_pushes_the_car_ahead_and_counts_once_for_each,
                     a_finished_car_collides_with_nobody);
}
