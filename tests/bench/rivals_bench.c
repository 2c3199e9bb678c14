/* How well the rivals drive. Nothing here is timed, so the figures are the same on every machine.
 */
#include <stdio.h>

#include "driftty/store/catalog.h"
#include "driftty/store/shipped.h"
#include "support/rivals.h"

enum { SEEDS = 200, RACES = 100 };

static const struct rules full_grid = {.laps = 2, .cars = RULES_MAX_CARS, .items = true};

static void bench_alone(enum difficulty level)
{
    static const char *const targets[DIFFICULTIES] = {"26 to 32", "21 to 25", "17.5 to 20.5",
                                                      "at most 16.5"};
    const struct rivals_tally tally =
        rivals_race_seeds((struct rules){.laps = 3, .cars = 1}, level, SEEDS);
    printf("%s, mean flying lap alone  %.2f s  %s\n", difficulty_names[level],
           rivals_mean_lap(&tally), targets[level]);
    printf("%s, wall hits in 100 laps alone  %.2f  at most 1\n", difficulty_names[level],
           100.0 * tally.wall_hits / tally.laps);
}

static void bench_races(void)
{
    const struct rules rules = {.laps = 3, .cars = 5};
    const struct rivals_tally tally = rivals_race_seeds(rules, DIFFICULTY_NORMAL, RACES);
    int most = 0;
    for (int car = 0; car < rules.cars; car++)
        most = int_max(most, tally.wins[car]);
    printf("most wins by one rival, of %d default races  %d  at most 40\n", RACES, most);
    printf("collisions between rivals in a default race  %.2f  none\n",
           tally.car_hits / 2.0 / RACES);
}

/* Also frees the track. */
static void race_every_level(struct track *track, struct rivals_tally *tally)
{
    for (int level = 0; level < DIFFICULTIES; level++)
        rivals_race(track, full_grid, (enum difficulty)level, tally);
    track_free(track);
}

static void report_finishes(const char *where, const struct rivals_tally *tally)
{
    printf("finishers in 12-car races with items, %s  %d of %d  all\n", where, tally->finishes,
           tally->starts);
    printf("rescues in those  %d  none\n", tally->rescues);
}

int main(void)
{
    for (int level = 0; level < DIFFICULTIES; level++)
        bench_alone((enum difficulty)level);
    bench_races();

    struct rivals_tally extremes = {0};
    for (int i = 0; i < RIVALS_EXTREMES; i++) {
        struct track track = rivals_extreme_track(i);
        race_every_level(&track, &extremes);
    }
    report_finishes("extreme tracks", &extremes);

    struct rivals_tally shipped = {0};
    for (const struct shipped_track *file = shipped_tracks; file->name; file++) {
        struct track track;
        if (!catalog_load_shipped(file->name, &track, NULL))
            return 1;
        if (track.source.kind == TRACK_ARENA)
            track_free(&track);
        else
            race_every_level(&track, &shipped);
    }
    report_finishes("shipped tracks", &shipped);
    return 0;
}
