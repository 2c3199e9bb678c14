#include "driftty/edit/lap_log.h"

#include "driftty/edit/edit.h"
#include "driftty/race/race.h"
#include "driftty/store/catalog.h"
#include "driftty/track/track.h"
#include "support/suite.h"

static double lap_of(const struct track_source *source)
{
    struct track track;
    double seconds = 0;
    ck_assert(track_build(&track, source, NULL) && playability_check(&track, &seconds, NULL));
    track_free(&track);
    return seconds;
}

START_TEST(a_slow_lap_becomes_node_speeds_that_a_faster_rival_keeps_to)
{
    struct track track;
    ck_assert(catalog_load_shipped("meadow", &track, NULL));
    const struct race_plan plan = {.rules = {.laps = 2, .cars = 1}, .difficulty = DIFFICULTY_EASY};
    struct race *race = race_new(&track, &plan);
    struct track_source source = source_clone(&track.source);
    struct lap_log log = {0};
    while (!race->world.over) {
        ck_require(lap_log_fits(&log, &source) == (race->world.progress[0].laps > 0),
                   "too soon, or late");
        race_step(race, NULL);
        lap_log_observe(&log, &race->world);
    }
    ck_assert_double_eq(log.best, laps_best_time(&race->world.progress[0]));
    const double before = lap_of(&source);
    lap_log_apply(&log, &source);
    ck_assert_double_lt(fabs(lap_of(&source) - log.best), (log.best - before) / 2);

    part_move(&source, (struct part){PART_NODE, 1, 0}, vec(1, 0));
    ck_assert(!lap_log_fits(&log, &source));
    lap_log_free(&log);
    source_free(&source);
    race_free(race);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_slow_lap_becomes_node_speeds_that_a_faster_rival_keeps_to);
}
