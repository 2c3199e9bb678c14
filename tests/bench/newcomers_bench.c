/* How modelled newcomers race in the drifter with guided steering, beside the skilled player. */
#include <stdio.h>

#include "support/model_newcomer.h"
#include "support/tracks.h"

enum { LAPS = 3 };

struct tally {
    int races, clean_finishes, wall_hits, bends;
    double log_time;
};

static struct race_plan plan_for(int index)
{
    return (struct race_plan){.rules = {.laps = LAPS,
                                        .cars = 1,
                                        .players = 1,
                                        .seed = (uint64_t)index + 1,
                                        .models = {CAR_DRIFTER}}};
}

static void add(struct tally *tally, struct newcomer_result result)
{
    tally->races++;
    tally->clean_finishes += result.race.finished && result.race.rescues == 0;
    tally->wall_hits += result.race.wall_hits;
    tally->bends += result.bends;
    tally->log_time += log(result.race.time);
}

static double mean_time(const struct tally *tally)
{
    return exp(tally->log_time / tally->races);
}

static void report(enum layout group, bool hills)
{
    struct tally skilled = {0};
    struct tally newcomers[NEWCOMER_HABITS] = {{0}};
    struct track track;
    for (int i = 0; tracks_of_group(group, i, hills, &track); i++) {
        const struct race_plan plan = plan_for(i);
        const struct model_racer racer = {.skill = MODEL_SKILLED};
        add(&skilled, (struct newcomer_result){model_racer_run(&racer, &track, &plan, NULL), 0});
        for (enum newcomer_habit habit = 0; habit < NEWCOMER_HABITS; habit++)
            add(&newcomers[habit],
                newcomer_run((struct newcomer){habit, NEWCOMER_LEAD_S}, &track, &plan, NULL));
        track_free(&track);
    }
    printf("%s, %s: skilled %.1f s\n", group == LAYOUTS ? "shipped roads" : layout_names[group],
           hills ? "on hills" : "without --hills", mean_time(&skilled));
    for (enum newcomer_habit habit = 0; habit < NEWCOMER_HABITS; habit++) {
        const struct tally *tally = &newcomers[habit];
        printf("  %-18s %2d of %2d with no rescue, %.2f wall hits a bend, %5.1f s, "
               "skilled %4.1f%% faster\n",
               newcomer_habit_names[habit], tally->clean_finishes, tally->races,
               (double)tally->wall_hits / tally->bends, mean_time(tally),
               100 * (1 - mean_time(&skilled) / mean_time(tally)));
    }
}

int main(void)
{
    puts("Targets for one who presses once or holds: 19 in 20, under 0.25 hits, and 10%");
    for (int hills = 0; hills <= 1; hills++)
        for (enum layout group = 0; group <= LAYOUTS; group++)
            report(group, hills);
    return 0;
}
