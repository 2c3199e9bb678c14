#include "nav/location.h"

#include <stddef.h>

/* Snapping moves walls by less than this. */
#define SLACK_M 0.01
/* A point on a side is taken this share of the way to the middle of its triangle. */
#define INWARD_SHARE 1e-6
/* A place is too tight when it has less room than this share of the traveller's radius. */
#define SQUEEZE_SHARE 0.75
enum { MOST_SHOVES = 8 };

/* The point of the triangle that is nearest. */
static vec2 nearest_within(const struct nav_mesh *mesh, int triangle, vec2 point)
{
    vec2 corners[3];
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        const struct segment side = nav_mesh_side(mesh, triangle, i);
        corners[i] = side.a;
        inside = inside && vec_cross(vec_sub(side.b, side.a), vec_sub(point, side.a)) > 0;
    }
    if (inside)
        return point;
    const vec2 middle = vec_lerp(corners[0], vec_lerp(corners[1], corners[2], 0.5), 2.0 / 3);
    return vec_lerp(polygon_nearest((struct polygon){corners, 3}, point), middle, INWARD_SHARE);
}

static bool locate(const struct nav_mesh *mesh, vec2 point, struct nav_location *place)
{
    double best = SLACK_M;
    struct spatial_search nearby = spatial_grid_search(&mesh->index, box_around(point, SLACK_M));
    for (int triangle; best > 0 && (triangle = spatial_grid_next(&nearby)) >= 0;) {
        const vec2 within = nearest_within(mesh, triangle, point);
        if (vec_distance(within, point) < best) {
            best = vec_distance(within, point);
            *place = (struct nav_location){within, triangle};
        }
    }
    return best < SLACK_M;
}

/* Finds the nearest wall or corner, if the traveller would overlap it. */
static bool find_overlap(const struct nav_mesh *mesh, vec2 point, vec2 *nearest)
{
    double best = mesh->radius;
    struct spatial_search nearby =
        spatial_grid_search(&mesh->index, box_around(point, mesh->radius));
    for (int triangle; (triangle = spatial_grid_next(&nearby)) >= 0;) {
        for (int i = 0; i < 3; i++) {
            const struct segment side = nav_mesh_side(mesh, triangle, i);
            const bool wall = mesh->triangles[triangle].across[i] < 0;
            const vec2 solid = wall ? segment_nearest(side, point) : side.a;
            if (vec_distance(solid, point) < best) {
                best = vec_distance(solid, point);
                *nearest = solid;
            }
        }
    }
    return best < mesh->radius;
}

static bool crosses_wall(const struct nav_mesh *mesh, struct segment move)
{
    struct spatial_search nearby = spatial_grid_search(&mesh->index, segment_bounds(move));
    for (int triangle; (triangle = spatial_grid_next(&nearby)) >= 0;)
        for (int i = 0; i < 3; i++)
            if (mesh->triangles[triangle].across[i] < 0 &&
                segment_cross(move, nav_mesh_side(mesh, triangle, i), NULL))
                return true;
    return false;
}

bool nav_location_find(const struct nav_mesh *mesh, vec2 point, struct nav_location *place)
{
    if (!locate(mesh, point, place))
        return false;
    const vec2 origin = place->at;
    vec2 solid = origin;
    for (int i = 0; i < MOST_SHOVES && find_overlap(mesh, place->at, &solid); i++) {
        const vec2 away = vec_unit(vec_sub(place->at, solid));
        const vec2 shoved = vec_step(solid, away, mesh->radius + SLACK_M);
        if (crosses_wall(mesh, (struct segment){origin, shoved}) || !locate(mesh, shoved, place))
            break;
    }
    return !find_overlap(mesh, place->at, &solid) ||
           vec_distance(solid, place->at) > SQUEEZE_SHARE * mesh->radius;
}
