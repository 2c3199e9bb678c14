/* The size, place and colours of each thing in the chase view, as a camera that is aimed at it
 * shows them. Sizes are in metres from the point that is aimed at. */
#include "driftty/chase/chase.h"

#include <stdio.h>

#include "driftty/base/color.h"
#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"
#include "driftty/draw/terrain.h"
#include "support/suite.h"
#include "support/text_file.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"

#define EAST 0.0
#define SOUTH (TRIG_PI / 2)
#define WEST TRIG_PI
#define NORTH (-TRIG_PI / 2)

enum { COLUMNS = 120, ROWS = 40, LEFT = -1, RIGHT = 1 };
/* In place of a colour, it stands for the cells that differ from the last picture's. */
enum { CHANGED = -1 };
enum { COLOR_TYRE = 232, COLOR_TAIL_LIGHT = 88, COLOR_LAMP = 229, COLOR_ASPHALT = 238 };

static const vec2 MIDDLE = {300, 300};

static struct view_rig *rig;
static struct effects effects;
static struct chase_pane pane;
static struct grid before;
static vec2 target;
static double target_height, cell_m;
static bool from_above;

static void finish(void)
{
    if (rig)
        view_rig_free(rig);
    rig = NULL;
    grid_free(&before);
}

/* With no car, in blocks, and with no HUD or scenery. Frees the source. */
static void begin(struct track_source source)
{
    finish();
    source.landscape = source.landscape ? source.landscape : LANDSCAPE_FOREST;
    rig = view_rig_new_on(
        &source,
        (struct rules){.cars = 1, .mode = source.kind == TRACK_ARENA ? MODE_PURSUIT : MODE_RACE});
    source_free(&source);
    struct world *world = rig->world;
    world->rules.mode = MODE_RACE;
    world->rules.cars = world->car_count = 3;
    world->cars[1] = world->cars[2] = world->cars[0];
    world->bodies[0].kind = BODY_ABSENT;
    world->tick = 2 * COUNTDOWN_TICKS;
    memset(&world->pursuit, 0, sizeof world->pursuit);
    rig->options.style = VIEW_STYLE_BLOCKS;
    rig->scene.hud = false;
    effects = (struct effects){0};
    pane = (struct chase_pane){&rig->scene, &effects, .detail = VIEW_DETAIL_LOW};
    grid_resize(&rig->grid, COLUMNS, ROWS);
}

static struct track_source arena(void)
{
    struct track_source source = {.kind = TRACK_ARENA, .player = {{50, 50}, 0}};
    const vec2 corners[] = {{0, 0}, {600, 0}, {600, 600}, {0, 600}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        *LIST_PUSH(source.boundary, source.boundary_count) = corners[i];
    LIST_PUSH(source.hunters, source.hunter_count)->at = vec(50, 500);
    return source;
}

static void add_square(struct track_source *source, enum shape_kind kind, enum surface surface,
                       vec2 centre, double half)
{
    struct source_shape *shape = LIST_PUSH(source->shapes, source->shape_count);
    *shape = (struct source_shape){.kind = kind, .surface = surface};
    for (int i = 0; i < 4; i++)
        *LIST_PUSH(shape->points, shape->point_count) =
            vec_step(centre, vec(i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1), half);
}

static void look(void)
{
    grid_resize(&before, COLUMNS, ROWS);
    grid_blit(&before, 0, 0, &rig->grid);
    struct chase *chase = chase_new(&rig->track, 0);
    chase_draw(chase, &rig->grid, &pane);
    chase_free(chase);
}

/* From that far away and that much higher, with the point in the middle of the picture. `scale` is
 * the samples that a metre takes there, of which a column has four. */
static void aim(vec2 at, double height, double heading, double distance, double up, double scale)
{
    target = at;
    target_height = height;
    cell_m = RASTER_CELL_WIDTH / scale;
    from_above = up >= distance;
    pane.camera = (struct chase_camera){vec_step(at, trig_direction(heading), -distance),
                                        height + up,
                                        heading,
                                        distance / cell_m,
                                        int_round(ROWS / 2.0 - up / cell_m / 2),
                                        COLUMNS,
                                        ROWS,
                                        0,
                                        0};
    look();
}

static void aim_level(vec2 at, double height, double heading, double scale)
{
    aim(at, height, heading, 60, 0, scale);
}

/* The ground then has the same scale both ways. */
static void aim_down(vec2 at, double heading, double scale)
{
    aim(at, 0, heading, 100, 100, scale);
}

static bool cell_has(int x, int y, int color)
{
    const struct rect cell = {x, y, 1, 1};
    const struct grid old = grid_window(&before, cell), now = grid_window(&rig->grid, cell);
    return color == CHANGED ? !view_grids_match(&old, &now)
                            : view_count_color(&rig->grid, cell, (uint8_t)color);
}

static int count(int color)
{
    int cells = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++)
        cells += cell_has(i % COLUMNS, i / COLUMNS, color);
    return cells;
}

static bool shows_at(vec2 point, double height, int color)
{
    vec2 cell;
    ck_require(chase_camera_project(&pane.camera, point, height, &cell) &&
                   grid_contains(&rig->grid, int_floor(cell.x), int_floor(cell.y)),
               "%g, %g is out of sight", point.x, point.y);
    return cell_has(int_floor(cell.x), int_floor(cell.y), color);
}

/* To the right of the target, and either its height or, from above, how far beyond it. */
static vec2 metres_of(int x, int y)
{
    if (!from_above)
        return vec((x + 0.5 - COLUMNS / 2.0) * cell_m,
                   target_height - (y + 0.5 - ROWS / 2.0) * 2 * cell_m);
    const vec2 forward = trig_direction(pane.camera.heading);
    const vec2 offset = vec_sub(chase_camera_ground(&pane.camera, x, y), target);
    return vec(vec_cross(forward, offset), vec_dot(forward, offset));
}

static struct box extent(int color)
{
    struct box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < COLUMNS * ROWS; i++)
        if (cell_has(i % COLUMNS, i / COLUMNS, color))
            box = box_include(box, metres_of(i % COLUMNS, i / COLUMNS));
    return box;
}

/* To within a cell. A bound that is NAN is left unchecked. */
#define EXPECT_EXTENT(color, left, right, bottom, top) \
    expect_extent(__LINE__, extent(color), (struct box){{left, bottom}, {right, top}})

static void expect_extent(int line, struct box seen, struct box wanted)
{
    const vec2 low = vec_sub(seen.min, wanted.min), high = vec_sub(seen.max, wanted.max);
    ck_assert_msg(!(fabs(low.x) > 1.2 * cell_m || fabs(high.x) > 1.2 * cell_m ||
                    fabs(low.y) > 2 * cell_m || fabs(high.y) > 2 * cell_m),
                  "line %d: across %.2f to %.2f, and up %.2f to %.2f", line, seen.min.x, seen.max.x,
                  seen.min.y, seen.max.y);
}

/* Each has just appeared, and no other colour has. */
#define EXPECT_NEW_COLORS(...) expect_new_colors(__LINE__, (const uint8_t[]){__VA_ARGS__, 0})

static void expect_new_colors(int line, const uint8_t *colors)
{
    bool old[UINT8_MAX + 1] = {false}, now[UINT8_MAX + 1] = {false};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const struct cell *a = &before.cells[i], *b = &rig->grid.cells[i];
        old[a->pen.bg] = old[a->glyph == ' ' ? a->pen.bg : a->pen.fg] = true;
        now[b->pen.bg] = now[b->glyph == ' ' ? b->pen.bg : b->pen.fg] = true;
    }
    for (int color = 1; color <= UINT8_MAX; color++)
        ck_assert_msg((now[color] && !old[color]) == (strchr((const char *)colors, color) != NULL),
                      "line %d: colour %d", line, color);
}

/* Where the text starts, or -1, -1. */
static struct cell_index find_text(const char *text)
{
    for (int at = 0; at + (int)strlen(text) <= COLUMNS * ROWS; at++) {
        int i = 0;
        while (text[i] && rig->grid.cells[at + i].glyph == (uint32_t)text[i])
            i++;
        if (!text[i])
            return (struct cell_index){at % COLUMNS, at / COLUMNS};
    }
    return (struct cell_index){-1, -1};
}

static void put_car(int car, vec2 at, double heading)
{
    world_put_car(rig->world, car, (struct pose){at, heading});
    rig->world->cars[car].no_collision_ticks = 0;
}

static vec2 on_road(double distance, double right)
{
    const struct track_spot spot = track_spot_at(&rig->track, distance);
    return vec_step(spot.centre, vec_right(spot.direction), right);
}

static double road_heading(double distance)
{
    return trig_angle(track_spot_at(&rig->track, distance).direction);
}

static double barrier_offset(void)
{
    return vec_distance(rig->track.gates[0].centre, rig->track.gates[0].left);
}

START_TEST(a_car_gains_its_wheels_then_its_lights_and_then_its_trim_as_it_nears)
{
    static const struct {
        double heading, scale;
        uint8_t color;
    } parts[] = {{SOUTH, 6, COLOR_TYRE},
                 {EAST, 11, COLOR_TAIL_LIGHT},
                 {WEST, 16, COLOR_LAMP},
                 {EAST, 16, COLOR_INDEX_WHITE}};
    begin(arena());
    put_car(1, MIDDLE, EAST);
    for (int i = 0; i < 2 * COUNT_OF(parts); i++) {
        aim(MIDDLE, 0, parts[i / 2].heading, 20, 8, parts[i / 2].scale * (i % 2 ? 1.4 : 0.9));
        ck_assert_msg((count(parts[i / 2].color) > 0) == i % 2, "case %d", i);
    }
    finish();
}

START_TEST(a_car_has_its_true_size_until_it_is_too_far_to_be_seen_at_that)
{
    static const double scales[] = {40, 3, 1.5}, halves[] = {2.4, 2.4, 4.2};
    for (int i = 0; i < COUNT_OF(scales); i++) {
        begin(arena());
        aim_level(MIDDLE, 1, NORTH, scales[i]);
        put_car(1, MIDDLE, EAST);
        look();
        const struct box car = extent(CHANGED);
        ck_assert_double_eq_tol(car.max.x - car.min.x + cell_m, 2 * halves[i], cell_m + 0.2);
        EXPECT_EXTENT(CHANGED, NAN, NAN, 0, 1.4);
    }
    finish();
}

START_TEST(a_cars_top_is_lighter_than_its_side_and_that_than_its_tail)
{
    begin(arena());
    put_car(1, MIDDLE, EAST);
    const uint8_t color = scene_livery(&rig->scene, 1).color;
    aim(MIDDLE, 0, -TRIG_PI / 4, 20, 8, 60);
    ck_assert(shows_at(vec_add(MIDDLE, vec(-1.9, 0.8)), 0.9, color));
    ck_assert(shows_at(vec_add(MIDDLE, vec(1.7, 0.8)), 0.83, color));
    ck_assert(shows_at(vec_add(MIDDLE, vec(0, 1.4)), 0.5, color_mix(color, COLOR_BLACK, 0.16)));
    ck_assert(shows_at(vec_add(MIDDLE, vec(-2.3, 0)), 0.45, color_mix(color, COLOR_BLACK, 0.28)));
    ck_assert(shows_at(vec_add(MIDDLE, vec(-1.12, 0.6)), 1.12, 17));
    finish();
}

START_TEST(a_sliding_car_leans_a_little_and_its_shadow_is_as_large_as_it_is)
{
    begin(arena());
    put_car(1, MIDDLE, EAST);
    for (int i = 0; i < 3; i++) {
        rig->world->bodies[1].velocity = vec(0, i ? 90 : 10);
        rig->world->bodies[1].velocity.y *= i == 2 ? -1 : 1;
        aim_level(vec_add(MIDDLE, vec(-2.3, 1)), 0.6, EAST, 400);
        const double rise = i == 0 ? -0.025 : i == 1 ? -0.05 : 0.05;
        ck_assert(shows_at(vec_add(MIDDLE, vec(-2.34, 1)), 0.495 + rise, COLOR_TAIL_LIGHT));
        ck_assert(!shows_at(vec_add(MIDDLE, vec(-2.34, 1)), 0.455 + rise, COLOR_TAIL_LIGHT));
    }
    aim_down(MIDDLE, EAST, 40);
    EXPECT_EXTENT(COLOR_TYRE, -1.5, 1.5, -2.3, NAN);
    finish();
}

START_TEST(a_flame_cools_from_its_root_to_its_tip_and_flickers)
{
    for (int thunder = 0; thunder <= 1; thunder++) {
        struct track_source at_night = arena();
        at_night.landscape = LANDSCAPE_CITY;
        begin(at_night);
        put_car(1, MIDDLE, WEST);
        aim_level(vec_add(MIDDLE, vec(3.4, 0.65)), 0.45, NORTH, 200);
        rig->world->cars[1].thunder_ticks = thunder;
        rig->world->cars[1].boost.burning = !thunder;
        look();
        if (thunder)
            EXPECT_NEW_COLORS(231, 159, 87, 45, 39, 33);
        else
            EXPECT_NEW_COLORS(230, 227, 220, 214, 208, 202);
        EXPECT_EXTENT(CHANGED, -1.1, 0.38, 0.09, 0.81);
        rig->world->tick += TICKS_PER_SECOND / 15;
        look();
        EXPECT_EXTENT(thunder ? 33 : 202, NAN, 0.71, 0.33, 0.57);
    }
    finish();
}

START_TEST(streaks_of_air_run_back_along_a_car_in_a_slipstream)
{
    enum { COLOR_AIR = 159 };
    begin(arena());
    pane.detail = VIEW_DETAIL_MEDIUM;
    put_car(0, MIDDLE, EAST);
    rig->world->bodies[0].velocity = vec(30, 0);
    rig->world->cars[0].slipstream = 0.4;
    aim(vec_add(MIDDLE, vec(4, 0)), 0, NORTH, 100, 20, 40);
    rig->world->cars[0].slipstream = 0.6;
    look();
    EXPECT_NEW_COLORS(COLOR_AIR);
    EXPECT_EXTENT(COLOR_AIR, -3.2, 5.1, 0.5 - 0.56, 1.18 + 0.66);
    rig->world->tick += TICKS_PER_SECOND / 12;
    look();
    EXPECT_EXTENT(COLOR_AIR, -6, 2.3, NAN, NAN);
    aim_level(vec_add(MIDDLE, vec(5, 2.8)), 0.5, NORTH, 400);
    EXPECT_EXTENT(COLOR_AIR, NAN, NAN, 0.5, 0.58);
    aim_level(MIDDLE, 1, EAST, 60);
    EXPECT_EXTENT(COLOR_AIR, -3.5, 3.5, 0.5, 1.2);
    ck_assert(!shows_at(vec_add(MIDDLE, vec(5, 2.8)), 0.85, COLOR_AIR));
    finish();
}

START_TEST(a_number_is_on_the_side_that_faces_the_camera_unless_something_hides_it)
{
    struct track_source source = arena();
    add_square(&source, SHAPE_OBSTACLE, 0, vec_add(MIDDLE, vec(0, -5)), 2.5);
    begin(source);
    rig->world->rules.players = 2;
    rig->world->rules.looks[1].number = 42;
    put_car(1, MIDDLE, EAST);
    static const struct {
        double heading;
        vec2 at;
    } sides[] = {{-0.5, {-2.3, 0}}, {WEST + 0.5, {2.3, 0}}, {NORTH + 0.5, {0, 1.45}}};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        aim_level(vec_add(MIDDLE, sides[i].at), 0.7, sides[i].heading, 30);
        const struct cell_index at = find_text("42");
        ck_assert_msg(at.x == COLUMNS / 2 - 1 && at.y == ROWS / 2, "side %d: %d, %d", i, at.x,
                      at.y);
    }
    aim_level(MIDDLE, 0.7, SOUTH, 30);
    ck_assert_int_eq(find_text("42").x, -1);
    aim_level(MIDDLE, 0.7, EAST, 5.5);
    ck_assert_int_ge(find_text("42").x, 0);
    aim_level(MIDDLE, 0.7, EAST, 4);
    ck_assert_int_eq(find_text("42").x, -1);

    rig->options.style = VIEW_STYLE_ASCII;
    aim(MIDDLE, 0, EAST, 20, 8, 15);
    ck_assert_int_ge(find_text("[OOO===42==OOO]").x, 0);
    aim(MIDDLE, 0, -0.5, 20, 8, 15);
    ck_assert_int_ge(find_text("[OOO==42=OOO]").x, 0);
    aim(MIDDLE, 0, 0.5, 20, 8, 15);
    ck_assert_int_ge(find_text("[OOO=42==OOO]").x, 0);
    aim(MIDDLE, 0, EAST, 20, 8, 6);
    ck_assert_int_ge(find_text("[O=42O]").x, 0);
    aim_level(MIDDLE, 0.7, SOUTH, 9);
    ck_assert_int_eq(find_text("42").x, -1);
    finish();
}

START_TEST(a_sprite_is_centred_on_its_car_with_its_roof_and_sides_in_outline)
{
    begin(arena());
    rig->options.style = VIEW_STYLE_ASCII;
    put_car(1, vec_add(MIDDLE, vec(0, 4)), EAST);
    aim(MIDDLE, 0, EAST, 40, 16, 9);
    const struct cell_index bumper = find_text("[OO===OO]");
    ck_assert(bumper.x == 65 && bumper.y == 19);
    const uint8_t color = scene_livery(&rig->scene, 1).color;
    static const char *const filled[] = {"         ", "         ", " ####### ", "#  ###  #",
                                         "         "};
    for (int y = 0; y < COUNT_OF(filled); y++)
        for (int x = 0; filled[y][x]; x++)
            ck_assert_int_eq(grid_at(&rig->grid, bumper.x + x, bumper.y - 3 + y)->pen.bg == color,
                             filled[y][x] == '#');
    ck_assert_int_eq(count(COLOR_TAIL_LIGHT), 4);
    rig->world->cars[1].reversing = true;
    look();
    ck_assert_int_eq(count(COLOR_LAMP), 4);
    finish();
}

START_TEST(a_hunters_beacons_are_red_and_blue_in_turn)
{
    enum { COLOR_BEACON = 27 };
    begin(arena());
    rig->world->rules.mode = MODE_PURSUIT;
    put_car(1, MIDDLE, EAST);
    for (int flash = 0; flash <= 1; flash++, rig->world->tick += TICKS_PER_SECOND / 4) {
        aim_level(MIDDLE, 1, EAST, 40);
        ck_assert(
            shows_at(vec_add(MIDDLE, vec(0, -0.45)), 1.85, flash ? COLOR_INDEX_WHITE : COLOR_RED));
        ck_assert(shows_at(vec_add(MIDDLE, vec(0, 0.45)), 1.85,
                           flash ? COLOR_BEACON : COLOR_INDEX_WHITE));
    }
    finish();
}

START_TEST(a_turntable_fills_the_width_of_a_tall_box_and_a_car_most_of_a_low_ones_height)
{
    begin(arena());
    for (int low = 0; low <= 1; low++) {
        grid_clear(&rig->grid, pen_on_panel(COLOR_TEXT));
        grid_resize(&before, COLUMNS, ROWS);
        grid_blit(&before, 0, 0, &rig->grid);
        const struct grid box = grid_window(&rig->grid, low ? (struct rect){0, 10, COLUMNS, 20}
                                                            : (struct rect){30, 0, 60, ROWS});
        chase_draw_car(&box, &car_models[CAR_CLASSIC], (struct livery){.color = COLOR_GOLD}, SOUTH,
                       RASTER_EIGHTHS);
        cell_m = 1;
        target_height = 0;
        from_above = false;
        EXPECT_EXTENT(CHANGED, low ? -32 : -29.5, low ? 32 : 29.5, -19, 11);
    }
    finish();
}

START_TEST(an_arenas_wall_is_unbroken_and_striped_and_an_obstacle_is_twice_as_high)
{
    struct track_source source = arena();
    add_square(&source, SHAPE_OBSTACLE, 0, MIDDLE, 3);
    begin(source);
    const struct color_scheme colors =
        landscape_scheme(&landscapes[LANDSCAPE_FOREST], &rig->options);
    aim(vec_add(MIDDLE, vec(0, 3)), 1, NORTH, 20, 0, 40);
    EXPECT_EXTENT(colors.barrier_stripes[1], -3, 3, 0, 2.2);
    aim(vec(600, 24), 0.5, EAST, 20, 0, 40);
    pane.detail = VIEW_DETAIL_MEDIUM;
    look();
    EXPECT_EXTENT(colors.barrier_stripes[1], -6, 6, 0, 1.1);
    aim(vec(600, 300), 0, EAST, 60, 20, 4);
    for (int y = 248; y < 352; y += 16)
        for (int along = -5; along <= 5; along += 10)
            ck_assert(shows_at(vec(600, y + along), 0.5, colors.barrier_stripes[y / 16 % 2]));
    aim(vec(600, 300), 0, EAST, 140, 0, 2);
    EXPECT_EXTENT(colors.barrier_stripes[0], -120, 120, NAN, NAN);
    ck_assert_int_eq(count(colors.barrier_stripes[1]) > 10, false);
    aim(vec(600, 300), 0, EAST, 140, 0, 1.2);
    ck_assert_int_gt(count(colors.far_barrier), 60);
    finish();
}

START_TEST(an_arenas_floor_has_lines_and_the_later_of_two_patches_is_on_top)
{
    enum { COLOR_LINE = 241, COLOR_CROSSING = 250, COLOR_SAND = 179, COLOR_ICE = 67 };
    struct track_source source = arena();
    add_square(&source, SHAPE_SURFACE, SURFACE_SAND, vec(130, 100), 20);
    add_square(&source, SHAPE_SURFACE, SURFACE_ICE, vec(105, 100), 12);
    add_square(&source, SHAPE_SURFACE, SURFACE_ASPHALT, vec(130, 100), 4);
    begin(source);
    aim_down(vec(120, 100), NORTH, 5);
    ck_assert(shows_at(vec(113, 100), 0, COLOR_ICE) && shows_at(vec(122, 100), 0, COLOR_SAND) &&
              shows_at(vec(130, 100), 0, COLOR_ASPHALT));
    pane.detail = VIEW_DETAIL_MEDIUM;
    aim_down(vec(288, 288), NORTH, 40);
    EXPECT_EXTENT(COLOR_CROSSING, -0.7, 0.7, -0.7, 0.7);
    aim_down(vec(288, 297), NORTH, 40);
    EXPECT_EXTENT(COLOR_LINE, -0.45, 0.45, NAN, NAN);
    aim(vec(288, 288), 0, NORTH, 30, 30, 8);
    for (int x = 270; x <= 288; x += 18)
        for (int y = 270; y <= 288; y += 18)
            ck_assert(shows_at(vec(x, y + 7), 0, COLOR_LINE) &&
                      shows_at(vec(x + 7, y), 0, COLOR_LINE) &&
                      !shows_at(vec(x + 7, y + 7), 0, COLOR_LINE));
    finish();
}

START_TEST(a_mover_a_box_a_puddle_and_a_warning_have_their_sizes_and_colours)
{
    struct track_source source = arena();
    *LIST_PUSH(source.movers, source.mover_count) =
        (struct source_mover){"", {90, 400}, {90, 400}, 3, 6, 0};
    *LIST_PUSH(source.movers, source.mover_count) =
        (struct source_mover){"", MIDDLE, MIDDLE, 3, 6, 0};
    LIST_PUSH(source.boxes, source.box_count)->at = vec(200, 200);
    begin(source);
    aim_level(MIDDLE, 0.1, EAST, 30);
    EXPECT_EXTENT(COLOR_GOLD, NAN, NAN, 0, 2.5);
    ck_assert(count(COLOR_BLACK) > count(COLOR_GOLD) / 2 &&
              count(COLOR_GOLD) > count(COLOR_BLACK) / 2);
    aim_down(MIDDLE, EAST, 20);
    EXPECT_EXTENT(COLOR_ORANGE, -3.1, 3.1, -0.6, 5.5);

    aim_level(vec(200, 200), 1.5, EAST, 40);
    rig->world->rules.items = true;
    rig->world->box_returns[0] = 0;
    look();
    EXPECT_EXTENT(CHANGED, -1.6, 1.6, 0.2, 2.9);

    aim_down(vec(100, 200), EAST, 20);
    rig->world->puddles[0] = (struct puddle){true, target, NO_CAR, 0};
    look();
    EXPECT_NEW_COLORS(53, 135);
    const double oil = 0.7 * ITEM_PUDDLE_RADIUS_M;
    EXPECT_EXTENT(53, -oil, oil, -oil, oil);
    rig->world->pursuit.spawns[0] = (struct hunter_spawn){TICKS_PER_SECOND / 2, target};
    look();
    EXPECT_EXTENT(CHANGED, -4, 4, -4, 4);
    finish();
}

START_TEST(a_shot_is_a_white_ball_with_a_trail_and_shows_however_far_it_is)
{
    begin(arena());
    aim_level(MIDDLE, 1, NORTH, 40);
    world_add_shot(rig->world, (struct shot){.kind = SHOT_DART},
                   &(struct body){.kind = BODY_DYNAMIC, .position = MIDDLE, .velocity = {80, 0}});
    look();
    EXPECT_EXTENT(CHANGED, -5.08, 0.7, 0.3, 1.7);
    EXPECT_EXTENT(COLOR_CYAN, -5.08, -1.04, 0.44, 1.56);
    aim(MIDDLE, 0, NORTH, 140, 30, 1);
    ck_assert(count(COLOR_CYAN) > 0 && count(COLOR_CYAN) <= 2);
    finish();
}

START_TEST(a_skid_mark_is_a_tyre_wide_and_a_rivals_shows_only_in_a_large_picture)
{
    begin(arena());
    pane.detail = VIEW_DETAIL_MEDIUM;
    const vec2 at = {297, 297};
    effects.skids[5] = (struct skid){vec(295, 297), at, rig->world->tick + 1, true, 0};
    aim_down(at, EAST, 60);
    EXPECT_EXTENT(COLOR_RUBBER, -0.22, 0.22, -2, 0);
    aim(at, 0, EAST, 25, 25, 10);
    ck_assert_int_gt(count(COLOR_RUBBER), 0);
    aim(at, 0, EAST, 15, 15, 10);
    ck_assert_int_eq(count(COLOR_RUBBER), 0);
    effects.skids[5].by_rival = false;
    look();
    ck_assert_int_gt(count(COLOR_RUBBER), 0);
    aim(at, 0, EAST, 15, 15, 7);
    ck_assert_int_eq(count(COLOR_RUBBER), 0);
    finish();
}

START_TEST(fire_flies_in_an_arc_and_shrinks_and_smoke_grows_behind_both_wheels)
{
    begin(arena());
    pane.detail = VIEW_DETAIL_MEDIUM;
    aim(MIDDLE, 3, NORTH, 60, 0, 20);
    effects.particles[3] =
        (struct particle){PARTICLE_FIRE, rig->world->tick - 45, MIDDLE, .car_velocity = {20, 0}};
    look();
    EXPECT_EXTENT(CHANGED, 4.5 - 0.73, 4.5 + 0.73, 3.58 - 0.73, 3.58 + 0.73);
    effects.particles[3].kind = PARTICLE_NONE;
    aim(MIDDLE, 0.5, NORTH, 60, 0, 50);
    effects.particles[3] = (struct particle){PARTICLE_SMOKE, rig->world->tick - 27, .at = MIDDLE};
    look();
    EXPECT_EXTENT(CHANGED, -1.96, 1.96, 0.17, 1.59);
    ck_assert_int_eq(
        count(COLOR_INDEX_WHITE),
        view_count_color(&before, (struct rect){0, 0, COLUMNS, ROWS}, COLOR_INDEX_WHITE));
    for (int near = 0; near <= 1; near++) {
        effects.particles[3].kind = PARTICLE_NONE;
        aim(MIDDLE, 0, NORTH, 20, 10, near ? 11 : 8);
        effects.particles[3].kind = PARTICLE_SMOKE;
        look();
        ck_assert_int_eq(count(CHANGED) > 0, near);
    }
    finish();
}

/* How often a colour comes and goes along the road, from one distance to another. */
static int count_stripes(double from, double to, double right, double height, uint8_t color)
{
    int changes = 0;
    for (int metres = int_round(from); metres < to; metres++)
        changes += shows_at(on_road(metres, right), height, color) !=
                   shows_at(on_road(metres + 1, right), height, color);
    return changes;
}

START_TEST(the_roads_lines_kerbs_and_finish_have_their_widths_and_stripes)
{
    begin(track_check_ring(40, 1000));
    pane.detail = VIEW_DETAIL_MEDIUM;
    const double edge = rig->track.gates[0].half_width;
    aim_down(on_road(113, 0), road_heading(113), 30);
    EXPECT_EXTENT(COLOR_INDEX_WHITE, -0.25, 0.25, -3, 3);
    for (int side = LEFT; side <= RIGHT; side += 2) {
        aim_down(on_road(113, side * (edge - 0.25)), road_heading(113), 60);
        EXPECT_EXTENT(COLOR_INDEX_WHITE, -0.25, 0.25, NAN, NAN);
    }
    const struct segment slot = markings_slot_line(&rig->track, 3);
    aim_down(vec_lerp(slot.a, slot.b, 0.5), rig->track.grid[3].heading, 80);
    EXPECT_EXTENT(COLOR_DIM, -2, 2, -0.25, 0.25);
    aim_down(target, pane.camera.heading, 9);
    ck_assert(shows_at(target, 0, COLOR_DIM));

    aim(on_road(0, 0), 0, road_heading(0), 30, 30, 14);
    for (int row = -2; row <= 2; row++) {
        for (int column = 0; column < edge; column++) {
            const vec2 at = on_road(2 * row, -edge + (column + 0.5) * 2 * edge / int_round(edge));
            const uint8_t square = (row + 1 + column) % 2 ? COLOR_BLACK : COLOR_INDEX_WHITE;
            ck_assert(abs(row) < 2 ? shows_at(at, 0, square) : !shows_at(at, 0, COLOR_BLACK));
        }
    }

    begin(track_check_ring(40, 100));
    pane.detail = VIEW_DETAIL_MEDIUM;
    aim_down(on_road(120, edge), road_heading(120) + TRIG_PI / 2, 9);
    const int stripes = count_stripes(100, 140, edge - 0.7, 0, COLOR_KERB);
    ck_assert(stripes == 4 || stripes == 5);
    aim(on_road(120, edge), 0, road_heading(120), 40, 40, 3);
    ck_assert_int_gt(count(COLOR_KERB), 10);
    finish();
}

START_TEST(a_far_road_has_no_gap_where_it_ends_or_where_its_strips_are_joined)
{
    for (int radius = 300; radius < 303; radius++) {
        begin(track_check_ring(40, radius));
        aim(on_road(-20, 0), 0, road_heading(0) + TRIG_PI / 2, 100, 100, 3.4);
        for (int metres = -75; metres < 35; metres++)
            ck_assert(shows_at(on_road(metres, 2), 0,
                               abs(metres) <= 3 ? COLOR_INDEX_WHITE : COLOR_ASPHALT) ||
                      abs(metres) <= 4);
    }
    finish();
}

START_TEST(the_gantry_has_two_rows_of_squares_and_three_lamps_on_a_panel)
{
    enum { COLOR_GO = 46 };
    begin(track_check_ring(40, 1000));
    aim(on_road(0, 0), 8, road_heading(0), 60, -5, 20);
    EXPECT_EXTENT(COLOR_GO, -5.5, 5.5, 6.8, 9.9);
    EXPECT_EXTENT(COLOR_BLACK, NAN, NAN, 6.5, 10.1);
    ck_assert(shows_at(on_road(0, 5.8), 8, COLOR_BLACK) &&
              shows_at(on_road(0, 5.8), 9, COLOR_BLACK) &&
              shows_at(on_road(0, 1.95), 8.3, COLOR_BLACK));
    for (int metres = 7; metres < 11; metres++)
        ck_assert(shows_at(on_road(0, metres), 7.4, COLOR_BLACK) ||
                  shows_at(on_road(0, metres), 9.2, COLOR_BLACK));
    aim(on_road(0, barrier_offset()), 10, road_heading(0), 60, 10, 12);
    EXPECT_EXTENT(COLOR_KERB, 0, 1.2, 0, 18.6);
    aim(on_road(0, 0), 8, road_heading(0), 60, 0, 4);
    for (int metres = 8; metres < 16; metres++)
        ck_assert(shows_at(on_road(0, metres), 9, COLOR_INDEX_WHITE) &&
                  !shows_at(on_road(0, metres), 10.5, COLOR_BLACK));
    finish();
}

START_TEST(boards_stand_outside_a_bend_and_face_those_who_come_up_to_it)
{
    begin(track_check_ring(40, 50));
    const struct gate *gate = &rig->track.gates[track_spot_at(&rig->track, 160).gate];
    const vec2 board = vec_step(gate->left, vec_right(gate->forward), -1.9);
    const double facing = trig_angle(vec_sub(board, on_road(gate->distance - 25, 0)));
    aim(board, 2.6, facing, 20, 0, 60);
    EXPECT_EXTENT(COLOR_GOLD, -1.9, 1.9, 1.2, 4);
    EXPECT_EXTENT(COLOR_BLACK, -1.5, 1.5, 1.2, 4);
    const vec2 right = vec_right(trig_direction(facing));
    ck_assert(shows_at(vec_step(board, right, 0.85), 2.6, COLOR_BLACK) &&
              shows_at(vec_step(board, right, -0.2), 2.6, COLOR_GOLD));
    aim(board, 2.6, facing - 0.8, 20, 0, 60);
    EXPECT_EXTENT(COLOR_GOLD, -1.25, 1.4, NAN, NAN);
    aim(board, 2.6, facing + TRIG_PI, 10, 0, 60);
    ck_assert_int_eq(count(COLOR_GOLD), 0);
    for (int scale = 6; scale <= 8; scale += 2) {
        aim(board, 2.6, facing, 20, 0, scale);
        ck_assert_int_eq(grid_at(&rig->grid, COLUMNS / 2, ROWS / 2)->glyph == '>', scale == 6);
    }
    aim(board, 2.6, facing, 60, 10, 2.5);
    ck_assert_int_ge(view_count_glyphs(&rig->grid, ">"), 3);
    struct track_source leftward = track_check_ring(40, 50);
    for (int i = 0; i < leftward.node_count; i++)
        leftward.nodes[i].at.y *= -1;
    begin(leftward);
    aim(vec(board.x, -board.y), 2.6, -facing, 20, 0, 60);
    EXPECT_EXTENT(COLOR_GOLD, -1.9, 1.9, 1.2, 4);
    EXPECT_EXTENT(COLOR_BLACK, -1.5, 1.5, 1.2, 4);
    begin(track_check_ring(40, 90));
    aim(on_road(160, 0), 2, road_heading(140), 30, 8, 6);
    ck_assert_int_eq(count(COLOR_GOLD), 0);
    finish();
}

START_TEST(a_deck_is_a_slab_on_piers_that_rise_above_it_at_even_gaps)
{
    enum { COLOR_CONCRETE = 250 };
    struct track track;
    track_check_load(&track, text_file_read(TEST_SOURCE_DIR "/tests/fixtures/format2.track"));
    begin(source_clone(&track.source));
    track_free(&track);
    const struct gate *gate = &rig->track.gates[rig->track.bridges[0].over];
    const double toward = trig_angle(vec_sub(gate->right, gate->left));
    for (int right = 0; right <= 1; right++) {
        aim(right ? gate->right : gate->left, gate->height, toward + right * TRIG_PI, 20, 0, 60);
        EXPECT_EXTENT(COLOR_CONCRETE, -4, 4, gate->height - 1.2, gate->height);
    }
    const uint8_t pier = color_mix(COLOR_CONCRETE, COLOR_BLACK, 0.16);
    aim(gate->left, gate->height, toward, 40, 0, 6);
    EXPECT_EXTENT(pier, NAN, NAN, 0, gate->height + 3.2);
    finish();
}

START_TEST(a_label_covers_no_car_and_a_hunter_has_none)
{
    begin(arena());
    rig->scene.hud = true;
    const char *name = rig->scene.roster->names[1];
    snprintf(rig->race->roster.names[1], sizeof rig->race->roster.names[1], "Blue");
    put_car(1, MIDDLE, EAST);
    aim(MIDDLE, 0, EAST, 30, 15, 7);
    const struct cell_index label = find_text(name);
    ck_assert_msg(label.x == 58 && label.y == 22, "%d, %d", label.x, label.y);
    put_car(2, vec_add(MIDDLE, vec(-5, 0)), EAST);
    look();
    ck_assert_int_eq(find_text(name).x, -1);
    rig->world->bodies[2].kind = BODY_ABSENT;
    aim(MIDDLE, 0, EAST, 30, 15, 4);
    ck_assert(find_text(name).x < 0 && view_count_glyphs(&rig->grid, "B") == 1);
    aim(MIDDLE, 0, EAST, 30, 15, 2);
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "B"), 0);
    rig->world->rules.mode = MODE_PURSUIT;
    aim(MIDDLE, 0, EAST, 30, 15, 7);
    ck_assert(find_text(name).x < 0 && view_count_glyphs(&rig->grid, "X") == 0);
    finish();
}

START_TEST(an_arrow_moves_down_the_side_and_along_the_bottom_as_its_car_goes_round)
{
    static const struct {
        int degrees, x, y;
        const char *text;
    } arrows[] = {
        {90, 118, 32, "B>"}, {-90, 0, 32, "<B"}, {150, 89, 39, "vB"}, {-165, 44, 39, "vB"}};
    begin(track_check_ring(40, 1000));
    rig->scene.hud = true;
    const double heading = road_heading(300);
    put_car(0, on_road(300, 0), heading);
    for (int i = 0; i < COUNT_OF(arrows); i++) {
        const vec2 way = trig_direction(heading + arrows[i].degrees * TRIG_DEGREE);
        put_car(1, vec_step(on_road(300, 0), way, 25), heading);
        aim(on_road(300, 0), 0, heading, 10, 5, 16);
        const struct cell_index at = find_text(arrows[i].text);
        ck_assert_msg(at.x == arrows[i].x && at.y == arrows[i].y, "case %d: %d, %d", i, at.x, at.y);
        put_car(2, rig->world->bodies[1].position, heading);
        look();
        const struct cell_index next = find_text(i > 1 ? "vG" : i ? "<G" : "G>");
        ck_assert(i > 1 ? next.x == at.x + (i == 2 ? 2 : -2) : next.y == at.y - 1);
        put_car(1, vec_step(on_road(300, 0), way, 35), heading);
        look();
        ck_assert_int_eq(find_text(arrows[i].text).x, -1);
        rig->world->bodies[2].kind = BODY_ABSENT;
    }
    finish();
}

START_TEST(the_mirror_has_a_whole_frame_and_shows_a_hunter_where_it_is)
{
    begin(arena());
    rig->scene.hud = true;
    put_car(0, MIDDLE, EAST);
    aim(MIDDLE, 0, EAST, 15, 8, 16);
    rig->world->rules.mode = MODE_PURSUIT;
    look();
    for (int y = 0; y < 11; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const bool within = x >= 35 && x <= 84;
            const uint32_t frame = y == 8 && within ? '"' : y < 8 && (x == 35 || x == 84) ? '|' : 0;
            ck_assert(frame ? grid_at(&rig->grid, x, y)->glyph == frame
                            : (within && y < 8) || !cell_has(x, y, CHANGED));
        }
    }
    put_car(1, vec_add(MIDDLE, vec(-16, 4)), EAST);
    look();
    const uint8_t hunter = scene_livery(&rig->scene, 1).color;
    ck_assert_int_gt(view_count_color(&rig->grid, (struct rect){66, 2, 15, 6}, hunter), 3);
    ck_assert_int_eq(view_count_color(&rig->grid, (struct rect){0, 0, COLUMNS, 9}, hunter),
                     view_count_color(&rig->grid, (struct rect){66, 2, 15, 6}, hunter));
    finish();
}

/* The row, with its fraction, above which no ground shows in that column. */
static double skyline_row(int column)
{
    const struct chase_camera *camera = &pane.camera;
    const vec2 forward = trig_direction(camera->heading);
    const vec2 ray =
        vec_step(forward, vec_right(forward), (column + 0.5 - COLUMNS / 2.0) / camera->focal);
    double top = camera->horizon;
    for (int depth = 4; depth < 510; depth += 5) {
        const vec2 at = vec_step(camera->at, ray, depth);
        vec2 cell;
        chase_camera_project(camera, at, ground_height(&rig->track.ground, at), &cell);
        top = real_min(top, cell.y);
    }
    return top;
}

START_TEST(hills_stand_against_the_sky_with_their_true_outline)
{
    struct track_source source = track_check_ring(40, 1000);
    source_add_hills(&source, 1);
    begin(source);
    const struct color_scheme colors =
        landscape_scheme(&landscapes[LANDSCAPE_FOREST], &rig->options);
    int columns = 0, wrong = 0;
    for (int i = 0; i < 12; i++) {
        const vec2 at = vec_scale(trig_direction(i), 200);
        pane.camera = (struct chase_camera){
            at, 8, i * 2, 70, 30, COLUMNS, ROWS, ground_height(&rig->track.ground, at), 0};
        look();
        for (int x = 0; x < COLUMNS; x++) {
            const double top = skyline_row(x);
            if (top < 1 || top > 29)
                continue;
            bool above = false, below = false;
            for (int band = 0; band < SKY_BANDS; band++) {
                above |= cell_has(x, int_floor(top - 0.25), colors.sky[band]);
                below |= cell_has(x, int_floor(top + 1.1), colors.sky[band]);
            }
            wrong += !above || below;
            columns++;
        }
    }
    ck_assert_msg(columns > 500 && 100 * wrong < columns, "%d of %d", wrong, columns);
    finish();
}

START_TEST(a_towers_windows_reach_from_its_foot_to_its_top_and_stars_are_specks)
{
    struct track_source at_night = arena();
    at_night.landscape = LANDSCAPE_CITY;
    begin(at_night);
    pane.detail = VIEW_DETAIL_FULL;
    pane.camera = (struct chase_camera){MIDDLE, 8, 1, 80, 20, COLUMNS, ROWS, 0, 0};
    look();
    const struct sky_layer *layers = landscapes[LANDSCAPE_CITY].skyline;
    const uint8_t wall = layers[2].tones[0], window = layers[2].tones[2];
    int stars = 0, lit_rows = 0;
    for (int y = 0; y < 22; y++) {
        const int windows = view_count_color(&rig->grid, (struct rect){0, y, COLUMNS, 1}, window);
        ck_assert(y < 20 || !windows);
        lit_rows += windows > 0;
        for (int x = 0; x < COLUMNS; x++) {
            const uint32_t glyph = grid_at(&rig->grid, x, y)->glyph;
            ck_assert(!cell_has(x, y, window) || (cell_has(x, y, wall) && glyph == U'▝') ||
                      y >= 20);
            ck_assert(!cell_has(x, y, layers[0].tones[0]) || glyph == U'▘');
            stars += cell_has(x, y, layers[0].tones[0]);
        }
    }
    ck_assert_msg(stars > 0 && lit_rows >= 8, "%d, %d", stars, lit_rows);
    finish();
}

START_TEST(from_above_a_landmark_moves_up_to_just_short_of_the_wall)
{
    struct track_source source = arena();
    *LIST_PUSH(source.landmarks, source.landmark_count) =
        (struct source_landmark){LANDMARK_SKYSCRAPER, {300, -60}, 0, 1};
    begin(source);
    grid_clear(&rig->grid, pen_on_panel(COLOR_TEXT));
    grid_resize(&before, COLUMNS, ROWS);
    grid_blit(&before, 0, 0, &rig->grid);
    const struct viewport map = viewport_begin_map(
        &rig->grid, camera_centred(vec(300, -36), 1, COLUMNS, ROWS), RASTER_QUADRANTS);
    landmarks_draw_sprites(&map, &rig->track);
    viewport_end_map(&map);
    cell_m = 1;
    target_height = 36;
    from_above = false;
    EXPECT_EXTENT(CHANGED, -10.5, 10.5, 3.5, 39);
    finish();
}

START_TEST(a_narrow_picture_is_the_middle_of_a_wide_one_and_neither_has_a_hole)
{
    enum { NARROW = 12, COLOR_HOLE = 5 };
    for (int i = 0; i < 24; i++) {
        if (i % 12 == 0) {
            struct track_source source = track_check_ring(40, 110);
            if (i > 0)
                source_add_hills(&source, 1);
            for (int castle = 0; castle < 6; castle++)
                *LIST_PUSH(source.landmarks, source.landmark_count) = (struct source_landmark){
                    LANDMARK_CASTLE, vec_scale(trig_direction(castle), 230), 40 * castle, 1};
            begin(source);
            pane.detail = VIEW_DETAIL_FULL;
        }
        const vec2 at = on_road(i * 57, 0);
        pane.camera =
            (struct chase_camera){at,     9,    road_heading(i * 57) + i % 3 - 1,      80, 12,
                                  NARROW, ROWS, ground_height(&rig->track.ground, at), 0};
        grid_clear(&rig->grid, pen_black_on(COLOR_HOLE));
        const struct grid middle =
            grid_window(&rig->grid, (struct rect){(COLUMNS - NARROW) / 2, 0, NARROW, ROWS});
        struct chase *chase = chase_new(&rig->track, 0);
        chase_draw(chase, &middle, &pane);
        chase_free(chase);
        pane.camera.columns = COLUMNS;
        look();
        ck_assert_int_eq(count(COLOR_HOLE), 0);
        ck_assert_int_le(count(CHANGED) - (COLUMNS - NARROW) * ROWS, 1);
    }
    finish();
}

START_TEST(the_centre_line_is_left_out_far_away_and_on_a_slow_link)
{
    begin(track_check_ring(40, 1000));
    for (int i = 0; i < 4; i++) {
        pane.detail = i % 2 ? VIEW_DETAIL_MEDIUM : VIEW_DETAIL_LOW;
        aim(on_road(113, 0), 0, road_heading(113), 40, 40, i < 2 ? 3.1 : 5);
        const int white =
            view_count_color(&rig->grid, (struct rect){57, 19, 6, 2}, COLOR_INDEX_WHITE);
        ck_assert_msg((white > 0) == (i == 3), "case %d", i);
    }
    finish();
}

START_TEST(the_crowd_sits_just_behind_the_barriers)
{
    enum { COLOR_CROWD = 215 };
    begin(track_check_ring(40, 1000));
    pane.detail = VIEW_DETAIL_FULL;
    rig->world->bodies[0].position = on_road(-90, 0);
    aim_down(on_road(0, 0), road_heading(0), 4);
    int seats = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const double gap = fabs(metres_of(i % COLUMNS, i / COLUMNS).x) - barrier_offset();
        if (!cell_has(i % COLUMNS, i / COLUMNS, COLOR_CROWD))
            continue;
        ck_assert_msg(gap > 5 && gap < 33, "%g m", gap);
        seats++;
    }
    ck_assert_int_gt(seats, 30);
    aim_down(on_road(0, 0), road_heading(0) + TRIG_PI / 2, 3);
    const struct box crowd = extent(COLOR_CROWD);
    ck_assert(crowd.min.x > -50 && crowd.max.x < 50);
    finish();
}

START_TEST(every_shot_shows_and_there_are_no_sights_with_nothing_to_shoot)
{
    begin(arena());
    rig->scene.hud = true;
    for (int i = 0; i < WORLD_SHOTS; i++)
        world_add_shot(
            rig->world, (struct shot){.kind = SHOT_DART},
            &(struct body){.kind = BODY_DYNAMIC, .position = vec_add(MIDDLE, vec(0, 3 * i))});
    for (int i = 0; i < WORLD_SHOTS; i++) {
        aim_level(vec_add(MIDDLE, vec(0, 3 * i)), 1, EAST, 10);
        ck_assert(shows_at(target, 1, COLOR_INDEX_WHITE));
        ck_assert_int_eq(view_count_glyphs(&rig->grid, "[]"), 0);
    }
    finish();
}

START_TEST(nothing_is_left_of_the_last_frame_in_an_arena_or_on_hills)
{
    for (int hills = 0; hills <= 1; hills++) {
        struct track_source source = hills ? track_check_ring(40, 300) : arena();
        if (hills)
            source_add_hills(&source, 1);
        begin(source);
        struct chase *chase = chase_new(&rig->track, 0);
        for (pane.index = 0; pane.index < VIEW_PANES; pane.index++) {
            const vec2 at = {pane.index ? 570 : 300, 20};
            pane.camera = (struct chase_camera){
                at, 9, 0, 80, 12, COLUMNS, ROWS, ground_height(&rig->track.ground, at), 0};
            chase_draw(chase, &rig->grid, &pane);
        }
        chase_free(chase);
        pane.index = 0;
        look();
        ck_assert_int_eq(count(CHANGED), 0);
    }
    finish();
}

START_TEST(on_a_hillside_the_top_of_an_obstacle_hides_only_what_is_under_it)
{
    struct track_source source = track_check_ring(40, 1000);
    source_add_hills(&source, 1);
    begin(source_clone(&source));
    int steepest = 100;
    for (int metres = 100; metres < 3000; metres += 20)
        if (vec_length(ground_slope(&rig->track.ground, on_road(metres, 0))) >
            vec_length(ground_slope(&rig->track.ground, on_road(steepest, 0))))
            steepest = metres;
    const vec2 at = on_road(steepest, 0), uphill = vec_unit(ground_slope(&rig->track.ground, at));
    add_square(&source, SHAPE_OBSTACLE, 0, at, 9);
    begin(source);
    aim(at, ground_height(&rig->track.ground, at), trig_angle(vec_right(uphill)), 40, 40, 10);
    for (int side = LEFT; side <= RIGHT; side += 2) {
        put_car(1, vec_step(at, uphill, side * 6), pane.camera.heading);
        look();
        ck_assert_int_eq(count(CHANGED), 0);
    }
    finish();
}

START_TEST(kerbs_and_edge_lines_end_where_they_would_flicker)
{
    begin(track_check_ring(40, 100));
    aim(on_road(120, 10), 0, road_heading(120), 100, 100, 2);
    ck_assert_int_eq(view_count_color(&rig->grid, (struct rect){50, 18, 20, 3}, COLOR_KERB), 0);
    begin(track_check_ring(40, 1000));
    rig->options.style = VIEW_STYLE_ASCII;
    const double edge = rig->track.gates[0].half_width - 0.25;
    for (int near = 0; near <= 1; near++) {
        aim_down(on_road(300, edge), road_heading(300), near ? 4.5 : 3);
        const struct rect middle = {COLUMNS / 2 - 2, ROWS / 2 - 1, 4, 2};
        ck_assert_int_eq(view_count_color(&rig->grid, middle, COLOR_INDEX_WHITE) > 0, near);
    }
    finish();
}

START_TEST(only_a_solid_model_casts_a_shadow_and_a_sprite_at_the_camera_is_left_out)
{
    begin(arena());
    put_car(1, MIDDLE, EAST);
    rig->world->progress[1].car_state = CAR_FINISHED;
    aim_down(MIDDLE, EAST, 40);
    ck_assert_int_eq(count(COLOR_TYRE), 0);
    rig->world->progress[1].car_state = CAR_RACING;
    rig->options.style = VIEW_STYLE_ASCII;
    look();
    ck_assert_int_eq(count(COLOR_TYRE), 0);
    for (int metres = 3; metres <= 4; metres++) {
        aim(MIDDLE, 0, EAST, metres, 1, 30);
        ck_assert_int_eq(count(COLOR_TAIL_LIGHT) > 0, metres == 4);
    }
    finish();
}

int main(void)
{
    return SUITE_RUN(kerbs_and_edge_lines_end_where_they_would_flicker,
                     only_a_solid_model_casts_a_shadow_and_a_sprite_at_the_camera_is_left_out,
                     nothing_is_left_of_the_last_frame_in_an_arena_or_on_hills,
                     on_a_hillside_the_top_of_an_obstacle_hides_only_what_is_under_it,
                     a_narrow_picture_is_the_middle_of_a_wide_one_and_neither_has_a_hole,
                     the_centre_line_is_left_out_far_away_and_on_a_slow_link,
                     the_crowd_sits_just_behind_the_barriers,
                     every_shot_shows_and_there_are_no_sights_with_nothing_to_shoot,
                     hills_stand_against_the_sky_with_their_true_outline,
                     a_towers_windows_reach_from_its_foot_to_its_top_and_stars_are_specks,
                     from_above_a_landmark_moves_up_to_just_short_of_the_wall,
                     a_car_gains_its_wheels_then_its_lights_and_then_its_trim_as_it_nears,
                     a_car_has_its_true_size_until_it_is_too_far_to_be_seen_at_that,
                     a_cars_top_is_lighter_than_its_side_and_that_than_its_tail,
                     a_sliding_car_leans_a_little_and_its_shadow_is_as_large_as_it_is,
                     a_flame_cools_from_its_root_to_its_tip_and_flickers,
                     streaks_of_air_run_back_along_a_car_in_a_slipstream,
                     a_number_is_on_the_side_that_faces_the_camera_unless_something_hides_it,
                     a_sprite_is_centred_on_its_car_with_its_roof_and_sides_in_outline,
                     a_hunters_beacons_are_red_and_blue_in_turn,
                     a_turntable_fills_the_width_of_a_tall_box_and_a_car_most_of_a_low_ones_height,
                     an_arenas_wall_is_unbroken_and_striped_and_an_obstacle_is_twice_as_high,
                     an_arenas_floor_has_lines_and_the_later_of_two_patches_is_on_top,
                     a_mover_a_box_a_puddle_and_a_warning_have_their_sizes_and_colours,
                     a_shot_is_a_white_ball_with_a_trail_and_shows_however_far_it_is,
                     a_skid_mark_is_a_tyre_wide_and_a_rivals_shows_only_in_a_large_picture,
                     fire_flies_in_an_arc_and_shrinks_and_smoke_grows_behind_both_wheels,
                     the_roads_lines_kerbs_and_finish_have_their_widths_and_stripes,
                     a_far_road_has_no_gap_where_it_ends_or_where_its_strips_are_joined,
                     the_gantry_has_two_rows_of_squares_and_three_lamps_on_a_panel,
                     boards_stand_outside_a_bend_and_face_those_who_come_up_to_it,
                     a_deck_is_a_slab_on_piers_that_rise_above_it_at_even_gaps,
                     a_label_covers_no_car_and_a_hunter_has_none,
                     an_arrow_moves_down_the_side_and_along_the_bottom_as_its_car_goes_round,
                     the_mirror_has_a_whole_frame_and_shows_a_hunter_where_it_is);
}
