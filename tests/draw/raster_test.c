#include "driftty/draw/raster.h"

#include <stdlib.h>

#include "driftty/base/rng.h"
#include "support/suite.h"

enum { RED = 196, BLUE = 21, GREEN = 46 };

static struct raster raster;
static struct grid grid;

static void begin(int columns, int rows)
{
    grid_resize(&grid, columns, rows);
    raster_begin(&raster, columns, rows);
    raster_rect(&raster, (struct rect){0, 0, raster.width, raster.height},
                (struct paint){.color = BLUE});
}

static uint8_t color_at(int x, int y)
{
    return raster.paints[raster_paint_at(&raster, x, y)].color;
}

static struct cell cell_with(struct rect red, enum raster_glyphs glyphs)
{
    begin(1, 1);
    raster_rect(&raster, red, (struct paint){.color = RED});
    raster_to_cells(&raster, &grid, glyphs);
    return *grid_at(&grid, 0, 0);
}

START_TEST(a_polygon_fills_the_samples_whose_middles_it_holds)
{
    struct rng rng = rng_make(1, 0);
    for (int round = 0; round < 300; round++) {
        vec2 points[9];
        const struct polygon polygon = {points, 3 + rng_below(&rng, 7)};
        for (int i = 0; i < polygon.count; i++) {
            points[i].x = rng_between(&rng, -20, 60);
            points[i].y = rng_between(&rng, -20, 60);
        }
        begin(10, 1 + round % 5);
        raster_polygon(&raster, polygon, (struct paint){.color = RED});
        for (int y = 0; y < raster.height; y++)
            for (int x = 0; x < raster.width; x++)
                ck_require((color_at(x, y) == RED) ==
                               polygon_contains(polygon, vec(x + 0.5, y + 0.5)),
                           "round %d at %d, %d", round, x, y);
    }
}
END_TEST

START_TEST(the_nearer_face_shows_whichever_comes_first)
{
    const vec2 corners[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}};
    const struct inverse_depth inverse_depth[] = {{0, 1, 0}, {8, -1, 0}};
    for (int first = 0; first < 2; first++) {
        begin(2, 1);
        for (int i = first; i < first + 2; i++)
            raster_face(&raster, (struct polygon){corners, 4}, inverse_depth[i % 2],
                        (struct paint){.color = i % 2 ? GREEN : RED});
        ck_assert_int_eq(color_at(3, 4), GREEN);
        ck_assert_int_eq(color_at(4, 4), RED);
    }
}
END_TEST

START_TEST(what_lies_under_a_transparent_paint_shows_through)
{
    begin(1, 1);
    raster_disc(&raster, vec(2, 4), 2, (struct paint){.color = RED, .transparency = 50});
    ck_assert_int_eq(color_at(2, 4), 90); /* purple */
    ck_assert_int_eq(color_at(0, 0), BLUE);
}
END_TEST

START_TEST(a_cell_takes_the_block_of_its_shape)
{
    ck_assert_uint_eq(cell_with((struct rect){2, 0, 2, 4}, RASTER_EIGHTHS).glyph, U'▝');
    ck_assert_uint_eq(cell_with((struct rect){0, 6, 4, 2}, RASTER_EIGHTHS).glyph, U'▂');
    ck_assert_uint_eq(cell_with((struct rect){0, 0, 1, 8}, RASTER_EIGHTHS).glyph, U'▎');
    ck_assert_uint_eq(cell_with((struct rect){0, 0, 1, 8}, RASTER_EIGHTHS).pen.fg, RED);
    ck_assert_uint_eq(cell_with((struct rect){0, 0, 4, 8}, RASTER_EIGHTHS).glyph, ' ');
}
END_TEST

START_TEST(the_lower_half_is_the_background_so_a_fonts_gap_does_not_show)
{
    ck_assert_uint_eq(cell_with((struct rect){0, 4, 4, 4}, RASTER_EIGHTHS).pen.bg, RED);
    ck_assert_uint_eq(cell_with((struct rect){0, 0, 4, 4}, RASTER_EIGHTHS).pen.bg, BLUE);
}
END_TEST

START_TEST(ascii_traces_an_edge)
{
    static const struct {
        vec2 corners[4];
        char glyph, edge;
    } cases[] = {
        {{{0, 6}, {4, 6}, {4, 8}, {0, 8}}, ' ', '_'}, {{{2, 0}, {4, 0}, {4, 8}, {2, 8}}, ' ', '|'},
        {{{4, 0}, {4, 0}, {4, 8}, {0, 8}}, ' ', '/'}, {{{3, 0}, {4, 0}, {4, 8}, {-1, 8}}, '#', 'd'},
        {{{0, 0}, {4, 0}, {4, 8}, {0, 8}}, '%', '%'},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        begin(1, 1);
        raster_polygon(&raster, (struct polygon){cases[i].corners, 4},
                       (struct paint){.color = RED, .glyph = cases[i].glyph});
        raster_to_cells(&raster, &grid, RASTER_ASCII);
        ck_assert_int_eq(grid_at(&grid, 0, 0)->glyph, cases[i].edge);
        ck_assert_int_eq(grid_at(&grid, 0, 0)->pen.fg, RED);
    }
}
END_TEST

START_TEST(a_steady_cell_ignores_a_trembling_edge_and_settles_on_a_still_one)
{
    struct raster_history history = {0};
    uint32_t last = 0;
    int changes = 0;
    for (int frame = 0; frame < 30; frame++) {
        begin(1, 1);
        raster_rect(&raster, (struct rect){0, 0, 4, frame < 20 && frame % 2 ? 4 : 6},
                    (struct paint){.color = RED});
        raster_to_steady_cells(&raster, &grid, RASTER_EIGHTHS, &history, 0);
        changes += frame >= 12 && frame < 20 && grid_at(&grid, 0, 0)->glyph != last;
        last = grid_at(&grid, 0, 0)->glyph;
    }
    ck_assert_uint_eq(grid_at(&grid, 0, 0)->glyph, U'▂');
    ck_assert_int_eq(changes, 0);
    free(history.cells);
}
END_TEST

START_TEST(each_set_keeps_to_its_glyphs_however_many_paints_there_are)
{
    struct rng rng = rng_make(2, 0);
    begin(20, 10);
    for (int i = 0; i < 2 * RASTER_PAINTS; i++) {
        const double x = rng_between(&rng, 0, 80), y = rng_between(&rng, 0, 80);
        raster_disc(
            &raster, vec(x, y), 3,
            (struct paint){.color = (uint8_t)i, .glyph = "\0 #"[i % 3], .emphasis = i % 2 == 0});
    }
    raster_to_cells(&raster, &grid, RASTER_ASCII);
    for (int i = 0; i < grid.width * grid.height; i++)
        ck_require(grid.cells[i].glyph >= ' ' && grid.cells[i].glyph <= '~', "cell %d", i);
    raster_to_cells(&raster, &grid, RASTER_HALVES);
    for (int i = 0; i < grid.width * grid.height; i++)
        ck_require(grid.cells[i].glyph == ' ' || grid.cells[i].glyph == GLYPH_UPPER_HALF, "cell %d",
                   i);
}
END_TEST

START_TEST(emphasis_keeps_a_small_thing_in_sight)
{
    ck_assert_uint_eq(cell_with((struct rect){1, 1, 1, 2}, RASTER_EIGHTHS).glyph, ' ');
    raster_rect(&raster, (struct rect){1, 1, 1, 2}, (struct paint){.color = RED, .emphasis = 3});
    raster_to_cells(&raster, &grid, RASTER_EIGHTHS);
    ck_assert_uint_eq(grid_at(&grid, 0, 0)->pen.fg, RED);
}
END_TEST

START_TEST(the_grid_shows_where_nothing_is_drawn)
{
    grid_resize(&grid, 2, 1);
    grid_text(&grid, 0, 0, (struct pen){RED, GREEN, 0}, "ab");
    raster_begin(&raster, 2, 1);
    raster_rect(&raster, (struct rect){0, 0, 4, 4}, (struct paint){.color = BLUE});
    raster_to_cells(&raster, &grid, RASTER_EIGHTHS);
    ck_assert_uint_eq(grid_at(&grid, 0, 0)->pen.bg, GREEN);
    ck_assert_uint_eq(grid_at(&grid, 1, 0)->glyph, 'b');
}
END_TEST

START_TEST(a_decal_is_hidden_like_a_face_and_hides_nothing)
{
    const vec2 corners[] = {{0, 0}, {11, 0}, {11, 8}, {0, 8}};
    const struct polygon wide = {corners, COUNT_OF(corners)};
    struct raster own = {0};
    raster_begin(&own, 3, 1);
    raster_column(&own, 0, -5, 50, 0.9, (struct paint){.color = 1});
    raster_column(&own, 1, 2, 8, 0.1, (struct paint){.color = 2});
    raster_column(&own, 3, 0, 8, 0.9, (struct paint){.color = 9});
    ck_assert_int_eq(raster_paint_at(&own, 7, 1), 0);
    raster_decal(&own, wide, (struct inverse_depth){.at_origin = 0.5}, (struct paint){.color = 3});
    ck_assert_int_eq(own.paints[raster_paint_at(&own, 4, 4)].color, 3);
    raster_face(&own, wide, (struct inverse_depth){.at_origin = 0.2}, (struct paint){.color = 4});
    for (int x = 0; x < 11; x++)
        ck_assert_int_eq(own.paints[raster_paint_at(&own, x, 7)].color, x < 4 ? 1 : 4);
    ck_assert_int_eq(raster_paint_at(&own, 11, 7), 0);
    raster_free(&own);
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        a_decal_is_hidden_like_a_face_and_hides_nothing,
        a_polygon_fills_the_samples_whose_middles_it_holds,
        the_nearer_face_shows_whichever_comes_first,
        what_lies_under_a_transparent_paint_shows_through, a_cell_takes_the_block_of_its_shape,
        the_lower_half_is_the_background_so_a_fonts_gap_does_not_show, ascii_traces_an_edge,
        a_steady_cell_ignores_a_trembling_edge_and_settles_on_a_still_one,
        each_set_keeps_to_its_glyphs_however_many_paints_there_are,
        emphasis_keeps_a_small_thing_in_sight, the_grid_shows_where_nothing_is_drawn);
}
