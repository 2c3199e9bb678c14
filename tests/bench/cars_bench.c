/* What technique is worth in the drifter, to the lazy and the skilled modelled players. Nothing
 * here is timed, so the figures are the same on every machine. */
#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "support/model_racer.h"
#include "support/tracks.h"

/* A boost ends in a wall if one is hit within this time of its going out. */
#define AFTER_BOOST_S 1.0
/* A corner's time is taken from this far before it to this far after. */
#define APPROACH_M 20.0
#define EXIT_M 35.0
#define SQUARE_RAD (80 * TRIG_DEGREE)

enum { LAPS = 3, MOST_CORNERS = 256, MOST_METRES = 8192 };

static const double LATENESSES[] = {-0.6, -0.45, -0.3, -0.15, 0, 0.15, 0.3, 0.45};
static const char *const GRADE_NAMES[CORNER_GRADES] = {"early", "perfect", "late"};

/* Sums over races. Starts zeroed. */
struct tally {
    int races, clean_finishes, drift_score, wall_hits, boosts, boosts_into_walls;
    double log_time;
    int square_ticks, square_drift_ticks; /* in bends of a right angle or more */
    double boosted_at; /* in the race under way; 0 once that boost has met a wall */
};

struct graded {
    int from, to; /* metres */
    enum corner_grade grade;
};

/* One race, as far as it concerns its corners. */
struct corner_tally {
    double reached[MOST_METRES]; /* the time at each metre */
    int metres;
    struct graded corners[MOST_CORNERS];
    struct graded coming; /* a step ago, since a grade may come as the next corner is found */
    int count;
};

static struct model_result race(const struct model_racer *racer, const struct track *track,
                                int index, struct model_watcher watcher)
{
    struct race_plan plan = {
        .rules = {.laps = LAPS, .cars = 1, .players = 1, .seed = (uint64_t)index + 1}};
    rules_set_car(&plan.rules, CAR_DRIFTER);
    return model_racer_run(racer, track, &plan, &watcher);
}

static void watch_driving(void *context, const struct rig *rig)
{
    struct tally *tally = context;
    const struct world *world = &rig->world;
    if (world->cars[0].boost.burning)
        tally->boosted_at = world_time(world);
    for (int i = 0; i < rig->events.count; i++) {
        if (rig->events.list[i].kind == EVENT_WALL_HIT && tally->boosted_at > 0) {
            tally->boosts_into_walls += world_time(world) - tally->boosted_at < AFTER_BOOST_S;
            tally->boosted_at = 0;
        }
    }
    const struct cornering *cornering = &world->cornering[0];
    if (cornering->entered && cornering->corner.turn > SQUARE_RAD) {
        const double slip = trig_between(world->bodies[0].velocity, world->cars[0].facing);
        tally->square_ticks++;
        tally->square_drift_ticks +=
            fabs(slip) >= 30 * TRIG_DEGREE && fabs(slip) <= 45 * TRIG_DEGREE;
    }
}

static struct tally race_all(struct model_racer racer, bool shipped)
{
    struct tally tally = {0};
    struct track track;
    for (int i = shipped ? TRACKS_MEASURED_SEEDS : 0;
         (shipped || i < TRACKS_MEASURED_SEEDS) && tracks_measured(i, &track); i++) {
        tally.boosted_at = 0;
        const struct model_result result =
            race(&racer, &track, i, (struct model_watcher){watch_driving, &tally});
        tally.races++;
        tally.clean_finishes += result.finished && !result.rescues;
        tally.log_time += log(result.time);
        tally.drift_score += result.drift_score;
        tally.wall_hits += result.wall_hits;
        tally.boosts += result.boosts;
        track_free(&track);
    }
    return tally;
}

static double mean_time(const struct tally *tally)
{
    return exp(tally->log_time / tally->races);
}

static double report(const char *name, struct model_racer racer, bool shipped)
{
    const struct tally tally = race_all(racer, shipped);
    printf(
        "%-7s %-24s %5.1f s  %2d of %d with no rescue, %4.1f wall hits, %5d points, %4.1f boosts "
        "(%2d%% into a wall), %2d%% of square bends at 30 to 45 degrees\n",
        shipped ? "shipped" : "seeds", name, mean_time(&tally), tally.clean_finishes, tally.races,
        (double)tally.wall_hits / tally.races, tally.drift_score / int_max(tally.races, 1),
        (double)tally.boosts / tally.races,
        100 * tally.boosts_into_walls / int_max(tally.boosts, 1),
        100 * tally.square_drift_ticks / int_max(tally.square_ticks, 1));
    return mean_time(&tally);
}

static void bench_players(bool shipped)
{
    const double lazy = report("lazy", (struct model_racer){MODEL_LAZY, .lateness = 0}, shipped);
    const double skilled =
        report("skilled", (struct model_racer){MODEL_SKILLED, .lateness = 0}, shipped);
    report("lazy, 0.2 s sooner", (struct model_racer){MODEL_LAZY, .lateness = -0.2}, shipped);
    report("lazy, 0.3 s later", (struct model_racer){MODEL_LAZY, .lateness = 0.3}, shipped);
    report("lazy, boosting blindly", (struct model_racer){MODEL_LAZY, .boosts_blindly = true},
           shipped);
    report("skilled, weaving", (struct model_racer){MODEL_SKILLED, .weaves = true}, shipped);
    printf("the skilled player's race against the lazy one's  %.1f%% faster  at least 10\n",
           100 * (1 - skilled / lazy));
}

static void watch_corners(void *context, const struct rig *rig)
{
    struct corner_tally *log = context;
    const struct world *world = &rig->world;
    while (log->metres < MOST_METRES && log->metres <= world->progress[0].distance)
        log->reached[log->metres++] = world_time(world);
    for (int i = 0; i < rig->events.count && log->count < MOST_CORNERS; i++) {
        if (rig->events.list[i].kind != EVENT_CORNER)
            continue;
        log->corners[log->count] = log->coming;
        log->corners[log->count++].grade = (enum corner_grade)rig->events.list[i].value;
    }
    log->coming.from = int_round(world->cornering[0].corner.entry - APPROACH_M);
    log->coming.to = int_round(world->cornering[0].corner.exit + EXIT_M);
}

/* Sums over the corners that were graded. Starts zeroed. */
struct grade_tally {
    int counts[COUNT_OF(LATENESSES)][CORNER_GRADES];
    int timed[CORNER_GRADES];
    double lost[CORNER_GRADES]; /* seconds, against the best of the races through that corner */
};

static double time_through(const struct corner_tally *log, const struct graded *corner)
{
    if (corner->from < 0 || corner->to >= log->metres)
        return INFINITY;
    return log->reached[corner->to] - log->reached[corner->from];
}

static void grade_track(const struct track *track, int index, struct grade_tally *tally)
{
    struct corner_tally *logs = MEMORY_NEW(struct corner_tally, COUNT_OF(LATENESSES));
    for (int i = 0; i < COUNT_OF(LATENESSES); i++)
        race(&(struct model_racer){MODEL_LAZY, .lateness = LATENESSES[i]}, track, index,
             (struct model_watcher){watch_corners, &logs[i]});
    for (int i = 0; i < COUNT_OF(LATENESSES); i++) {
        for (const struct graded *corner = logs[i].corners;
             corner < logs[i].corners + logs[i].count; corner++) {
            tally->counts[i][corner->grade]++;
            const double time = time_through(&logs[i], corner);
            double best = time;
            for (int other = 0; other < COUNT_OF(LATENESSES); other++)
                best = real_min(best, time_through(&logs[other], corner));
            tally->timed[corner->grade] += isfinite(time) != 0;
            tally->lost[corner->grade] += isfinite(time) ? time - best : 0;
        }
    }
    free(logs);
}

static void report_grades(const char *where, const struct grade_tally *tally)
{
    for (int i = 0; i < COUNT_OF(LATENESSES); i++) {
        const int *counts = tally->counts[i];
        printf("%s, the lazy player's taps %+.2f s ", where, LATENESSES[i]);
        for (int grade = 0; grade < CORNER_GRADES; grade++)
            printf(" %3d%% %s", 100 * counts[grade] / int_max(counts[0] + counts[1] + counts[2], 1),
                   GRADE_NAMES[grade]);
        putchar('\n');
    }
    for (int grade = 0; grade < CORNER_GRADES; grade++)
        printf("%s, time lost in a corner graded %s  %.2f s\n", where, GRADE_NAMES[grade],
               tally->lost[grade] / tally->timed[grade]);
}

static void bench_grades(void)
{
    struct grade_tally tiles = {0};
    struct grade_tally splines = {0};
    struct track track;
    for (int i = 0; tracks_measured(i, &track); i++) {
        grade_track(&track, i, track.source.kind == TRACK_CIRCUIT ? &splines : &tiles);
        track_free(&track);
    }
    report_grades("tiles", &tiles);
    report_grades("splines", &splines);
}

int main(void)
{
    bench_players(false);
    bench_players(true);
    bench_grades();
    return 0;
}
