#include "driftty/game/laps.h"

#include "support/suite.h"
#include "support/tracks.h"

static struct world world;
static const struct rules alone = {.laps = 2, .cars = 1, .players = 1};

static void follow_road(double speed, double seconds)
{
    for (int i = int_round(seconds * TICKS_PER_SECOND); i > 0 && !world.over; i--)
        tracks_run(&world, tracks_follow_road(&world, 0, speed), TICK_S, EVENT_LAP);
}

START_TEST(lap_times_add_up_to_the_race_time_and_fall_inside_a_tick)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, alone);
    follow_road(25, 200);
    const struct progress *progress = &world.progress[0];
    ck_assert_int_eq(progress->car_state, CAR_FINISHED);
    ck_assert_double_eq_tol(progress->lap_times[0] + progress->lap_times[1], progress->lap_began,
                            1e-9);
    const double overshoot = world.bodies[0].position.x - track.gates[0].centre.x;
    ck_assert_double_eq_tol(world_time(&world) - progress->lap_began,
                            overshoot / world.bodies[0].velocity.x, 1e-5);
    ck_assert_double_eq(laps_best_time(progress), progress->lap_times[1]);
    track_free(&track);
}
END_TEST

START_TEST(reversing_over_the_line_earns_no_lap)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const int side = 3 + (int)(seed % 8);
        struct track track = tracks_generate((struct bubble_plan){seed, side, 13 - side, 0.7, 30});
        world_start(&world, &track, &alone);
        world.tick = COUNTDOWN_TICKS;
        const int laps_done = (int)(seed % 2);
        world.progress[0].laps = laps_done;
        tracks_put_car(&world, 0, laps_done * track.length + 1, 0, -10);
        int laps = tracks_run(&world, (struct command){0}, 0.3, EVENT_LAP);
        ck_require(world.progress[0].distance < laps_done * track.length, "it did not cross back");
        world.bodies[0].velocity = vec(20, 0);
        laps += tracks_run(&world, (struct command){0}, 0.3, EVENT_LAP);
        ck_require(laps == 0 && world.progress[0].distance > laps_done * track.length, "a lap");
        track_free(&track);
    }
}
END_TEST

START_TEST(a_lap_the_wrong_way_is_warned_of_and_counts_for_nothing)
{
    struct track track = tracks_default(2);
    tracks_start_world(&world, &track, alone);
    follow_road(-20, 60);
    ck_assert(laps_wrong_way(&world.progress[0]));
    ck_assert_double_lt(world.progress[0].distance, -track.length);
    follow_road(20, 30);
    ck_assert(!laps_wrong_way(&world.progress[0]));
    ck_assert_int_eq(world.progress[0].laps, 0);
    track_free(&track);
}
END_TEST

START_TEST(places_go_by_lap_and_distance_or_in_drift_mode_by_score)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, (struct rules){.laps = 3, .cars = 3});
    tracks_put_car(&world, 0, 500, 0, 0);
    tracks_put_car(&world, 1, track.length + 10, 0, 0);
    tracks_put_car(&world, 2, 501, 5, 0);
    world.drifts[0].score = 10;
    laps_rank(&world);
    ck_assert_int_eq(world.progress[1].place, 1);
    ck_assert_int_eq(world.progress[2].place, 2);
    world.rules.mode = MODE_DRIFT;
    laps_rank(&world);
    ck_assert_int_eq(world.progress[0].place, 1);
    track_free(&track);
}
END_TEST

START_TEST(a_rival_runs_out_of_time_and_a_player_only_in_drift_mode)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, (struct rules){.laps = 1, .cars = 2, .players = 1});
    const double limit = 60 + track.length / 8;
    ck_assert_int_eq(tracks_run(&world, (struct command){0}, limit - 0.1, EVENT_TIME_UP), 0);
    ck_assert_int_eq(tracks_run(&world, (struct command){0}, 0.2, EVENT_TIME_UP), 1);
    ck_assert_int_eq(world.progress[1].car_state, CAR_OUT);
    ck_assert(!world.over);

    tracks_start_world(&world, &track, (struct rules){MODE_DRIFT, 1, 1, 1, false, .seed = 0});
    tracks_run(&world, (struct command){0}, track.length / 20 + 0.1, EVENT_TIME_UP);
    ck_assert(world.over);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(lap_times_add_up_to_the_race_time_and_fall_inside_a_tick,
                     reversing_over_the_line_earns_no_lap,
                     a_lap_the_wrong_way_is_warned_of_and_counts_for_nothing,
                     places_go_by_lap_and_distance_or_in_drift_mode_by_score,
                     a_rival_runs_out_of_time_and_a_player_only_in_drift_mode);
}
