#include "driftty/ai/rivals.h"

#include "driftty/track/track.h"
#include "support/rivals.h"
#include "support/suite.h"

static struct segment leg_of(const struct racing_line *line, int node)
{
    return (struct segment){line->nodes[node].at, line->nodes[(node + 1) % line->count].at};
}

/* Also frees the track. */
static void check_clear_and_fast(struct track track, double slowest)
{
    struct racing_line line = racing_line_find(&track, &car_models[CAR_CLASSIC]);
    ck_assert_int_eq(line.count, track.gate_count);
    for (int i = 0; i < line.count; i++) {
        const struct racing_node *node = &line.nodes[i];
        ck_require(track_disc_fits(&track, i, node->at, car_models[CAR_CLASSIC].radius) &&
                       track_ray(&track, i, leg_of(&line, i)) == 1,
                   "a wall at %g, %g", node->at.x, node->at.y);
        ck_require(track_surface(&track, i, node->at) == SURFACE_ASPHALT, "node %d is off the road",
                   i);
        ck_require(node->speed >= slowest && node->speed <= car_models[CAR_CLASSIC].top,
                   "%g m/s at %g, %g", node->speed, node->at.x, node->at.y);
    }
    racing_line_free(&line);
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
    struct racing_line line = racing_line_find(&track, &car_models[CAR_CLASSIC]);
    double length = 0;
    double slowest = car_models[CAR_CLASSIC].top;
    double fastest = 0;
    for (int i = 0; i < line.count; i++) {
        length += vec_distance(leg_of(&line, i).a, leg_of(&line, i).b);
        slowest = real_min(slowest, line.nodes[i].speed);
        fastest = real_max(fastest, line.nodes[i].speed);
    }
    ck_assert_double_lt(length, 0.93 * track.length);
    ck_assert_double_gt(fastest, car_models[CAR_CLASSIC].top - 1);
    ck_assert_double_lt(slowest, fastest - 4);
    racing_line_free(&line);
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
    struct racing_line line =
        racing_line_find(&(struct track){.source.kind = TRACK_ARENA}, &car_models[CAR_CLASSIC]);
    ck_assert_int_eq(line.count, 0);
    racing_line_free(&line);
}
END_TEST

int main(void)
{
    return SUITE_RUN(it_is_clear_of_the_walls_at_every_extreme,
                     it_cuts_the_corners_and_slows_for_them, it_goes_round_what_is_on_the_road,
                     it_finds_a_gap_with_no_space_to_spare, an_arena_has_none);
}
