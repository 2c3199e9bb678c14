#include "driftty/hud/hud.h"

#include "support/suite.h"
#include "support/view_rig.h"

static bool overlap(struct rect a, struct rect b)
{
    return int_max(a.x, b.x) < int_min(a.x + a.width, b.x + b.width) &&
           int_max(a.y, b.y) < int_min(a.y + a.height, b.y + b.height);
}

static void check(const struct view_scene *scene, int width, int height)
{
    const struct panels p = panels_arrange(width, height, scene);
    const struct rect parts[] = {
        p.status[0],   p.status[1],      p.world[0],
        p.world[1],    p.speedometer[0], p.speedometer[1],
        p.leaderboard, p.hints,          p.leaderboard.width ? p.map : (struct rect){0}};
    for (int a = 0; a < COUNT_OF(parts); a++) {
        ck_require(parts[a].x >= 0 && parts[a].y >= 0 && parts[a].x + parts[a].width <= width &&
                       parts[a].y + parts[a].height <= height,
                   "part %d at %dx%d", a, width, height);
        for (int b = 0; b < a; b++)
            ck_require(!overlap(parts[a], parts[b]), "%d on %d at %dx%d", a, b, width, height);
    }
    if (width >= 56 && height >= 16 && !scene->split)
        ck_require(p.map.height >= 4 && p.leaderboard.height >= 4 && p.speedometer[0].height > 0,
                   "cramped at %dx%d", width, height);
}

START_TEST(the_parts_fit_any_window_side_by_side)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.cars = 12, .players = 2});
    for (int i = 0; i < 2 * VIEW_MAP_SIZES; i++) {
        rig->scene.split = i % 2;
        rig->options.minimap_size = (enum view_map_size)(i / 2);
        for (int width = 1; width < 220; width += 3)
            for (int height = 1; height < 64; height++)
                check(&rig->scene, width, height);
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(what_is_switched_off_gives_its_room_to_the_road)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    rig->options.minimap = rig->options.leaderboard = false;
    ck_assert_int_eq(panels_arrange(80, 24, &rig->scene).world[0].width, 80);
    ck_assert_int_eq(panels_arrange(80, 24, &rig->scene).speedometer[0].height, 1);
    rig->options.speedometer = false;
    ck_assert_int_eq(panels_arrange(80, 24, &rig->scene).world[0].height, 22);
    rig->scene.hud = false;
    ck_assert_int_eq(panels_arrange(80, 24, &rig->scene).world[0].height, 24);
    view_rig_free(rig);
}
END_TEST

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
    return SUITE_RUN(
        the_parts_fit_any_window_side_by_side, what_is_switched_off_gives_its_room_to_the_road,
        every_car_is_marked_and_moves_at_the_refresh_rate, a_change_of_style_shows_at_once);
}
