#include "driftty/game/corner.h"

#include "driftty/store/catalog.h"
#include "support/model_racer.h"
#include "support/suite.h"
#include "support/tracks.h"

static void count_grades(void *context, const struct rig *rig)
{
    int *counts = context;
    for (int i = 0; i < rig->events.count; i++)
        if (rig->events.list[i].kind == EVENT_CORNER)
            counts[(int)rig->events.list[i].value]++;
}

/* The fraction of the lazy player's grades that are that one; 0 if it gets none. */
static double fraction_of(enum corner_grade grade, const struct track *track, enum car_kind car,
                          double lateness)
{
    struct race_plan plan = {.rules = {.laps = 3, .cars = 1, .players = 1, .models = {car}}};
    int counts[CORNER_GRADES] = {0};
    model_racer_run(&(struct model_racer){MODEL_LAZY, .lateness = lateness}, track, &plan,
                    &(struct model_watcher){count_grades, counts});
    return (double)counts[grade] / int_max(counts[0] + counts[1] + counts[2], 1);
}

static struct track plain_ring(void)
{
    return tracks_generate((struct bubble_plan){.width = 8, .height = 8, .tile_size = 30});
}

START_TEST(a_plain_ring_has_four_right_angles_on_every_lap)
{
    struct track track = plain_ring();
    struct corner corner = corner_after(&track, 0);
    const double first = corner.entry;
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(corner.side, 1);
        ck_assert_double_eq_tol(corner.turn / TRIG_DEGREE, 90, 3);
        corner = corner_after(&track, corner.end_gate);
    }
    ck_assert_double_eq_tol(corner.entry, first + track.length, 1e-6);
    track_free(&track);
}
END_TEST

START_TEST(the_grade_follows_the_timing_of_the_press_on_tiles_and_splines)
{
    struct track tracks[2] = {plain_ring()};
    ck_assert(catalog_load_shipped("harbour", &tracks[1], NULL));
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        ck_assert_double_gt(fraction_of(CORNER_EARLY, &tracks[i], CAR_DRIFTER, -0.6), 0.3);
        ck_assert_double_gt(fraction_of(CORNER_PERFECT, &tracks[i], CAR_DRIFTER, -0.15), 0.75);
        ck_assert_double_gt(fraction_of(CORNER_LATE, &tracks[i], CAR_DRIFTER, 0.4), 0.6);
        track_free(&tracks[i]);
    }
}
END_TEST

START_TEST(the_grade_follows_the_timing_on_hills_and_at_a_bridge)
{
    static const char *const names[] = {"harbour", "castle", "eight", "flyover"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct track shipped, track;
        ck_assert(catalog_load_shipped(names[i], &shipped, NULL));
        struct track_source source = source_clone(&shipped.source);
        source_add_hills(&source, 1);
        ck_assert(track_build(&track, &source, NULL));
        ck_assert_double_gt(fraction_of(CORNER_PERFECT, &track, CAR_DRIFTER, -0.15), 0.75);
        ck_assert_double_gt(fraction_of(CORNER_LATE, &track, CAR_DRIFTER, 0.4), 0.4);
        source_free(&source);
        track_free(&shipped);
        track_free(&track);
    }
}
END_TEST

START_TEST(the_classic_is_not_graded)
{
    struct track track = plain_ring();
    for (enum corner_grade grade = 0; grade < CORNER_GRADES; grade++)
        ck_assert(fraction_of(grade, &track, CAR_CLASSIC, 0.4) == 0);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_plain_ring_has_four_right_angles_on_every_lap,
                     the_grade_follows_the_timing_of_the_press_on_tiles_and_splines,
                     the_grade_follows_the_timing_on_hills_and_at_a_bridge,
                     the_classic_is_not_graded);
}
