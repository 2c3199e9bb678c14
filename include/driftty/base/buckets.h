/* An index of things that stay put: finds those near a place at a cost that does not depend on how
 * many lie elsewhere. */
#ifndef DRIFTTY_BASE_BUCKETS_H
#define DRIFTTY_BASE_BUCKETS_H

#include "driftty/base/geometry.h"

/* Zeroed, it is an empty index. */
struct buckets {
    vec2 origin;
    double per_metre;
    int columns, rows;
    int *starts; /* where each bucket's run begins in `items` */
    int *items;
    struct box *boxes;
};

struct bucket_search {
    const struct buckets *buckets;
    struct box area;
    int left, right, top, bottom;
    int column, row, next, end;
};

/* Item i lies within boxes[i]. The boxes are copied. */
void buckets_build(struct buckets *buckets, const struct box *boxes, int count);
void buckets_build_segments(struct buckets *buckets, const struct segment *segments, int count);
void buckets_free(struct buckets *buckets);

struct bucket_search buckets_search(const struct buckets *buckets, struct box area);
/* How many buckets and entries a new search will go through. */
int buckets_effort(const struct bucket_search *search);
/* The next item whose box touches the area, each once and in a fixed order; then -1. */
int buckets_next(struct bucket_search *search);

#endif
