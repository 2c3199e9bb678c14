/* Slopes and bridges, from above and on the minimap. */
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"
#include "driftty/draw/minimap.h"
#include "driftty/draw/terrain.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"
#include "view/layers.h"

/* A figure of eight on hills, whose deck is 12 m up. */
static struct view_rig *on_eight(void)
{
    struct track track;
    track_check_load(&track, text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format2.track"));
    track.source.landscape = LANDSCAPE_FOREST;
    struct view_rig *rig = view_rig_new_on(&track.source, (struct rules){.cars = 2});
    track_free(&track);
    return rig;
}

/* Returns the cell in the middle. */
static struct cell draw_round(struct view_rig *rig, vec2 point, enum raster_glyphs glyphs)
{
    const struct camera camera = camera_centred(point, 1, rig->grid.width, rig->grid.height);
    struct track_layer *layer = track_layer_new(&rig->track, 0);
    track_layer_draw_uncached(layer, &rig->grid, &camera, glyphs, false);
    track_layer_free(layer);
    const struct cell_index at = camera_cell(&camera, point);
    return *grid_at(&rig->grid, at.x, at.y);
}

static int count_color(const struct grid *grid, uint8_t color)
{
    int count = 0;
    for (int i = 0; i < grid->width * grid->height; i++)
        count += grid->cells[i].pen.bg == color || grid->cells[i].pen.fg == color;
    return count;
}

/* Down with a `sign` of -1. */
static const struct gate *steepest(const struct track *track, int sign)
{
    const struct gate *best = track->gates;
    for (const struct gate *gate = best; gate < track->gates + track->gate_count; gate++)
        best = !gate->deck && sign * gate->slope > sign * best->slope ? gate : best;
    return best;
}

START_TEST(the_road_is_lighter_uphill_and_darker_downhill_between_contours)
{
    struct view_rig *rig = on_eight();
    for (int i = 0; i < 4; i++) {
        const struct gate *gate = steepest(&rig->track, i % 2 ? 1 : -1);
        const vec2 point = vec_step(gate->centre, vec_right(gate->direction), 5);
        ck_assert_int_eq(draw_round(rig, point, i / 2 ? RASTER_EIGHTHS : RASTER_ASCII).pen.bg,
                         i % 2 ? COLOR_ROAD_UPHILL : COLOR_ROAD_DOWNHILL);
    }
    ck_assert_int_gt(count_color(&rig->grid, landscapes[LANDSCAPE_FOREST].contour), 10);
    view_rig_free(rig);
}
END_TEST

START_TEST(a_deck_hides_the_barriers_that_pass_under_it)
{
    struct view_rig *rig = on_eight();
    const struct gate *under = &rig->track.gates[rig->track.bridges[0].under];
    for (int i = 0; i < 4; i++) {
        const struct cell cell = draw_round(rig, i % 2 ? under->left : under->right,
                                            i / 2 ? RASTER_EIGHTHS : RASTER_ASCII);
        ck_assert_int_eq(cell.pen.bg, terrain_fills[TERRAIN_DECK].color);
        ck_assert_int_ne(cell.pen.fg, landscapes[LANDSCAPE_FOREST].wall);
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(a_car_under_a_deck_shows_faintly_and_one_on_it_in_full)
{
    struct view_rig *rig = on_eight();
    const struct bridge *bridge = &rig->track.bridges[0];
    const uint8_t deck = terrain_fills[TERRAIN_DECK].color;
    for (int under = 0; under < 2; under++) {
        const struct gate *gate = &rig->track.gates[under ? bridge->under : bridge->over];
        tracks_put_car(rig->world, 0, gate->distance, 0, 0);
        view_rig_draw(rig);
        int marks = 0;
        for (const struct cell *cell = rig->grid.cells; cell < grid_at(&rig->grid, 0, 22); cell++) {
            if (cell->glyph != '@' ||
                (cell - rig->grid.cells) % 80 >= view_pane(rig->view, 0).width)
                continue;
            marks++;
            ck_assert_int_eq(cell->pen.bg == deck, under);
        }
        ck_assert_int_ge(marks, 1);
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(the_minimap_tints_slopes_and_marks_the_road_on_top)
{
    enum { UPHILL = 216, DOWNHILL = 117 };
    struct view_rig *rig = on_eight();
    grid_resize(&rig->grid, 18, 7);
    for (int i = 0; i < 2; i++) {
        const struct camera camera =
            minimap_draw(&rig->grid, &rig->track, i ? RASTER_EIGHTHS : RASTER_ASCII, COLOR_PANEL);
        ck_assert_int_gt(count_color(&rig->grid, UPHILL), 0);
        ck_assert_int_gt(count_color(&rig->grid, DOWNHILL), 0);
        const struct cell_index at = camera_cell(&camera, rig->track.bridges[0].at);
        ck_assert_uint_eq(grid_at(&rig->grid, at.x, at.y)->glyph, '/');
    }
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_road_is_lighter_uphill_and_darker_downhill_between_contours,
                     a_deck_hides_the_barriers_that_pass_under_it,
                     a_car_under_a_deck_shows_faintly_and_one_on_it_in_full,
                     the_minimap_tints_slopes_and_marks_the_road_on_top);
}
