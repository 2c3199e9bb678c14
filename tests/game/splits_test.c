#include "driftty/game/splits.h"

#include "driftty/race/awards.h"
#include "driftty/replay/ghost.h"
#include "support/suite.h"
#include "support/tracks.h"

static struct world world;

/* The first half of lap 2 is quick, and the second half of lap 3. */
static double speed_in(int sector)
{
    return sector == 4 || sector == 5 || sector >= 10 ? 24 : 16;
}

START_TEST(the_best_sectors_of_different_laps_add_up_to_less_than_either)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, (struct rules){.laps = 3, .cars = 1, .players = 1});
    struct splits splits = {0};
    double gaps[3 * SECTORS + 1] = {0};
    while (!world.over) {
        const struct command command = tracks_follow_road(&world, 0, speed_in(splits.passed));
        tracks_run(&world, command, TICK_S, EVENT_LAP);
        splits_update(&splits, &world, 0);
        gaps[splits.passed] = splits.gap;
        ck_assert((best_sectors_sum(&splits.best) > 0) == (world.progress[0].laps > 0));
    }
    const double *laps = world.progress[0].lap_times;
    ck_assert_int_eq(splits.passed, 3 * SECTORS);
    ck_assert(gaps[SECTORS] == 0 && gaps[SECTORS + 1] < 0 && gaps[2 * SECTORS + 2] > 1);
    ck_assert_double_eq(gaps[2 * SECTORS], laps[1] - laps[0]);
    ck_assert_double_eq(splits.best.splits[SECTORS - 1], laps_best_time(&world.progress[0]));
    ck_assert_double_eq_tol(best_sectors_sum(&splits.best), track.length / 24, 2.5);
    ck_assert_double_lt(best_sectors_sum(&splits.best), real_min(laps[1], laps[2]) - 2);
    track_free(&track);
}
END_TEST

START_TEST(a_rivals_ghost_drives_the_gold_lap_or_any_other_time)
{
    struct track track = tracks_default(1);
    struct ghost ghost = {0};
    ghost_from_rival(&ghost, &track, CAR_DRIFTER);
    ck_assert_double_eq(ghost.lap_time, medals_for_track(&track, CAR_DRIFTER).values[MEDAL_GOLD]);
    const struct best_sectors quick = ghost_sectors(&ghost, &track);
    ghost_set_lap_time(&ghost, 2 * ghost.lap_time);
    const struct best_sectors slow = ghost_sectors(&ghost, &track);
    for (int i = 0; i < SECTORS; i++)
        ck_assert_double_eq_tol(slow.sectors[i], 2 * quick.sectors[i], 1e-6);
    ghost_free(&ghost);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_best_sectors_of_different_laps_add_up_to_less_than_either,
                     a_rivals_ghost_drives_the_gold_lap_or_any_other_time);
}
