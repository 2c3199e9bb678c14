#include "driftty/hud/notices.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/livery.h"
#include "driftty/draw/stroke.h"

static bool in_sight(const struct viewport *viewport, vec2 point)
{
    return viewport_shows(viewport, point, 0);
}

/* Draws the text at the cell, or as near as keeps all of it in the pane. */
static void draw_inside(const struct viewport *viewport, struct cell_index at, const char *text,
                        int width, struct pen pen)
{
    grid_text(&viewport->grid, int_clamp(at.x - width / 2, 0, viewport->grid.width - width),
              int_clamp(at.y, 0, viewport->grid.height - 1), pen, text);
}

/* A mark and an arrow where the line from the car to the target leaves the pane. */
static void point_at(const struct viewport *viewport, vec2 from, vec2 target, char mark,
                     struct pen pen)
{
    if (in_sight(viewport, target))
        return;
    const struct box sight = camera_bounds(&viewport->camera);
    const vec2 offset = vec_sub(target, from);
    const vec2 space = {offset.x > 0 ? sight.max.x - from.x : from.x - sight.min.x,
                        offset.y > 0 ? sight.max.y - from.y : from.y - sight.min.y};
    const bool sideways = space.x * fabs(offset.y) < space.y * fabs(offset.x);
    const double fraction = sideways ? space.x / fabs(offset.x) : space.y / fabs(offset.y);
    const char arrow = stroke_arrow(sideways ? vec(offset.x, 0) : vec(0, offset.y));
    const char before[] = {arrow, mark, '\0'};
    const char after[] = {mark, arrow, '\0'};
    draw_inside(viewport, camera_cell(&viewport->camera, vec_step(from, offset, fraction)),
                arrow == '<' ? before : after, 2, pen);
}

void edge_arrows_draw(const struct viewport *viewport, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    if (world->track->gate_count > 0)
        return;
    const vec2 from = world->bodies[car].position;
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.spawns[i].ticks > 0)
            point_at(viewport, from, world->pursuit.spawns[i].at, '!', pen_black_on(COLOR_GOLD));
    for (int other = 0; other < world->car_count; other++) {
        const struct livery livery = scene_livery(scene, other);
        if (other != car && world_has(world, other))
            point_at(viewport, from, world->bodies[other].position, livery.mark,
                     livery_badge(livery));
    }
}
