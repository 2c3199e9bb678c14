#include "driftty/chase/chase.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"

enum { SETTLING_FRAMES = 6, STRAIGHT_NODES = 40 };

static struct view_rig *chased(struct view_rig *rig)
{
    rig->options.kind = VIEW_CHASE;
    rig->options.style = VIEW_STYLE_BLOCKS;
    rig->scene.hud = false;
    return rig;
}

/* Alone, at rest and past the countdown, on a road that is all but straight. Frees the source. */
static struct view_rig *on_straight(struct track_source *source)
{
    struct view_rig *rig =
        chased(view_rig_new_on(source, (struct rules){.cars = 2, .items = true}));
    source_free(source);
    rig->world->tick = 2 * COUNTDOWN_TICKS;
    rig->world->bodies[1].kind = BODY_ABSENT;
    tracks_put_car(rig->world, 0, 300, 0, 0);
    return rig;
}

static struct track_source straight(void)
{
    struct track_source source = track_check_ring(STRAIGHT_NODES, 1000);
    source.landscape = LANDSCAPE_FOREST;
    return source;
}

static void settle(struct view_rig *rig)
{
    for (int i = 0; i < SETTLING_FRAMES; i++)
        view_rig_draw(rig);
}

static void copy_grid(struct grid *copy, const struct grid *grid)
{
    grid_resize(copy, grid->width, grid->height);
    grid_blit(copy, 0, 0, grid);
}

static bool cells_match(const struct grid *a, const struct grid *b, int x, int y)
{
    const struct rect cell = {x, y, 1, 1};
    const struct grid first = grid_window(a, cell), second = grid_window(b, cell);
    return view_grids_match(&first, &second);
}

static struct cell_index cell_of(const struct view_rig *rig, vec2 point)
{
    struct cell_index cell;
    ck_assert(view_cell(rig->view, 0, point, &cell));
    return cell;
}

START_TEST(a_race_has_the_same_hash_in_either_view)
{
    uint64_t hashes[VIEW_KINDS];
    for (int kind = 0; kind < VIEW_KINDS; kind++) {
        struct view_rig *rig =
            view_rig_new("pinball", (struct rules){.mode = MODE_PURSUIT, .cars = 1});
        rig->options.kind = (enum view_kind)kind;
        for (int frame = 0; frame < 40; frame++) {
            view_rig_run(rig, 0.25);
            view_rig_draw(rig);
        }
        hashes[kind] = world_hash(rig->world);
        view_rig_free(rig);
    }
    ck_assert_uint_eq(hashes[VIEW_OVERHEAD], hashes[VIEW_CHASE]);
}
END_TEST

START_TEST(nothing_moves_while_the_car_stands)
{
    struct grid before = {0};
    for (int i = 0; i < VIEW_STYLES * (LANDSCAPES - 1); i++) {
        struct track_source source = straight();
        source.landscape = (enum landscape)(1 + i / VIEW_STYLES);
        struct view_rig *rig = on_straight(&source);
        rig->options.style = (enum view_style)(i % VIEW_STYLES);
        view_rig_draw(rig);
        copy_grid(&before, &rig->grid);
        for (int frame = 0; frame < 10; frame++) {
            rig->world->tick += 7;
            view_observe(rig->view, rig->world, &(struct events){0});
            view_rig_draw(rig);
            ck_assert(view_grids_match(&before, &rig->grid));
        }
        view_rig_free(rig);
    }
    grid_free(&before);
}
END_TEST

START_TEST(on_a_straight_the_sky_and_the_car_hold_still)
{
    struct track_source source = straight();
    struct view_rig *rig = on_straight(&source);
    struct body *body = &rig->world->bodies[0];
    body->velocity = vec_scale(rig->world->cars[0].facing, 45);
    struct grid before = {0};
    for (int frame = 0; frame < 40; frame++) {
        rig->world->tick += 2;
        body->position = vec_step(body->position, body->velocity, 2 * TICK_S);
        view_observe(rig->view, rig->world, &(struct events){0});
        view_rig_draw(rig);
        const struct cell_index car = cell_of(rig, body->position);
        for (int y = 0; frame > 0 && y < 2; y++) {
            for (int x = 0; x < rig->grid.width; x++)
                ck_require(cells_match(&before, &rig->grid, x, y), "sky in frame %d", frame);
            for (int x = -3; x < 3; x++)
                ck_require(cells_match(&before, &rig->grid, car.x + x, car.y - y),
                           "car in frame %d", frame);
        }
        copy_grid(&before, &rig->grid);
    }
    grid_free(&before);
    view_rig_free(rig);
}
END_TEST

START_TEST(few_cells_of_a_small_picture_change_in_a_frame_and_fewer_on_a_slow_link)
{
    static const double most[VIEW_DETAILS] = {0.07, 0.07, 0.058, 0.04};
    struct grid before = {0};
    for (enum view_detail detail = 0; detail < VIEW_DETAILS; detail++) {
        struct view_rig *rig = chased(view_rig_new("grandprix", (struct rules){0}));
        rig->options.detail = detail;
        rig->options.minimap = rig->options.leaderboard = false;
        grid_resize(&rig->grid, 58, 21);
        view_rig_run(rig, 6);
        int changed = 0;
        for (int frame = -30; frame < 60; frame++) {
            copy_grid(&before, &rig->grid);
            view_rig_run(rig, 1.0 / 30);
            view_rig_draw(rig);
            for (int i = 0; frame >= 0 && i < 58 * 21; i++)
                changed += !cells_match(&before, &rig->grid, i % 58, i / 58);
        }
        ck_assert_double_lt(changed / (60.0 * 58 * 21), most[detail]);
        view_rig_free(rig);
    }
    grid_free(&before);
}

/* Its windows are the one thing of their colour. */
static bool shows_windows(const struct view_rig *rig)
{
    enum { GLASS = 17 };
    const struct cell_index car = cell_of(rig, rig->world->bodies[0].position);
    for (int y = car.y - 4; y <= car.y; y++)
        for (int x = car.x - 4; x <= car.x + 4; x++)
            if (grid_at(&rig->grid, x, y)->pen.bg == GLASS)
                return true;
    return false;
}

START_TEST(the_car_is_never_hidden_wherever_it_stands)
{
    static const char *const tracks[] = {"orchard", "castle", "harbour", "hairpins", "pinball"};
    struct rng rng = rng_make(1, 0);
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        struct view_rig *rig = chased(view_rig_new(
            tracks[i], (struct rules){.cars = 1, .mode = i == 4 ? MODE_PURSUIT : MODE_TRIAL}));
        for (int tries = 0; tries < 40; tries++) {
            const struct segment wall = rig->track.walls[rng_below(&rng, rig->track.wall_count)];
            const vec2 away = trig_direction(rng_between(&rng, 0, TRIG_TURN));
            world_put_car(
                rig->world, 0,
                (struct pose){vec_step(wall.a, away, TRACK_CAR_WIDTH_M / 2), trig_angle(away)});
            view_rig_draw(rig);
            ck_require(shows_windows(rig), "%s, try %d", tracks[i], tries);
        }
        view_rig_free(rig);
    }
}
END_TEST

enum thing { OIL, DART, BULLET, SPAWN, RIVAL, GHOST, MOVER, BOX, OBSTACLE, WALL, SAND, THINGS };

static void add_to_track(struct track_source *source, enum thing thing, vec2 at)
{
    if (thing == MOVER)
        *LIST_PUSH(source->movers, source->mover_count) =
            (struct source_mover){"", at, at, 2, 6, 0};
    if (thing == BOX)
        LIST_PUSH(source->boxes, source->box_count)->at = at;
    if (thing < OBSTACLE)
        return;
    struct source_shape *shape = LIST_PUSH(source->shapes, source->shape_count);
    shape->kind = thing == OBSTACLE ? SHAPE_OBSTACLE : thing == WALL ? SHAPE_WALL : SHAPE_SURFACE;
    shape->surface = SURFACE_SAND;
    for (int corner = 0; corner < 4; corner++)
        *LIST_PUSH(shape->points, shape->point_count) =
            vec_step(at, trig_direction(corner * TRIG_TURN / 4), 2);
}

static void add_to_world(struct view_rig *rig, enum thing thing, const struct pose *pose)
{
    struct world *world = rig->world;
    if (thing == OIL)
        world->puddles[0] = (struct puddle){true, pose->at, NO_CAR, 0};
    else if (thing == DART || thing == BULLET)
        world_add_shot(world, (struct shot){.kind = thing == DART ? SHOT_DART : SHOT_BULLET},
                       &(struct body){.kind = BODY_DYNAMIC, .position = pose->at});
    else if (thing == SPAWN)
        world->pursuit.spawns[0] = (struct hunter_spawn){1, pose->at};
    else if (thing == RIVAL)
        world_put_car(world, 1, *pose);
    else if (thing == GHOST)
        rig->scene.ghosts[0][GHOST_BEST_LAP] =
            (struct ghost_car){{159, 103, .mark = 'g'}, *pose, 0};
}

START_TEST(each_thing_is_drawn_where_it_collides_and_nowhere_else)
{
    struct track_source source = straight();
    struct view_rig *empty = on_straight(&source);
    const struct track_spot spot = track_spot_at(&empty->track, 318);
    const struct pose pose = {vec_step(spot.centre, vec_right(spot.direction), 6), 0};
    for (int i = 0; i < (int)VIEW_STYLES * THINGS; i++) {
        const enum thing thing = (enum thing)(i / VIEW_STYLES);
        source = straight();
        add_to_track(&source, thing, pose.at);
        struct view_rig *rig = on_straight(&source);
        add_to_world(rig, thing, &pose);
        for (int box = 0; thing != BOX && box < rig->track.box_count; box++)
            rig->world->box_returns[box] = empty->world->box_returns[box] = INT32_MAX;
        rig->options.style = empty->options.style = (enum view_style)(i % VIEW_STYLES);
        settle(empty);
        settle(rig);
        const struct cell_index cell = cell_of(rig, pose.at);
        int there = 0;
        for (int y = 0; y < rig->grid.height; y++) {
            for (int x = 0; x < rig->grid.width; x++) {
                const bool differs = !cells_match(&empty->grid, &rig->grid, x, y);
                ck_require(!differs || (abs(x - cell.x) <= 6 && y >= cell.y - 3 && y <= cell.y + 1),
                           "thing %d shows at %d, %d", thing, x, y);
                there += differs && x == cell.x && y >= cell.y - 1;
            }
        }
        ck_assert_msg(there > 0, "thing %d does not show in style %d", thing, i % VIEW_STYLES);
        view_rig_free(rig);
    }
    view_rig_free(empty);
}
END_TEST

START_TEST(a_rival_ahead_has_its_name_and_one_close_behind_a_letter_at_the_edge)
{
    struct track_source source = straight();
    struct view_rig *rig = on_straight(&source);
    rig->scene.hud = true;
    rig->options.minimap = rig->options.leaderboard = false;
    tracks_put_car(rig->world, 1, 310, 5, 0);
    ck_assert_contains(view_rig_draw(rig), "Blue");
    tracks_put_car(rig->world, 1, 285, 0, 0);
    ck_assert_contains(view_rig_draw(rig), "vB");
    rig->scene.trackside = true;
    for (int metres = 275; metres < 330; metres += 5) {
        tracks_put_car(rig->world, 1, metres, 0, 0);
        const char *text = view_rig_draw(rig);
        ck_assert(!strstr(text, "vB") && !strstr(text, "<B") && !strstr(text, "B>"));
    }
    rig->scene.trackside = false;
    tracks_put_car(rig->world, 1, 200, 0, 0);
    ck_assert_ptr_null(strstr(view_rig_draw(rig), "vB"));
    view_rig_free(rig);
}
END_TEST

START_TEST(it_fills_a_grid_of_any_size_with_its_styles_glyphs)
{
    static const struct cell_index sizes[] = {{1, 1}, {2, 40},  {90, 2},
                                              {7, 5}, {60, 18}, {200, 55}};
    struct view_rig *rig = chased(view_rig_new("grandprix", (struct rules){.players = 2}));
    for (int i = 0; i < 4 * COUNT_OF(sizes); i++) {
        view_rig_run(rig, 0.5);
        grid_resize(&rig->grid, sizes[i / 4].x, sizes[i / 4].y);
        grid_fill(&rig->grid, (struct rect){0, 0, rig->grid.width, rig->grid.height}, U'é',
                  pen_on_panel(1));
        rig->options.style = (enum view_style)(i % 2);
        rig->options.zoom = i % 3 ? VIEW_MIN_ZOOM : VIEW_MAX_ZOOM;
        rig->scene.hud = rig->scene.split = i % 4 >= 2;
        view_rig_draw(rig);
        for (int cell = 0; cell < rig->grid.width * rig->grid.height; cell++) {
            const uint32_t glyph = rig->grid.cells[cell].glyph;
            ck_require((glyph >= ' ' && glyph <= '~') || (i % 2 && glyph >= U'▀' && glyph <= U'▟'),
                       "case %d has U+%04x", i, (unsigned)glyph);
        }
    }
    view_rig_free(rig);
}
END_TEST

START_TEST(each_car_has_a_shape_of_its_own)
{
    struct grid grids[CAR_MODELS] = {0};
    for (int kind = 0; kind < CAR_MODELS; kind++) {
        grid_resize(&grids[kind], 30, 10);
        chase_draw_car(&grids[kind], &car_models[kind], (struct livery){.color = COLOR_GOLD}, 1,
                       RASTER_EIGHTHS);
        for (int other = 0; other < kind; other++)
            ck_assert(!view_grids_match(&grids[kind], &grids[other]));
    }
    for (int kind = 0; kind < CAR_MODELS; kind++)
        grid_free(&grids[kind]);
}
END_TEST

START_TEST(a_car_on_show_fits_a_wide_box_and_a_tall_one)
{
    for (int tall = 0; tall <= 1; tall++) {
        struct grid grid = {0};
        grid_resize(&grid, tall ? 24 : 90, tall ? 30 : 8);
        chase_draw_car(&grid, &car_models[CAR_CLASSIC], (struct livery){.color = COLOR_GOLD}, 1,
                       RASTER_EIGHTHS);
        const int all =
            view_count_color(&grid, (struct rect){0, 0, grid.width, grid.height}, COLOR_GOLD);
        ck_assert_int_gt(all, 10);
        ck_assert_int_eq(view_count_color(&grid,
                                          (struct rect){1, 1, grid.width - 2, grid.height - 2},
                                          COLOR_GOLD),
                         all);
        grid_free(&grid);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        few_cells_of_a_small_picture_change_in_a_frame_and_fewer_on_a_slow_link,
        a_car_on_show_fits_a_wide_box_and_a_tall_one, a_race_has_the_same_hash_in_either_view,
        nothing_moves_while_the_car_stands, on_a_straight_the_sky_and_the_car_hold_still,
        the_car_is_never_hidden_wherever_it_stands,
        each_thing_is_drawn_where_it_collides_and_nowhere_else,
        a_rival_ahead_has_its_name_and_one_close_behind_a_letter_at_the_edge,
        it_fills_a_grid_of_any_size_with_its_styles_glyphs, each_car_has_a_shape_of_its_own);
}
