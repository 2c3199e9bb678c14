#include "driftty/edit/tile_brush.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/edit/edit.h"
#include "driftty/store/track_file.h"
#include "driftty/track/layout.h"
#include "support/suite.h"

#define RING "eeeeesssswwwwwnnnn"

static struct track_source source;

static void start_blank(void)
{
    source_free(&source);
    source = edit_new_track(TRACK_TILES);
}

/* The ways are the letters e, s, w and n. Returns what the last step did. */
static enum tile_brush_result draw(int x, int y, const char *ways)
{
    static const char letters[] = "eswn";
    struct tile_brush tile_brush = {0};
    enum tile_brush_result result = TILE_BRUSH_DRAWN;
    tile_brush_begin(&tile_brush, (struct tile){.x = x, .y = y});
    for (; *ways; ways++)
        result =
            tile_brush_step(&tile_brush, &source, (enum compass)(strchr(letters, *ways) - letters));
    tile_brush_end(&tile_brush);
    return result;
}

/* The rows of the file, which must build, each followed by a semicolon. */
static const char *picture(void)
{
    static struct buffer rows;
    struct track track;
    struct error error;
    ck_assert_msg(track_file_build("t", &source, &track, &error), "%s", error.text);
    track_free(&track);
    struct buffer text = {0};
    track_file_write(&source, &text);
    buffer_clear(&rows);
    for (const char *at = strchr(text.data, '"'); at; at = strchr(strchr(at, '\n'), '"'))
        buffer_printf(&rows, "%.*s;", (int)strcspn(at + 1, "\""), at + 1);
    buffer_free(&text);
    return rows.data;
}

START_TEST(a_stroke_that_comes_round_is_a_track_driven_the_way_it_was_drawn)
{
    start_blank();
    ck_assert_int_eq(draw(0, 0, "eeeesswwwwnn"), TILE_BRUSH_CLOSED);
    ck_assert_str_eq(picture(), "/->-\\;|   |;\\---/;");
    start_blank();
    ck_assert_int_eq(draw(2, 0, "wwsseeeennww"), TILE_BRUSH_CLOSED);
    ck_assert_str_eq(picture(), "/---\\;|   |;\\->-/;");
}
END_TEST

START_TEST(going_back_removes_tiles_and_closing_a_loop_drops_the_rest)
{
    start_blank();
    ck_assert_int_eq(draw(-2, 0, "eeeeeeeewwsswwwwnn"), TILE_BRUSH_CLOSED);
    ck_assert_str_eq(picture(), "/->-\\;|   |;\\---/;");
}
END_TEST

START_TEST(a_detour_drawn_either_way_replaces_the_stretch_that_it_passes)
{
    static const char wanted[] = "/-->-\\ ;|    \\\\;|     |;|    //;\\----/ ;";
    start_blank();
    draw(0, 0, RING);
    ck_assert_int_eq(draw(5, 1, "essw"), TILE_BRUSH_CLOSED);
    ck_assert_str_eq(picture(), wanted);
    start_blank();
    draw(0, 0, RING);
    ck_assert_int_eq(draw(5, 3, "ennw"), TILE_BRUSH_CLOSED);
    ck_assert_str_eq(picture(), wanted);
}
END_TEST

START_TEST(a_road_can_be_drawn_in_several_strokes_and_mended)
{
    start_blank();
    ck_assert_int_eq(draw(0, 0, "eeees"), TILE_BRUSH_DRAWN);
    ck_assert_int_eq(draw(0, 0, "sse"), TILE_BRUSH_DRAWN);
    ck_assert_int_eq(draw(4, 1, "swww"), TILE_BRUSH_CLOSED);
    ck_assert(tile_brush_erase(&source, (struct tile){.x = 4, .y = 2}));
    ck_assert_int_eq(draw(3, 2, "en"), TILE_BRUSH_CLOSED);
    ck_assert_str_eq(picture(), "/>--\\;|   |;\\---/;");
}
END_TEST

START_TEST(the_finish_moves_only_to_a_straight_and_keeps_the_direction)
{
    start_blank();
    draw(0, 0, "eeeesswwwwnn");
    ck_assert(!tile_brush_finish(&source, (struct tile){.x = 0, .y = 0}));
    ck_assert(tile_brush_finish(&source, (struct tile){.x = 1, .y = 2}));
    ck_assert_str_eq(picture(), "/---\\;|   |;\\<--/;");
    edit_reverse_road(&source);
    ck_assert_str_eq(picture(), "/---\\;|   |;\\>--/;");
}
END_TEST

START_TEST(a_stroke_stops_at_the_edge_of_what_a_file_holds)
{
    start_blank();
    ck_assert_int_eq(draw(SOURCE_TILE_EXTENT - 1, 0, "ee"), TILE_BRUSH_FULL);
    ck_assert_int_eq(source.tile_count, 2);
}
END_TEST

START_TEST(a_survey_finds_the_sides_of_every_corner)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    for (plan.seed = 0; plan.seed < 20; plan.seed++) {
        struct tile truth[BUBBLE_MAX_TILES];
        const int count = layout_tiles(LAYOUT_RING, &plan, truth);
        struct track_source generated = layout_source(LAYOUT_RING, &plan);
        struct tile *tiles = tile_brush_directions(&generated);
        for (int i = 0; i < count; i++)
            ck_require(tiles[i].in == truth[i].in ||
                           (tiles[i].in + 2) % COMPASS_POINTS == truth[i].out,
                       "tile %d", i);
        free(tiles);
        source_free(&generated);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_stroke_that_comes_round_is_a_track_driven_the_way_it_was_drawn,
                     going_back_removes_tiles_and_closing_a_loop_drops_the_rest,
                     a_detour_drawn_either_way_replaces_the_stretch_that_it_passes,
                     a_road_can_be_drawn_in_several_strokes_and_mended,
                     the_finish_moves_only_to_a_straight_and_keeps_the_direction,
                     a_stroke_stops_at_the_edge_of_what_a_file_holds,
                     a_survey_finds_the_sides_of_every_corner);
}
