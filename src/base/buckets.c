#include "driftty/base/buckets.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define SMALLEST_BUCKET_M 8.0
/* Buckets grow until there are at most this many of them, and of entries, for each item. */
#define SLOTS_PER_ITEM 64.0

static int slot_of(double offset, double per_metre, int count)
{
    return (int)real_clamp(offset * per_metre, 0, count - 1);
}

static int column_of(const struct buckets *buckets, double x)
{
    return slot_of(x - buckets->origin.x, buckets->per_metre, buckets->columns);
}

static int row_of(const struct buckets *buckets, double y)
{
    return slot_of(y - buckets->origin.y, buckets->per_metre, buckets->rows);
}

static double slots_covered(struct box box, double size)
{
    return ((box.max.x - box.min.x) / size + 1) * ((box.max.y - box.min.y) / size + 1);
}

static double bucket_size(struct box bounds, const struct box *boxes, int count)
{
    double size = SMALLEST_BUCKET_M;
    for (;;) {
        double entries = 0;
        for (int i = 0; i < count; i++)
            entries += slots_covered(boxes[i], size);
        if (real_max(entries, slots_covered(bounds, size)) <= SLOTS_PER_ITEM * count)
            return size;
        size *= 2;
    }
}

/* Counts the item into its buckets or, once `items` exists, files it at the back of each. */
static void enter(struct buckets *buckets, int item)
{
    const struct bucket_search span = buckets_search(buckets, buckets->boxes[item]);
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            int *start = &buckets->starts[row * buckets->columns + column];
            if (buckets->items)
                buckets->items[--*start] = item;
            else
                ++*start;
        }
    }
}

void buckets_build(struct buckets *buckets, const struct box *boxes, int count)
{
    *buckets = (struct buckets){0};
    if (count == 0)
        return;
    struct box bounds = boxes[0];
    for (int i = 1; i < count; i++)
        bounds = box_include(box_include(bounds, boxes[i].min), boxes[i].max);

    buckets->origin = bounds.min;
    buckets->per_metre = 1 / bucket_size(bounds, boxes, count);
    buckets->columns = (int)((bounds.max.x - bounds.min.x) * buckets->per_metre) + 1;
    buckets->rows = (int)((bounds.max.y - bounds.min.y) * buckets->per_metre) + 1;
    buckets->boxes = LIST_CLONE(boxes, count);

    const int slots = buckets->columns * buckets->rows;
    buckets->starts = MEMORY_NEW(int, slots + 1);
    for (int i = 0; i < count; i++)
        enter(buckets, i);
    for (int i = 1; i <= slots; i++)
        buckets->starts[i] += buckets->starts[i - 1];
    buckets->items = MEMORY_NEW(int, buckets->starts[slots]);
    for (int i = count - 1; i >= 0; i--)
        enter(buckets, i);
}

void buckets_build_segments(struct buckets *buckets, const struct segment *segments, int count)
{
    struct box *boxes = MEMORY_NEW(struct box, count);
    for (int i = 0; i < count; i++)
        boxes[i] = segment_bounds(segments[i]);
    buckets_build(buckets, boxes, count);
    free(boxes);
}

void buckets_free(struct buckets *buckets)
{
    free(buckets->starts);
    free(buckets->items);
    free(buckets->boxes);
    *buckets = (struct buckets){0};
}

struct bucket_search buckets_search(const struct buckets *buckets, struct box area)
{
    struct bucket_search search = {.buckets = buckets, .area = area};
    if (!buckets->starts)
        return search;
    search.left = column_of(buckets, area.min.x);
    search.right = column_of(buckets, area.max.x);
    search.top = row_of(buckets, area.min.y);
    search.bottom = row_of(buckets, area.max.y);
    search.column = search.left - 1;
    search.row = search.top;
    return search;
}

int buckets_effort(const struct bucket_search *search)
{
    const struct buckets *buckets = search->buckets;
    int effort = 0;
    for (int row = search->top; buckets->starts && row <= search->bottom; row++) {
        const int *starts = &buckets->starts[row * buckets->columns];
        effort += search->right + 1 - search->left;
        effort += starts[search->right + 1] - starts[search->left];
    }
    return effort;
}

static bool next_bucket(struct bucket_search *search)
{
    if (search->column < search->right) {
        search->column++;
    } else if (search->row < search->bottom) {
        search->row++;
        search->column = search->left;
    } else {
        return false;
    }
    const struct buckets *buckets = search->buckets;
    const int *start = &buckets->starts[search->row * buckets->columns + search->column];
    search->next = start[0];
    search->end = start[1];
    return true;
}

/* An item that spans several buckets is reported by the first of them that the search visits. */
static bool found_here(const struct bucket_search *search, const struct box *box)
{
    const struct box *area = &search->area;
    if (box->min.x > area->max.x || box->max.x < area->min.x || box->min.y > area->max.y ||
        box->max.y < area->min.y)
        return false;
    return (search->column == search->left ||
            search->column == column_of(search->buckets, box->min.x)) &&
           (search->row == search->top || search->row == row_of(search->buckets, box->min.y));
}

int buckets_next(struct bucket_search *search)
{
    do {
        while (search->next < search->end) {
            const int item = search->buckets->items[search->next++];
            if (found_here(search, &search->buckets->boxes[item]))
                return item;
        }
    } while (next_bucket(search));
    return -1;
}
