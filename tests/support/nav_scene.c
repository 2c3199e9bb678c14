#include "support/nav_scene.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

void nav_scene_add(struct nav_scene *scene, const vec2 *points, int count)
{
    *LIST_PUSH(scene->shapes, scene->shape_count) =
        (struct polygon){LIST_CLONE(points, count), count};
}

void nav_scene_add_box(struct nav_scene *scene, vec2 min, vec2 max)
{
    nav_scene_add(scene, (vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4);
}

void nav_scene_add_star(struct nav_scene *scene, struct rng *rng, vec2 centre, int count,
                        double inner, double outer)
{
    vec2 *points = MEMORY_NEW(vec2, count);
    const double twist = rng_unit(rng);
    for (int i = 0; i < count; i++)
        points[i] = vec_step(centre, trig_direction(TRIG_TURN * (i + twist) / count),
                             rng_between(rng, inner, outer));
    nav_scene_add(scene, points, count);
    free(points);
}

void nav_scene_add_wall(struct nav_scene *scene, vec2 a, vec2 b)
{
    *LIST_PUSH(scene->walls, scene->wall_count) = (struct segment){a, b};
}

void nav_scene_mesh(struct nav_scene *scene)
{
    const struct nav_space space = {.rings = scene->shapes,
                                    .ring_count = 1,
                                    .obstacles = scene->shapes + 1,
                                    .obstacle_count = scene->shape_count - 1,
                                    .walls = scene->walls,
                                    .wall_count = scene->wall_count,
                                    .radius = SCENE_RADIUS_M,
                                    .margin = SCENE_MARGIN_M};
    nav_mesh_free(&scene->mesh);
    nav_mesh_build(&scene->mesh, &space);
}

vec2 nav_scene_point(struct rng *rng, double size)
{
    const double x = rng_between(rng, 0, size);
    return vec(x, rng_between(rng, 0, size));
}

static void add_coarse_shapes(struct nav_scene *scene, struct rng *rng)
{
    nav_scene_add_box(scene, vec(0, 0), vec(SCENE_SIZE_M, SCENE_SIZE_M));
    for (int i = 0; i < 16; i++) {
        const vec2 corner = nav_scene_point(rng, SCENE_SIZE_M);
        vec2 points[6];
        for (int j = 0; j < COUNT_OF(points); j++) {
            const vec2 point = vec_add(corner, nav_scene_point(rng, 30));
            points[j] = vec(floor(point.x / 10) * 10 - 10, floor(point.y / 10) * 10 - 10);
        }
        if (i % 4 == 0)
            nav_scene_add_wall(scene, points[0], points[1]);
        else
            nav_scene_add(scene, points, 1 + rng_below(rng, COUNT_OF(points)));
    }
}

static void add_jagged_shapes(struct nav_scene *scene, struct rng *rng)
{
    const double half = SCENE_SIZE_M / 2;
    nav_scene_add_star(scene, rng, vec(half, half), 14, 0.8 * half, 1.2 * half);
    for (int i = 0; i < 14; i++) {
        const vec2 centre = nav_scene_point(rng, SCENE_SIZE_M);
        if (i % 4 == 0)
            nav_scene_add_wall(scene, centre,
                               vec_lerp(centre, nav_scene_point(rng, 2 * half), 0.5));
        else
            nav_scene_add_star(scene, rng, centre, 3 + rng_below(rng, 9), i % 3 ? 2 : 13, 14);
    }
}

struct nav_scene nav_scene_random(int seed)
{
    struct nav_scene scene = {0};
    struct rng rng = rng_make((uint64_t)seed, 0);
    if (seed % 2)
        add_coarse_shapes(&scene, &rng);
    else
        add_jagged_shapes(&scene, &rng);
    nav_scene_mesh(&scene);
    return scene;
}

void nav_scene_free(struct nav_scene *scene)
{
    for (int i = 0; i < scene->shape_count; i++)
        free((void *)scene->shapes[i].points);
    free(scene->shapes);
    free(scene->walls);
    nav_mesh_free(&scene->mesh);
}

bool nav_scene_walkable(const struct nav_scene *scene, vec2 point)
{
    for (int i = 0; i < scene->shape_count; i++)
        if (polygon_contains(scene->shapes[i], point) != (i == 0))
            return false;
    return true;
}

struct segment *nav_scene_lines(const struct nav_scene *scene, int *count)
{
    struct segment *lines = LIST_CLONE(scene->walls, scene->wall_count);
    *count = scene->wall_count;
    for (int i = 0; i < scene->shape_count; i++)
        for (int j = 0; j < scene->shapes[i].count; j++)
            *LIST_PUSH(lines, *count) = polygon_edge(scene->shapes[i], j);
    return lines;
}
