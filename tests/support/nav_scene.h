/* Scenes for the navigation tests and benchmark to mesh, and brute-force queries to check against.
 */
#ifndef DRIFTTY_TESTS_NAV_SCENE_H
#define DRIFTTY_TESTS_NAV_SCENE_H

#include "driftty/base/rng.h"
#include "driftty/nav/mesh.h"

#define SCENE_RADIUS_M 2.1
#define SCENE_MARGIN_M 1.5
#define SCENE_SIZE_M 120.0

/* Starts zeroed. The first shape is the boundary, and the rest are obstacles. */
struct nav_scene {
    struct polygon *shapes;
    int shape_count;
    struct segment *walls;
    int wall_count;
    struct nav_mesh mesh;
};

void nav_scene_add(struct nav_scene *scene, const vec2 *points, int count);
void nav_scene_add_box(struct nav_scene *scene, vec2 min, vec2 max);
/* A jagged shape that every ray from its centre leaves once, between the two distances. */
void nav_scene_add_star(struct nav_scene *scene, struct rng *rng, vec2 centre, int count,
                        double inner, double outer);
void nav_scene_add_wall(struct nav_scene *scene, vec2 a, vec2 b);
void nav_scene_mesh(struct nav_scene *scene);
/* Meshed, and full of overlaps. Odd seeds keep to a coarse grid, where shapes share corners and
 * sides, cross themselves and collapse to lines and points. */
struct nav_scene nav_scene_random(int seed);
void nav_scene_free(struct nav_scene *scene);

/* Somewhere from the origin to `size` east and south. */
vec2 nav_scene_point(struct rng *rng, double size);
bool nav_scene_walkable(const struct nav_scene *scene, vec2 point);
/* Every side of a shape and every wall, as a list to free. */
struct segment *nav_scene_lines(const struct nav_scene *scene, int *count);

#endif
