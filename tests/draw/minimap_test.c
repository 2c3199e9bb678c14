#include "driftty/draw/minimap.h"

#include "driftty/draw/landscape.h"
#include "support/suite.h"
#include "support/view_rig.h"

START_TEST(a_small_map_keeps_a_tile_tracks_shape)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.seed = 5});
    grid_resize(&rig->grid, 18, 7);
    minimap_draw(&rig->grid, &rig->track, RASTER_ASCII, 0);
    ck_assert_str_eq(view_rig_text(rig), "  .-----#->---.\n"
                                         "  |           '-.\n"
                                         " .'             |\n"
                                         " |              |\n"
                                         " |            .-'\n"
                                         " '.           |\n"
                                         "  '-----------'\n");
    view_rig_free(rig);
}
END_TEST

START_TEST(at_any_size_it_holds_the_whole_lap_with_its_finish_and_direction)
{
    static const char *const tracks[] = {NULL, "oval", "serpent", "rink"};
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct view_rig *rig = view_rig_new(tracks[i], (struct rules){0});
        for (int width = 14; width < 100; width += 7) {
            grid_resize(&rig->grid, width, minimap_height(&rig->track, width));
            const struct camera camera =
                minimap_draw(&rig->grid, &rig->track, (enum raster_glyphs)(width % 4), 0);
            ck_assert_int_gt(view_count_glyphs(&rig->grid, "#"), 0);
            ck_assert_msg(view_count_glyphs(&rig->grid, "<>^v") > 0, "%s", view_rig_text(rig));
            for (int gate = 0; gate < rig->track.gate_count; gate++)
                ck_require(box_contains(camera_bounds(&camera), rig->track.gates[gate].centre),
                           "track %d, width %d", i, width);
        }
        view_rig_free(rig);
    }
}
END_TEST

/* Level, uphill, downhill or on a bridge. */
static bool is_road(uint8_t color)
{
    return color == 250 || color == 216 || color == 117 || color == COLOR_INDEX_WHITE;
}

/* The runs of columns that hold any road. */
static int count_pieces(const struct grid *grid)
{
    int pieces = 0;
    bool before = false;
    for (int x = 0; x < grid->width; x++) {
        bool road = false;
        for (int y = 0; y < grid->height; y++) {
            const struct cell *cell = grid_at(grid, x, y);
            road |= is_road(cell->pen.bg) || (cell->glyph != ' ' && is_road(cell->pen.fg));
        }
        pieces += road && !before;
        before = road;
    }
    return pieces;
}

START_TEST(a_level_straight_shows_at_any_size)
{
    struct view_rig *rig = view_rig_new("viaduct", (struct rules){0});
    for (int rows = 5; rows < 12; rows++) {
        grid_resize(&rig->grid, 28, rows);
        minimap_draw_preview(&rig->grid, &rig->track, RASTER_QUADRANTS, 0);
        ck_assert_msg(count_pieces(&rig->grid) == 1, "in %d rows", rows);
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(a_large_arena_map_shows_obstacles_and_starts)
{
    struct view_rig *rig = view_rig_new("pinball", (struct rules){0});
    minimap_draw(&rig->grid, &rig->track, RASTER_ASCII, 0);
    ck_assert_int_gt(view_count_glyphs(&rig->grid, "#"), 0);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "o"), 1);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "x"), rig->track.source.hunter_count);
    view_rig_free(rig);
}
END_TEST

START_TEST(a_preview_shows_the_road_on_the_ground_that_the_race_will_have)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.seed = 5});
    grid_resize(&rig->grid, 34, 16);
    for (uint64_t seed = 0; seed < 5; seed++) {
        minimap_draw_preview(&rig->grid, &rig->track, RASTER_ASCII, seed);
        ck_assert_uint_eq(grid_at(&rig->grid, 17, 8)->pen.bg,
                          landscape_of(&rig->track, seed)->ground);
        ck_assert_contains(view_rig_text(rig), "-#->-");
    }
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_level_straight_shows_at_any_size, a_small_map_keeps_a_tile_tracks_shape,
                     at_any_size_it_holds_the_whole_lap_with_its_finish_and_direction,
                     a_large_arena_map_shows_obstacles_and_starts,
                     a_preview_shows_the_road_on_the_ground_that_the_race_will_have);
}
