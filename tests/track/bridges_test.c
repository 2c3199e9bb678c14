#include "driftty/track/spline.h"

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/store/records.h"
#include "driftty/store/track_file.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/track_check.h"
#include "support/tracks.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/format2.track"

static struct track two_levels(void)
{
    struct track track;
    track_check_load(&track, text_file_read(FIXTURE));
    return track;
}

START_TEST(a_road_crosses_itself_on_a_deck)
{
    struct track track = two_levels();
    ck_assert_ptr_null(track_check_road(&track));
    ck_assert_int_eq(track.bridge_count, 1);
    const struct bridge *bridge = &track.bridges[0];
    ck_assert_double_lt(vec_length(bridge->at), 0.1);
    ck_assert_double_eq_tol(bridge->clearance, 12, 0.01);
    ck_assert_double_eq_tol(track_height(&track, bridge->over, bridge->at), 12, 0.01);
    ck_assert_double_eq_tol(track_height(&track, bridge->under, bridge->at), 0, 0.01);
    ck_assert(track_is_deck(&track, bridge->over) && !track_is_deck(&track, bridge->under));

    const struct segment along_lower = {vec(-30, -30), vec(30, 30)};
    ck_assert(track_ray(&track, bridge->under, along_lower) == 1);
    ck_assert(track_ray(&track, bridge->over, along_lower) < 1);
    struct track_spot spot;
    ck_assert(track_locate(&track, vec(1, 2), &spot) && track_is_deck(&track, spot.gate));
    track_free(&track);
}
END_TEST

START_TEST(the_ground_meets_the_road_and_falls_away_under_a_deck)
{
    struct track track = two_levels();
    for (int i = 0; i < track.gate_count; i++) {
        const struct gate *gate = &track.gates[i];
        const vec2 points[] = {gate->left_edge, gate->centre, gate->right_edge};
        for (int k = 0; k < COUNT_OF(points); k++) {
            const double above = gate->height - ground_height(&track.ground, points[k]);
            ck_require(above > -0.5 && (gate->deck || above < 0.5), "gate %d is %g m up", i, above);
        }
    }
    ck_assert_double_lt(ground_height(&track.ground, vec(95, -78)), 3);
    track_free(&track);
}
END_TEST

START_TEST(reversed_it_has_the_same_heights_and_decks)
{
    struct track track = two_levels(), back;
    struct track_source source = source_clone(&track.source);
    reverse_source(&source);
    ck_assert(track_build(&back, &source, NULL));
    for (int metres = 0; metres < track.length; metres += 50) {
        const struct track_spot spot = track_spot_at(&track, metres);
        const struct track_spot same = track_spot_at(&back, -metres);
        ck_assert_double_eq_tol(track_height(&track, spot.gate, spot.centre),
                                track_height(&back, same.gate, same.centre), 0.1);
        ck_assert(track_is_deck(&track, spot.gate) == track_is_deck(&back, same.gate));
    }
    source_free(&source);
    track_free(&track);
    track_free(&back);
}
END_TEST

START_TEST(a_road_may_spiral_up_over_itself)
{
    struct track_source source = {.kind = TRACK_CIRCUIT, .runoff = 6};
    const int around = 12, nodes = 2 * around + around / 2;
    for (int i = 0; i <= nodes; i++)
        *LIST_PUSH(source.nodes, source.node_count) = (struct source_node){
            vec_scale(trig_direction(TRIG_TURN * i / around), 50), 20, .height = i};
    static const double way_down[][3] = {
        {-70, -90, 26}, {0, -190, 16}, {70, -130, 5}, {50, -50, 0}};
    for (int i = 0; i < COUNT_OF(way_down); i++)
        *LIST_PUSH(source.nodes, source.node_count) =
            (struct source_node){vec(way_down[i][0], way_down[i][1]), 20, .height = way_down[i][2]};
    struct track track;
    struct track_faults faults = {0};
    ck_assert_msg(track_build(&track, &source, &faults), "%s", faults.list[0].text);
    ck_assert_ptr_null(track_check_road(&track));
    source_free(&source);
    track_free(&track);
}
END_TEST

START_TEST(every_eight_has_one_bridge_with_space_to_spare)
{
    for (uint64_t seed = 90; seed < 110; seed++) {
        struct track track = tracks_of_layout(LAYOUT_EIGHT, (struct bubble_plan){.seed = seed});
        ck_require(!track_check_road(&track) && track.bridge_count == 1 &&
                       track.bridges[0].clearance > BRIDGE_CLEARANCE_M + 2,
                   "seed %d", (int)seed);
        track_free(&track);
    }
}
END_TEST

/* A figure of eight on a hillside, whose roads cross at the same height. */
START_TEST(a_bridge_made_on_a_hillside_is_not_too_steep_and_leaves_the_far_road_alone)
{
    enum { NODES = 60 };
    for (int degrees = 0; degrees < 360; degrees += 45) {
        struct track_source source = {.kind = TRACK_CIRCUIT, .runoff = 6};
        const vec2 uphill = vec_scale(trig_direction(degrees * TRIG_DEGREE), 0.3);
        for (int i = 0; i < NODES; i++) {
            const double angle = TRIG_TURN * (i + 0.3) / NODES;
            const vec2 at = vec(170 * trig_cos(angle), 70 * trig_sin(2 * angle));
            *LIST_PUSH(source.nodes, source.node_count) =
                (struct source_node){at, 22, .height = vec_dot(at, uphill)};
        }
        ck_assert(source_make_bridges(&source) && !source_make_bridges(&source));
        struct track track;
        struct track_faults faults = {0};
        ck_assert_msg(track_build(&track, &source, &faults), "%d: %s", degrees,
                      faults.list[0].text);
        ck_assert_int_eq(track.bridge_count, 1);
        ck_assert_double_lt(track.bridges[0].clearance, 2 * BRIDGE_CLEARANCE_M);
        const struct source_node *far = &source.nodes[uphill.x > 0 ? 0 : NODES / 2];
        ck_assert_double_eq(far->height, vec_dot(far->at, uphill));
        source_free(&source);
        track_free(&track);
    }
}
END_TEST

START_TEST(a_low_bridge_and_a_cliff_are_refused)
{
    track_check_refused("[road]\nnode = -100 -100\nnode = 100 100\nnode = 200 0\n"
                        "node = 100 -100 height 7.9\nnode = -100 100\nnode = -200 0 height 0\n",
                        "make one 8 m higher");
    track_check_refused(
        "[road]\nnode = 0 0\nnode = 200 0\nnode = 200 200 height 90\nnode = 0 200\n",
        "steeper than 45%");
    /* It turns back along itself at the finish, and is too slow to fall clear. */
    track_check_refused(
        "[road]\nrunoff = 16\nnode = -106 -152 19 height 44\nnode = 93 18 22 height 3\n"
        "node = -73 -12 28 height 30\nnode = 144 209 14 height 23\n"
        "node = -31 133 18 height 11\nnode = -205 -107 19 height 19\n"
        "node = 142 38 28 height 42\n",
        "make one 8 m higher");
    track_check_refused("[road]\nnode = 0 0 height\n", ":2: node must be");
    track_check_refused("[road]\nnode = 0 0 height 1e9\n", ":2: the node's height is");
}
END_TEST

START_TEST(heights_are_written_as_they_were_read_and_count_in_the_digest)
{
    struct track track = two_levels();
    struct buffer text = {0};
    track_file_write(&track.source, &text);
    ck_assert_str_eq(text.data, text_file_read(FIXTURE));
    const uint64_t digest = records_digest(&track);
    track.source.hills++; /* they shape only the ground beside such a road */
    ck_assert(records_digest(&track) == digest);
    track.source.nodes[3].height++;
    ck_assert(records_digest(&track) != digest);
    buffer_free(&text);
    track_free(&track);

    track_check_load(
        &track, "[road]\nnode = 0, 0, 22, HEIGHT \u22121,5\nnode=200,0,22,Bridge\nnode = 0 200\n");
    ck_assert(track.source.nodes[2].height == -1.5 && track.source.nodes[1].bridge);
    track_free(&track);
}
END_TEST

START_TEST(hills_without_format_2_are_a_warning)
{
    static const struct {
        const char *text;
        int warnings;
    } cases[] = {
        {"[track]\nhills = 3\n[road]\n", 1},
        {"[track]\nhills = 3\n[road]\n[track]\nformat = 2\n", 0},
        {"[track]\nhills = 0\n[road]\n", 0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct track_source source;
        struct warnings warnings = {0};
        const char *text = cases[i].text;
        ck_assert(track_file_parse("t.track", text, strlen(text), &source, &warnings, NULL));
        ck_assert_int_eq(warnings.count, cases[i].warnings);
        source_free(&source);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_road_crosses_itself_on_a_deck,
                     the_ground_meets_the_road_and_falls_away_under_a_deck,
                     reversed_it_has_the_same_heights_and_decks, a_road_may_spiral_up_over_itself,
                     every_eight_has_one_bridge_with_space_to_spare,
                     a_bridge_made_on_a_hillside_is_not_too_steep_and_leaves_the_far_road_alone,
                     a_low_bridge_and_a_cliff_are_refused, hills_without_format_2_are_a_warning,
                     heights_are_written_as_they_were_read_and_count_in_the_digest);
}
