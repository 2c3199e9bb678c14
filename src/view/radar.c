#include "driftty/view/radar.h"

#include "driftty/view/ink.h"
#include "driftty/view/livery.h"
#include "driftty/view/minimap.h"

static void mark(const struct radar *radar, vec2 point, char glyph, struct pen pen)
{
    /* A map of the centre line alone ends before the road's outer edge does. */
    const struct cell_index at = camera_cell(&radar->camera, point);
    grid_put(&radar->marked, int_clamp(at.x, 0, radar->marked.width - 1),
             int_clamp(at.y, 0, radar->marked.height - 1), (uint32_t)glyph, pen);
}

static void mark_car(const struct radar *radar, const struct view_scene *scene, int car)
{
    const struct livery livery = livery_of(&scene->world->rules, car, scene->options->palette);
    if (world_has(scene->world, car))
        mark(radar, scene->world->bodies[car].position, livery.mark, livery_badge(livery));
}

static void mark_all(const struct radar *radar, const struct view_scene *scene)
{
    const struct world *world = scene->world;
    grid_blit(&radar->marked, 0, 0, &radar->track);
    for (int player = 0; player < RULES_MAX_PLAYERS; player++)
        if (scene->ghosts[player])
            mark(radar, scene->ghosts[player]->at, 'g', ink_plate(INK_DIM));
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.arrivals[i].ticks > 0)
            mark(radar, world->pursuit.arrivals[i].at, '!', ink_plate(INK_GOLD));
    for (int car = world->car_count - 1; car >= 0; car--)
        mark_car(radar, scene, car);
    mark_car(radar, scene, scene->follow[0]);
}

void radar_draw(struct radar *radar, const struct grid *grid, const struct view_scene *scene)
{
    const struct view_options *options = scene->options;
    const bool reshaped = radar->track.width != grid->width ||
                          radar->track.height != grid->height || radar->style != options->style;
    if (reshaped) {
        grid_resize(&radar->track, grid->width, grid->height);
        grid_resize(&radar->marked, grid->width, grid->height);
        radar->camera = minimap_draw(&radar->track, scene->world->track, options->style, INK_PANEL);
        radar->style = options->style;
    }
    const int beat = int_floor(scene->world->tick * TICK_S * options->minimap_hz);
    if (reshaped || beat != radar->beat || radar->palette != options->palette ||
        radar->followed != scene->follow[0]) {
        mark_all(radar, scene);
        radar->beat = beat;
        radar->palette = options->palette;
        radar->followed = scene->follow[0];
    }
    grid_blit(grid, 0, 0, &radar->marked);
}

void radar_free(struct radar *radar)
{
    grid_free(&radar->track);
    grid_free(&radar->marked);
}
