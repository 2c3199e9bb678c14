#include <stdlib.h>

#include "driftty/nav/path.h"
#include "support/nav_scene.h"
#include "support/suite.h"

static struct nav_path path;

static double distance_to(struct segment line, vec2 point)
{
    return vec_distance(segment_nearest(line, point), point);
}

/* How near the points, joined up, come to any wall. */
static double wall_distance(const struct nav_scene *scene, const vec2 *points, int count)
{
    int line_count;
    struct segment *lines = nav_scene_lines(scene, &line_count);
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const struct segment leg = {points[int_max(i - 1, 0)], points[i]};
        for (const struct segment *line = lines; line < lines + line_count; line++) {
            const double ends = real_min(distance_to(leg, line->a), distance_to(leg, line->b));
            least = segment_cross(leg, *line, NULL) ? 0 : real_min(least, ends);
            least = real_min(least, distance_to(*line, leg.b));
        }
    }
    free(lines);
    return least;
}

static struct nav_scene square_scene(void)
{
    struct nav_scene scene = {0};
    nav_scene_add_box(&scene, vec(0, 0), vec(100, 100));
    return scene;
}

static bool find(struct nav_scene *scene, vec2 from, vec2 to)
{
    nav_scene_mesh(scene);
    struct nav_finder *finder = nav_finder_new(&scene->mesh);
    const bool found = nav_path_find(finder, from, to, &path);
    nav_finder_free(finder);
    ck_assert_int_eq(path.count > 0, found);
    return found;
}

START_TEST(no_path_crosses_an_obstacle_or_shaves_a_corner)
{
    int paths = 0;
    for (int seed = 0; seed < 150; seed++) {
        struct nav_scene scene = nav_scene_random(seed);
        struct nav_finder *finder = nav_finder_new(&scene.mesh);
        struct rng rng = rng_make((uint64_t)seed, 1);
        for (int i = 0; i < 40; i++) {
            const vec2 from = nav_scene_point(&rng, SCENE_SIZE_M);
            const vec2 to = nav_scene_point(&rng, SCENE_SIZE_M);
            const double at_ends =
                real_min(wall_distance(&scene, &from, 1), wall_distance(&scene, &to, 1));
            if (at_ends < 0.01 || !nav_path_find(finder, from, to, &path))
                continue;
            paths++;
            const double least = at_ends < SCENE_RADIUS_M ? 0 : 0.9 * SCENE_RADIUS_M;
            ck_require(nav_scene_walkable(&scene, from) && nav_scene_walkable(&scene, to) &&
                           wall_distance(&scene, path.points, path.count) > least,
                       "seed %d, trip %d", seed, i);
        }
        nav_finder_free(finder);
        nav_scene_free(&scene);
    }
    ck_assert_int_gt(paths, 3000);
}
END_TEST

START_TEST(a_path_is_straight_in_the_open_and_taut_round_the_end_of_a_wall)
{
    struct nav_scene scene = square_scene();
    ck_assert(find(&scene, vec(10, 20), vec(90, 80)));
    ck_assert_int_eq(path.count, 2);
    ck_assert_double_eq_tol(path.length, 100, 1e-9);

    const double clearance = SCENE_RADIUS_M + SCENE_MARGIN_M;
    nav_scene_add_wall(&scene, vec(50, 0), vec(50, 60));
    ck_assert(find(&scene, vec(50 - clearance, 10), vec(50 + clearance, 10)));
    ck_assert_double_eq_tol(path.length, 100 + 3.1416 * clearance, 0.4);
    ck_assert_double_eq_tol(wall_distance(&scene, path.points, path.count), clearance, 0.03);
    nav_scene_free(&scene);
}
END_TEST

/* The gap is between two corners, or between a spike and the middle of a long wall. */
static bool passes_gap(double width, bool spike)
{
    struct nav_scene scene = square_scene();
    nav_scene_add(&scene, (vec2[]){{30, -5}, {70, -5}, {53, 60 - width}}, 3);
    if (spike)
        nav_scene_add_box(&scene, vec(10, 60), vec(90, 110));
    else
        nav_scene_add_wall(&scene, vec(53, 60), vec(53, 100));
    const bool found = find(&scene, vec(5, 30), vec(95, 30));
    ck_assert(!found || wall_distance(&scene, path.points, path.count) > 0.95 * SCENE_RADIUS_M);
    nav_scene_free(&scene);
    return found;
}

START_TEST(a_gap_is_a_route_only_if_the_agent_fits)
{
    for (int spike = 0; spike < 2; spike++) {
        ck_assert(passes_gap(2 * SCENE_RADIUS_M + 0.02, spike));
        ck_assert(!passes_gap(2 * SCENE_RADIUS_M - 0.02, spike));
        ck_assert(!passes_gap(0, spike));
    }
}
END_TEST

START_TEST(an_end_may_hug_a_wall_and_stays_on_its_own_side)
{
    struct nav_scene scene = square_scene();
    nav_scene_add_wall(&scene, vec(50, 0), vec(50, 60));
    ck_assert(find(&scene, vec(49.95, 0.05), vec(50.05, 30)));
    ck_assert_double_gt(path.length, 90);
    ck_assert_double_gt(wall_distance(&scene, path.points, path.count), 0);
    ck_assert(find(&scene, vec(0, 40), vec(100, 100)));
    nav_scene_free(&scene);
}
END_TEST

START_TEST(a_goal_that_is_walled_in_buried_or_outside_is_reported)
{
    struct nav_scene scene = square_scene();
    nav_scene_add_wall(&scene, vec(60, 105), vec(105, 60));
    nav_scene_add_box(&scene, vec(40, 40), vec(60, 60));
    ck_assert(find(&scene, vec(10, 10), vec(70, 70)));
    ck_assert(!find(&scene, vec(10, 10), vec(95, 95)));
    ck_assert(!find(&scene, vec(10, 10), vec(50, 50)));
    ck_assert(!find(&scene, vec(10, 10), vec(-1, 50)));
    nav_scene_free(&scene);
}
END_TEST

START_TEST(a_path_with_too_many_bends_keeps_its_start_and_its_whole_length)
{
    struct nav_scene scene = {0};
    nav_scene_add_box(&scene, vec(0, 0), vec(500, 60));
    for (int i = 1; i < 50; i++)
        nav_scene_add_wall(&scene, vec(10 * i, i % 2 * 10), vec(10 * i, 50 + i % 2 * 10));
    ck_assert(find(&scene, vec(5, 30), vec(495, 30)));
    ck_assert_int_eq(path.count, NAV_PATH_POINTS);
    ck_assert_double_eq(path.points[0].x, 5);
    ck_assert_double_gt(path.length, 49 * 40);
    nav_scene_free(&scene);
}
END_TEST

START_TEST(looking_ahead_goes_round_bends_and_stops_at_the_end)
{
    path = (struct nav_path){{{0, 0}, {10, 0}, {10, 10}}, 3, 20};
    ck_assert_double_lt(vec_distance(nav_path_ahead(&path, vec(4, -3), 9), vec(10, 3)), 1e-9);
    ck_assert_double_lt(vec_distance(nav_path_ahead(&path, vec(11, 5), 9), vec(10, 10)), 1e-9);
}
END_TEST

int main(void)
{
    return SUITE_RUN(no_path_crosses_an_obstacle_or_shaves_a_corner,
                     a_path_is_straight_in_the_open_and_taut_round_the_end_of_a_wall,
                     a_gap_is_a_route_only_if_the_agent_fits,
                     an_end_may_hug_a_wall_and_stays_on_its_own_side,
                     a_goal_that_is_walled_in_buried_or_outside_is_reported,
                     a_path_with_too_many_bends_keeps_its_start_and_its_whole_length,
                     looking_ahead_goes_round_bends_and_stops_at_the_end);
}
