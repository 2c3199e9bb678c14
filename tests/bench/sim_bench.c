/* How fast rivals race with no terminal, in processor time. */
#include <stdio.h>
#include <time.h>

#include "driftty/race/awards.h"
#include "support/rivals.h"

enum { RACES = 20 };

/* Seconds, summed over races. */
struct cost {
    double setting_up, stepping;
    double raced, metres;
};

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static struct cost measure(struct bubble_plan plan, int laps, int races)
{
    struct cost cost = {0};
    for (plan.seed = 1; plan.seed <= (uint64_t)races; plan.seed++) {
        const double start = processor_seconds();
        struct track track = tracks_generate(plan);
        const struct rules rules = {.laps = laps, .cars = 5, .seed = plan.seed};
        struct race *race =
            race_new(&track, &(struct race_plan){.rules = rules, .difficulty = DIFFICULTY_NORMAL});
        const double ready = processor_seconds();
        while (!race->world.over)
            race_step(race, NULL);
        cost.setting_up += ready - start;
        cost.stepping += processor_seconds() - ready;
        cost.raced += world_time(&race->world);
        cost.metres += track.length;
        race_free(race);
        track_free(&track);
    }
    return cost;
}

static double time_medals(void)
{
    struct track track = tracks_default(1);
    const double start = processor_seconds();
    for (int i = 0; i < RACES; i++)
        medals_for_track(&track, CAR_CLASSIC);
    const double mean = (processor_seconds() - start) / RACES;
    track_free(&track);
    return mean;
}

int main(void)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    const struct cost usual = measure(plan, 3, RACES);
    const struct cost longer = measure(plan, 30, RACES);
    plan.width = plan.height = BUBBLE_MAX_SIDE;
    const struct cost larger = measure(plan, 1, RACES);
    const double whole = usual.setting_up + usual.stepping;

    printf("a default race, set-up included  %.0f times real time  at least 2000\n",
           usual.raced / whole);
    printf("30 laps against 3  %.1f times the cost  at most 10\n",
           (longer.setting_up + longer.stepping) / whole);
    printf("set-up of a default race  %.1f ms  none\n", 1000 * usual.setting_up / RACES);
    printf("set-up per metre, 30x30 against 7x7  %.2f times the cost  about 1\n",
           larger.setting_up / larger.metres / (usual.setting_up / usual.metres));
    printf("a step, 30x30 against 7x7  %.2f times the cost  about 1\n",
           larger.stepping / larger.raced / (usual.stepping / usual.raced));
    printf("medals for a default track  %.1f ms  none\n", 1000 * time_medals());
    return 0;
}
