#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "nav/triangulation.h"
#include "support/nav_scene.h"
#include "support/suite.h"

enum { SCENES = 60 };

static double mesh_area(const struct nav_mesh *mesh)
{
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const struct segment side = nav_mesh_side(mesh, i, 0);
        const vec2 apex = nav_mesh_side(mesh, i, 1).b;
        const double twice = vec_cross(vec_sub(side.b, side.a), vec_sub(apex, side.a));
        ck_require(twice > 0, "triangle %d is flat or inside out", i);
        area += twice / 2;
    }
    return area;
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double walkable_width(const struct nav_scene *scene, const struct segment *lines, int count,
                             double y)
{
    double *cuts = MEMORY_NEW(double, count);
    int cut_count = 0;
    for (const struct segment *line = lines; line < lines + count; line++)
        if ((line->a.y > y) != (line->b.y > y))
            cuts[cut_count++] =
                real_lerp(line->a.x, line->b.x, (y - line->a.y) / (line->b.y - line->a.y));
    qsort(cuts, (size_t)cut_count, sizeof *cuts, compare_reals);
    double width = 0;
    for (int i = 1; i < cut_count; i++)
        if (nav_scene_walkable(scene, vec((cuts[i - 1] + cuts[i]) / 2, y)))
            width += cuts[i] - cuts[i - 1];
    free(cuts);
    return width;
}

/* Between the heights of corners and crossings the width changes evenly, so this is exact. */
static double walkable_area(const struct nav_scene *scene)
{
    int count;
    struct segment *lines = nav_scene_lines(scene, &count);
    double *heights = MEMORY_NEW(double, count *count);
    int height_count = 0;
    for (int i = 0; i < count; i++) {
        heights[height_count++] = lines[i].a.y;
        double fraction;
        for (int j = 0; j < i; j++)
            if (segment_cross(lines[i], lines[j], &fraction))
                heights[height_count++] = real_lerp(lines[i].a.y, lines[i].b.y, fraction);
    }
    qsort(heights, (size_t)height_count, sizeof *heights, compare_reals);
    double area = 0;
    for (int i = 1; i < height_count; i++)
        area += (heights[i] - heights[i - 1]) *
                walkable_width(scene, lines, count, (heights[i - 1] + heights[i]) / 2);
    free(heights);
    free(lines);
    return area;
}

START_TEST(the_triangles_cover_the_walkable_area)
{
    for (int seed = 0; seed < SCENES; seed++) {
        struct nav_scene scene = nav_scene_random(seed);
        const double meshed = mesh_area(&scene.mesh);
        const double walkable = walkable_area(&scene);
        /* Snapping moves each wall by up to 3 mm. */
        ck_require(fabs(meshed - walkable) < 0.5, "seed %d: %f for %f", seed, meshed, walkable);
        nav_scene_free(&scene);
    }
}
END_TEST

static void check_neighbour(const struct nav_mesh *mesh, int triangle, int side)
{
    const int across = mesh->triangles[triangle].across[side];
    if (across < 0)
        return;
    ck_require(mesh->triangles[across / 3].across[across % 3] == 3 * triangle + side, "one-way");
    const struct segment shared = nav_mesh_side(mesh, triangle, side);
    const vec2 near = nav_mesh_side(mesh, triangle, (side + 1) % 3).b;
    const vec2 far = nav_mesh_side(mesh, across / 3, (across + 1) % 3).b;
    ck_require(!lattice_in_circle(lattice_snap(shared.a), lattice_snap(shared.b),
                                  lattice_snap(near), lattice_snap(far)),
               "triangle %d is not Delaunay", triangle);
}

START_TEST(every_side_but_a_wall_is_shared_and_delaunay)
{
    for (int seed = 0; seed < SCENES; seed++) {
        struct nav_scene scene = nav_scene_random(seed);
        ck_assert_int_gt(scene.mesh.triangle_count, 50);
        for (int i = 0; i < 3 * scene.mesh.triangle_count; i++)
            check_neighbour(&scene.mesh, i / 3, i % 3);
        nav_scene_free(&scene);
    }
}
END_TEST

/* Here most crossings fall within a lattice step of each other, or on the border between two. */
START_TEST(a_tangle_finer_than_the_lattice_is_meshed_far_from_the_origin)
{
    for (int seed = 0; seed < 200; seed++) {
        struct rng rng = rng_make((uint64_t)seed, 0);
        struct nav_scene scene = {0};
        nav_scene_add_box(&scene, vec(19980, -20000), vec(20000, -19980));
        for (int i = 0; i < 12; i++) {
            const vec2 through = vec_add(vec(19990, -19990), nav_scene_point(&rng, 0.02));
            const vec2 range = vec_scale(trig_direction(rng_unit(&rng) * 4), i % 2 ? 0.02 : 9);
            nav_scene_add_wall(&scene, vec_sub(through, range), vec_add(through, range));
        }
        nav_scene_mesh(&scene);
        ck_require(mesh_area(&scene.mesh) == 400, "seed %d", seed);
        nav_scene_free(&scene);
    }
}
END_TEST

START_TEST(two_rings_bound_the_road_between_them)
{
    struct nav_scene scene = {0};
    nav_scene_add_box(&scene, vec(-50, -50), vec(50, 50));
    nav_scene_add_box(&scene, vec(-20000, -20000), vec(20000, 20000));
    nav_mesh_build(&scene.mesh, &(struct nav_space){.rings = scene.shapes, .ring_count = 2});
    ck_assert_double_eq_tol(mesh_area(&scene.mesh), 40000.0 * 40000 - 100 * 100, 1e-3);
    nav_scene_free(&scene);
}
END_TEST

START_TEST(a_space_without_area_has_no_triangles)
{
    struct nav_scene scene = {0};
    nav_mesh_build(&scene.mesh, &(struct nav_space){0});
    ck_assert_int_eq(scene.mesh.triangle_count, 0);
    nav_scene_add_box(&scene, vec(0, 0), vec(50, 0));
    nav_scene_mesh(&scene);
    ck_assert_int_eq(scene.mesh.triangle_count, 0);
    nav_scene_free(&scene);
}
END_TEST

START_TEST(a_space_with_millions_of_crossings_is_given_up)
{
    struct rng rng = rng_make(0, 0);
    struct nav_scene scene = {0};
    nav_scene_add_box(&scene, vec(0, 0), vec(1000, 1000));
    for (int i = 0; i < 8000; i++) {
        const vec2 start = nav_scene_point(&rng, 1000);
        nav_scene_add_wall(&scene, start, nav_scene_point(&rng, 1000));
    }
    nav_scene_mesh(&scene);
    ck_assert_int_eq(scene.mesh.triangle_count, 0);
    nav_scene_free(&scene);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_triangles_cover_the_walkable_area,
                     every_side_but_a_wall_is_shared_and_delaunay,
                     a_tangle_finer_than_the_lattice_is_meshed_far_from_the_origin,
                     two_rings_bound_the_road_between_them, a_space_without_area_has_no_triangles,
                     a_space_with_millions_of_crossings_is_given_up);
}
