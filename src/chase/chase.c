#include "driftty/chase/chase.h"

#include <stdlib.h>

#include "chase/layers.h"
#include "driftty/base/color.h"
#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"

#define CAR_RADIUS_M 5.0   /* with its flames */
#define USUAL_CELLS 1300.0 /* the pane of an 80x24 window */
#define LEAST_SLIPSTREAM 0.5
#define LIT_HAZE_FRACTION 0.4
#define FLAME_M 1.2
#define FLAME_FLICKER_M 0.4

/* The mirror looks back from the car's tail, so the car is not in it. */
#define MIRROR_BEHIND_M 2.0
#define MIRROR_HEIGHT_M 3.2
#define MIRROR_FOCAL_WIDTHS 0.9

enum { LEAST_MIRROR_ROWS = 4, MOST_MIRROR_ROWS = 8, MIRROR_ASPECT = 6 };

enum { FLICKER_TICKS = TICKS_PER_SECOND / 15 };

struct chase {
    struct raster raster;
    struct raster_history histories[VIEW_PANES];
    struct ground shore; /* where hills rise from a sea */
    struct roadside roadside;
};

struct chase *chase_new(const struct track *track, uint64_t seed)
{
    struct chase *chase = MEMORY_NEW(struct chase, 1);
    chase->roadside.track = track;
    chase->roadside.landscape = landscape_of(track, seed);
    chase->roadside.seed = seed;
    if (track_has_heights(track) && chase->roadside.landscape == &landscapes[LANDSCAPE_WATER])
        chase->shore = ground_make_shore(track);
    chase->roadside.ground = chase->shore.heights ? &chase->shore : &track->ground;
    return chase;
}

void chase_free(struct chase *chase)
{
    raster_free(&chase->raster);
    ground_free(&chase->shore);
    for (int pane = 0; pane < VIEW_PANES; pane++)
        free(chase->histories[pane].cells);
    free(chase);
}

/* Whether a deck lies over the car and below the camera. */
static bool is_under_deck(const struct chase_pane *pane, int car)
{
    const struct world *world = pane->scene->world;
    struct track_spot top;
    return world->track->has_node_heights &&
           track_locate(world->track, world->bodies[car].position, &top) &&
           !track_same_level(world->track, top.gate, world_gate(world, car)) &&
           world->track->gates[top.gate].height < pane->camera.base + pane->camera.height;
}

/* A car under a deck shows faintly through it. */
static struct car_shape shape_of(const struct projection *projection, const struct chase_pane *pane,
                                 int car)
{
    const struct world *world = pane->scene->world;
    const struct car *state = &world->cars[car];
    const bool boosting = state->boost.burning || state->thunder_ticks;
    struct projection own = projection_on_road(projection, world->track, world_gate(world, car));
    const bool under_deck = car != pane->car && is_under_deck(pane, car);
    own.in_front = car == pane->car || under_deck;
    return (struct car_shape){
        .projection = own,
        .model = state->model,
        .at = world->bodies[car].position,
        .facing = state->facing,
        .livery = scene_livery(pane->scene, car),
        .velocity = world->bodies[car].velocity,
        .flame = boosting ? FLAME_M + FLAME_FLICKER_M * (world->tick / FLICKER_TICKS % 2) : 0,
        .thunder = state->thunder_ticks > 0,
        .braking = state->command.brake > 0 && !state->reversing,
        .reversing = state->reversing,
        .in_slipstream = car == pane->car && state->slipstream > LEAST_SLIPSTREAM &&
                         pane->detail < VIEW_DETAIL_LOW,
        .transparent = under_deck || scene_is_transparent(pane->scene, car, pane->car),
        .hunter = scene_is_hunter(pane->scene, car),
        .tick = world->tick,
    };
}

static int compare_depths(const void *a, const void *b)
{
    const struct car_shape *first = a, *second = b;
    const double further = projection_depth(&first->projection, first->at) -
                           projection_depth(&second->projection, second->at);
    if (first->projection.in_front != second->projection.in_front)
        return first->projection.in_front ? 1 : -1;
    return (further < 0) - (further > 0);
}

/* The cars that may be in sight and the ghosts, from far to near, and last the car that is
 * followed. Returns how many. */
static int list_cars(const struct projection *projection, const struct chase_pane *pane,
                     struct car_shape cars[WORLD_CARS + GHOST_KINDS])
{
    const struct world *world = pane->scene->world;
    int count = 0;
    for (int car = 0; car < world->car_count; car++)
        if (world_has(world, car) &&
            projection_shows(projection, world->bodies[car].position, CAR_RADIUS_M))
            cars[count++] = shape_of(projection, pane, car);
    for (enum ghost_kind kind = 0; kind < GHOST_KINDS; kind++) {
        const struct ghost_car *ghost = scene_ghost(pane->scene, pane->car, kind);
        if (!ghost || !projection_shows(projection, ghost->pose.at, CAR_RADIUS_M))
            continue;
        cars[count++] = (struct car_shape){
            .projection = projection_on_road(projection, world->track, ghost->gate),
            .model = world->cars[pane->car].model,
            .at = ghost->pose.at,
            .facing = trig_direction(ghost->pose.heading),
            .livery = ghost->livery,
            .transparent = true};
    }
    for (struct car_shape *car = cars; car < cars + count; car++) {
        car->sprite = projection->ascii;
        car->slope = track_slope(world->track, car->projection.gate, car->at);
        if (pane->scene->options->blue_road &&
            color_ansi(car->livery.color) % ANSI_BRIGHT == ANSI_BLUE)
            car->livery.color = COLOR_CYAN;
    }
    qsort(cars, (size_t)count, sizeof *cars, compare_depths);
    return count;
}

/* The fraction of the cells that should change in a frame. Blocks cost more to send than ascii. A
 * larger pane is allowed a larger fraction, since whoever has one wants the detail. */
static double change_budget(const struct grid *grid, bool ascii, enum view_detail detail)
{
    static const double fractions[VIEW_DETAILS] = {0.085, 0.085, 0.07, 0.04};
    return fractions[detail] * (ascii ? 2.4 : 1) *
           real_max(grid->width * grid->height / USUAL_CELLS, 1);
}

static void draw_picture(struct chase *chase, const struct grid *grid,
                         const struct chase_pane *pane, bool mirror)
{
    const struct world *world = pane->scene->world;
    const struct view_options *options = pane->scene->options;
    const enum raster_glyphs glyphs = view_glyphs(*options);
    const bool scenery = pane->detail < VIEW_DETAIL_MEDIUM,
               effects = pane->detail < VIEW_DETAIL_LOW;
    /* The sky and the ground cover everything first, but in an arena the ground comes later. */
    (world->track->source.kind == TRACK_ARENA ? raster_begin : raster_begin_uncleared)(
        &chase->raster, grid->width, grid->height);
    chase->raster.ansi_colors = options->style == VIEW_STYLE_BLOCKS ? options->ansi_colors : 0;
    struct projection projection = projection_of(&pane->camera, &chase->raster, glyphs);
    projection.ground = *chase->roadside.ground;
    const struct landscape_style *landscape = chase->roadside.landscape;
    const struct color_scheme colors = landscape_scheme(landscape, options),
                              forest = landscape_scheme(&landscapes[LANDSCAPE_FOREST], options);
    struct road road = {
        .projection = &projection,
        .camera = &pane->camera,
        .track = world->track,
        .distance = world->progress[pane->car].distance,
        .landscape = landscape,
        .colors = &colors,
        .land = chase->shore.heights ? &forest : &colors,
        .striped = effects,
    };
    road.lit_haze = color_mix(road.land->haze, road.land->ground[GROUND_LIT], LIT_HAZE_FRACTION);
    road_find_strips(&road);

    const int horizon = sky_draw(&road, scenery);
    if (track_has_heights(world->track))
        projection.clear_depth = ground_draw_hills(&road, horizon);
    if (world->track->has_node_heights) {
        projection.clear_depth = 0;
        road_each_strip(&road, road_draw_deck);
    }
    road_draw_ground(&road);
    objects_draw_flat(&projection, effects && options->skid_marks ? pane->effects : NULL, world);
    struct car_shape cars[WORLD_CARS + GHOST_KINDS];
    const int count = list_cars(&projection, pane, cars);
    for (int i = 0; i < count; i++)
        car_shape_draw_shadow(&cars[i]);

    for (int i = 0; i < count; i++)
        if (!cars[i].transparent)
            car_shape_draw(&cars[i]);
    objects_draw_solid(&projection, world);
    road_draw_structures(&road, world->tick);
    free(road.strips);
    if (effects)
        landmarks_draw(&projection, world->track);
    if (scenery)
        roadside_draw(&chase->roadside, &projection, world->bodies[pane->car].position);
    if (effects)
        objects_draw_particles(&projection, pane->effects, world);
    for (int i = 0; i < count; i++)
        if (cars[i].transparent)
            car_shape_draw(&cars[i]);

    if (mirror) {
        raster_mirror(&chase->raster);
        raster_to_cells(&chase->raster, grid, glyphs);
    } else {
        raster_to_steady_cells(&chase->raster, grid, glyphs, &chase->histories[pane->index],
                               change_budget(grid, projection.ascii, pane->detail));
    }
    for (int i = 0; i < count; i++)
        (projection.ascii ? car_sprite_draw : car_shape_draw_number)(grid, &cars[i], mirror);
}

/* In the sky, in a frame. */
static void draw_mirror(struct chase *chase, const struct grid *grid, struct chase_pane pane)
{
    const int rows = int_clamp(grid->height / 4, LEAST_MIRROR_ROWS, MOST_MIRROR_ROWS),
              columns = int_min(rows * MIRROR_ASPECT, grid->width * 2 / 3);
    const struct rect area = {(grid->width - columns) / 2, 0, columns, rows};
    const struct grid window = grid_window(grid, area);
    const double heading = pane.camera.heading + TRIG_PI;
    const vec2 at = vec_step(pane.scene->world->bodies[pane.car].position, trig_direction(heading),
                             MIRROR_BEHIND_M);
    pane.camera = (struct chase_camera){
        at, MIRROR_HEIGHT_M, heading, columns * MIRROR_FOCAL_WIDTHS, 1, columns, rows, 0, 0};
    pane.detail = VIEW_DETAIL_LOW;
    grid_fill(grid, (struct rect){area.x - 1, 0, columns + 2, rows}, '|', pen_on_panel(COLOR_TEXT));
    grid_fill(grid, (struct rect){area.x - 1, rows, columns + 2, 1}, '"', pen_over(COLOR_TEXT));
    draw_picture(chase, &window, &pane, true);
}

void chase_draw(struct chase *chase, const struct grid *grid, const struct chase_pane *pane)
{
    const struct view_scene *scene = pane->scene;
    draw_picture(chase, grid, pane, false);
    if (!scene->hud)
        return;
    labels_draw(grid, pane);
    if (modes[scene->world->rules.mode].has_hunters && !scene->trackside &&
        !scene->looks_behind[pane->index] && grid->height >= 3 * LEAST_MIRROR_ROWS &&
        grid->width >= 3 * LEAST_MIRROR_ROWS)
        draw_mirror(chase, grid, *pane);
}
