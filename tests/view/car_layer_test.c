#include "view/layers.h"

#include "driftty/base/rng.h"
#include "driftty/draw/colors.h"
#include "support/suite.h"
#include "support/view_rig.h"

/* Returns how many tags there are. */
static int check_tags(struct view_rig *rig, double scale)
{
    const struct camera camera = view_rig_viewport(rig, scale, true).camera;
    struct raster raster = {0};
    const struct viewport viewport = viewport_begin(&rig->grid, &camera, RASTER_EIGHTHS, &raster);
    car_layer_draw(&viewport, &rig->scene, 0);
    viewport_end(&viewport);
    struct grid cars = {0};
    grid_resize(&cars, rig->grid.width, rig->grid.height);
    grid_blit(&cars, 0, 0, &rig->grid);
    car_layer_draw_labels(&viewport, &rig->scene, 0);
    int tags = 0;
    for (int i = 0; i < cars.width * cars.height; i++) {
        if (cell_same(&cars.cells[i], &rig->grid.cells[i]))
            continue;
        ck_require(cars.cells[i].glyph == ' ' && cars.cells[i].pen.bg == COLOR_ROAD,
                   "the tag %c covers a car", rig->grid.cells[i].glyph);
        tags++;
    }
    grid_free(&cars);
    raster_free(&raster);
    return tags;
}

START_TEST(in_a_pack_no_tag_lands_on_a_car)
{
    enum { CARS = 6, PACKS = 100 };
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.cars = CARS, .players = 1});
    struct rng rng = rng_make(1, 0);
    rig->scene.hud = false;
    rig->world->tick = COUNTDOWN_TICKS;
    int tags = 0;
    for (int pack = 0; pack < PACKS; pack++) {
        for (int car = 0; car < CARS; car++) {
            const double x = rng_between(&rng, 0, 30), y = rng_between(&rng, 0, 15);
            world_put_car(rig->world, car, (struct pose){{x, y}, rng_between(&rng, -3, 3)});
        }
        tags += check_tags(rig, pack % 2 ? 1.75 : 0.85);
    }
    ck_assert_int_gt(tags, CARS * PACKS / 2);
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(in_a_pack_no_tag_lands_on_a_car);
}
