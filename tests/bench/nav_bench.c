/* How long meshing and searching take, in processor time. */
#include <stdio.h>
#include <time.h>

#include "driftty/nav/path.h"
#include "support/nav_scene.h"

#define PLOT_M 36.0

enum { PLOTS_ACROSS = 14, ISLAND_VERTICES = 10, MESHINGS = 10, SEARCHES = 5000 };

static double now_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static double time_meshing(struct nav_scene *scene, int times)
{
    const double start = now_ms();
    for (int i = 0; i < times; i++)
        nav_scene_mesh(scene);
    return (now_ms() - start) / times;
}

/* The mean over those searches between random points that find a path. */
static double time_searching(const struct nav_mesh *mesh, struct rng *rng)
{
    struct nav_finder *finder = nav_finder_new(mesh);
    const double start = now_ms();
    for (int found = 0; found < SEARCHES;) {
        struct nav_path path;
        const vec2 from = nav_scene_point(rng, PLOTS_ACROSS * PLOT_M);
        found += nav_path_find(finder, from, nav_scene_point(rng, PLOTS_ACROSS * PLOT_M), &path);
    }
    const double mean = (now_ms() - start) / SEARCHES;
    nav_finder_free(finder);
    return mean;
}

static void bench_arena(struct rng *rng)
{
    const double size = PLOTS_ACROSS * PLOT_M;
    struct nav_scene scene = {0};
    nav_scene_add_star(&scene, rng, vec(size / 2, size / 2), 40, 0.72 * size, 0.76 * size);
    for (int row = 0; row < PLOTS_ACROSS; row++) {
        for (int column = 0; column < PLOTS_ACROSS; column++) {
            const vec2 centre =
                vec_step(nav_scene_point(rng, PLOT_M / 2), vec(column, row), PLOT_M);
            nav_scene_add_star(&scene, rng, centre, ISLAND_VERTICES, 6, 14);
        }
    }
    printf("mesh a 2,000-vertex arena  %.1f ms  at most 50\n", time_meshing(&scene, MESHINGS));
    printf("search it, with the funnel  %.3f ms  at most 0.2\n", time_searching(&scene.mesh, rng));
    nav_scene_free(&scene);
}

/* A round road 20 m wide, with a vertex every 3 m of each barrier. */
static double time_road(struct rng *rng, int vertices)
{
    const double radius = vertices / 4.2;
    struct nav_scene scene = {0};
    nav_scene_add_star(&scene, rng, vec(0, 0), vertices / 2, radius + 20, radius + 20);
    nav_scene_add_star(&scene, rng, vec(0, 0), vertices / 2, radius, radius);
    const double time = time_meshing(&scene, 1);
    nav_scene_free(&scene);
    return time;
}

int main(void)
{
    struct rng rng = rng_make(1, 0);
    bench_arena(&rng);
    const double small = time_road(&rng, 8000);
    const double large = time_road(&rng, 80000);
    printf("mesh an 80,000-vertex road  %.0f ms  none\n", large);
    printf("that, against a tenth as many  %.1f times  at most 20\n", large / small);
    return 0;
}
