#include "driftty/chase/chase.h"

#include <stdlib.h>

#include "chase/layers.h"
#include "driftty/base/memory.h"

#define CAR_RADIUS_M 5.0   /* with its flames */
#define USUAL_CELLS 1300.0 /* the pane of an 80x24 window */
#define LEAST_SLIPSTREAM 0.5
#define FLAME_M 1.2
#define FLAME_FLICKER_M 0.4

enum { FLICKER_TICKS = TICKS_PER_SECOND / 15, COLOR_GHOST = 159 };

struct chase {
    struct raster raster;
    struct raster_history histories[VIEW_PANES];
    struct roadside roadside;
};

struct chase *chase_new(const struct track *track, uint64_t seed)
{
    struct chase *chase = MEMORY_NEW(struct chase, 1);
    chase->roadside.track = track;
    chase->roadside.landscape = landscape_of(track, seed);
    chase->roadside.seed = seed;
    return chase;
}

void chase_free(struct chase *chase)
{
    if (!chase)
        return;
    raster_free(&chase->raster);
    for (int pane = 0; pane < VIEW_PANES; pane++)
        raster_history_free(&chase->histories[pane]);
    free(chase);
}

static struct car_shape shape_of(const struct chase_pane *pane, int car)
{
    const struct world *world = pane->scene->world;
    const struct car *state = &world->cars[car];
    const bool boosting = state->boost.burning || state->thunder_ticks;
    return (struct car_shape){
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
        .transparent = scene_is_transparent(pane->scene, car, pane->car),
        .hunter = scene_is_hunter(pane->scene, car),
        .tick = world->tick,
    };
}

static bool shows_car(const struct projection *projection, const struct world *world, int car)
{
    return world_has(world, car) &&
           projection_shows(projection, world->bodies[car].position, CAR_RADIUS_M);
}

/* The transparent cars, or the others. */
static void
draw_cars(const struct projection *projection, const struct chase_pane *pane, bool transparent,
          void (*draw)(const struct projection *projection, const struct car_shape *car))
{
    const struct world *world = pane->scene->world;
    for (int car = 0; car < world->car_count; car++) {
        if (!shows_car(projection, world, car))
            continue;
        const struct car_shape shape = shape_of(pane, car);
        struct projection own = *projection;
        own.in_front = car == pane->car;
        if (shape.transparent == transparent)
            draw(&own, &shape);
    }
}

static void draw_ghost(const struct projection *projection, const struct chase_pane *pane)
{
    const struct pose *ghost = scene_ghost(pane->scene, pane->car);
    if (ghost && projection_shows(projection, ghost->at, CAR_RADIUS_M))
        car_shape_draw(projection,
                       &(struct car_shape){.model = pane->scene->world->cars[pane->car].model,
                                           .at = ghost->at,
                                           .facing = trig_direction(ghost->heading),
                                           .livery = {.color = COLOR_GHOST},
                                           .transparent = true});
}

/* The fraction of the cells that should change in a frame. Blocks cost more to send than ascii. A
 * larger pane is allowed a larger fraction, since whoever has one wants the detail. */
static double change_budget(const struct grid *grid, bool ascii, enum view_detail detail)
{
    static const double fractions[VIEW_DETAILS] = {0.085, 0.085, 0.07, 0.05};
    return fractions[detail] * (ascii ? 2.4 : 1) *
           real_max(grid->width * grid->height / USUAL_CELLS, 1);
}

void chase_draw(struct chase *chase, const struct grid *grid, const struct chase_pane *pane)
{
    const struct world *world = pane->scene->world;
    const struct view_options *options = pane->scene->options;
    const bool scenery = pane->detail < VIEW_DETAIL_MEDIUM,
               effects = pane->detail < VIEW_DETAIL_LOW;
    raster_begin(&chase->raster, grid->width, grid->height);
    chase->raster.ansi_colors = options->style == VIEW_STYLE_BLOCKS ? options->ansi_colors : 0;
    const struct projection projection =
        projection_of(&pane->camera, &chase->raster, view_glyphs(*options));
    const struct landscape_style *landscape = chase->roadside.landscape;
    const struct road road = {&projection, world->track, landscape,
                              landscape_scheme(landscape, options), effects};

    sky_draw(&road, scenery);
    road_draw_ground(&road);
    if (effects && options->skid_marks)
        objects_draw_skids(&projection, pane->effects, world->tick);
    objects_draw_flat(&projection, world);
    draw_cars(&projection, pane, false, car_shape_draw_shadow);

    draw_cars(&projection, pane, false, car_shape_draw);
    objects_draw_solid(&projection, world);
    road_draw_structures(&road, world->tick);
    if (effects)
        landmarks_draw(&projection, world->track);
    if (scenery)
        roadside_draw(&chase->roadside, &projection, world->bodies[pane->car].position);
    if (effects)
        objects_draw_particles(&projection, pane->effects, world->tick);
    draw_cars(&projection, pane, true, car_shape_draw);
    draw_ghost(&projection, pane);

    raster_to_steady_cells(&chase->raster, grid, view_glyphs(*options),
                           &chase->histories[pane->index],
                           change_budget(grid, projection.ascii, pane->detail));
    if (pane->scene->hud)
        labels_draw(grid, pane);
}
