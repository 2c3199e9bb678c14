/* Where the modelled players finish against four rivals of each level, all in the drifter. Nothing
 * here is timed, so the figures are the same on every machine. */
#include <stdio.h>

#include "support/model_racer.h"
#include "support/tracks.h"

enum { CARS = 5, LAPS = 3, RACES_A_TRACK = 2, SEED_STEP = 100 };

static const char *const targets[MODEL_SKILLS][DIFFICULTIES] = {
    [MODEL_LAZY] = {"wins most", "2nd to 4th, and 60% near", "wins under 10%", ""},
    [MODEL_SKILLED] = {"", "", "wins about half, and 60% near", "wins under a third"},
};

/* Sums over races. Starts zeroed. */
struct tally {
    int races, places[CARS];
    double near_fraction;
};

static void race_on(const struct track *track, struct race_plan plan, enum model_skill skill,
                    struct tally *tally)
{
    for (int i = 0; i < RACES_A_TRACK; i++, plan.rules.seed += SEED_STEP) {
        const struct model_result result =
            model_racer_run(&(struct model_racer){.skill = skill}, track, &plan, NULL);
        tally->races++;
        tally->places[result.place - 1]++;
        tally->near_fraction += result.near_time / result.time;
    }
}

static void bench_level(enum mode mode, enum model_skill skill, enum difficulty level)
{
    struct race_plan plan = {{mode, LAPS, CARS, .players = 1}, .difficulty = level};
    rules_set_car(&plan.rules, CAR_DRIFTER);
    struct tally tally = {0};
    struct track track;
    for (int i = 0; tracks_measured(i, &track); i++) {
        plan.rules.seed = (uint64_t)i + 1;
        race_on(&track, plan, skill, &tally);
        track_free(&track);
    }
    printf("%-5s %-7s on %-6s  1st to last:", mode_names[mode], model_skill_names[skill],
           difficulty_names[level]);
    for (int place = 0; place < CARS; place++)
        printf(" %3d%%", 100 * tally.places[place] / int_max(tally.races, 1));
    printf("  a rival near for %3.0f%%  %s\n", 100 * tally.near_fraction / tally.races,
           targets[skill][level]);
}

int main(void)
{
    for (int mode = MODE_RACE; mode <= MODE_DRIFT; mode++)
        for (int skill = 0; skill < MODEL_SKILLS; skill++)
            for (int level = 0; level < DIFFICULTIES; level++)
                bench_level((enum mode)mode, (enum model_skill)skill, (enum difficulty)level);
    return 0;
}
