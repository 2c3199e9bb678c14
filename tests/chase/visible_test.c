/* What a player must be able to see in a small scene. The tests look only at the finished cells,
 * and find a place in the picture through view_cell, so they hold for any way of drawing it. */
#include <stdlib.h>

#include "driftty/base/color.h"
#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"
#include "support/suite.h"
#include "support/track_check.h"
#include "support/tracks.h"
#include "support/view_rig.h"

#define START_M 100.0
#define STRAIGHT_RADIUS_M 1000.0
#define BEND_RADIUS_M 50.0

enum { LEFT = -1, RIGHT = 1, COLOR_GO = 46, COLOR_LAMP = 229 };

static struct view_rig *rig;
static struct grid before;

static void finish(void)
{
    if (rig)
        view_rig_free(rig);
    rig = NULL;
    grid_free(&before);
}

/* The first car alone, past the countdown, in blocks and with no HUD. */
static void begin(struct view_rig *fresh)
{
    finish();
    rig = fresh;
    rig->options.kind = VIEW_CHASE;
    rig->options.style = VIEW_STYLE_BLOCKS;
    rig->options.minimap = rig->options.leaderboard = rig->scene.hud = false;
    rig->world->tick = 2 * COUNTDOWN_TICKS;
    for (int car = 1; car < rig->world->car_count; car++)
        rig->world->bodies[car].kind = BODY_ABSENT;
}

/* On a circle that turns to that side. */
static void on_ring(double radius, int side, enum landscape landscape)
{
    struct track_source source = track_check_ring(40, radius);
    source.landscape = landscape;
    for (int i = 0; i < source.node_count; i++)
        source.nodes[i].at.y *= side;
    begin(view_rig_new_on(&source, (struct rules){.cars = 3}));
    source_free(&source);
    tracks_put_car(rig->world, 0, START_M, 0, 0);
}

static void on_straight(void)
{
    on_ring(STRAIGHT_RADIUS_M, RIGHT, LANDSCAPE_FOREST);
}

/* In an empty square, 40 m from the wall ahead. */
static void in_arena(void)
{
    struct track_source source = {
        .kind = TRACK_ARENA, .landscape = LANDSCAPE_FOREST, .player = {{160, 100}, 0}};
    const vec2 corners[] = {{0, 0}, {200, 0}, {200, 200}, {0, 200}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        *LIST_PUSH(source.boundary, source.boundary_count) = corners[i];
    *LIST_PUSH(source.hunters, source.hunter_count) = source.player;
    source.hunters[0].at = vec(30, 30);
    begin(view_rig_new_on(&source, (struct rules){.mode = MODE_PURSUIT, .cars = 1}));
    source_free(&source);
    world_put_car(rig->world, 0, (struct pose){{160, 100}, 0});
    memset(rig->world->pursuit.spawns, 0, sizeof rig->world->pursuit.spawns);
    rig->world->pursuit.players[0].shield_ticks = 0;
    rig->world->car_count = 2;
    rig->world->cars[1] = rig->world->cars[0];
}

/* Keeps the last picture in `before`. After a change of size no cell is kept from an earlier frame.
 */
static void look(void)
{
    grid_resize(&before, rig->grid.width, rig->grid.height);
    grid_blit(&before, 0, 0, &rig->grid);
    const struct grid corner = grid_window(&rig->grid, (struct rect){0, 0, 4, 4});
    view_draw(rig->view, &corner, &rig->scene);
    view_rig_draw(rig);
}

static vec2 on_road(double ahead, double right)
{
    const struct track_spot spot =
        track_spot_at(&rig->track, rig->world->progress[0].distance + ahead);
    return vec_step(spot.centre, vec_right(spot.direction), right);
}

static struct rect everywhere(void)
{
    return (struct rect){0, 0, rig->grid.width, rig->grid.height};
}

/* The cells so many columns to each side of a point of the ground, and so many rows above it. */
static struct rect around(vec2 point, int columns, int rows)
{
    struct cell_index cell;
    ck_require(view_cell(rig->view, 0, point, &cell), "%g, %g is out of sight", point.x, point.y);
    return (struct rect){cell.x - columns, cell.y - rows, 2 * columns + 1, rows + 1};
}

static struct rect around_car(int car)
{
    struct rect area =
        around(rig->world->bodies[car].position, rig->grid.width / 7, rig->grid.height / 5);
    area.height += rig->grid.height / 4;
    return area;
}

static int count_color(struct rect area, uint8_t color)
{
    return view_count_color(&rig->grid, area, color);
}

static bool has_color(int x, int y, uint8_t color)
{
    return count_color((struct rect){x, y, 1, 1}, color) > 0;
}

/* The cells that differ from the last picture's. */
static int count_changes(struct rect area)
{
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            const struct rect cell = {x, y, 1, 1};
            const struct grid old = grid_window(&before, cell), now = grid_window(&rig->grid, cell);
            count += !view_grids_match(&old, &now);
        }
    }
    return count;
}

/* Where the text starts, or -1, -1. */
static struct cell_index find_text(const char *text)
{
    for (int y = 0; y < rig->grid.height; y++) {
        for (int x = 0; x < rig->grid.width; x++) {
            int i = 0;
            while (text[i] && x + i < rig->grid.width &&
                   grid_at(&rig->grid, x + i, y)->glyph == (uint32_t)text[i])
                i++;
            if (!text[i])
                return (struct cell_index){x, y};
        }
    }
    return (struct cell_index){-1, -1};
}

static const struct color_scheme *colors(void)
{
    static struct color_scheme scheme;
    scheme = landscape_scheme(landscape_of(&rig->track, 0), &rig->options);
    return &scheme;
}

static bool shows_barrier(vec2 point)
{
    const struct rect area = around(point, 1, 2);
    return count_color(area, colors()->barrier_stripes[0]) +
               count_color(area, colors()->barrier_stripes[1]) >
           0;
}

START_TEST(road_runoff_and_barriers_show_on_both_sides_in_every_landscape)
{
    for (int i = 0; i < VIEW_STYLES * (LANDSCAPES - 1); i++) {
        on_ring(STRAIGHT_RADIUS_M, RIGHT, (enum landscape)(1 + i / VIEW_STYLES));
        rig->options.style = (enum view_style)(i % VIEW_STYLES);
        rig->options.detail = VIEW_DETAIL_LOW;
        look();
        const double edge = rig->track.gates[0].half_width, runoff = rig->track.source.runoff;
        for (int side = LEFT; side <= RIGHT; side += 2) {
            ck_assert_int_gt(
                count_color(around(on_road(12, side * edge / 2), 0, 0), colors()->road), 0);
            ck_assert_int_gt(count_color(around(on_road(12, side * (edge + runoff / 2)), 1, 0),
                                         colors()->runoff),
                             0);
            for (int ahead = 15; ahead <= 45; ahead += 10)
                ck_assert_msg(shows_barrier(on_road(ahead, side * (edge + runoff))),
                              "case %d, side %d, %d m", i, side, ahead);
        }
        ck_assert_int_gt(count_color(everywhere(), colors()->ground[GROUND_LEVEL]), 20);
        ck_assert_int_eq(count_color((struct rect){0, 0, 80, 1}, colors()->sky[0]), 80);
    }
    finish();
}
END_TEST

START_TEST(with_few_colours_the_blocks_use_only_those)
{
    for (int count = 8; count <= 16; count += 8) {
        on_ring(BEND_RADIUS_M, RIGHT, LANDSCAPE_DESERT);
        rig->options.ansi_colors = count;
        look();
        for (int i = 0; i < rig->grid.width * rig->grid.height; i++)
            ck_assert_int_lt(rig->grid.cells[i].pen.bg, count);
        ck_assert_int_gt(count_color(everywhere(), colors()->ground[GROUND_LEVEL]), 20);
    }
    finish();
}
END_TEST

START_TEST(with_eight_colours_a_blue_car_shows_on_the_blue_road)
{
    on_straight();
    rig->options.ansi_colors = 8;
    rig->options.blue_road = true;
    tracks_put_car(rig->world, 1, START_M + 8, 3, 0);
    look();
    ck_assert_int_gt(count_color(around(on_road(12, -3), 0, 0), ANSI_BLUE), 0);
    ck_assert_int_gt(
        count_color(around(rig->world->bodies[1].position, 2, 2), ANSI_GREEN | ANSI_BLUE), 3);
    finish();
}
END_TEST

START_TEST(an_arena_has_a_wall_and_a_floor_that_shows_motion)
{
    in_arena();
    look();
    for (int y = 70; y <= 130; y += 10)
        ck_assert(shows_barrier(vec(200, y)));
    ck_assert_int_gt(count_color(everywhere(), colors()->ground[GROUND_LEVEL]), 80);
    ck_assert_int_gt(count_color(everywhere(), colors()->road), 800);
    world_put_car(rig->world, 0, (struct pose){{160, 106}, 0});
    look();
    ck_assert_int_gt(count_changes((struct rect){0, 12, 30, 12}), 10);
    finish();
}
END_TEST

START_TEST(signs_on_the_outside_of_a_bend_point_into_it)
{
    for (int i = 0; i < 2 * VIEW_STYLES; i++) {
        const int side = i % 2 ? RIGHT : LEFT;
        on_ring(BEND_RADIUS_M, side, LANDSCAPE_FOREST);
        rig->options.style = (enum view_style)(i / 2);
        look();
        ck_assert_int_gt(view_count_glyphs(&rig->grid, side == RIGHT ? ">" : "<"), 0);
        ck_assert_int_eq(view_count_glyphs(&rig->grid, side == RIGHT ? "<" : ">"), 0);
        const struct rect outer_half = {side == RIGHT ? 0 : 40, 0, 40, 24};
        ck_assert_int_gt(count_color(outer_half, COLOR_GOLD), 0);
    }
    on_straight();
    look();
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "<>"), 0);
    finish();
}
END_TEST

static bool is_on_sign(int x, int y)
{
    return has_color(x, y, COLOR_GOLD) || has_color(x, y, COLOR_BLACK);
}

/* How far the black in the middle of the nearest sign is to the right of that at its bottom. */
static double chevron_direction(void)
{
    int x = 0, bottom = 0;
    for (int cell = 0; cell < rig->grid.width * rig->grid.height; cell++) {
        if (has_color(cell % rig->grid.width, cell / rig->grid.width, COLOR_GOLD)) {
            x = cell % rig->grid.width;
            bottom = cell / rig->grid.width;
        }
    }
    int top = bottom, left = x, right = x;
    while (is_on_sign(left - 1, bottom - 1))
        left--;
    while (is_on_sign(right + 1, bottom - 1))
        right++;
    while (is_on_sign((left + right) / 2, top - 1))
        top--;
    double balance[2] = {0};
    for (int i = 0; i < 2; i++)
        for (x = left; x <= right; x++)
            balance[i] += has_color(x, i ? bottom : (top + bottom) / 2, COLOR_BLACK) *
                          (x - (left + right) / 2.0);
    return balance[0] - balance[1];
}

START_TEST(a_large_sign_has_a_chevron_that_points_into_the_bend)
{
    for (int side = LEFT; side <= RIGHT; side += 2) {
        on_ring(BEND_RADIUS_M, side, LANDSCAPE_FOREST);
        grid_resize(&rig->grid, 300, 90);
        look();
        ck_assert_double_gt(side * chevron_direction(), 0);
    }
    finish();
}
END_TEST

START_TEST(kerbs_mark_a_bend_and_white_lines_a_straight)
{
    on_ring(BEND_RADIUS_M, RIGHT, LANDSCAPE_FOREST);
    look();
    const double edge = rig->track.gates[0].half_width - 0.3;
    for (int side = LEFT; side <= RIGHT; side += 2) {
        int red = 0, white = 0;
        for (int ahead = 6; ahead < 24; ahead++) {
            red += count_color(around(on_road(ahead, side * edge), 0, 0), COLOR_KERB);
            white += count_color(around(on_road(ahead, side * edge), 0, 0), COLOR_INDEX_WHITE);
        }
        ck_assert(red > 0 && white > 0);
    }
    on_straight();
    rig->options.detail = VIEW_DETAIL_MEDIUM;
    look();
    ck_assert_int_eq(count_color(everywhere(), COLOR_KERB), 0);
    for (int side = LEFT; side <= RIGHT; side++)
        ck_assert_int_gt(
            count_color(around(on_road(side ? 6 : 13, side * edge), 1, 0), COLOR_INDEX_WHITE), 0);
    finish();
}
END_TEST

START_TEST(the_finish_is_chequered_and_its_lamps_count_down_to_green)
{
    on_straight();
    tracks_put_car(rig->world, 0, rig->track.length - 14, 0, 0);
    int red = 0;
    for (int tick = TICKS_PER_SECOND - 1; tick < COUNTDOWN_TICKS; tick += TICKS_PER_SECOND) {
        rig->world->tick = tick;
        look();
        const struct rect sky = {0, 0, 80, 8};
        ck_assert_int_gt(count_color(sky, COLOR_RED), red);
        ck_assert_int_eq(count_color(sky, COLOR_GO), 0);
        red = count_color(sky, COLOR_RED);
    }
    rig->world->tick = COUNTDOWN_TICKS;
    look();
    ck_assert_int_gt(count_color(everywhere(), COLOR_GO), 0);
    const struct rect line = around(rig->track.gates[0].centre, 8, 0);
    ck_assert(count_color(line, COLOR_BLACK) > 2 && count_color(line, COLOR_INDEX_WHITE) > 2);
    finish();
}
END_TEST

START_TEST(an_arrow_at_the_edge_is_on_the_side_of_the_car_that_it_stands_for)
{
    on_straight();
    rig->scene.hud = true;
    for (int side = LEFT; side <= RIGHT; side += 2) {
        tracks_put_car(rig->world, 1, START_M - 1, side * 14, 0);
        look();
        const struct cell_index beside = find_text(side == LEFT ? "<B" : "B>");
        ck_assert_int_eq(beside.x, side == LEFT ? 0 : 78);
        tracks_put_car(rig->world, 1, START_M + 8, side * 24, 0);
        look();
        const struct cell_index ahead = find_text(side == LEFT ? "<B" : "B>");
        ck_assert(ahead.x == beside.x && ahead.y < beside.y);
        tracks_put_car(rig->world, 1, START_M - 15, side * 6, 0);
        look();
        const struct cell_index behind = find_text("vB");
        ck_assert(behind.y > beside.y && side * (behind.x - 40) > 5);
    }
    finish();
}
END_TEST

START_TEST(a_name_is_below_its_car_and_two_arrows_keep_apart)
{
    on_straight();
    rig->scene.hud = true;
    tracks_put_car(rig->world, 1, START_M + 8, 6, 0);
    look();
    const struct rect car = around(rig->world->bodies[1].position, 0, 0);
    const struct cell_index name = find_text("Blue");
    ck_assert(abs(name.x + 2 - car.x) <= 1 && name.y > car.y && name.y <= car.y + 2);
    ck_assert_int_eq(find_text(rig->scene.roster->names[0]).x, -1);
    tracks_put_car(rig->world, 1, START_M - 15, 0, 0);
    tracks_put_car(rig->world, 2, START_M - 20, 0, 0);
    look();
    ck_assert(find_text("vB").x >= 0 && find_text("vG").x >= 0);
    finish();
}
END_TEST

START_TEST(a_look_behind_shows_who_follows_and_leaves_the_mouse_alone)
{
    on_straight();
    tracks_put_car(rig->world, 1, START_M - 15, 3, 0);
    look();
    const uint8_t color = scene_livery(&rig->scene, 1).color;
    const vec2 pointer = view_point(rig->view, 0, 60, 12);
    const double turned = view_turned(rig->view, 0);
    ck_assert_int_eq(count_color((struct rect){0, 8, 80, 8}, color), 0);
    rig->scene.looks_behind[0] = true;
    look();
    ck_assert_int_gt(count_color(around(rig->world->bodies[1].position, 3, 2), color), 0);
    ck_assert_double_eq(vec_distance(view_point(rig->view, 0, 60, 12), pointer), 0);
    ck_assert_double_eq(view_turned(rig->view, 0), turned);
    finish();
}
END_TEST

START_TEST(hunters_are_pointed_out_from_afar_and_flash_and_are_aimed_at)
{
    in_arena();
    rig->scene.hud = true;
    rig->world->pursuit.spawns[0] = (struct hunter_spawn){60, {160, 180}};
    world_put_car(rig->world, 1, (struct pose){{160, 20}, 0});
    look();
    ck_assert(find_text("<X").x == 0 && find_text("!>").x == 78);
    world_put_car(rig->world, 1, (struct pose){{175, 101}, 0});
    rig->world->pursuit.players[0].shots = 1;
    rig->options.speedometer = false;
    look();
    const struct rect hunter = around(rig->world->bodies[1].position, 7, 3);
    const struct grid sights = grid_window(&rig->grid, hunter);
    ck_assert(view_count_glyphs(&sights, "[") == 1 && view_count_glyphs(&sights, "]") == 1);
    rig->world->tick += TICKS_PER_SECOND / 4;
    look();
    ck_assert_int_gt(count_changes(hunter), 0);
    finish();
}
END_TEST

START_TEST(a_car_shows_that_it_brakes_reverses_boosts_or_is_in_a_slipstream)
{
    enum { BRAKE, REVERSE, BOOST, THUNDER, SLIPSTREAM, STATES };
    static const uint8_t signs[STATES] = {COLOR_RED, COLOR_LAMP, COLOR_ORANGE, 39, 159};
    on_straight();
    tracks_put_car(rig->world, 0, START_M, 0, 30);
    grid_resize(&rig->grid, 160, 50);
    look();
    int usual[STATES];
    for (int state = 0; state < STATES; state++)
        usual[state] = count_color(around_car(0), signs[state]);
    struct car *car = &rig->world->cars[0];
    for (int state = 0; state < STATES; state++) {
        car->command.brake = state <= REVERSE;
        car->reversing = state == REVERSE;
        car->boost.burning = state == BOOST;
        car->thunder_ticks = state == THUNDER;
        car->slipstream = state == SLIPSTREAM;
        look();
        for (int sign = 0; sign <= (state == THUNDER ? THUNDER : SLIPSTREAM); sign++)
            ck_assert_msg((count_color(around_car(0), signs[sign]) > usual[sign]) ==
                              (sign == state),
                          "sign %d in state %d", sign, state);
    }
    finish();
}
END_TEST

START_TEST(a_rival_has_its_colour_and_heading_and_fades_once_it_has_finished)
{
    on_straight();
    grid_resize(&rig->grid, 160, 50);
    const uint8_t color = scene_livery(&rig->scene, 1).color;
    const vec2 at = on_road(3, 6);
    for (int side = LEFT; side <= RIGHT; side += 2) {
        world_put_car(
            rig->world, 1,
            (struct pose){at, trig_angle(rig->world->cars[0].facing) + side * TRIG_PI / 4});
        rig->world->cars[1].command.brake = 1;
        look();
        struct rect tail = around(at, 16, 6);
        tail = (struct rect){tail.x + (side == LEFT ? 16 : 0), tail.y, 16, 12};
        ck_assert_int_gt(count_color(around(at, 12, 5), color), 5);
        ck_assert_int_gt(count_color(tail, COLOR_RED), 0);
    }
    rig->world->progress[1].car_state = CAR_FINISHED;
    look();
    ck_assert_int_eq(count_color(around(at, 12, 5), color), 0);
    rig->world->bodies[1].kind = BODY_ABSENT;
    look();
    ck_assert_int_gt(count_changes(around(at, 12, 5)), 20);
    finish();
}
END_TEST

START_TEST(a_slide_leaves_smoke_and_skid_marks_that_fade)
{
    on_straight();
    look();
    struct body *body = &rig->world->bodies[0];
    body->velocity = vec_scale(vec_right(rig->world->cars[0].facing), 20);
    for (int ahead = -2; ahead <= 6; ahead += 2) {
        body->position = on_road(ahead, -5);
        rig->world->tick += 6;
        view_observe(rig->view, rig->world, &(struct events){0});
    }
    tracks_put_car(rig->world, 0, START_M, 0, 0);
    view_observe(rig->view, rig->world, &(struct events){0});
    const struct rect marks = around(on_road(1, -5), 8, 4);
    rig->options.skid_marks = false;
    look();
    ck_assert_msg(count_changes(everywhere()) > 0, "no smoke");
    rig->world->tick += TICKS_PER_SECOND;
    look();
    rig->options.skid_marks = true;
    look();
    ck_assert_int_gt(count_changes(marks), 0);
    rig->world->tick += 10 * TICKS_PER_SECOND;
    look();
    rig->options.skid_marks = false;
    look();
    ck_assert_int_eq(count_changes(everywhere()), 0);
    finish();
}
END_TEST

START_TEST(scenery_stands_beside_the_road_and_never_on_it)
{
    for (int landscape = 1; landscape < LANDSCAPES; landscape++) {
        on_ring(STRAIGHT_RADIUS_M, RIGHT, (enum landscape)landscape);
        const int half_width =
            int_floor(vec_distance(rig->track.gates[0].centre, rig->track.gates[0].left)) - 3;
        int beside = 0;
        for (int place = 1; place <= 12; place++) {
            tracks_put_car(rig->world, 0, place * START_M, 0, 0);
            rig->options.detail = VIEW_DETAIL_MEDIUM;
            look();
            rig->options.detail = VIEW_DETAIL_FULL;
            look();
            for (int ahead = 12; ahead < 26; ahead += 2)
                for (int right = -half_width; right <= half_width; right++)
                    ck_require(!count_changes(around(on_road(ahead, right), 0, 0)), "landscape %d",
                               landscape);
            beside += count_changes((struct rect){0, 7, 80, 17});
        }
        ck_assert_int_gt(beside, 10);
    }
    finish();
}
END_TEST

START_TEST(the_skyline_slides_left_as_the_car_turns_right)
{
    enum { SKY_ROWS = 4, MOST_SHIFT = 12 };
    on_straight();
    rig->options.detail = VIEW_DETAIL_FULL;
    look();
    const double heading = trig_angle(rig->world->cars[0].facing);
    world_put_car(rig->world, 0, (struct pose){on_road(0, 0), heading + 8 * TRIG_DEGREE});
    look();
    int best = 0, most = 0;
    for (int shift = -MOST_SHIFT; shift <= MOST_SHIFT; shift++) {
        int same = 0;
        for (int y = 0; y < SKY_ROWS; y++)
            for (int x = MOST_SHIFT; x < 80 - MOST_SHIFT; x++)
                same += cell_same(grid_at(&before, x, y), grid_at(&rig->grid, x + shift, y));
        best = same > most ? shift : best;
        most = int_max(most, same);
    }
    ck_assert_int_lt(best, -3);
    finish();
}
END_TEST

START_TEST(zoom_enlarges_the_car_and_a_far_rival_stays_in_sight)
{
    on_straight();
    look();
    const int usual = count_color(around_car(0), COLOR_INDEX_WHITE);
    tracks_put_car(rig->world, 1, START_M + 100, 0, 0);
    look();
    ck_assert_int_gt(count_changes(around(on_road(100, 0), 1, 1)), 0);
    rig->options.zoom = VIEW_MAX_ZOOM;
    look();
    ck_assert_int_gt(count_color(around_car(0), COLOR_INDEX_WHITE), usual);
    finish();
}
END_TEST

START_TEST(a_distant_rival_has_a_letter_but_a_friend_always_a_name)
{
    on_straight();
    rig->scene.hud = true;
    tracks_put_car(rig->world, 1, START_M + 24, 5, 0);
    look();
    const struct grid below = grid_window(&rig->grid, around(on_road(15, 5), 4, 2));
    ck_assert(find_text("Blue").x < 0 && view_count_glyphs(&below, "B") == 1);
    tracks_put_car(rig->world, 1, START_M + 90, 5, 0);
    rig->world->rules.players = 2;
    rig->scene.shared = true;
    look();
    ck_assert_int_ge(find_text("Blue").x, 0);
    finish();
}
END_TEST

static void add_square(struct track_source *source, enum shape_kind kind, vec2 centre, double half)
{
    struct source_shape *shape = LIST_PUSH(source->shapes, source->shape_count);
    *shape = (struct source_shape){.kind = kind, .surface = SURFACE_SAND};
    for (int i = 0; i < 4; i++)
        *LIST_PUSH(shape->points, shape->point_count) =
            vec_step(centre, vec(i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1), half);
}

START_TEST(sand_ends_at_the_barrier_and_an_obstacle_hides_what_is_in_it)
{
    enum { COLOR_SAND = 179 };
    on_straight();
    const double barrier = rig->track.gates[0].half_width + rig->track.source.runoff;
    const vec2 block = on_road(12, -6);
    struct track_source source = track_check_ring(40, STRAIGHT_RADIUS_M);
    add_square(&source, SHAPE_SURFACE, on_road(30, barrier), 16);
    add_square(&source, SHAPE_OBSTACLE, block, 4);
    begin(view_rig_new_on(&source, (struct rules){.cars = 2}));
    source_free(&source);
    tracks_put_car(rig->world, 0, START_M, 0, 0);
    grid_resize(&rig->grid, 160, 50);
    rig->options.detail = VIEW_DETAIL_MEDIUM;
    look();
    ck_assert_int_eq(count_color(around(on_road(30, barrier - 4), 0, 0), COLOR_SAND), 1);
    ck_assert_int_eq(count_color(around(on_road(30, barrier + 11), 0, 0), COLOR_SAND), 0);
    world_put_car(rig->world, 1, (struct pose){block, 0});
    look();
    ck_assert_int_eq(count_changes(everywhere()), 0);
    finish();
}
END_TEST

START_TEST(a_place_looks_the_same_wherever_the_car_has_been)
{
    on_straight();
    for (int metres = 3000; metres > 0; metres -= 150) {
        tracks_put_car(rig->world, 0, metres, 0, 0);
        look();
    }
    view_free(rig->view);
    rig->view = view_new(&rig->track, 0);
    look();
    ck_assert_int_eq(count_changes(everywhere()), 0);
    view_free(rig->view);
    rig->view = view_new(&rig->track, 1);
    look();
    ck_assert_msg(count_changes(everywhere()) > 0, "the seed moves no scenery");
    finish();
}
END_TEST

START_TEST(a_hit_throws_sparks_unless_the_link_is_slow)
{
    for (int detail = VIEW_DETAIL_MEDIUM; detail <= VIEW_DETAIL_LOW; detail++) {
        on_straight();
        rig->options.detail = (enum view_detail)detail;
        look();
        view_rig_send_event(rig, EVENT_WALL_HIT, 0, 20);
        rig->world->tick += TICKS_PER_SECOND / 6;
        look();
        ck_assert_int_eq(count_changes(everywhere()) > 0, detail == VIEW_DETAIL_MEDIUM);
    }
    finish();
}
END_TEST

START_TEST(the_start_has_a_gantry_on_two_posts_and_slots_and_a_beach_has_sand)
{
    on_ring(STRAIGHT_RADIUS_M, RIGHT, LANDSCAPE_WATER);
    tracks_put_car(rig->world, 0, rig->track.length - 25, 0, 0);
    grid_resize(&rig->grid, 160, 50);
    rig->options.detail = VIEW_DETAIL_LOW;
    look();
    const struct gate *line = &rig->track.gates[0];
    ck_assert_int_gt(count_color(around(line->left, 3, 10), COLOR_KERB), 5);
    ck_assert_int_gt(count_color(around(line->right, 3, 10), COLOR_KERB), 5);
    ck_assert_int_gt(count_color((struct rect){0, 15, 160, 35}, COLOR_DIM), 0);
    for (int side = LEFT; side <= RIGHT; side += 2) {
        const double out = vec_distance(line->centre, line->left) + LANDSCAPE_VERGE_M * 0.75;
        ck_assert_int_gt(count_color(around(on_road(34, side * out), 1, 0), colors()->verge), 0);
    }
    ck_assert_int_gt(count_color((struct rect){0, 11, 160, 4}, colors()->haze), 20);
    finish();
}
END_TEST

/* What has just appeared at that point fills most of that radius to each side, and no more. */
static void expect_radius(vec2 centre, double radius)
{
    const vec2 right = vec_right(rig->world->cars[0].facing);
    for (int side = LEFT; side <= RIGHT; side += 2) {
        ck_assert_int_gt(count_changes(around(vec_step(centre, right, side * 0.8 * radius), 0, 0)),
                         0);
        ck_assert_int_eq(count_changes(around(vec_step(centre, right, side * 1.4 * radius), 0, 0)),
                         0);
    }
}

START_TEST(a_mover_and_a_puddle_are_as_wide_as_what_they_hit)
{
    on_straight();
    const vec2 at = on_road(14, 0);
    struct track_source source = track_check_ring(40, STRAIGHT_RADIUS_M);
    *LIST_PUSH(source.movers, source.mover_count) = (struct source_mover){"", at, at, 4, 6, 0};
    begin(view_rig_new_on(&source, (struct rules){.cars = 1}));
    source_free(&source);
    tracks_put_car(rig->world, 0, START_M, 0, 0);
    grid_resize(&rig->grid, 160, 50);
    look();
    rig->world->bodies[WORLD_FIRST_MOVER].kind = BODY_ABSENT;
    look();
    expect_radius(at, 4);
    rig->world->puddles[0] = (struct puddle){true, at, NO_CAR, 0};
    look();
    expect_radius(at, ITEM_PUDDLE_RADIUS_M);
    finish();
}
END_TEST

START_TEST(a_crowd_lines_the_finish_and_no_other_place)
{
    enum { COLOR_CROWD = 215 };
    on_straight();
    grid_resize(&rig->grid, 160, 50);
    look();
    ck_assert_int_eq(count_color(everywhere(), COLOR_CROWD), 0);
    tracks_put_car(rig->world, 0, rig->track.length - 45, 0, 0);
    look();
    ck_assert_int_gt(count_color(everywhere(), COLOR_CROWD), 0);
    finish();
}
END_TEST

START_TEST(a_shot_has_a_trail_behind_it_in_the_colour_of_its_kind)
{
    for (int dart = 0; dart < 2; dart++) {
        on_straight();
        const vec2 at = on_road(8, 0),
                   velocity = vec_scale(vec_right(rig->world->cars[0].facing), 80);
        world_add_shot(rig->world, (struct shot){.kind = dart ? SHOT_DART : SHOT_BULLET},
                       &(struct body){.kind = BODY_DYNAMIC, .position = at, .velocity = velocity});
        look();
        ck_assert_int_gt(
            count_color(around(on_road(8, -3), 4, 2), dart ? COLOR_CYAN : COLOR_ORANGE), 0);
    }
    finish();
}
END_TEST

START_TEST(a_kerb_lies_on_the_asphalt_and_ends_where_the_runoff_begins)
{
    on_ring(BEND_RADIUS_M, RIGHT, LANDSCAPE_FOREST);
    grid_resize(&rig->grid, 240, 70);
    rig->options.detail = VIEW_DETAIL_LOW;
    look();
    const double edge = rig->track.gates[0].half_width;
    for (int side = LEFT; side <= RIGHT; side += 2) {
        ck_assert_int_eq(count_color(around(on_road(6, side * (edge - 0.7)), 0, 0), COLOR_KERB), 1);
        ck_assert_int_eq(count_color(around(on_road(6, side * (edge + 0.7)), 0, 0), COLOR_KERB), 0);
    }
    finish();
}
END_TEST

START_TEST(the_warning_of_a_hunter_closes_in_and_then_goes)
{
    in_arena();
    look();
    struct hunter_spawn *spawn = &rig->world->pursuit.spawns[0];
    *spawn = (struct hunter_spawn){TICKS_PER_SECOND, {175, 100}};
    look();
    const int early = view_count_glyphs(&rig->grid, "!");
    spawn->ticks = 1;
    look();
    const int late = view_count_glyphs(&rig->grid, "!");
    ck_assert(early > late && late > 0);
    spawn->ticks = 0;
    look();
    ck_assert_int_eq(view_count_glyphs(&rig->grid, "!"), 0);
    finish();
}
END_TEST

START_TEST(the_mirror_shows_a_hunter_behind_on_the_side_that_it_is_on)
{
    for (int i = 0; i < 2 * VIEW_STYLES; i++) {
        const int side = i % 2 ? RIGHT : LEFT;
        in_arena();
        rig->scene.hud = true;
        rig->options.style = (enum view_style)(i / 2);
        world_put_car(rig->world, 1, (struct pose){{142, 100 + side * 4}, 0});
        look();
        const uint8_t color = scene_livery(&rig->scene, 1).color;
        const struct rect halves[] = {{24, 1, 15, 5}, {41, 1, 15, 5}};
        ck_assert_int_gt(count_color(halves[side == RIGHT], color), 3);
        ck_assert_int_eq(count_color(halves[side == LEFT], color), 0);
        ck_assert_int_gt(count_color(halves[side == LEFT], colors()->road), 30);
        const struct grid top = grid_window(&rig->grid, (struct rect){0, 1, 80, 5});
        for (int y = 0; y < top.height; y++)
            ck_assert(grid_at(&top, 24, y)->glyph == '|' && grid_at(&top, 55, y)->glyph == '|');
        rig->scene.looks_behind[0] = true;
        look();
        ck_assert_int_eq(count_color((struct rect){0, 1, 80, 3}, colors()->road), 0);
    }
    finish();
}
END_TEST

START_TEST(in_the_mirror_an_obstacle_hides_only_the_hunter_that_is_behind_it)
{
    in_arena();
    struct track_source source = source_clone(&rig->track.source);
    add_square(&source, SHAPE_OBSTACLE, vec(148, 96), 2.5);
    begin(view_rig_new_on(&source, (struct rules){.mode = MODE_PURSUIT, .cars = 1}));
    source_free(&source);
    rig->scene.hud = true;
    rig->options.style = VIEW_STYLE_ASCII;
    rig->world->car_count = 2;
    rig->world->cars[1] = rig->world->cars[0];
    world_put_car(rig->world, 0, (struct pose){{160, 100}, 0});
    for (int side = LEFT; side <= RIGHT; side += 2) {
        world_put_car(rig->world, 1, (struct pose){{141, 100 + side * 6.5}, 0});
        look();
        const int seen =
            count_color((struct rect){25, 1, 30, 5}, scene_livery(&rig->scene, 1).color);
        ck_assert_msg((seen > 6) == (side == RIGHT), "%d cells on side %d", seen, side);
    }
    finish();
}
END_TEST

START_TEST(an_obstacle_stands_out_from_the_road_and_hides_a_car_in_characters)
{
    on_straight();
    const vec2 block = on_road(14, -6);
    struct track_source source = track_check_ring(40, STRAIGHT_RADIUS_M);
    source.landscape = LANDSCAPE_FOREST;
    add_square(&source, SHAPE_OBSTACLE, block, 5);
    begin(view_rig_new_on(&source, (struct rules){.cars = 2}));
    source_free(&source);
    tracks_put_car(rig->world, 0, START_M, 0, 0);
    look();
    ck_assert_int_gt(count_color(around(block, 2, 2), colors()->barrier_stripes[0]), 4);
    const struct cell *side =
        grid_at(&rig->grid, around(on_road(9.5, -6), 0, 0).x, around(on_road(9.5, -6), 0, 0).y - 1);
    ck_assert_int_gt(color_rgb(side->pen.bg).b, color_rgb(side->pen.bg).r + 100);
    rig->options.style = VIEW_STYLE_ASCII;
    look();
    world_put_car(rig->world, 1, (struct pose){on_road(20, -7), 0});
    look();
    ck_assert_int_eq(count_changes(around(on_road(20, -7), 3, 0)), 0);
    finish();
}
END_TEST

START_TEST(in_ascii_a_car_has_windows_lamps_and_tyres_at_every_size_and_angle)
{
    static const struct cell_index sizes[] = {{40, 15}, {58, 21}, {90, 34}, {170, 53}};
    int last_glass = 0;
    on_straight();
    rig->options.style = VIEW_STYLE_ASCII;
    rig->options.detail = VIEW_DETAIL_LOW;
    struct car *car = &rig->world->cars[0];
    const double heading = car->heading;
    view_observe(rig->view, rig->world, &(struct events){0});
    for (int i = 0; i < 8 * COUNT_OF(sizes); i++) {
        const int eighth = i % 8;
        grid_resize(&rig->grid, sizes[i / 8].x, sizes[i / 8].y);
        car_face(car, trig_wrap(heading + eighth * TRIG_PI / 4));
        look();
        const struct grid near = grid_window(&rig->grid, around_car(0));
        const int glass = view_count_glyphs(&near, ":");
        ck_assert(glass > 2 && view_count_glyphs(&near, "O@") > 1 &&
                  !view_count_glyphs(&near, "#"));
        ck_assert_int_eq(count_color(around_car(0), COLOR_LAMP) > 0, eighth >= 3 && eighth <= 5);
        if (eighth == 0) {
            ck_assert_int_gt(glass, last_glass);
            last_glass = glass;
        }
        /* The lamps are at the end that is nearer, or on a side view at the tail. */
        double right = 0;
        for (int cell = 0; cell < rig->grid.width * rig->grid.height; cell++)
            right += (rig->grid.cells[cell].glyph == 'O') *
                     (cell % rig->grid.width - rig->grid.width / 2.0);
        if (i >= 8 && eighth % 4)
            ck_assert_msg((right > 0) == (eighth == 3 || eighth >= 6), "case %d", i);
    }
    finish();
}
END_TEST

START_TEST(in_ascii_a_car_stands_on_its_place_and_shows_that_it_brakes_or_has_finished)
{
    on_straight();
    rig->options.style = VIEW_STYLE_ASCII;
    tracks_put_car(rig->world, 1, START_M + 2, 6, 0);
    tracks_put_car(rig->world, 2, START_M + 4, 6, 0);
    look();
    const struct rect place = around(rig->world->bodies[1].position, 0, 0);
    const struct rect body = {place.x - 2, place.y - 1, 5, 2};
    const struct grid wheels = grid_window(&rig->grid, (struct rect){place.x - 6, place.y, 13, 2});
    ck_assert_int_ge(view_count_glyphs(&wheels, "@"), 4);
    ck_assert_int_gt(count_color(body, scene_livery(&rig->scene, 1).color), 3);
    ck_assert_int_eq(count_color(body, scene_livery(&rig->scene, 2).color), 0);
    rig->world->cars[1].command.brake = 1;
    look();
    ck_assert_int_eq(count_changes(everywhere()), 4);
    rig->world->bodies[2].kind = BODY_ABSENT;
    rig->world->progress[1].car_state = CAR_FINISHED;
    look();
    ck_assert_int_eq(count_color(body, colors()->road), 10);
    finish();
}
END_TEST

START_TEST(a_small_picture_gives_rows_to_the_road_from_one_second_ahead_to_three)
{
    on_straight();
    grid_resize(&rig->grid, 58, 21);
    look();
    ck_assert_int_ge(around(on_road(25, 0), 0, 0).y - around(on_road(120, 0), 0, 0).y, 3);
    finish();
}
END_TEST

START_TEST(only_the_road_that_is_about_to_be_driven_has_bright_barriers_far_away)
{
    for (int own = 0; own <= 1; own++) {
        on_ring(STRAIGHT_RADIUS_M, RIGHT, LANDSCAPE_CITY);
        rig->options.detail = VIEW_DETAIL_LOW;
        const double barrier = rig->track.gates[0].half_width + rig->track.source.runoff;
        const vec2 near = on_road(20, barrier), far = on_road(70, barrier);
        rig->world->progress[0].distance += own ? 0 : 1000;
        look();
        ck_assert(shows_barrier(near));
        ck_assert_int_eq(count_color(around(far, 1, 0), colors()->barrier_stripes[0]) > 0, own);
    }
    finish();
}
END_TEST

/* The smallest area that holds all of one colour within another. */
static struct rect extent_of(struct rect area, uint8_t color)
{
    int left = INT16_MAX, top = INT16_MAX, right = -1, bottom = -1;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            if (!has_color(x, y, color))
                continue;
            left = int_min(left, x);
            right = int_max(right, x);
            top = int_min(top, y);
            bottom = y;
        }
    }
    ck_require(right >= 0, "no colour %d", color);
    return (struct rect){left, top, right - left + 1, bottom - top + 1};
}

START_TEST(the_gantrys_posts_carry_a_chequered_beam_above_the_road_with_lamps_on_black)
{
    on_straight();
    tracks_put_car(rig->world, 0, rig->track.length - 22, 0, 0);
    grid_resize(&rig->grid, 200, 60);
    rig->options.detail = VIEW_DETAIL_LOW;
    look();
    const struct rect sky = {0, 0, 200, around(on_road(250, 0), 0, 0).y};
    const struct rect beam = extent_of(sky, COLOR_BLACK), lamps = extent_of(sky, COLOR_GO);
    const struct rect ends[] = {around(rig->track.gates[0].left, 4, 40),
                                around(rig->track.gates[0].right, 4, 40)};
    for (int side = 0; side < 2; side++) {
        const struct rect post = extent_of(ends[side], COLOR_KERB);
        ck_assert(abs(post.y - beam.y) <= 1 && post.width >= 3 && post.width <= 6);
        ck_assert_int_le(abs(side ? post.x - beam.x - beam.width : beam.x - post.x - post.width),
                         8);
        const struct rect half = {side ? lamps.x + lamps.width + 4 : beam.x, beam.y,
                                  lamps.x - beam.x - 4, beam.height};
        ck_assert_int_gt(3 * count_color(half, COLOR_BLACK), half.width * half.height);
        ck_assert_int_gt(3 * count_color(half, COLOR_INDEX_WHITE), half.width * half.height);
    }
    ck_assert(abs(2 * lamps.x + lamps.width - 200) <= 8 && lamps.width > 4 * lamps.height);
    ck_assert(lamps.y >= beam.y && lamps.y + lamps.height <= beam.y + beam.height);
    ck_assert_int_eq(count_color(lamps, COLOR_INDEX_WHITE), 0);
    ck_assert_int_eq(count_color((struct rect){0, sky.height, 200, 5}, COLOR_BLACK), 0);
    finish();
}
END_TEST

START_TEST(every_layer_of_the_skyline_shows_at_its_height_as_the_car_turns_round)
{
    for (int landscape = 1; landscape < LANDSCAPES; landscape++) {
        on_ring(STRAIGHT_RADIUS_M, RIGHT, (enum landscape)landscape);
        grid_resize(&rig->grid, 100, 36);
        const struct sky_layer *layers = landscapes[landscape].skyline;
        int upper[SKY_LAYERS] = {0}, lowest[SKY_LAYERS] = {0};
        for (int turn = 0; turn < 6; turn++) {
            world_put_car(rig->world, 0,
                          (struct pose){on_road(0, 0), trig_wrap(turn * TRIG_TURN / 6)});
            look();
            for (int i = 0; i < SKY_LAYERS && layers[i].count; i++) {
                upper[i] += count_color((struct rect){0, 0, 100, 6}, layers[i].tones[0]);
                lowest[i] += count_color((struct rect){0, 8, 100, 1}, layers[i].tones[0]);
            }
        }
        for (int i = 0; i < SKY_LAYERS && layers[i].count; i++) {
            const bool high = layers[i].lowest > 0 || layers[i].height > 0.5;
            ck_assert_msg((upper[i] > 0 || !high) && (lowest[i] > 5 || layers[i].lowest > 0) &&
                              upper[i] < 2000,
                          "landscape %d, layer %d", landscape, i);
        }
    }
    finish();
}
END_TEST

START_TEST(the_sky_has_all_its_bands_in_order_and_a_citys_towers_have_lit_windows)
{
    on_ring(STRAIGHT_RADIUS_M, RIGHT, LANDSCAPE_CITY);
    grid_resize(&rig->grid, 160, 50);
    look();
    const uint8_t *tones = landscapes[LANDSCAPE_CITY].skyline[2].tones;
    const struct rect sky = {0, 0, 160, 13}, towers = extent_of(sky, tones[0]);
    const int windows = count_color(sky, tones[2]), walls = count_color(sky, tones[0]);
    ck_assert(windows > walls / 10 && windows < walls / 2 &&
              count_color(towers, tones[2]) == windows);
    ck_assert(towers.y + towers.height == 13 && towers.height > 6 && towers.width > 100);
    on_straight();
    grid_resize(&rig->grid, 160, 50);
    rig->options.detail = VIEW_DETAIL_LOW;
    look();
    for (int band = 0, top = 0; band < SKY_BANDS; band++) {
        const struct rect rows = extent_of(sky, colors()->sky[band]);
        ck_assert(rows.y == top && rows.height >= 2 && rows.height <= 3 && rows.width == 160);
        top += rows.height;
    }
    finish();
}
END_TEST

START_TEST(an_arenas_ice_ends_at_its_boundary_and_its_lines_cross_in_squares)
{
    enum { COLOR_ICE = 67, COLOR_LINE = 241, COLOR_CROSSING = 250 };
    in_arena();
    struct track_source source = source_clone(&rig->track.source);
    add_square(&source, SHAPE_SURFACE, vec(200, 125), 12);
    source.shapes[0].surface = SURFACE_ICE;
    begin(view_rig_new_on(&source, (struct rules){.mode = MODE_PURSUIT, .cars = 1}));
    source_free(&source);
    memset(rig->world->pursuit.spawns, 0, sizeof rig->world->pursuit.spawns);
    world_put_car(rig->world, 0, (struct pose){{158, 100}, 0});
    grid_resize(&rig->grid, 160, 50);
    rig->options.detail = VIEW_DETAIL_MEDIUM;
    look();
    ck_assert(count_color(around(vec(192, 120), 0, 0), COLOR_ICE) &&
              !count_color(around(vec(210, 120), 0, 0), COLOR_ICE));
    for (int y = 90; y <= 108; y += 18) {
        ck_assert_int_gt(count_color(around(vec(180, y), 1, 0), COLOR_CROSSING), 0);
        ck_assert_int_gt(count_color(around(vec(167, y), 1, 0), COLOR_LINE), 0);
        ck_assert_int_gt(count_color(around(vec(175, y), 1, 0), COLOR_LINE), 0);
        ck_assert_int_gt(count_color(around(vec(162, y + (y < 100 ? 4 : -4)), 0, 0), COLOR_LINE),
                         0);
    }
    ck_assert_int_eq(count_color(around(vec(171, 96), 3, 0), COLOR_LINE), 0);
    finish();
}
END_TEST

START_TEST(flames_trail_from_two_exhausts_and_streaks_pass_on_both_sides)
{
    enum { COLOR_FLAME_ROOT = 230, COLOR_FLAME_TIP = 202, COLOR_AIR = 159 };
    on_straight();
    tracks_put_car(rig->world, 0, START_M, 0, 30);
    grid_resize(&rig->grid, 240, 70);
    rig->options.detail = VIEW_DETAIL_MEDIUM;
    rig->world->cars[0].boost.burning = true;
    rig->world->cars[0].slipstream = 1;
    look();
    const struct rect place = around(rig->world->bodies[0].position, 0, 0);
    for (int side = 0; side < 2; side++) {
        const struct rect half = {side * 120, 30, 120, 40};
        const struct rect root = extent_of(half, COLOR_FLAME_ROOT),
                          tip = extent_of(half, COLOR_FLAME_TIP);
        ck_assert(root.y > place.y && tip.y > root.y + 2 && tip.width < root.width);
        ck_assert(abs(root.x + root.width / 2 - 120) > 3 &&
                  abs(root.x + root.width / 2 - 120) < 12);
        const struct rect air = extent_of(half, COLOR_AIR);
        ck_assert(air.y < place.y - 5 && abs(air.x + air.width / 2 - 120) > 14);
    }
    finish();
}
END_TEST

START_TEST(a_sprite_is_cut_off_at_the_edges_of_the_picture)
{
    on_straight();
    rig->options.style = VIEW_STYLE_ASCII;
    rig->options.detail = VIEW_DETAIL_LOW;
    for (int ahead = -16; ahead < 0; ahead++) {
        tracks_put_car(rig->world, 1, START_M + ahead, -5, 0);
        look();
        const struct grid upper = grid_window(&rig->grid, (struct rect){0, 0, 80, 12});
        ck_assert_int_eq(view_count_glyphs(&upper, "@O:"), 0);
        ck_assert(ahead < -4 || count_color(everywhere(), scene_livery(&rig->scene, 1).color) > 5);
    }
    finish();
}
END_TEST

/* The smallest area that holds all that has changed. */
static struct rect extent_of_changes(void)
{
    struct rect area = everywhere();
    const int all = count_changes(area);
    ck_assert_int_gt(all, 0);
    while (count_changes((struct rect){area.x, area.y, 1, area.height}) == 0)
        area = (struct rect){area.x + 1, area.y, area.width - 1, area.height};
    while (count_changes((struct rect){area.x, area.y, area.width, 1}) == 0)
        area = (struct rect){area.x, area.y + 1, area.width, area.height - 1};
    while (count_changes((struct rect){area.x + area.width - 1, area.y, 1, area.height}) == 0)
        area.width--;
    while (count_changes((struct rect){area.x, area.y + area.height - 1, area.width, 1}) == 0)
        area.height--;
    return area;
}

START_TEST(a_white_car_has_red_trim_and_a_shadow_between_its_wheels)
{
    enum { COLOR_SHADOW = 232 };
    on_straight();
    grid_resize(&rig->grid, 240, 70);
    look();
    ck_assert_int_gt(count_color((struct rect){119, 40, 2, 20}, COLOR_RED), 4);
    ck_assert_int_gt(count_color((struct rect){119, 55, 2, 15}, COLOR_SHADOW), 1);
    finish();
}
END_TEST

START_TEST(a_shots_trail_tapers_and_smoke_rises_from_the_road_in_two_growing_puffs)
{
    on_straight();
    grid_resize(&rig->grid, 240, 70);
    look();
    world_add_shot(
        rig->world, (struct shot){.kind = SHOT_DART},
        &(struct body){.kind = BODY_DYNAMIC,
                       .position = on_road(8, 0),
                       .velocity = vec_scale(vec_right(rig->world->cars[0].facing), 120)});
    look();
    const struct rect shot = extent_of_changes();
    ck_assert_int_lt(2 * count_changes((struct rect){shot.x, shot.y, 5, shot.height}),
                     count_changes(shot) / 2);
    ck_assert(shot.height >= 4 && shot.height <= 6);

    rig->options.skid_marks = false;
    const vec2 at = on_road(3, -6);
    world_put_car(
        rig->world, 1,
        (struct pose){vec_step(at, rig->world->cars[0].facing, 3), rig->world->cars[0].heading});
    rig->world->cars[1].spin_ticks = 1;
    view_observe(rig->view, rig->world, &(struct events){0});
    rig->world->bodies[1].kind = BODY_ABSENT;
    const int start = rig->world->tick, ground = around(at, 0, 0).y;
    struct rect puffs[2];
    for (int late = 0; late <= 1; late++) {
        rig->world->tick = start + TICKS_PER_SECOND;
        look();
        rig->world->tick = start + 2 + late * 40;
        look();
        puffs[late] = extent_of_changes();
        ck_assert_int_le(abs(puffs[late].y + puffs[late].height - 1 - ground), 2 + late);
        ck_assert_int_eq(
            count_changes((struct rect){puffs[late].x + puffs[late].width / 2, 0, 1, 70}), 0);
    }
    ck_assert(puffs[1].height > puffs[0].height + 2 && puffs[1].y < puffs[0].y);
    finish();
}
END_TEST

START_TEST(a_round_tree_and_an_obstacle_each_have_a_lit_side_and_a_shaded_one)
{
    enum { COLOR_LIT_LEAVES = 178, COLOR_SHADED_LEAVES = 130 };
    on_straight();
    grid_resize(&rig->grid, 160, 50);
    int lit = 0, shaded = 0;
    for (int metres = 100; metres < 1300; metres += 100) {
        tracks_put_car(rig->world, 0, metres, 0, 0);
        look();
        lit += count_color(everywhere(), COLOR_LIT_LEAVES);
        shaded += count_color(everywhere(), COLOR_SHADED_LEAVES);
    }
    ck_assert_msg(lit > 10 && shaded > lit / 2 && shaded < 3 * lit, "%d, %d", lit, shaded);

    in_arena();
    struct track_source source = source_clone(&rig->track.source);
    add_square(&source, SHAPE_OBSTACLE, vec(180, 120), 6);
    begin(view_rig_new_on(&source, (struct rules){.mode = MODE_PURSUIT, .cars = 1}));
    source_free(&source);
    world_put_car(rig->world, 0, (struct pose){{165, 105}, TRIG_PI / 4});
    grid_resize(&rig->grid, 160, 50);
    look();
    const struct rect left = around(vec(180, 114), 0, 0), right = around(vec(174, 120), 0, 0);
    ck_assert_int_gt(color_rgb(grid_at(&rig->grid, left.x, left.y - 1)->pen.bg).b,
                     color_rgb(grid_at(&rig->grid, right.x, right.y - 1)->pen.bg).b);
    finish();
}
END_TEST

START_TEST(a_sprites_body_is_filled_out_to_its_bumper_and_a_hunters_glass_flashes)
{
    in_arena();
    rig->options.style = VIEW_STYLE_ASCII;
    world_put_car(rig->world, 1, (struct pose){{166, 94}, 0});
    look();
    const uint8_t color = scene_livery(&rig->scene, 1).color;
    const struct rect hunter = around(rig->world->bodies[1].position, 7, 4);
    int bumpers = 0, outlines = 0;
    for (int i = 0; i < hunter.width * hunter.height; i++) {
        const struct cell *cell =
            grid_at(&rig->grid, hunter.x + i % hunter.width, hunter.y + i / hunter.width);
        bumpers += (cell->glyph == '[' || cell->glyph == ']') && cell->pen.bg == color;
        outlines += (cell->glyph == '/' || cell->glyph == '\\') && cell->pen.fg == color;
    }
    ck_assert(bumpers == 2 && outlines >= 3);
    rig->world->tick += TICKS_PER_SECOND / 4;
    look();
    ck_assert_int_ge(count_changes(hunter), 3);
    finish();
}
END_TEST

START_TEST(a_landmark_has_its_true_size_and_grows_from_the_ground_at_the_end_of_its_range)
{
    static const int depths[] = {250, 470, 520};
    for (int i = 0; i < COUNT_OF(depths); i++) {
        on_straight();
        const vec2 at = vec_step(on_road(0, 0), rig->world->cars[0].facing, depths[i] - 15);
        grid_resize(&rig->grid, 200, 60);
        rig->options.detail = VIEW_DETAIL_MEDIUM;
        look();
        *LIST_PUSH(rig->track.source.landmarks, rig->track.source.landmark_count) =
            (struct source_landmark){LANDMARK_SKYSCRAPER, at, 0, 1};
        look();
        if (i == 2)
            ck_assert_int_eq(count_changes(everywhere()), 0);
        else
            ck_assert_int_le(abs(extent_of_changes().height - (i ? 2 : 12)), 1);
    }
    finish();
}
END_TEST

int main(void)
{
    return SUITE_RUN(in_the_mirror_an_obstacle_hides_only_the_hunter_that_is_behind_it,
                     a_white_car_has_red_trim_and_a_shadow_between_its_wheels,
                     a_shots_trail_tapers_and_smoke_rises_from_the_road_in_two_growing_puffs,
                     a_round_tree_and_an_obstacle_each_have_a_lit_side_and_a_shaded_one,
                     a_sprites_body_is_filled_out_to_its_bumper_and_a_hunters_glass_flashes,
                     a_landmark_has_its_true_size_and_grows_from_the_ground_at_the_end_of_its_range,
                     the_gantrys_posts_carry_a_chequered_beam_above_the_road_with_lamps_on_black,
                     every_layer_of_the_skyline_shows_at_its_height_as_the_car_turns_round,
                     the_sky_has_all_its_bands_in_order_and_a_citys_towers_have_lit_windows,
                     an_arenas_ice_ends_at_its_boundary_and_its_lines_cross_in_squares,
                     flames_trail_from_two_exhausts_and_streaks_pass_on_both_sides,
                     a_sprite_is_cut_off_at_the_edges_of_the_picture,
                     the_mirror_shows_a_hunter_behind_on_the_side_that_it_is_on,
                     an_obstacle_stands_out_from_the_road_and_hides_a_car_in_characters,
                     in_ascii_a_car_has_windows_lamps_and_tyres_at_every_size_and_angle,
                     in_ascii_a_car_stands_on_its_place_and_shows_that_it_brakes_or_has_finished,
                     a_small_picture_gives_rows_to_the_road_from_one_second_ahead_to_three,
                     only_the_road_that_is_about_to_be_driven_has_bright_barriers_far_away,
                     road_runoff_and_barriers_show_on_both_sides_in_every_landscape,
                     with_few_colours_the_blocks_use_only_those,
                     with_eight_colours_a_blue_car_shows_on_the_blue_road,
                     an_arena_has_a_wall_and_a_floor_that_shows_motion,
                     signs_on_the_outside_of_a_bend_point_into_it,
                     a_large_sign_has_a_chevron_that_points_into_the_bend,
                     kerbs_mark_a_bend_and_white_lines_a_straight,
                     the_finish_is_chequered_and_its_lamps_count_down_to_green,
                     an_arrow_at_the_edge_is_on_the_side_of_the_car_that_it_stands_for,
                     a_name_is_below_its_car_and_two_arrows_keep_apart,
                     a_look_behind_shows_who_follows_and_leaves_the_mouse_alone,
                     hunters_are_pointed_out_from_afar_and_flash_and_are_aimed_at,
                     a_car_shows_that_it_brakes_reverses_boosts_or_is_in_a_slipstream,
                     a_rival_has_its_colour_and_heading_and_fades_once_it_has_finished,
                     a_slide_leaves_smoke_and_skid_marks_that_fade,
                     scenery_stands_beside_the_road_and_never_on_it,
                     the_skyline_slides_left_as_the_car_turns_right,
                     zoom_enlarges_the_car_and_a_far_rival_stays_in_sight,
                     a_distant_rival_has_a_letter_but_a_friend_always_a_name,
                     sand_ends_at_the_barrier_and_an_obstacle_hides_what_is_in_it,
                     a_place_looks_the_same_wherever_the_car_has_been,
                     a_hit_throws_sparks_unless_the_link_is_slow,
                     the_start_has_a_gantry_on_two_posts_and_slots_and_a_beach_has_sand,
                     a_mover_and_a_puddle_are_as_wide_as_what_they_hit,
                     a_crowd_lines_the_finish_and_no_other_place,
                     a_shot_has_a_trail_behind_it_in_the_colour_of_its_kind,
                     a_kerb_lies_on_the_asphalt_and_ends_where_the_runoff_begins,
                     the_warning_of_a_hunter_closes_in_and_then_goes);
}
