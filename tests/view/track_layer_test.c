#include "view/track_layer.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/scenery.h"
#include "driftty/track/query.h"
#include "support/suite.h"
#include "support/view_rig.h"
#include "view/ground.h"

static const char *const tracks[] = {NULL, "grandprix", "pinball"};

START_TEST(kept_pieces_fit_together_as_one_painting)
{
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct view_rig *rig = view_rig_new(tracks[i], (struct rules){.seed = (uint64_t)i});
        struct track_layer *track_layer = track_layer_new(&rig->track, 7);
        struct grid pieced = {0};
        grid_resize(&pieced, 80, 24);
        for (int look = 0; look < 6; look++) {
            struct viewport viewport =
                view_rig_viewport(rig, look < 3 ? 1.731 : 0.937, look % 3 > 0);
            const struct theme *theme = theme_for(&rig->track, 7);
            viewport.camera.lowered = look % 3 == 2;
            ground_draw(&viewport, &rig->track, theme);
            scenery_draw(&viewport, &rig->track, theme, 7, false);
            track_layer_draw(track_layer, &pieced, &viewport.camera,
                             viewport.blocks ? VIEW_STYLE_BLOCKS : VIEW_STYLE_ASCII, true);
            ck_assert_msg(view_grids_match(&pieced, &rig->grid), "track %d, look %d", i, look);
        }
        grid_free(&pieced);
        track_layer_free(track_layer);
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
        struct track_layer *track_layer = track_layer_new(&rig->track, seed);
        grid_resize(&rig->grid, 180, 70);
        const struct camera camera = camera_fitted(box_grow(rig->track.bounds, 10), 180, 70);
        track_layer_draw(track_layer, &rig->grid, &camera, VIEW_STYLE_ASCII, true);
        check_road(rig, &camera);
        track_layer_free(track_layer);
        view_rig_free(rig);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(kept_pieces_fit_together_as_one_painting,
                     what_is_drawn_as_road_is_what_can_be_driven);
}
