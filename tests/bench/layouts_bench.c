/* How varied the layouts' tracks are, how they race, and how fast they are dumped. */
#include <stdio.h>
#include <stdlib.h>

#include "driftty/export/track_export.h"
#include "driftty/race/race.h"
#include "support/rivals.h"

enum { SHAPE_SEEDS = 10000, LAP_SEEDS = 100, GRID_SEEDS = 10 };

#define SAME_ROAD_M 1e-4
#define SHORTEST_LAP_S 20.0
#define LONGEST_LAP_S 50.0

static const struct subject {
    enum layout layout;
    int dumps_a_second;
} subjects[] = {{LAYOUT_BUBBLES, 20000}, {LAYOUT_CIRCUIT, 200}};

static struct race_setup setup_of(enum layout layout, int seed)
{
    return (struct race_setup){
        .plan.rules.seed = (uint64_t)seed, .layout = layout, .bubble = BUBBLE_DEFAULTS};
}

static struct track track_of(const struct race_setup *setup)
{
    struct track track;
    if (!race_setup_build_track(setup, &track, NULL, NULL))
        abort();
    return track;
}

/* It stays the same when a road is moved, turned, mirrored or started elsewhere. Two roads may also
 * share it by chance, so a count of these errs low. */
static double sum_of_distances(const struct track *track)
{
    double sum = 0;
    for (int i = 0; i < track->waypoint_count; i++)
        for (int j = 0; j < i; j++)
            sum += vec_distance(track->waypoints[i].at, track->waypoints[j].at);
    return sum;
}

static bool is_clockwise(const struct track *track)
{
    double area = 0;
    for (int i = 0; i < track->gate_count; i++)
        area += vec_cross(track_gate(track, i)->centre, track_gate(track, i + 1)->centre);
    return area > 0;
}

static int compare_reals(const void *a, const void *b)
{
    const double *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

static void bench_variety(enum layout layout)
{
    static double sums[SHAPE_SEEDS];
    int clockwise = 0;
    for (int seed = 0; seed < SHAPE_SEEDS; seed++) {
        const struct race_setup setup = setup_of(layout, seed);
        struct track track = track_of(&setup);
        sums[seed] = sum_of_distances(&track);
        clockwise += is_clockwise(&track);
        track_free(&track);
    }
    qsort(sums, SHAPE_SEEDS, sizeof *sums, compare_reals);
    int different = 1;
    for (int i = 1; i < SHAPE_SEEDS; i++)
        different += sums[i] - sums[i - 1] > SAME_ROAD_M;
    printf("%s, different roads in %d seeds  %d  at least 9000\n", layout_names[layout],
           SHAPE_SEEDS, different);
    printf("%s, clockwise  %.1f%%  40 to 60\n", layout_names[layout],
           100.0 * clockwise / SHAPE_SEEDS);
}

static void bench_laps(enum layout layout, enum car_kind car)
{
    double shortest = INFINITY, longest = 0;
    int within = 0;
    for (int seed = 0; seed < LAP_SEEDS; seed++) {
        const struct race_setup setup = setup_of(layout, seed);
        struct track track = track_of(&setup);
        struct rules rules = {.laps = 2, .cars = 1, .seed = (uint64_t)seed};
        struct rivals_tally tally = {0};
        rules_set_car(&rules, car);
        rivals_race(&track, rules, DIFFICULTY_NORMAL, &tally);
        const double lap = rivals_mean_lap(&tally);
        within += lap >= SHORTEST_LAP_S && lap <= LONGEST_LAP_S;
        shortest = real_min(shortest, lap);
        longest = real_max(longest, lap);
        track_free(&track);
    }
    printf("%s, %s, normal laps of 20 to 50 s  %d of %d, from %.1f to %.1f s  at least 95\n",
           layout_names[layout], car_names[car], within, LAP_SEEDS, shortest, longest);
}

struct outcomes {
    int tracks, playable;
    struct rivals_tally races;
};

/* Checks the track as `driftty check` does, and races a full grid of each car on it. */
static void try_track(const struct race_setup *setup, struct outcomes *outcomes)
{
    struct track track = track_of(setup);
    struct rules rules = {.laps = 1, .cars = RULES_MAX_CARS, .seed = setup->plan.rules.seed};
    double seconds;
    outcomes->tracks++;
    outcomes->playable += playability_check(&track, &seconds, NULL);
    for (int car = 0; car < COUNT_OF(car_models); car++) {
        rules_set_car(&rules, (enum car_kind)car);
        rivals_race(&track, rules, DIFFICULTY_NORMAL, &outcomes->races);
    }
    track_free(&track);
}

static void bench_finishes(enum layout layout)
{
    struct outcomes outcomes = {0};
    for (int seed = 0; seed < 2 * GRID_SEEDS; seed++) {
        struct race_setup setup = setup_of(layout, seed);
        setup.reverse = seed >= GRID_SEEDS;
        try_track(&setup, &outcomes);
    }
    for (int i = 0; i < RIVALS_EXTREMES && layout_has_tiles(layout); i++) {
        struct race_setup setup = setup_of(layout, i);
        setup.bubble = rivals_extreme_plan(i);
        /* With no detours it is a ring, which the rivals' benchmark races. */
        if (setup.bubble.detour > 0)
            try_track(&setup, &outcomes);
    }
    printf("%s, tracks that pass the check  %d of %d  all\n", layout_names[layout],
           outcomes.playable, outcomes.tracks);
    printf("%s, finishers in 12-car races in every car  %d of %d  all\n", layout_names[layout],
           outcomes.races.finishes, outcomes.races.starts);
}

static void bench_dumps(const struct subject *subject)
{
    const int dumps = 2 * subject->dumps_a_second;
    struct buffer out = {0};
    const double start = clock_cpu();
    for (int seed = 0; seed < dumps; seed++) {
        const struct race_setup setup = setup_of(subject->layout, seed);
        struct track track = race_setup_is_bubble(&setup) ? (struct track){0} : track_of(&setup);
        buffer_clear(&out);
        track_json(&setup, &track, &out);
        track_free(&track);
    }
    printf("%s, dumped as JSON  %.0f /s  at least %d\n", layout_names[subject->layout],
           dumps / (clock_cpu() - start), subject->dumps_a_second);
    buffer_free(&out);
}

int main(void)
{
    for (int i = 0; i < COUNT_OF(subjects); i++) {
        bench_dumps(&subjects[i]);
        bench_variety(subjects[i].layout);
        bench_laps(subjects[i].layout, CAR_CLASSIC);
        bench_laps(subjects[i].layout, CAR_DRIFTER);
        bench_finishes(subjects[i].layout);
    }
    return 0;
}
