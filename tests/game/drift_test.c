#include "driftty/game/drift.h"

#include "driftty/game/car.h"
#include "support/suite.h"
#include "support/tracks.h"

static struct world world;
static const struct rules one_lap = {.laps = 1, .cars = 1, .players = 1};

/* Swings the nose `weave` degrees to either side of the road. */
static int score_of_lap(const struct track *track, double speed, double weave)
{
    tracks_start_world(&world, track, one_lap);
    while (!world.over) {
        const vec2 facing = world.cars[0].facing;
        const double swing = weave * TRIG_DEGREE * (world.tick / 90 % 2 ? 1 : -1);
        world.cars[0].facing = trig_direction(world.cars[0].heading + swing);
        const struct command command = tracks_follow_road(&world, 0, speed);
        world.cars[0].facing = facing;
        tracks_run(&world, command, TICK_S, EVENT_LAP);
        ck_require(world_time(&world) < 300, "the lap never ends");
    }
    return world.drifts[0].score;
}

static void start_slide(const struct track *track, double offset)
{
    tracks_start_world(&world, track, one_lap);
    tracks_put_car(&world, 0, 1, offset, 35);
    world.bodies[0].velocity.y = -15;
}

START_TEST(a_slide_earns_ten_a_metre_sideways_and_is_banked_when_it_ends)
{
    struct track track = tracks_default(1);
    start_slide(&track, 5);
    const double from = world.bodies[0].position.y;
    tracks_run(&world, (struct command){0}, 0.2, EVENT_LAP);
    ck_assert_double_eq_tol(world.drifts[0].chain, 10 * (from - world.bodies[0].position.y), 1e-6);
    ck_assert_int_eq(world.drifts[0].score, 0);
    ck_assert_int_eq(tracks_run(&world, (struct command){0}, 1.2, EVENT_CHAIN_BANKED), 1);
    ck_assert_int_gt(world.drifts[0].score, 20);
    track_free(&track);
}
END_TEST

START_TEST(a_wall_loses_the_chain)
{
    struct track track = tracks_default(1);
    start_slide(&track, -9);
    ck_assert_int_eq(tracks_run(&world, (struct command){0}, 1.5, EVENT_CHAIN_LOST), 1);
    ck_assert_int_eq(world.drifts[0].score, 0);
    track_free(&track);
}
END_TEST

START_TEST(old_ground_earns_nothing)
{
    struct track track = tracks_default(1);
    start_slide(&track, 5);
    world.progress[0].furthest = 100;
    tracks_run(&world, (struct command){0}, 0.2, EVENT_LAP);
    ck_assert(drift_is_sliding(&world.cars[0], &world.bodies[0]));
    ck_assert_double_eq(world.drifts[0].chain, 0);
    track_free(&track);
}
END_TEST

START_TEST(a_fast_lap_outscores_a_slow_weave)
{
    struct track track = tracks_default(1);
    const int fast = score_of_lap(&track, 38, 0);
    for (int speed = 14; speed <= 22; speed += 4) {
        const int slow = score_of_lap(&track, speed, 45);
        ck_assert_int_gt(slow, 0);
        ck_assert_int_gt(fast, slow);
    }
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_slide_earns_ten_a_metre_sideways_and_is_banked_when_it_ends,
                     a_wall_loses_the_chain, old_ground_earns_nothing,
                     a_fast_lap_outscores_a_slow_weave);
}
