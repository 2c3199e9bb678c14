#include "driftty/hud/notices.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/livery.h"
#include "driftty/draw/stroke.h"
#include "driftty/draw/terrain.h"
#include "driftty/track/track.h"

#define WARNING_S 2.6
#define SCAN_STEP_M 3.0
#define CORNER_SCAN_M 45.0
#define CORNER_LEAST_RAD (30 * TRIG_DEGREE)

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

/* How far the corner that starts there turns to the right, up to where it ends or turns back. */
static double corner_angle(const struct track *track, double distance)
{
    double angle = 0;
    for (int step = 0; step * SCAN_STEP_M < CORNER_SCAN_M; step++) {
        const struct gate *gate =
            &track->gates[track_spot_at(track, distance + step * SCAN_STEP_M).gate];
        if (!terrain_is_corner(gate) || gate->curvature * angle < 0)
            break;
        angle += gate->curvature * SCAN_STEP_M;
    }
    return angle;
}

/* A chevron sign where the road leaves the pane, pointing the way that the road will turn. */
static void point_at_corner(const struct viewport *viewport, const struct world *world, int car)
{
    const struct track *track = world->track;
    const int first = int_floor(world->progress[car].distance / SCAN_STEP_M);
    const int last = first + int_floor(world_speed(world, car) * WARNING_S / SCAN_STEP_M);
    vec2 exit_point = world->bodies[car].position;
    bool left_sight = false;
    bool was_corner = true;
    for (int step = first; step < last; step++) {
        const struct track_spot spot = track_spot_at(track, step * SCAN_STEP_M);
        const bool corner = terrain_is_corner(&track->gates[spot.gate]);
        if (!left_sight) {
            exit_point = spot.centre;
            left_sight = !in_sight(viewport, spot.centre);
        }
        const double angle = corner && !was_corner ? corner_angle(track, step * SCAN_STEP_M) : 0;
        was_corner = corner;
        if (fabs(angle) < CORNER_LEAST_RAD)
            continue;
        const char arrow = stroke_arrow(vec_scale(vec_right(spot.direction), angle));
        const char chevrons[] = {' ', arrow, arrow, arrow, ' ', '\0'};
        if (left_sight)
            draw_inside(viewport, camera_cell(&viewport->camera, exit_point), chevrons,
                        COUNT_OF(chevrons) - 1, pen_black_on(COLOR_GOLD));
        return;
    }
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

static void point_at_cars(const struct viewport *viewport, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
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

void edge_arrows_draw(const struct viewport *viewport, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    const struct progress *progress = &world->progress[car];
    if (world->track->gate_count == 0)
        point_at_cars(viewport, scene, car);
    else if (progress->car_state == CAR_RACING && !laps_wrong_way(progress))
        point_at_corner(viewport, world, car);
}
