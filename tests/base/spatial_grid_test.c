#include "driftty/base/spatial_grid.h"

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "support/suite.h"

enum { ITEMS = 200 };

static struct box random_box(struct rng *rng, double extent)
{
    const double x = rng_between(rng, -extent, extent);
    const double y = rng_between(rng, -extent, extent);
    const double range = rng_unit(rng);
    return box_around(vec(x, y), range * range * range * extent / 2);
}

START_TEST(a_search_finds_each_touching_item_once)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        struct rng rng = rng_make(seed, 0);
        const double extent = seed % 2 ? 100 : 20000;
        struct box boxes[ITEMS];
        for (int i = 0; i < ITEMS; i++)
            boxes[i] = random_box(&rng, extent);
        struct spatial_grid spatial_grid;
        spatial_grid_build(&spatial_grid, LIST_CLONE(boxes, ITEMS), ITEMS);
        for (int query = 0; query < 50; query++) {
            const struct box area = random_box(&rng, extent * 1.5);
            int found[ITEMS] = {0};
            struct spatial_search search = spatial_grid_search(&spatial_grid, area);
            for (int i = spatial_grid_next(&search); i >= 0; i = spatial_grid_next(&search))
                found[i]++;
            for (int i = 0; i < ITEMS; i++) {
                const bool touches = boxes[i].min.x <= area.max.x && area.min.x <= boxes[i].max.x &&
                                     boxes[i].min.y <= area.max.y && area.min.y <= boxes[i].max.y;
                ck_require(found[i] == touches, "item %d was found %d times", i, found[i]);
            }
        }
        spatial_grid_free(&spatial_grid);
    }
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_search_finds_each_touching_item_once);
}
