#include "view/layers.h"

#include "support/suite.h"
#include "support/view_rig.h"

static void draw(struct view_rig *rig, double scale, bool blocks, double turns, enum car_kind model)
{
    const struct camera camera = view_rig_viewport(rig, scale, blocks).camera;
    const enum raster_glyphs glyphs = blocks ? RASTER_EIGHTHS : RASTER_ASCII;
    struct raster raster = {0};
    const struct viewport viewport = viewport_begin(&rig->grid, &camera, glyphs, &raster);
    const struct sprite sprite = {
        camera_point(&viewport.camera, 40, 12), trig_direction(turns * TRIG_TURN),
        livery_of(&rig->world->rules, 0, VIEW_PALETTE_STANDARD), model, .bright = true};
    sprite_draw(&viewport, &sprite);
    viewport_end(&viewport);
    raster_free(&raster);
}

START_TEST(every_heading_has_its_own_drawing_at_every_size)
{
    static const double scales[] = {1.75, 1.25, 0.9};
    struct view_rig *a = view_rig_new(NULL, (struct rules){0});
    struct view_rig *b = view_rig_new(NULL, (struct rules){0});
    for (int i = 0; i < COUNT_OF(scales) * 2; i++) {
        const bool blocks = i % 2;
        const int headings = blocks ? 16 : 8;
        for (int first = 0; first < headings; first++) {
            draw(a, scales[i / 2], blocks, (double)first / headings, CAR_CLASSIC);
            ck_assert_int_eq(view_count_glyphs(&a->grid, "@"), !blocks);
            for (int second = 0; second < first; second++) {
                draw(b, scales[i / 2], blocks, (double)second / headings, CAR_CLASSIC);
                ck_require(!view_grids_match(&a->grid, &b->grid), "case %d: %d looks like %d", i,
                           first, second);
            }
        }
    }
    view_rig_free(a);
    view_rig_free(b);
}
END_TEST

START_TEST(every_model_has_its_own_look_in_both_styles)
{
    struct view_rig *a = view_rig_new(NULL, (struct rules){0});
    struct view_rig *b = view_rig_new(NULL, (struct rules){0});
    for (int blocks = 0; blocks < 2; blocks++) {
        for (enum car_kind first = CAR_CLASSIC; first < CAR_MODELS; first++) {
            draw(a, 1.75, blocks, 0.1, first);
            for (enum car_kind second = CAR_CLASSIC; second < first; second++) {
                draw(b, 1.75, blocks, 0.1, second);
                ck_assert(!view_grids_match(&a->grid, &b->grid));
            }
        }
    }
    view_rig_free(a);
    view_rig_free(b);
}
END_TEST

START_TEST(at_80x24_a_car_fits_three_cells_by_two)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    for (int heading = 0; heading < 8; heading++) {
        draw(rig, 1.7, false, heading / 8.0, CAR_CLASSIC);
        const struct grid box =
            grid_window(&rig->grid, (struct rect){39, heading < 4 ? 12 : 11, 3, 2});
        ck_assert_int_eq(80 * 24 - view_count_glyphs(&rig->grid, " "),
                         6 - view_count_glyphs(&box, " "));
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(the_marker_shows_a_turn_too_small_to_change_the_drawing)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    const struct viewport viewport = view_rig_viewport(rig, 1.7, false);
    const vec2 at = camera_point(&viewport.camera, 40, 12);
    sprite_draw_marker(&viewport, &(struct sprite){.at = at, .facing = trig_direction(0)});
    sprite_draw_marker(&viewport,
                       &(struct sprite){.at = at, .facing = trig_direction(15 * TRIG_DEGREE)});
    ck_assert_uint_eq(grid_at(&rig->grid, 46, 12)->glyph, '+');
    ck_assert_uint_eq(grid_at(&rig->grid, 46, 13)->glyph, '+');
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_model_has_its_own_look_in_both_styles,
                     every_heading_has_its_own_drawing_at_every_size,
                     at_80x24_a_car_fits_three_cells_by_two,
                     the_marker_shows_a_turn_too_small_to_change_the_drawing);
}
