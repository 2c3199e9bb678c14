#include "driftty/base/trig.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"

#define TRIANGLE "[road]\nnode = 0 0 22\nnode = 160 0 22\nnode = 220 70 18 110\n"
/* Its legs lie along y = 0 and y = 26, with 6 m of grass between their asphalt. */
#define PAPERCLIP                                                                               \
    "[road]\nrunoff = 12\nnode = 0 0 20\nnode = 80 0\nnode = 100 0\nnode = 113 13\n"            \
    "node = 100 26\nnode = 80 26\nnode = 0 26\nnode = -80 26\nnode = -100 26\nnode = -113 13\n" \
    "node = -100 0\nnode = -80 0\n"

static enum surface surface_at(const struct track *track, vec2 point)
{
    struct track_spot spot;
    ck_require(track_locate(track, point, &spot), "%g %g is off the track", point.x, point.y);
    return track_surface(track, spot.gate, point);
}

START_TEST(a_ring_of_nodes_makes_a_round_road_with_grass_beside_it)
{
    struct track_source source = track_check_ring(24, 100);
    struct track track;
    ck_assert(track_build(&track, &source, NULL));
    ck_assert_double_eq_tol(track.length, TRIG_TURN * 100, 0.5);
    for (int i = 0; i < track.gate_count; i++)
        ck_assert_double_eq_tol(track.gates[i].curvature, 0.01, 0.001);
    ck_assert_int_eq(surface_at(&track, vec(0, 110.5)), SURFACE_ASPHALT);
    ck_assert_int_eq(surface_at(&track, vec(0, 111.5)), SURFACE_GRASS);
    ck_assert_int_eq(surface_at(&track, vec(0, 81.5)), SURFACE_GRASS);
    ck_assert(!track_encloses(&track, vec(0, 80.5)) && !track_encloses(&track, vec(0, 119.5)));
    track_free(&track);
    source_free(&source);
}

START_TEST(the_spline_is_centripetal)
{
    /* Half way along the first span, by the Barry-Goldman pyramid with knots at root chords. */
    const vec2 middle = {66.267, -9.862};
    struct track track;
    struct track_spot spot;
    track_check_load(&track, TRIANGLE);
    ck_assert(track_locate(&track, middle, &spot));
    ck_assert_double_eq_tol(spot.offset, 0, 0.05);
    track_free(&track);
}

START_TEST(nodes_give_width_speed_and_waypoints)
{
    struct track track;
    track_check_load(&track, TRIANGLE);
    ck_assert_int_eq(track.waypoint_count, 3);
    const struct gate *third = &track.gates[track.waypoints[2].gate];
    ck_assert_double_eq_tol(third->half_width, 9, 0.1);
    ck_assert_double_eq_tol(third->speed, 110 / 3.6, 1e-9);
    ck_assert_double_eq(track.gates[track.waypoints[1].gate].speed, 0);
    ck_assert_pstr_eq(track_check_road(&track), NULL);
    track_free(&track);
}

START_TEST(a_repeated_node_changes_nothing)
{
    struct track plain;
    struct track repeated;
    track_check_load(&plain, TRIANGLE);
    track_check_load(&repeated, TRIANGLE "node = 220 70 18 110\nnode = 0 0 22\n");
    ck_assert_double_eq(repeated.length, plain.length);
    track_free(&plain);
    track_free(&repeated);
}

START_TEST(the_gates_do_not_grow_with_the_nodes)
{
    struct track_source few = track_check_ring(20, 200);
    struct track_source many = track_check_ring(SOURCE_NODES, 200);
    struct track plain;
    struct track dense;
    ck_assert(track_build(&plain, &few, NULL));
    ck_assert(track_build(&dense, &many, NULL));
    ck_assert_int_le(dense.gate_count, plain.gate_count + 1);
    track_free(&plain);
    track_free(&dense);
    source_free(&few);
    source_free(&many);
}

START_TEST(a_barrier_parts_two_stretches_whose_runoffs_meet)
{
    struct track track;
    track_check_load(&track, PAPERCLIP);
    for (int x = -90; x <= 90; x += 5) {
        const double fraction = track_ray(&track, 0, (struct segment){vec(x, 0), vec(x, 26)});
        ck_assert_double_eq_tol(fraction * 26, 12.5, 1);
    }
    ck_assert_int_eq(surface_at(&track, vec(0, 11.5)), SURFACE_GRASS);
    ck_assert_int_eq(surface_at(&track, vec(0, -21)), SURFACE_GRASS);
    ck_assert_pstr_eq(track_check_road(&track), NULL);
    track_free(&track);
}

START_TEST(a_fold_is_trimmed_to_the_corner_of_the_barriers)
{
    /* A square corner at 100 0, far tighter than the road is wide. */
    struct track track;
    track_check_load(&track, "[road]\nrunoff = 10\nnode = 0 0 20\nnode = 60 0\nnode = 90 0\n"
                             "node = 97 0\nnode = 100 3\nnode = 100 10\nnode = 100 40\n"
                             "node = 100 100\nnode = 0 160\nnode = -100 80\nnode = -60 0\n");
    ck_assert(track_near_wall(&track, 0, vec(80, 20), 2));
    ck_assert(!track_near_wall(&track, 0, vec(90, 10), 10));
    ck_assert_int_eq(surface_at(&track, vec(91, 9)), SURFACE_ASPHALT);
    ck_assert_int_eq(surface_at(&track, vec(87, 13)), SURFACE_GRASS);
    ck_assert_pstr_eq(track_check_road(&track), NULL);
    track_free(&track);
}

/* A car that hugs a barrier all the way round passes every gate, and so gains exactly one lap. */
static void check_running_wide(const struct track *track, double fraction)
{
    int gate = 0;
    for (int i = 0; i <= track->gate_count; i++) {
        const struct gate *before = track_gate(track, i);
        const struct gate *after = track_gate(track, i + 1);
        track_follow(track, &gate,
                     vec_lerp(vec_lerp(before->left, before->right, fraction),
                              vec_lerp(after->left, after->right, fraction), 0.5));
    }
    ck_require(gate == track->gate_count, "a lap by the barrier ends at gate %d", gate);
}

START_TEST(wild_circuits_are_trimmed_into_valid_roads)
{
    for (int seed = 0; seed < 150; seed++) {
        struct rng rng = rng_make((uint64_t)seed, 0);
        struct track_source source = track_check_random_circuit(&rng);
        struct track track;
        struct track_faults faults = {0};
        ck_require(track_build(&track, &source, &faults), "seed %d: %s", seed, faults.list[0].text);
        const char *broken = track_check_road(&track);
        ck_require(!broken, "seed %d: %s", seed, broken);
        for (int i = 0; i < source.node_count; i++)
            ck_require(surface_at(&track, vec_add(source.nodes[i].at, vec(0.01, 0.01))) ==
                           SURFACE_ASPHALT,
                       "seed %d: node %d is off the road", seed, i);
        check_running_wide(&track, 0.02);
        check_running_wide(&track, 0.98);
        track_free(&track);
        source_free(&source);
    }
}

START_TEST(faults_name_the_node)
{
    track_check_refused("[road]\nnode = 0 0\nnode = 200 200\nnode = 200 0\nnode = 0 200\n",
                        ":2: the road crosses itself near 101 99, by nodes 1 and 3");
    track_check_refused("[road]\nnode = 0 0\nnode = 200 90\nnode = 400 0\nnode = 400 200\n"
                        "node = 200 105\nnode = 0 200\n",
                        "t.track:3: the road overlaps itself near");
    track_check_refused(TRIANGLE "node = 100 150 9.5\n",
                        ":5: the road is too narrow: its width is 9.5 m; it must be from 10");
    track_check_refused(TRIANGLE "node = 100 150 20 -5\n", ":5: the node's speed is -5 km/h");
    track_check_refused("[road]\nnode = 0 0\nnode = 90 0\nnode = 0 0\n", "at least 3 nodes");
    track_check_refused("[road]\nnode = 0 0\nnode = 5 0\nnode = 0 5\n", "the lap is only");
    track_check_refused("[road]\nnode = 0 0\nnode = 100 0\nnode = 200 0\n", "itself");
    track_check_refused("[road]\nnode = 0 0 30\nnode = 120 0\nnode = 60 14\n",
                        "no ground inside the loop");
    track_check_refused(
        "[road]\nnode = 0 0 26\nnode = 160 0\nnode = 110 6\nnode = 260 8\nnode = 130 200\n",
        "doubles back over itself");
    track_check_refused("[road]\nnode = -25000 0\nnode = 25000 0\nnode = 0 25000\n",
                        "the limit is 100 km");
}

int main(void)
{
    return SUITE_RUN(a_ring_of_nodes_makes_a_round_road_with_grass_beside_it,
                     the_spline_is_centripetal, nodes_give_width_speed_and_waypoints,
                     a_repeated_node_changes_nothing, the_gates_do_not_grow_with_the_nodes,
                     a_barrier_parts_two_stretches_whose_runoffs_meet,
                     a_fold_is_trimmed_to_the_corner_of_the_barriers,
                     wild_circuits_are_trimmed_into_valid_roads, faults_name_the_node);
}
