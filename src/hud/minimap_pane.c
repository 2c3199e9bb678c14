#include "driftty/hud/minimap_pane.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/livery.h"
#include "driftty/draw/minimap.h"

static void mark(const struct minimap_pane *pane, vec2 point, char glyph, struct pen pen)
{
    /* A map of the centre line alone ends before the road's outer edge does. */
    const struct cell_index at = camera_cell(&pane->camera, point);
    grid_put(&pane->marked, int_clamp(at.x, 0, pane->marked.width - 1),
             int_clamp(at.y, 0, pane->marked.height - 1), (uint32_t)glyph, pen);
}

static void mark_car(const struct minimap_pane *pane, const struct view_scene *scene, int car)
{
    const struct livery livery = scene_livery(scene, car);
    if (world_has(scene->world, car))
        mark(pane, scene->world->bodies[car].position, livery.mark, livery_badge(livery));
}

static void mark_all(const struct minimap_pane *pane, const struct view_scene *scene)
{
    const struct world *world = scene->world;
    grid_blit(&pane->marked, 0, 0, &pane->track);
    for (int player = 0; player < RULES_MAX_PLAYERS; player++)
        if (scene->ghosts[player])
            mark(pane, scene->ghosts[player]->at, 'g', pen_black_on(COLOR_DIM));
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.spawns[i].ticks > 0)
            mark(pane, world->pursuit.spawns[i].at, '!', pen_black_on(COLOR_GOLD));
    for (int car = world->car_count - 1; car >= 0; car--)
        mark_car(pane, scene, car);
    mark_car(pane, scene, scene->follow[0]);
}

void minimap_pane_draw(struct minimap_pane *pane, const struct grid *grid,
                       const struct view_scene *scene)
{
    const struct view_options *options = scene->options;
    const bool stale = pane->track.width != grid->width || pane->track.height != grid->height ||
                       pane->style != options->style;
    if (stale) {
        grid_resize(&pane->track, grid->width, grid->height);
        grid_resize(&pane->marked, grid->width, grid->height);
        pane->camera = minimap_draw(&pane->track, scene->world->track, options->style, COLOR_PANEL);
        pane->style = options->style;
    }
    const int refresh = int_floor(scene->world->tick * TICK_S * options->minimap_hz);
    if (stale || refresh != pane->refresh || pane->palette != options->palette ||
        pane->followed != scene->follow[0]) {
        mark_all(pane, scene);
        pane->refresh = refresh;
        pane->palette = options->palette;
        pane->followed = scene->follow[0];
    }
    grid_blit(grid, 0, 0, &pane->marked);
}

void minimap_pane_free(struct minimap_pane *pane)
{
    grid_free(&pane->track);
    grid_free(&pane->marked);
}
