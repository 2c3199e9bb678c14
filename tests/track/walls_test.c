#include "driftty/base/buffer.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/track_check.h"

/* Four lines. The bottom straight runs west between y = 61.5 and y = 88.5. */
#define RING "[tiles]\nrow = \"/--->-\\\"\nrow = \"|     |\"\nrow = \"\\-----/\"\n"

static void check_accepted(const char *text)
{
    struct track track;
    track_check_load(&track, text);
    ck_assert_pstr_eq(track_check_road(&track), NULL);
    track_free(&track);
}

START_TEST(a_gap_must_be_as_wide_as_a_car)
{
    check_accepted(RING "[wall a]\npoint = 100 50\npoint = 100 84\n");
    track_check_refused(RING "[wall a]\npoint = 100 50\npoint = 100 84.5\n",
                        "t.track:5: the road is blocked by this wall near");
    track_check_refused(RING "[obstacle a]\npoint = 90 50\npoint = 110 50\npoint = 100 120\n",
                        ":5: the road is blocked by this obstacle");
}

START_TEST(things_block_the_road_together)
{
    check_accepted(RING "[wall a]\npoint = 100 50\npoint = 100 80\n"
                        "[wall b]\npoint = 105 70\npoint = 105 100\n");
    track_check_refused(RING "[wall a]\npoint = 100 50\npoint = 100 80\n"
                             "[wall b]\npoint = 104 70\npoint = 104 100\n",
                        ":8: the road is blocked");
}

START_TEST(a_mover_blocks_only_by_its_core)
{
    check_accepted(RING "[mover a]\nfrom = 100 65\nto = 100 85\nradius = 12\n");
    track_check_refused(RING "[mover a]\nfrom = 100 74\nto = 100 76\nradius = 12\n",
                        ":5: the road is blocked by this mover");
}

START_TEST(the_runoff_counts_as_a_way_round)
{
#define CIRCLE "node = 100 0 20\nnode = 0 100\nnode = -100 0\nnode = 0 -100\n"
#define ACROSS "[wall a]\npoint = 0 88\npoint = 0 112\n"
    check_accepted("[road]\nrunoff = 8\n" CIRCLE ACROSS);
    track_check_refused("[road]\nrunoff = 4\n" CIRCLE ACROSS, "blocked");
}

START_TEST(the_grid_makes_way_for_what_stands_on_it)
{
    check_accepted(RING "[obstacle a]\npoint = 110 12\npoint = 130 12\npoint = 120 25\n"
                        "[mover b]\nfrom = 90 0\nto = 90 30\n");
    track_check_refused(RING "[obstacle all]\npoint = -900 -90\npoint = 900 -90\npoint = 0 900\n",
                        "no room for a grid");
}

START_TEST(shapes_and_boxes_must_make_sense)
{
    track_check_refused(RING "[obstacle a]\npoint = 1 1\npoint = 2 2\n", ":5: this obstacle needs");
    track_check_refused(RING "[wall a]\n", ":5: this wall needs at least 2 points, and has 0");
    track_check_refused(RING "[items]\nbox = 100 45\n", ":6: the box at 100 45 is beyond");
    track_check_refused(RING "[mover a]\nfrom = 0 0\nto = 900 0\n", "a period of 19 s or more");
}

START_TEST(a_later_surface_lies_on_top)
{
    struct track track;
    track_check_load(&track, RING
                     "[surface a]\ntype = ice\npoint = 60 60\npoint = 160 60\npoint = 110 120\n"
                     "[surface b]\ntype = sand\npoint = 100 70\npoint = 120 70\npoint = 110 80\n");
    ck_assert_int_eq(track_surface(&track, 0, vec(110, 75)), SURFACE_SAND);
    ck_assert_int_eq(track_surface(&track, 0, vec(90, 75)), SURFACE_ICE);
    ck_assert_int_eq(track_surface(&track, 0, vec(50, 75)), SURFACE_ASPHALT);
    track_free(&track);
}

START_TEST(a_tangle_of_walls_is_refused)
{
    struct buffer text = {0};
    buffer_add_text(&text, RING "[wall scribble]\n");
    for (int i = 0; i < 2000; i++)
        buffer_printf(&text, "point = %d %d\n", 1000 + i * 37 % 101, i * 53 % 103);
    track_check_refused(text.data, ":5: the walls are too tangled");
    buffer_free(&text);
}

START_TEST(thousands_of_long_walls_side_by_side_are_refused)
{
    struct buffer text = {0};
    buffer_add_text(&text, RING "[wall hatching]\n");
    for (int i = 0; i < SOURCE_POINTS; i++)
        buffer_printf(&text, "point = %d %d\n", 1000 + i % 2 * 9000, i % 2 * 9000 + i);
    track_check_refused(text.data, ":5: the walls are too tangled");
    buffer_free(&text);
}

int main(void)
{
    return SUITE_RUN(a_gap_must_be_as_wide_as_a_car, things_block_the_road_together,
                     a_mover_blocks_only_by_its_core, the_runoff_counts_as_a_way_round,
                     the_grid_makes_way_for_what_stands_on_it, shapes_and_boxes_must_make_sense,
                     a_later_surface_lies_on_top, a_tangle_of_walls_is_refused,
                     thousands_of_long_walls_side_by_side_are_refused);
}
