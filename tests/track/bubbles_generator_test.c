#include "driftty/track/layout.h"

#include <stdlib.h>

#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"

enum { SIDES = BUBBLE_MAX_SIDE - BUBBLE_MIN_SIDE + 1, SEEDS = 1000 };

static int count_corners(const struct bubble_plan *plan)
{
    struct tile tiles[BUBBLE_MAX_TILES];
    const int count = bubbles_generate(plan, tiles);
    int corners = 0;
    for (int i = 0; i < count; i++)
        corners += tiles[i].in != tiles[i].out;
    return corners;
}

START_TEST(the_loop_closes_and_never_runs_beside_itself)
{
    for (int number = 0; number < 2 * SIDES * SIDES; number++) {
        const struct bubble_plan plan = tracks_plan_number(number);
        struct tile tiles[BUBBLE_MAX_TILES];
        const int count = bubbles_generate(&plan, tiles);
        ck_require(tiles[0].in == tiles[0].out, "plan %d: the finish is in a corner", number);
        for (int i = 0; i < count; i++) {
            const struct tile after = tile_after(tiles[i]);
            const struct tile next = tiles[(i + 1) % count];
            ck_require(after.x == next.x && after.y == next.y && after.in == next.in,
                       "plan %d: a break after tile %d", number, i);
            for (int j = i + 2; j < count - (i == 0); j++)
                ck_require(abs(tiles[i].x - tiles[j].x) + abs(tiles[i].y - tiles[j].y) > 1,
                           "plan %d: tiles %d and %d touch", number, i, j);
        }
    }
}
END_TEST

START_TEST(every_size_builds_into_a_valid_road)
{
    for (int number = 0; number < SIDES * SIDES; number += 17) {
        struct track track = tracks_of_layout(LAYOUT_BUBBLES, tracks_plan_number(number));
        const char *broken = track_check_road(&track);
        ck_require(!broken, "plan %d: %s", number, broken);
        track_free(&track);
    }
}
END_TEST

START_TEST(more_detour_makes_more_corners_and_none_makes_a_rectangle)
{
    struct bubble_plan plan = {.width = 9, .height = 6};
    struct tile tiles[BUBBLE_MAX_TILES];
    ck_assert_int_eq(bubbles_generate(&plan, tiles), 2 * (9 + 6) - 4);
    ck_assert_int_eq(count_corners(&plan), 4);
    int before = 4 * SEEDS;
    for (int quarters = 1; quarters <= 4; quarters++) {
        int corners = 0;
        plan.detour = quarters / 4.0;
        for (plan.seed = 0; plan.seed < SEEDS; plan.seed++)
            corners += count_corners(&plan);
        ck_assert_int_gt(corners, before);
        before = corners;
    }
}
END_TEST

START_TEST(bubbles_go_every_way_and_on_bubbles_and_half_the_laps_are_clockwise)
{
    enum { DEEPEST_BUBBLE = 3 };
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    struct box reached = {0};
    int inward = 0, right_turns = 0;
    for (plan.seed = 0; plan.seed < SEEDS; plan.seed++) {
        struct tile tiles[BUBBLE_MAX_TILES];
        const int count = bubbles_generate(&plan, tiles);
        for (int i = 0; i < count; i++) {
            reached = box_include(reached, vec(tiles[i].x, tiles[i].y));
            inward += tiles[i].x == plan.width / 2 && tiles[i].y == plan.height / 2;
            right_turns += int_wrap((int)tiles[i].out - (int)tiles[i].in + 1, COMPASS_POINTS) - 1;
        }
        ck_require(count_corners(&plan) >= 10, "seed %d is bare", (int)plan.seed);
    }
    ck_assert(real_max(reached.min.x, reached.min.y) < -DEEPEST_BUBBLE);
    ck_assert(real_min(reached.max.x, reached.max.y) >= plan.width + DEEPEST_BUBBLE);
    ck_assert_int_gt(inward, SEEDS / 10);
    /* A lap adds four turns or takes them away, so this is 40 to 60 in 100. */
    ck_assert_int_lt(abs(right_turns), 4 * SEEDS / 5);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_loop_closes_and_never_runs_beside_itself,
                     every_size_builds_into_a_valid_road,
                     more_detour_makes_more_corners_and_none_makes_a_rectangle,
                     bubbles_go_every_way_and_on_bubbles_and_half_the_laps_are_clockwise);
}
