#include "driftty/view/view.h"

#include "support/suite.h"
#include "support/view_rig.h"

static const char *const tracks[] = {NULL, "yard", "pinball"};

/* No drawing has this glyph, so where it is left a cell was missed. */
enum { UNTOUCHED = 0x2603 };
enum { LAST_BLOCK = 0x259f };

static void check_cells(struct view_rig *rig, int width, int height)
{
    grid_resize(&rig->grid, width, height);
    grid_fill(&rig->grid, (struct rect){0, 0, width, height}, UNTOUCHED, (struct pen){0});
    view_draw(rig->view, &rig->grid, &rig->scene);
    for (int i = 0; i < width * height; i++) {
        const uint32_t glyph = rig->grid.cells[i].glyph;
        const bool block = glyph >= GLYPH_UPPER_HALF && glyph <= LAST_BLOCK;
        ck_require((glyph >= ' ' && glyph <= '~') ||
                       (block && rig->options.style == VIEW_STYLE_BLOCKS),
                   "U+%X in cell %d at %dx%d", glyph, i, width, height);
    }
}

START_TEST(every_cell_of_any_window_is_drawn_in_the_styles_own_glyphs)
{
    static const int sizes[][2] = {{0, 0},  {1, 1},   {2, 30},  {30, 2},
                                   {17, 9}, {55, 16}, {80, 24}, {131, 37}};
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct view_rig *rig = view_rig_new(tracks[i], (struct rules){.players = 2, .items = true});
        for (int look = 0; look < 4; look++) {
            rig->scene.split = look % 2;
            rig->options.style = (enum view_style)(look / 2);
            rig->options.zoom = VIEW_MIN_ZOOM + 50 * look;
            for (int size = 0; size < COUNT_OF(sizes); size++)
                check_cells(rig, sizes[size][0], sizes[size][1]);
            view_rig_run(rig, 2.5);
        }
        view_rig_free(rig);
    }
}
END_TEST

static void copy_car(struct world *to, const struct world *from, int i)
{
    const struct car *car = &from->cars[i];
    to->cars[i] = (struct car){.model = car->model,
                               .facing = car->facing,
                               .reversing = car->reversing,
                               .surface = car->surface,
                               .command.brake = car->command.brake,
                               .thunder_ticks = car->thunder_ticks > 0,
                               .oil_ticks = car->oil_ticks > 0,
                               .spin_ticks = car->spin_ticks > 0,
                               .no_collision_ticks = car->no_collision_ticks > 0};
    to->gearboxes[i].gear = from->gearboxes[i].gear;
    to->progress[i] = from->progress[i];
    to->progress[i].gate = 0;
    to->drifts[i] = from->drifts[i];
    to->slots[i] = (struct slot){from->slots[i].item, from->slots[i].roulette_ticks > 0};
}

static void copy_listed_fields(struct world *to, const struct world *from)
{
    *to = (struct world){from->track, from->rules, from->tick, .car_count = from->car_count,
                         .pursuit = from->pursuit};
    memcpy(to->box_returns, from->box_returns, sizeof to->box_returns);
    memcpy(to->puddles, from->puddles, sizeof to->puddles);
    for (int i = 0; i < WORLD_ENTITIES; i++)
        to->bodies[i] = (struct body){.kind = from->bodies[i].kind,
                                      .position = from->bodies[i].position,
                                      .velocity = from->bodies[i].velocity};
    for (int i = 0; i < WORLD_SHOTS; i++)
        to->shots[i].kind = from->shots[i].kind;
    for (int i = 0; i < from->car_count; i++)
        copy_car(to, from, i);
}

START_TEST(the_fields_that_the_header_lists_are_enough)
{
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct view_rig *whole = view_rig_new(tracks[i], (struct rules){.items = true});
        struct view_rig *listed = view_rig_new(tracks[i], (struct rules){.items = true});
        for (int tick = 0; tick < 15 * TICKS_PER_SECOND; tick++) {
            view_rig_run(whole, TICK_S);
            copy_listed_fields(listed->world, whole->world);
            view_observe(listed->view, listed->world, &whole->race->events);
            if (tick % 30)
                continue;
            view_rig_draw(whole);
            view_rig_draw(listed);
            ck_require(view_grids_match(&whole->grid, &listed->grid), "track %d, tick %d", i, tick);
        }
        view_rig_free(listed);
        view_rig_free(whole);
    }
}
END_TEST

START_TEST(a_paused_race_draws_the_same_cells)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){0});
    struct grid again = {0};
    grid_resize(&again, 80, 24);
    for (int i = 0; i < 100; i++) {
        view_rig_run(rig, 0.1);
        view_rig_draw(rig);
        view_draw(rig->view, &again, &rig->scene);
        ck_require(view_grids_match(&again, &rig->grid), "frame %d", i);
    }
    grid_free(&again);
    view_rig_free(rig);
}
END_TEST

START_TEST(each_pane_maps_cells_to_its_own_car_and_back)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.players = 2});
    view_rig_run(rig, 9);
    view_rig_draw(rig);
    for (int pane = 0; pane < VIEW_PANES; pane++) {
        const vec2 car = rig->world->bodies[pane].position;
        struct cell_index cell;
        ck_assert(view_cell(rig->view, pane, car, &cell));
        ck_assert(rect_contains(view_pane(rig->view, pane), cell.x, cell.y));
        ck_assert_int_eq(cell.x / 40, pane);
        ck_assert_int_eq(grid_at(&rig->grid, cell.x, cell.y)->glyph, '1' + pane);
        ck_assert_double_lt(vec_distance(view_point(rig->view, pane, cell.x, cell.y), car), 2.2);
        ck_assert(!view_cell(rig->view, pane, vec(car.x + 500, car.y), &cell));
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(an_overlay_passes_under_the_car_and_stays_in_the_pane)
{
    struct view_rig *rig = view_rig_new("pinball", (struct rules){0});
    const vec2 car = rig->world->bodies[0].position;
    const struct segment line = {{car.x - 500, car.y}, {car.x + 500, car.y}};
    view_rig_draw(rig);
    view_overlay(rig->view, &rig->grid, &line, 1, 201);
    const struct grid pane = grid_window(&rig->grid, view_pane(rig->view, 0));
    int drawn = 0;
    for (int i = 0; i < 80 * 24; i++) {
        const bool line_here = rig->grid.cells[i].pen.fg == 201;
        ck_require(!line_here || i % 80 < pane.width, "cell %d", i);
        drawn += line_here;
    }
    ck_assert_int_gt(drawn, 20);
    ck_assert_int_eq(view_count_glyphs(&pane, "@"), 1);
    view_rig_free(rig);
}
END_TEST

START_TEST(a_slow_link_loses_scenery_and_then_effects)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.seed = 5});
    int blanks[VIEW_DETAILS] = {0};
    for (int second = 0; second < 20; second++) {
        view_rig_run(rig, 1);
        for (int detail = 0; detail < VIEW_DETAILS; detail++) {
            rig->scene.link_detail = (enum view_detail)detail;
            view_rig_draw(rig);
            blanks[detail] += view_count_glyphs(&rig->grid, " ");
        }
    }
    ck_assert_int_eq(blanks[VIEW_DETAIL_AUTO], blanks[VIEW_DETAIL_FULL]);
    ck_assert_int_gt(blanks[VIEW_DETAIL_MEDIUM], blanks[VIEW_DETAIL_FULL]);
    ck_assert_int_gt(blanks[VIEW_DETAIL_LOW], blanks[VIEW_DETAIL_MEDIUM]);
    view_rig_free(rig);
}
END_TEST

START_TEST(a_ghost_has_its_own_mark)
{
    struct view_rig *rig = view_rig_new(NULL, (struct rules){.mode = MODE_TRIAL});
    rig->scene.hud = false;
    view_rig_draw(rig);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "g"), 0);
    rig->scene.ghosts[0][GHOST_BEST_LAP] =
        (struct ghost_car){{159, 103, .mark = 'g'}, rig->track.grid[3], 0};
    ck_assert_contains(view_rig_draw(rig), "[g>");
    view_rig_free(rig);
}
END_TEST

START_TEST(a_paint_and_a_number_show_in_both_views_and_both_styles)
{
    const struct rules rules = {.cars = 1, .players = 1, .looks = {{4, 73}}};
    for (int i = 0; i < 8; i++) {
        struct view_rig *rig = view_rig_new("oval", rules);
        rig->options.kind = i & 1 ? VIEW_CHASE : VIEW_OVERHEAD;
        rig->options.style = i & 2 ? VIEW_STYLE_BLOCKS : VIEW_STYLE_ASCII;
        rig->scene.hud = !(i & 1);
        ck_assert_ptr_null(strstr(view_rig_draw(rig), "#^"));
        view_rig_run(rig, 4);
        if (i & 4) {
            const struct car *car = &rig->world->cars[0];
            const vec2 ahead = vec_step(rig->world->bodies[0].position, car->facing, 2);
            rig->scene.ghosts[0][GHOST_BEST_LAP] =
                (struct ghost_car){scene_livery(&rig->scene, 0),
                                   {vec_step(ahead, vec_right(car->facing), 7), car->heading},
                                   world_gate(rig->world, 0)};
            rig->world->rules.looks[0] = (struct car_look){0};
        }
        ck_assert_contains(view_rig_draw(rig), i & 1 ? "73" : "#73");
        rig->scene.hud = false;
        view_rig_draw(rig);
        const struct rect all = {0, 0, 80, 24};
        /* In blocks, the chase view blends a ghost with the road. */
        ck_assert_msg(i == 7 || view_count_color(&rig->grid, all, car_paints[4].color) ||
                          view_count_color(&rig->grid, all, car_paints[4].shade),
                      "case %d", i);
        view_rig_free(rig);
    }
}

int main(void)
{
    return SUITE_RUN(a_paint_and_a_number_show_in_both_views_and_both_styles,
                     every_cell_of_any_window_is_drawn_in_the_styles_own_glyphs,
                     the_fields_that_the_header_lists_are_enough,
                     a_paused_race_draws_the_same_cells,
                     each_pane_maps_cells_to_its_own_car_and_back,
                     an_overlay_passes_under_the_car_and_stays_in_the_pane,
                     a_slow_link_loses_scenery_and_then_effects, a_ghost_has_its_own_mark);
}
