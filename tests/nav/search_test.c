#include <stdlib.h>

#include "driftty/base/memory.h"
#include "nav/search.h"
#include "support/nav_scene.h"
#include "support/suite.h"

static vec2 middle_of(const struct nav_mesh *mesh, int portal)
{
    const struct segment side = nav_mesh_side(mesh, portal / 3, portal % 3);
    return vec_lerp(side.a, side.b, 0.5);
}

static void relax(const struct nav_mesh *mesh, struct nav_location from, double cost, double *costs)
{
    const struct nav_triangle *triangle = &mesh->triangles[from.triangle];
    for (int i = 0; i < 3; i++) {
        const int portal = triangle->across[i];
        if (triangle->open[i])
            costs[portal] =
                real_min(costs[portal], cost + vec_distance(from.at, middle_of(mesh, portal)));
    }
}

/* Without heap, estimate or regions. Infinite when there is no way. */
static double dijkstra(const struct nav_mesh *mesh, struct nav_location start,
                       struct nav_location goal)
{
    const int portals = 3 * mesh->triangle_count;
    double *costs = MEMORY_NEW(double, portals);
    bool *done = MEMORY_NEW(bool, portals);
    for (int i = 0; i < portals; i++)
        costs[i] = INFINITY;
    double best = INFINITY;
    double cost = 0;
    for (struct nav_location here = start; cost < best;) {
        if (here.triangle == goal.triangle)
            best = real_min(best, cost + vec_distance(here.at, goal.at));
        relax(mesh, here, cost, costs);
        int next = 0;
        cost = INFINITY;
        for (int i = 0; i < portals; i++)
            if (!done[i] && costs[i] < cost)
                cost = costs[next = i];
        done[next] = true;
        here = (struct nav_location){middle_of(mesh, next), next / 3};
    }
    free(costs);
    free(done);
    return best;
}

static double cost_of_portals(const struct nav_mesh *mesh, const struct nav_corridor *corridor)
{
    struct nav_location here = corridor->start;
    double cost = 0;
    for (const int *portal = corridor->portals; portal < corridor->portals + corridor->count;
         portal++) {
        ck_require(mesh->triangles[*portal / 3].across[*portal % 3] / 3 == here.triangle, "a jump");
        cost += vec_distance(here.at, middle_of(mesh, *portal));
        here = (struct nav_location){middle_of(mesh, *portal), *portal / 3};
    }
    ck_require(here.triangle == corridor->goal.triangle, "ends elsewhere");
    return cost + vec_distance(here.at, corridor->goal.at);
}

START_TEST(a_star_costs_the_same_as_dijkstra_and_agrees_on_what_is_unreachable)
{
    int outcomes[2] = {0};
    for (int seed = 0; seed < 40; seed++) {
        struct nav_scene scene = nav_scene_random(seed);
        struct rng rng = rng_make((uint64_t)seed, 1);
        struct nav_search search;
        nav_search_init(&search, &scene.mesh);
        for (int i = 0; i < 20; i++) {
            struct nav_corridor corridor = {.portals = search.portals};
            if (!nav_location_find(&scene.mesh, nav_scene_point(&rng, SCENE_SIZE_M),
                                   &corridor.start) ||
                !nav_location_find(&scene.mesh, nav_scene_point(&rng, SCENE_SIZE_M),
                                   &corridor.goal))
                continue;
            const double least = dijkstra(&scene.mesh, corridor.start, corridor.goal);
            const bool found = nav_search_run(&search, &corridor);
            outcomes[found]++;
            ck_require(found == (least < INFINITY), "seed %d, trip %d", seed, i);
            ck_require(!found || fabs(cost_of_portals(&scene.mesh, &corridor) - least) < 1e-9,
                       "seed %d, trip %d is not the cheapest", seed, i);
        }
        nav_search_free(&search);
        nav_scene_free(&scene);
    }
    ck_assert_int_gt(outcomes[false], 3);
    ck_assert_int_gt(outcomes[true], 300);
}
END_TEST

START_TEST(points_in_one_triangle_need_no_portals)
{
    struct nav_scene scene = nav_scene_random(0);
    struct nav_search search;
    nav_search_init(&search, &scene.mesh);
    const struct segment side = nav_mesh_side(&scene.mesh, 0, 0);
    struct nav_corridor corridor = {.start = {side.a, 0}, .goal = {side.b, 0}, .count = 9};
    ck_assert(nav_search_run(&search, &corridor));
    ck_assert_int_eq(corridor.count, 0);
    nav_search_free(&search);
    nav_scene_free(&scene);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_star_costs_the_same_as_dijkstra_and_agrees_on_what_is_unreachable,
                     points_in_one_triangle_need_no_portals);
}
