#include "driftty/race/medals.h"

#include <stddef.h>

#include "driftty/race/race.h"

/* The second is a flying lap. */
enum { PACE_LAPS = 2 };

const char *const medal_names[MEDALS] = {"none", "bronze", "silver", "gold"};

static const enum difficulty medal_difficulties[MEDALS] = {
    [MEDAL_BRONZE] = DIFFICULTY_NORMAL,
    [MEDAL_SILVER] = DIFFICULTY_HARD,
    [MEDAL_GOLD] = DIFFICULTY_EXPERT,
};

static double best_lap_alone(const struct track *track, enum car_kind car,
                             enum difficulty difficulty)
{
    const struct race_plan plan = {
        .rules = {.mode = MODE_TRIAL, .laps = PACE_LAPS, .cars = 1, .models = {car}},
        .difficulty = difficulty,
    };
    struct race *race = race_new(track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    const double best = laps_best_time(&race->world.progress[0]);
    race_free(race);
    return best;
}

/* Movers, or speeds that the author gives, can hold a better rival to a worse one's time. */
static void put_in_order(struct medals *medals)
{
    for (int better = MEDAL_GOLD; better > MEDAL_BRONZE; better--) {
        for (int worse = MEDAL_BRONZE; worse < better; worse++) {
            const double lap = medals->lap[worse];
            if (lap > 0 && lap < medals->lap[better]) {
                medals->lap[worse] = medals->lap[better];
                medals->lap[better] = lap;
            }
        }
    }
}

struct medals medals_for_track(const struct track *track, enum car_kind car)
{
    struct medals medals = {0};
    if (track->source.kind == TRACK_ARENA)
        return medals;
    for (int medal = MEDAL_BRONZE; medal < MEDALS; medal++)
        medals.lap[medal] = best_lap_alone(track, car, medal_difficulties[medal]);
    put_in_order(&medals);
    return medals;
}

enum medal medals_award(const struct medals *medals, double lap)
{
    for (int medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--)
        if (lap > 0 && lap <= medals->lap[medal])
            return (enum medal)medal;
    return MEDAL_NONE;
}
