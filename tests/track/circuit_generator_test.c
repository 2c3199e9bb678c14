#include "driftty/track/layout.h"

#include "driftty/base/trig.h"
#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"

enum { BUILT_SEEDS = 30, SEEDS = 200 };

static struct track build(int seed)
{
    return tracks_of_layout(LAYOUT_CIRCUIT, (struct bubble_plan){.seed = (uint64_t)seed});
}

/* The most that the road turns within that many metres. */
static double sharpest_turn(const struct track *track, double metres)
{
    double most = 0;
    for (int i = 0; i < track->gate_count; i++) {
        const struct gate *gate = &track->gates[i];
        const vec2 then = track_spot_at(track, gate->distance + metres).direction;
        most = real_max(most, fabs(trig_between(gate->direction, then)));
    }
    return most;
}

START_TEST(each_is_a_valid_road_with_a_straight_grid_a_hairpin_and_changes_of_width)
{
    for (int seed = 0; seed < BUILT_SEEDS; seed++) {
        struct track track = build(seed);
        const char *broken = track_check_road(&track);
        ck_require(!broken, "seed %d: %s", seed, broken);
        ck_require(fabs(track_spot_at(&track, -75).centre.y) < 0.5 &&
                       fabs(track_spot_at(&track, 75).centre.y) < 0.5,
                   "seed %d has no main straight", seed);
        ck_require(sharpest_turn(&track, 90) > 140 * TRIG_DEGREE, "seed %d has no hairpin", seed);
        double narrowest = INFINITY;
        for (int i = 0; i < track.gate_count; i++)
            narrowest = real_min(narrowest, track.gates[i].half_width);
        ck_require(narrowest > 9 && narrowest < track.gates[0].half_width - 2,
                   "seed %d narrows to %g m", seed, 2 * narrowest);
        track_free(&track);
    }
}
END_TEST

START_TEST(hazards_come_now_and_then_and_suit_the_landscape)
{
    int with_hazards[LANDSCAPES] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct track_source source = circuit_generate(seed, false);
        const enum landscape where = source.landscape;
        for (int i = 0; i < source.shape_count; i++)
            ck_assert(source.shapes[i].surface == SURFACE_ICE
                          ? where == LANDSCAPE_MOUNTAINS
                          : where == LANDSCAPE_DESERT || where == LANDSCAPE_WATER);
        ck_assert(source.mover_count == 0 || where == LANDSCAPE_CITY || where == LANDSCAPE_FOREST);
        with_hazards[where] += source.shape_count + source.mover_count > 0;
        source_free(&source);
    }
    for (int where = LANDSCAPE_FOREST; where < LANDSCAPES; where++)
        ck_assert(with_hazards[where] > SEEDS / 40 && with_hazards[where] < SEEDS / 7);
}
END_TEST

START_TEST(sand_leaves_the_middle_of_the_road_clear)
{
    int on_sand = 0;
    for (int seed = 0; seed < BUILT_SEEDS; seed++) {
        struct track track = build(seed);
        for (int i = 0; i < track.gate_count; i++) {
            const struct gate *gate = &track.gates[i];
            ck_require(track_surface(&track, i, gate->centre) != SURFACE_SAND, "seed %d", seed);
            on_sand += track_surface(&track, i, gate->left_edge) == SURFACE_SAND;
        }
        track_free(&track);
    }
    ck_assert_int_gt(on_sand, 0);
}
END_TEST

int main(void)
{
    return SUITE_RUN(each_is_a_valid_road_with_a_straight_grid_a_hairpin_and_changes_of_width,
                     hazards_come_now_and_then_and_suit_the_landscape,
                     sand_leaves_the_middle_of_the_road_clear);
}
