#include "driftty/ai/rivals.h"

#include <stdlib.h>

#include "ai/lanes.h"
#include "support/rivals.h"
#include "support/suite.h"

/* The speed that an expert would like at a gate. */
static double speed_at(const struct lanes *lanes, int gate)
{
    const struct node *node = &lanes->lines[LINE_RACING][gate];
    return real_min(lanes->model->top, real_min(node->speed, node->limit));
}

/* Also frees the track. */
static void check_clear_and_fast(struct track track, double slowest)
{
    vec2 *line = racing_line_find(&track, &car_models[CAR_CLASSIC]);
    struct lanes lanes;
    lanes_build(&lanes, &track, &car_models[CAR_CLASSIC], DIFFICULTY_EXPERT, false);
    for (int i = 0; i < track.gate_count; i++) {
        const struct segment leg = {line[i], line[(i + 1) % track.gate_count]};
        ck_require(track_disc_fits(&track, i, line[i], car_models[CAR_CLASSIC].radius) &&
                       track_ray(&track, i, leg) == 1,
                   "a wall at %g, %g", line[i].x, line[i].y);
        ck_require(track_surface(&track, i, line[i]) == SURFACE_ASPHALT, "node %d is off the road",
                   i);
        ck_require(speed_at(&lanes, i) >= slowest, "%g m/s at %g, %g", speed_at(&lanes, i),
                   line[i].x, line[i].y);
    }
    lanes_free(&lanes);
    free(line);
    track_free(&track);
}

START_TEST(it_is_clear_of_the_walls_at_every_extreme)
{
    for (int i = 0; i < RIVALS_EXTREMES; i++)
        check_clear_and_fast(rivals_extreme_track(i), 12);
}
END_TEST

START_TEST(it_cuts_the_corners_and_slows_for_them)
{
    struct track track = tracks_default(1);
    vec2 *line = racing_line_find(&track, &car_models[CAR_CLASSIC]);
    struct lanes lanes;
    lanes_build(&lanes, &track, &car_models[CAR_CLASSIC], DIFFICULTY_EXPERT, false);
    double length = 0;
    double slowest = car_models[CAR_CLASSIC].top;
    double fastest = 0;
    for (int i = 0; i < track.gate_count; i++) {
        length += vec_distance(line[i], line[(i + 1) % track.gate_count]);
        slowest = real_min(slowest, speed_at(&lanes, i));
        fastest = real_max(fastest, speed_at(&lanes, i));
    }
    ck_assert_double_lt(length, 0.93 * track.length);
    ck_assert_double_gt(fastest, car_models[CAR_CLASSIC].top - 1);
    ck_assert_double_lt(slowest, fastest - 4);
    lanes_free(&lanes);
    free(line);
    track_free(&track);
}
END_TEST

START_TEST(it_goes_round_what_is_on_the_road)
{
    static const char *const features[] = {
        "[obstacle across_the_finish]\npoint = 20 -4\npoint = 20 4\npoint = -3 4\npoint = -3 -4\n",
        "[wall a]\npoint = 100 -14\npoint = 100 3\n[wall b]\npoint = 150 14\npoint = 150 -3\n",
        "[surface pit]\ntype = sand\npoint = 90 -14\npoint = 140 -14\npoint = 140 5\npoint = 90 "
        "5\n",
        /* The corridor opens out for one gate between these. */
        "[obstacle a]\npoint = 100 -6\npoint = 110 -6\npoint = 110 14\npoint = 100 14\n"
        "[obstacle b]\npoint = 123 -6\npoint = 133 -6\npoint = 133 14\npoint = 123 14\n",
        /* The wider lane is a dead end. */
        "[wall pocket]\npoint = 80 4\npoint = 200 4\npoint = 200 -14\n",
        "[wall pocket]\npoint = 80 -4\npoint = 200 -4\npoint = 200 14\n",
    };
    for (int i = 0; i < COUNT_OF(features); i++)
        check_clear_and_fast(rivals_straight_track(features[i]), 20);
}
END_TEST

START_TEST(it_finds_a_gap_with_no_space_to_spare)
{
    check_clear_and_fast(rivals_straight_track("[wall a]\npoint = 150 -14\npoint = 150 3\n"
                                               "[wall b]\npoint = 150 8.4\npoint = 150 14\n"),
                         20);
}
END_TEST

START_TEST(an_arena_has_none)
{
    ck_assert_ptr_null(
        racing_line_find(&(struct track){.source.kind = TRACK_ARENA}, &car_models[CAR_CLASSIC]));
}
END_TEST

int main(void)
{
    return SUITE_RUN(it_is_clear_of_the_walls_at_every_extreme,
                     it_cuts_the_corners_and_slows_for_them, it_goes_round_what_is_on_the_road,
                     it_finds_a_gap_with_no_space_to_spare, an_arena_has_none);
}
