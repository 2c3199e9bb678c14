#include "view/layers.h"

#include <stdlib.h>

#include "driftty/draw/colors.h"

#define ASCII_EXTENT_COLUMNS 3.0
/* Any car's shape lies within the second fraction of its length from a line down its middle, which
 * reaches the first fraction each way. */
#define AXIS_FRACTION 0.38
#define WIDTH_FRACTION 0.34
#define HALF_CELL_COLUMNS 1.0

static struct sprite sprite_of(const struct view_scene *scene, int car, int followed)
{
    const struct world *world = scene->world;
    const struct car *state = &world->cars[car];
    return (struct sprite){
        .at = world->bodies[car].position,
        .facing = state->facing,
        .livery = scene_livery(scene, car),
        .model = (enum car_kind)(state->model - car_models),
        .bright = car == followed || modes[world->rules.mode].has_hunters,
        .braking = state->command.brake > 0 && !state->reversing,
        .transparent =
            scene_is_transparent(scene, car, followed) || scene_is_under_deck(world, car),
    };
}

/* In columns, from a car's middle to just clear of it. */
static double car_extent(const struct viewport *viewport)
{
    return viewport->blocks ? sprite_length(viewport) / 2 + 1 : ASCII_EXTENT_COLUMNS;
}

/* Rows from a car's own to the first that is clear of it, up or down. */
static int clear_rows(const struct viewport *viewport)
{
    return int_round(car_extent(viewport) / CAMERA_ASPECT + 0.2);
}

/* In columns, from the middle of a cell to the line down the middle of a car in blocks. */
static double distance_to_car(const struct viewport *viewport, const struct world *world, int car,
                              struct cell_index cell)
{
    const double scale = viewport->camera.scale;
    const vec2 middle = viewport_snap(viewport, world->bodies[car].position);
    const vec2 half =
        vec_scale(world->cars[car].facing, sprite_length(viewport) * scale * AXIS_FRACTION);
    return segment_distance((struct segment){vec_sub(middle, half), vec_add(middle, half)},
                            camera_point(&viewport->camera, cell.x, cell.y)) /
           scale;
}

/* Whether a tag there would cover no car, and be nearer to its own than to any other. */
static bool tag_fits(const struct viewport *viewport, const struct world *world, int car,
                     struct cell_index cell)
{
    const double own = distance_to_car(viewport, world, car, cell);
    for (int other = 0; other < world->car_count; other++)
        if (other != car && world_has(world, other) &&
            distance_to_car(viewport, world, other, cell) < own)
            return false;
    return own > sprite_length(viewport) * WIDTH_FRACTION + HALF_CELL_COLUMNS;
}

/* A shape has no space for a letter, so in blocks it floats beside the car, if it can. */
static void draw_tag(const struct viewport *viewport, const struct view_scene *scene, int car)
{
    static const struct cell_index directions[] = {
        {0, -1}, {0, 1}, {CAMERA_ASPECT, 0}, {-CAMERA_ASPECT, 0}};
    const struct world *world = scene->world;
    const struct cell_index at = camera_cell(&viewport->camera, world->bodies[car].position);
    const struct livery livery = scene_livery(scene, car);
    for (int i = 0; i < 2 * COUNT_OF(directions); i++) {
        const int steps = clear_rows(viewport) + i % 2;
        const struct cell_index cell = {at.x + directions[i / 2].x * steps,
                                        at.y + directions[i / 2].y * steps};
        if (tag_fits(viewport, world, car, cell)) {
            grid_put(&viewport->grid, cell.x, cell.y, (uint32_t)livery.mark,
                     pen_bold_over(livery.color));
            return;
        }
    }
}

/* Over (-1) or under (1) a car, unless that would hide the one that is followed, at `own_at`. */
static bool draw_label(const struct viewport *viewport, vec2 car_at, vec2 own_at, int side,
                       struct pen pen, const char *text)
{
    const struct cell_index at = camera_cell(&viewport->camera, car_at);
    const struct cell_index own = camera_cell(&viewport->camera, own_at);
    const int y = at.y + side * clear_rows(viewport), half = text_width(text) / 2;
    if (abs(y - own.y) < clear_rows(viewport) && abs(at.x - own.x) < half + car_extent(viewport))
        return false;
    grid_text(&viewport->grid, at.x - half, y, pen, text);
    return true;
}

static void draw_number(const struct viewport *viewport, vec2 car_at, vec2 own_at,
                        struct livery livery)
{
    if (livery.number)
        draw_label(viewport, car_at, own_at, 1, pen_bold_over(livery.color),
                   text_format("#%02d", livery.number).text);
}

/* On the starting grid, a label says which car to watch. */
static void draw_name(const struct viewport *viewport, vec2 car_at, const char *name)
{
    const struct cell_index at = camera_cell(&viewport->camera, car_at);
    const int y = at.y + clear_rows(viewport);
    grid_put(&viewport->grid, at.x, y, '^', pen_bold_over(COLOR_GOLD));
    grid_printf(&viewport->grid, at.x - text_width(name) / 2 - 1, y + 1, pen_black_on(COLOR_GOLD),
                " %s ", name);
}

/* Brackets round the hunter that a shot would bend toward. */
static void draw_sights(const struct viewport *viewport, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    const int target = scene_gun_target(scene, car);
    if (target == NO_CAR)
        return;
    const vec2 at = world->bodies[target].position;
    const int range = int_round(car_extent(viewport));
    viewport_text(viewport, at, -range, pen_bold_over(COLOR_GOLD), "[");
    viewport_text(viewport, at, range, pen_bold_over(COLOR_GOLD), "]");
}

/* Those under a deck, or the others. The followed car is on top of its level. */
static void draw_cars(const struct viewport *viewport, const struct view_scene *scene, int followed,
                      bool under_deck)
{
    const struct world *world = scene->world;
    for (int i = world->car_count - 1; i >= -1; i--) {
        const int car = i < 0 ? followed : i;
        if (i == followed || !world_has(world, car) ||
            scene_is_under_deck(world, car) != under_deck)
            continue;
        const struct sprite sprite = sprite_of(scene, car, followed);
        sprite_draw(viewport, &sprite);
    }
}

void car_layer_draw(const struct viewport *viewport, const struct view_scene *scene, int followed)
{
    const struct world *world = scene->world;
    const struct sprite own = sprite_of(scene, followed, followed);
    for (enum ghost_kind kind = 0; kind < GHOST_KINDS; kind++) {
        const struct ghost_car *ghost = scene_ghost(scene, followed, kind);
        if (ghost)
            sprite_draw(viewport,
                        &(struct sprite){ghost->pose.at, trig_direction(ghost->pose.heading),
                                         ghost->livery, own.model, .transparent = true});
    }
    if (scene->hud && world_has(world, followed))
        sprite_draw_marker(viewport, &own);
    draw_cars(viewport, scene, followed, true);
    draw_cars(viewport, scene, followed, false);
}

void car_layer_draw_labels(const struct viewport *viewport, const struct view_scene *scene,
                           int followed)
{
    const struct world *world = scene->world;
    const bool pursuit = modes[world->rules.mode].has_hunters;
    const vec2 own_at = world->bodies[followed].position;
    const struct ghost_car *ghost = scene_ghost(scene, followed, GHOST_BEST_LAP);
    if (ghost)
        draw_number(viewport, ghost->pose.at, own_at, ghost->livery);
    for (int car = world->car_count - 1; car >= 0; car--) {
        if (!world_has(world, car))
            continue;
        const vec2 at = world->bodies[car].position;
        const struct livery livery = scene_livery(scene, car);
        const bool named =
            scene_is_remote(scene, car) &&
            draw_label(viewport, at, own_at, -1, livery_badge(livery), scene->roster->names[car]);
        if (!named && viewport->blocks && world->car_count > 1 && (!pursuit || car == followed))
            draw_tag(viewport, scene, car);
        if (car != followed || world->tick >= COUNTDOWN_TICKS) /* else its name is there */
            draw_number(viewport, at, own_at, livery);
    }
    draw_sights(viewport, scene, followed);
    if (world_has(world, followed) && world->tick < COUNTDOWN_TICKS)
        draw_name(viewport, own_at, scene->roster->names[followed]);
}
