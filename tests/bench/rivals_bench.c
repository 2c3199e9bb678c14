/* How well the rivals drive. Nothing here is timed, so the figures are the same on every machine.
 */
#include <stdio.h>

#include "driftty/career/career.h"
#include "driftty/store/catalog.h"
#include "support/rivals.h"

enum { SEEDS = 200, RACES = 100, CUPS = 20 };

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

static void bench_races(enum car_kind kind)
{
    struct rules rules = {.laps = 3, .cars = 5};
    rules_set_car(&rules, kind);
    const struct rivals_tally tally = rivals_race_seeds(rules, DIFFICULTY_NORMAL, RACES);
    int most = 0;
    for (int car = 0; car < rules.cars; car++)
        most = int_max(most, tally.wins[car]);
    printf("%s, most wins by one rival, of %d default races  %d  at most 40\n", car_names[kind],
           RACES, most);
    printf("%s, collisions between rivals in a default race  %.2f\n", car_names[kind],
           tally.car_hits / 2.0 / RACES);
}

static void bench_style(enum car_kind car, enum difficulty level, bool shipped)
{
    struct rivals_style style = {0};
    struct track track;
    for (int i = shipped ? TRACKS_MEASURED_SEEDS : 0;
         (shipped || i < TRACKS_MEASURED_SEEDS) && tracks_measured(i, &track); i++) {
        rivals_watch(&track, car, level, &style);
        track_free(&track);
    }
    printf("%s, %s, %s  %.1f m from the centre, drifts in %d%% of bends, by %.0f degrees, %d wall "
           "hits  30 to 45 degrees\n",
           car_names[car], difficulty_names[level], shipped ? "shipped" : "seeds",
           style.offset / style.ticks, 100 * style.drifted / int_max(style.bends, 1),
           style.slide / int_max(style.drifted, 1), style.wall_hits);
}

static void bench_cars(void)
{
    int fastest_on[CAR_MODELS] = {0};
    double behind[CAR_MODELS] = {0};
    int roads = 0;
    for (struct track track; tracks_measured(TRACKS_MEASURED_SEEDS + roads, &track); roads++) {
        double times[CAR_MODELS];
        int best = CAR_DRIFTER;
        for (int car = CAR_DRIFTER; car < CAR_MODELS; car++) {
            times[car] = rivals_watch(&track, (enum car_kind)car, DIFFICULTY_EXPERT,
                                      &(struct rivals_style){0});
            best = times[car] < times[best] ? car : best;
        }
        fastest_on[best]++;
        for (int car = CAR_DRIFTER; car < CAR_MODELS; car++)
            behind[car] += times[car] / times[best] - 1;
        track_free(&track);
    }
    for (int car = CAR_DRIFTER; car < CAR_MODELS; car++) {
        printf("%s, shipped tracks on which it is the fastest  %d  at least 2\n", car_names[car],
               fastest_on[car]);
        printf("%s, behind the best on average  %.1f%%  at most 5\n", car_names[car],
               100 * behind[car] / roads);
    }
}

/* In the classic, and in a mixed field. Also frees the track. */
static void race_every_level(struct track *track, struct rivals_tally *tally)
{
    struct race_plan mixed = {full_grid, .mixed = true};
    race_plan_normalise(&mixed, track->source.kind);
    for (int level = 0; level < DIFFICULTIES; level++) {
        rivals_race(track, full_grid, (enum difficulty)level, tally);
        rivals_race(track, mixed.rules, (enum difficulty)level, tally);
    }
    track_free(track);
}

static void report_finishes(const char *where, const struct rivals_tally *tally)
{
    printf("finishers in 12-car races with items, %s  %d of %d  all\n", where, tally->finishes,
           tally->starts);
    printf("rescues in those  %d  none\n", tally->rescues);
}

/* The autopilot drives the player's car. */
static bool top_rival_leads_the_rivals(int index, int seed)
{
    const enum car_kind car = (enum car_kind)(CAR_DRIFTER + seed % (CAR_MODELS - CAR_DRIFTER));
    struct race_setup setup =
        career_setup(&(struct career){0}, (struct goal){GOAL_CUP, index, 0}, car);
    struct cup cup = {0};
    for (int round = 0; round < CUP_ROUNDS; round++) {
        struct track track;
        if (!catalog_load_shipped(career_cups[index].tracks[round], &track, NULL))
            return false;
        setup.plan.rules.seed = (uint64_t)seed * CUP_ROUNDS + (uint64_t)round;
        const struct race_plan plan = race_setup_plan(&setup, &track);
        struct race *race = race_new(&track, &plan);
        while (!race->world.over)
            race_step(race, NULL);
        cup_score(&cup, &race->world);
        race_free(race);
        track_free(&track);
    }
    return cup_place(&cup, 1) == 1 + (cup_place(&cup, 0) == 1);
}

static void bench_top_rivals(void)
{
    for (int index = 0; index < CAREER_CUPS; index++) {
        int led = 0;
        for (int seed = 0; seed < CUPS; seed++)
            led += top_rival_leads_the_rivals(index, seed);
        printf("%s, cups of %d in which the one to beat is the best rival  %d\n",
               career_cups[index].label, CUPS, led);
    }
}

int main(void)
{
    for (int level = 0; level < DIFFICULTIES; level++)
        bench_alone((enum difficulty)level);
    bench_races(CAR_CLASSIC);
    bench_races(CAR_DRIFTER);
    for (int shipped = 0; shipped <= 1; shipped++) {
        bench_style(CAR_CLASSIC, DIFFICULTY_EXPERT, shipped);
        for (int level = 0; level < DIFFICULTIES; level++)
            bench_style(CAR_DRIFTER, (enum difficulty)level, shipped);
    }
    bench_cars();
    bench_top_rivals();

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
