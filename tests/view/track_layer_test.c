#include "view/layers.h"

#include "driftty/draw/colors.h"
#include "driftty/track/track.h"
#include "support/suite.h"
#include "support/view_rig.h"

static const char *const tracks[] = {NULL, "grandprix", "pinball"};

START_TEST(cached_chunks_match_a_direct_drawing)
{
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct view_rig *rig = view_rig_new(tracks[i], (struct rules){.seed = (uint64_t)i});
        struct track_layer *layer = track_layer_new(&rig->track, 7);
        struct grid chunked = {0};
        grid_resize(&chunked, 80, 24);
        for (int variant = 0; variant < 6; variant++) {
            struct viewport viewport =
                view_rig_viewport(rig, variant < 3 ? 1.731 : 0.937, variant % 3 > 0);
            viewport.camera.half_row_down = variant % 3 == 2;
            const enum raster_glyphs glyphs = viewport.blocks ? RASTER_EIGHTHS : RASTER_ASCII;
            track_layer_draw_uncached(layer, &rig->grid, &viewport.camera, glyphs, true);
            track_layer_draw(layer, &chunked, &viewport.camera, glyphs, true);
            ck_assert_msg(view_grids_match(&chunked, &rig->grid), "track %d, variant %d", i,
                          variant);
        }
        grid_free(&chunked);
        track_layer_free(layer);
        view_rig_free(rig);
    }
}
END_TEST

static void check_road(const struct view_rig *rig, const struct camera *camera)
{
    const double half_lap = rig->track.length / 2;
    for (int y = 0; y < rig->grid.height; y++) {
        for (int x = 0; x < rig->grid.width; x++) {
            const struct cell *cell = grid_at(&rig->grid, x, y);
            struct track_spot spot;
            if (!track_locate(&rig->track, camera_point(camera, x, y), &spot))
                ck_require(cell->pen.bg != COLOR_ROAD, "road drawn off the track at %d,%d", x, y);
            else if (fabs(spot.offset) < spot.half_width - 3 &&
                     fabs(spot.distance - half_lap) < half_lap - 5)
                ck_require(cell->pen.bg == COLOR_ROAD &&
                               (cell->glyph == ' ' || cell->pen.fg > COLOR_ROAD),
                           "something stands on the road at %d,%d", x, y);
        }
    }
}

START_TEST(what_is_drawn_as_road_is_what_can_be_driven)
{
    for (uint64_t seed = 0; seed < 5; seed++) {
        struct view_rig *rig = view_rig_new(NULL, (struct rules){.seed = seed});
        struct track_layer *layer = track_layer_new(&rig->track, seed);
        grid_resize(&rig->grid, 180, 70);
        const struct camera camera = camera_fitted(box_grow(rig->track.bounds, 10), 180, 70);
        track_layer_draw(layer, &rig->grid, &camera, RASTER_ASCII, true);
        check_road(rig, &camera);
        track_layer_free(layer);
        view_rig_free(rig);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(cached_chunks_match_a_direct_drawing,
                     what_is_drawn_as_road_is_what_can_be_driven);
}
