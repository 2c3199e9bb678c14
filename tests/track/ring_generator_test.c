#include "driftty/track/layout.h"

#include <inttypes.h>

#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"

enum { SIDES = BUBBLE_MAX_SIDE - BUBBLE_MIN_SIDE + 1 };

static bool outside_ring(const struct bubble_plan *plan, struct tile tile)
{
    return tile.x < 0 || tile.x >= plan->width;
}

/* Checks the bubble whose first outer tile is tiles[0], and returns its height. */
static int check_bubble(const struct bubble_plan *plan, const struct tile *tiles)
{
    int height = 0;
    for (; outside_ring(plan, tiles[height]); height++) {
        const struct tile tile = tiles[height];
        ck_require(tile.x == -1 || tile.x == plan->width, "more than one column out");
        ck_require(tile.y > 0 && tile.y < plan->height - 1, "a bubble in a corner row");
    }
    ck_require(height == 3 || height == 4, "a bubble of height %d", height);
    const struct tile after = tiles[height + 1];
    const bool corner_row = after.y == 0 || after.y == plan->height - 1;
    ck_require(corner_row || after.in == after.out, "no straight after a bubble");
    return height;
}

/* Adds to the number of bubbles of each height, and returns how many there were. */
static int count_bubbles(const struct bubble_plan *plan, int by_height[5])
{
    struct tile tiles[BUBBLE_MAX_TILES];
    const int count = layout_tiles(LAYOUT_RING, plan, tiles);
    int bubbles = 0;
    int corners = 0;
    for (int i = 1; i < count; i++) {
        corners += tiles[i].in != tiles[i].out;
        if (outside_ring(plan, tiles[i]) && !outside_ring(plan, tiles[i - 1])) {
            by_height[check_bubble(plan, &tiles[i])]++;
            bubbles++;
        }
    }
    ck_require(count == 2 * (plan->width + plan->height) - 4 + 2 * bubbles, "%d tiles", count);
    ck_require(corners == 4 + 4 * bubbles, "%d corners", corners);
    return bubbles;
}

START_TEST(the_loop_closes_and_no_tile_repeats)
{
    for (int number = 0; number < 10 * SIDES * SIDES; number++) {
        const struct bubble_plan plan = tracks_plan_number(number);
        struct tile tiles[BUBBLE_MAX_TILES];
        bool used[BUBBLE_MAX_SIDE][BUBBLE_MAX_SIDE + 2] = {{false}};
        const int count = layout_tiles(LAYOUT_RING, &plan, tiles);
        ck_require(tiles[0].x == 1 + (plan.width - 2) / 2 && tiles[0].y == 0 &&
                       tiles[0].out == COMPASS_EAST,
                   "plan %d: the finish is misplaced", number);
        for (int i = 0; i < count; i++) {
            const struct tile after = tile_after(tiles[i]);
            const struct tile next = tiles[(i + 1) % count];
            ck_require(after.x == next.x && after.y == next.y && after.in == next.in,
                       "plan %d: a break after tile %d", number, i);
            ck_require(!used[next.y][next.x + 1], "plan %d: a tile repeats", number);
            used[next.y][next.x + 1] = true;
        }
    }
}

START_TEST(bubbles_are_legal_and_come_when_they_must)
{
    int by_height[5] = {0};
    for (int number = 0; number < 10 * SIDES * SIDES; number++) {
        const struct bubble_plan plan = tracks_plan_number(number);
        const int bubbles = count_bubbles(&plan, by_height);
        if (plan.detour == 0 || plan.height < 5)
            ck_require(bubbles == 0, "plan %d has a bubble", number);
        else if (plan.detour == 1)
            ck_require(bubbles >= 2 * (plan.height / 5), "plan %d has too few", number);
    }
}

START_TEST(chances_and_heights_follow_the_rule)
{
    enum { TRACKS = 5000 };
    int by_height[5] = {0};
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    for (plan.seed = 0; plan.seed < TRACKS; plan.seed++)
        count_bubbles(&plan, by_height);
    /* Of five rows, the first two can start either height and the third only a short bubble. */
    const double either = 0.7 + 0.3 * 0.7;
    ck_assert_double_eq_tol(by_height[4] / (2.0 * TRACKS), either / 2, 0.02);
    ck_assert_double_eq_tol(by_height[3] / (2.0 * TRACKS), either / 2 + 0.3 * 0.3 * 0.7, 0.02);
}

static void check_builds(const struct bubble_plan *plan)
{
    struct track_source source = layout_source(LAYOUT_RING, plan);
    struct track track;
    ck_require(track_build(&track, &source, NULL), "seed %" PRIu64 " is refused", plan->seed);
    const char *broken = track_check_road(&track);
    ck_require(!broken, "seed %" PRIu64 " at %g m: %s", plan->seed, plan->tile_size, broken);
    ck_require(track.waypoint_count == source.tile_count, "a waypoint is missing");
    track_free(&track);
    source_free(&source);
}

START_TEST(twelve_cars_fit_on_the_smallest_ring_at_every_tile_size)
{
    for (int size = (int)TILE_MIN_SIZE_M; size <= (int)TILE_MAX_SIZE_M; size++)
        check_builds(&(struct bubble_plan){.width = 3, .height = 3, .tile_size = size});
}

START_TEST(generated_tracks_build_into_valid_roads)
{
    for (int number = 0; number < SIDES * SIDES; number += 13) {
        const struct bubble_plan plan = tracks_plan_number(number);
        check_builds(&plan);
    }
}

int main(void)
{
    return SUITE_RUN(the_loop_closes_and_no_tile_repeats, bubbles_are_legal_and_come_when_they_must,
                     chances_and_heights_follow_the_rule,
                     twelve_cars_fit_on_the_smallest_ring_at_every_tile_size,
                     generated_tracks_build_into_valid_roads);
}
