#include "driftty/replay/ghost.h"

#include "support/recorded_race.h"
#include "support/suite.h"

static struct recorded_race *start_trial(int laps)
{
    return recorded_race_new(NULL, (struct rules){MODE_TRIAL, laps, .players = 1, .seed = 4});
}

/* Returns how many laps became the best. */
static int drive_trial(int laps, struct ghost *best, double *best_lap)
{
    struct recorded_race *recorded = start_trial(laps);
    struct ghost_recorder recorder = {0};
    int improvements = 0;
    while (!recorded->race->world.over) {
        race_step(recorded->race, NULL);
        improvements += ghost_record(&recorder, &recorded->race->world, 0, best);
    }
    *best_lap = laps_best_time(&recorded->race->world.progress[0]);
    ghost_recorder_free(&recorder);
    recorded_race_free(recorded);
    return improvements;
}

START_TEST(the_best_lap_becomes_the_ghost_and_stays_it)
{
    struct ghost best = {0};
    double lap = 0;
    ck_assert_int_ge(drive_trial(3, &best, &lap), 1);
    ck_assert_double_eq(best.lap_time, lap);
    ck_assert_double_eq_tol(best.points[best.point_count - 1].time, lap, 2 * TICK_S);
    ck_assert_int_eq(drive_trial(3, &best, &lap), 0);
    ghost_free(&best);
}

START_TEST(a_lap_driven_again_runs_level_with_its_ghost)
{
    struct ghost best = {0};
    double gap = 0;
    drive_trial(1, &best, &gap);
    struct recorded_race *recorded = start_trial(1);
    const struct world *world = &recorded->race->world;
    struct pose pose;
    ck_assert(!ghost_pose(&best, world, 0, &pose, &(int){0}) && !ghost_gap(&best, world, 0, &gap));
    int shown = 0;
    for (; !world->over; race_step(recorded->race, NULL)) {
        if (!ghost_pose(&best, world, 0, &pose, &(int){0}))
            continue;
        shown++;
        ck_require(vec_distance(pose.at, world->bodies[0].position) < 0.5 &&
                       fabs(trig_wrap(pose.heading - world->cars[0].heading)) < 0.05,
                   "it strays at tick %d", world->tick);
        ck_require(ghost_gap(&best, world, 0, &gap) && fabs(gap) < 0.05, "a gap of %g s", gap);
    }
    ck_assert_double_eq_tol(shown * TICK_S, best.lap_time, 2 * TICK_S);
    recorded_race_free(recorded);
    ghost_free(&best);
}

START_TEST(the_gap_is_the_time_lost_to_the_same_point)
{
    struct ghost_point points[] = {
        {0, 0, {{0, 0}, 0}}, {4, 100, {{0, 0}, 0}}, {6, 200, {{0, 0}, 0}}};
    const struct ghost ghost = {RULES_VERSION, 6, points, COUNT_OF(points), .car = CAR_CLASSIC};
    static struct world world = {.tick = COUNTDOWN_TICKS + 17 * TICKS_PER_SECOND};
    static const struct track track = {.length = 200};
    world.track = &track;
    world.progress[0] = (struct progress){.laps = 1, .lap_began = 10, .distance = 350};
    double gap = 0;
    ck_assert(ghost_gap(&ghost, &world, 0, &gap));
    ck_assert_double_eq_tol(gap, 2, 1e-9);
    ck_assert(!ghost_pose(&ghost, &world, 0, &(struct pose){0}, &(int){0}));
}

START_TEST(any_lap_beats_one_from_other_rules)
{
    const struct ghost old = {RULES_VERSION + 1, 10, NULL, 0, .car = CAR_CLASSIC};
    const struct ghost slow = {RULES_VERSION, 30, NULL, 0, .car = CAR_CLASSIC};
    ck_assert(ghost_beats(&slow, &old) && !ghost_beats(&old, &slow));
    ck_assert(!ghost_beats(&(struct ghost){0}, &old) && !ghost_beats(&slow, &slow));
}

int main(void)
{
    return SUITE_RUN(
        the_best_lap_becomes_the_ghost_and_stays_it, a_lap_driven_again_runs_level_with_its_ghost,
        the_gap_is_the_time_lost_to_the_same_point, any_lap_beats_one_from_other_rules);
}
