/* How steep the hills are, and how full grids race on them and over bridges. An argument gives
 * another number of seeds. */
#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/number.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/catalog.h"
#include "support/rivals.h"

enum { USUAL_SEEDS = 500, SEEDS_PER_EIGHT = 5, LAPS = 2, STEEPEST_PERCENT = 100 };

struct outcome {
    struct rivals_tally races;
    int gates, gates_by_percent[STEEPEST_PERCENT];
};

/* The number picks the car, the level and whether there are items. */
static void race_on(const struct race_setup *setup, int number, struct outcome *outcome)
{
    struct track track;
    struct error error;
    if (!race_setup_build_track(setup, &track, NULL, &error)) {
        fprintf(stderr, "%s\n", error.text);
        abort();
    }
    for (int i = 0; i < track.gate_count; i++, outcome->gates++)
        outcome->gates_by_percent[int_round(100 * fabs(track.gates[i].slope))]++;
    struct rules rules = {
        .laps = LAPS, .cars = RULES_MAX_CARS, .items = number % 7 < 3, .seed = (uint64_t)number};
    rules_set_car(&rules, (enum car_kind)(number % CAR_MODELS));
    rivals_race(&track, rules, (enum difficulty)(number % DIFFICULTIES), &outcome->races);
    track_free(&track);
}

static int percentile(const struct outcome *outcome, double fraction)
{
    int percent = 0;
    for (int below = 0; (below += outcome->gates_by_percent[percent]) < fraction * outcome->gates;)
        percent++;
    return percent;
}

static void print(const char *label, const struct outcome *outcome)
{
    const struct rivals_tally *races = &outcome->races;
    printf("%s, finishers in 12-car races  %d of %d  all\n", label, races->finishes, races->starts);
    printf("%s, a flying lap  %.2f s; wall hits a lap  %.3f; rescues  %d\n", label,
           rivals_mean_lap(races), (double)races->wall_hits / races->laps, races->rescues);
    printf("%s, slope at the median, the 95th percentile and the most  %d, %d and %d%%\n", label,
           percentile(outcome, 0.5), percentile(outcome, 0.95), percentile(outcome, 1));
}

static void bench_seeds(const char *label, enum hills hills, bool eight, int seeds)
{
    struct outcome outcome = {0};
    for (int seed = 0; seed < seeds; seed++) {
        const struct race_setup setup = {
            .plan.rules.seed = (uint64_t)seed,
            .layout = eight ? LAYOUT_EIGHT : (enum layout)(seed % (LAYOUT_CIRCUIT + 1)),
            .bubble = BUBBLE_DEFAULTS,
            .reverse = seed % 11 < 3,
            .hills = hills};
        race_on(&setup, seed, &outcome);
    }
    print(label, &outcome);
}

/* A road with heights of its own is raced in every car, each way. The others are laid on hills. */
static void bench_shipped(void)
{
    struct outcome outcomes[2] = {0};
    int number = 0;
    for (const struct shipped_track *file = shipped_tracks; file->name; file++) {
        struct track track = rivals_shipped_track(file->name);
        struct race_setup setup = {.hills = HILLS_ON};
        snprintf(setup.track, sizeof setup.track, "%s", file->name);
        const int races = track.has_node_heights ? 2 * CAR_MODELS : track.gate_count > 0;
        for (int i = 0; i < races; i++) {
            setup.reverse = i >= CAR_MODELS;
            race_on(&setup, number++, &outcomes[track.has_node_heights]);
        }
        track_free(&track);
    }
    print("shipped roads on hills", &outcomes[0]);
    print("shipped roads with heights", &outcomes[1]);
}

int main(int argc, char **argv)
{
    int seeds = USUAL_SEEDS;
    if (argc > 1 && !number_parse_int(argv[1], &seeds))
        return EXIT_FAILURE;
    bench_seeds("hills", HILLS_ON, false, seeds);
    bench_seeds("the same roads flat", HILLS_OFF, false, seeds);
    bench_seeds("eights", HILLS_ON, true, seeds / SEEDS_PER_EIGHT);
    bench_shipped();
    return 0;
}
