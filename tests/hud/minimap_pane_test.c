#include "driftty/hud/minimap_pane.h"

#include "support/suite.h"
#include "support/view_rig.h"

START_TEST(every_car_is_marked_and_moves_at_the_refresh_rate)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    struct minimap_pane pane = {0};
    rig->options.minimap_hz = 1;
    grid_resize(&rig->grid, 18, 8);
    for (int car = 0; car < 5; car++)
        rig->world->bodies[car].position = rig->track.gates[car * 40].centre;
    minimap_pane_draw(&pane, &rig->grid, &rig->scene);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "@BGRY"), 5);

    rig->world->bodies[1].position = rig->world->bodies[0].position;
    rig->world->tick = TICKS_PER_SECOND - 1;
    minimap_pane_draw(&pane, &rig->grid, &rig->scene);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "B"), 1);
    rig->world->tick++;
    minimap_pane_draw(&pane, &rig->grid, &rig->scene);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "B"), 0);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "@"), 1);
    minimap_pane_free(&pane);
    view_rig_free(rig);
}
END_TEST

START_TEST(a_change_of_style_shows_at_once)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    struct minimap_pane pane = {0};
    grid_resize(&rig->grid, 18, 8);
    minimap_pane_draw(&pane, &rig->grid, &rig->scene);
    ck_assert_int_gt(view_count_glyphs(&rig->grid, "-|"), 20);
    rig->options.style = VIEW_STYLE_BLOCKS;
    minimap_pane_draw(&pane, &rig->grid, &rig->scene);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "-|"), 0);
    minimap_pane_free(&pane);
    view_rig_free(rig);
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_car_is_marked_and_moves_at_the_refresh_rate,
                     a_change_of_style_shows_at_once);
}
