#include "driftty/track/ground.h"

#include "driftty/store/records.h"
#include "support/suite.h"
#include "support/tracks.h"

static struct track hilly(enum layout layout, uint64_t seed)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = seed;
    struct track_source source = layout_source(layout, &plan);
    source_add_hills(&source, seed);
    struct track track;
    ck_assert(track_build(&track, &source, NULL));
    source_free(&source);
    return track;
}

START_TEST(roads_are_steep_enough_to_show_and_never_too_steep)
{
    int gates = 0, sloping = 0, steep = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct track track = hilly(seed % 2 ? LAYOUT_CIRCUIT : LAYOUT_BUBBLES, seed);
        for (int i = 0; i < track.gate_count; i++, gates++) {
            const struct gate *gate = &track.gates[i];
            const double slope =
                fabs(vec_dot(track_slope(&track, i, gate->centre), gate->direction));
            sloping += slope > 0.12;
            steep += slope > 0.3;
            ck_require(slope < 0.5, "seed %d has a slope of %g", (int)seed, slope);
        }
        track_free(&track);
    }
    ck_assert_double_eq_tol((double)sloping / gates, 0.5, 0.06);
    ck_assert_double_eq_tol((double)steep / gates, 0.05, 0.03);
}
END_TEST

START_TEST(the_ground_has_no_seam_and_its_slope_is_the_change_of_its_height)
{
    struct ground ground = ground_make(7, vec(3, -5), 0);
    const vec2 way = vec(0.6, 0.8);
    for (int metres = -5000; metres < 5000; metres++) {
        const vec2 at = vec_scale(way, metres);
        const double height = ground_height(&ground, at);
        const double gained = ground_height(&ground, vec_add(at, way)) - height;
        ck_require(fabs(gained - vec_dot(ground_slope(&ground, at), way)) < 0.04 &&
                       height >= ground.lowest && height <= ground.highest,
                   "it is wrong %d m out", metres);
    }
    ground_free(&ground);
}
END_TEST

START_TEST(hills_change_the_digest_and_leave_the_plan)
{
    struct track flat = tracks_default(5);
    struct track track = hilly(LAYOUT_RING, 5);
    ck_assert(!track_has_heights(&flat) && track_has_heights(&track));
    ck_assert(records_digest(&flat) != records_digest(&track));
    ck_assert_int_eq(flat.gate_count, track.gate_count);
    for (int i = 0; i < flat.gate_count; i++)
        ck_assert(vec_distance(flat.gates[i].left, track.gates[i].left) == 0);
    track_free(&flat);
    track_free(&track);
}
END_TEST

int main(void)
{
    return SUITE_RUN(roads_are_steep_enough_to_show_and_never_too_steep,
                     the_ground_has_no_seam_and_its_slope_is_the_change_of_its_height,
                     hills_change_the_digest_and_leave_the_plan);
}
