/* A uniform grid that indexes static boxes. It finds those near a point at a cost that does not
 * depend on how many lie elsewhere. */
#ifndef DRIFTTY_BASE_SPATIAL_GRID_H
#define DRIFTTY_BASE_SPATIAL_GRID_H

#include <stddef.h>

#include "driftty/base/geometry.h"

/* Zeroed, it is an empty index. */
struct spatial_grid {
    vec2 origin;
    double per_metre;
    int columns, rows;
    int *starts; /* where each bucket's entries begin in `items` */
    int *items;
    struct box *boxes;
};

struct spatial_search {
    const struct spatial_grid *index;
    struct box area;
    int left, right, top, bottom;
    int column, row, next, end;
};

/* Item i lies within boxes[i]. The index takes over the boxes, and frees them. */
void spatial_grid_build(struct spatial_grid *index, struct box *boxes, int count);
void spatial_grid_build_segments(struct spatial_grid *index, const struct segment *segments,
                                 int count);
void spatial_grid_free(struct spatial_grid *index);

struct spatial_search spatial_grid_search(const struct spatial_grid *index, struct box area);
/* How many buckets and entries a new search will go through. */
int spatial_grid_effort(const struct spatial_search *search);
/* The next item whose box touches the area, each once and in a fixed order; then -1. */
int spatial_grid_next(struct spatial_search *search);

/* Loops over a whole search, with `item` as an int. The outer loop runs once. */
#define FOR_EACH_NEAR(item, grid, area)                                                           \
    for (struct spatial_search item##_search = spatial_grid_search(grid, area);                   \
         item##_search.index; item##_search.index = NULL)                                         \
        for (int item; (item = spatial_grid_next(&item##_search)) >= 0;) /* NOLINT(*-parentheses) \
                                                                          */

#endif
