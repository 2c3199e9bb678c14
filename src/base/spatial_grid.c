#include "driftty/base/spatial_grid.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define SMALLEST_BUCKET_M 8.0
/* Buckets grow until there are at most this many of them, and of entries, for each item. */
#define SLOTS_PER_ITEM 64.0

static int column_of(const struct spatial_grid *index, double x)
{
    return (int)real_clamp((x - index->origin.x) * index->per_metre, 0, index->columns - 1);
}

static int row_of(const struct spatial_grid *index, double y)
{
    return (int)real_clamp((y - index->origin.y) * index->per_metre, 0, index->rows - 1);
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

/* Counts the item in each of its buckets or, once `items` exists, stores it there, back to
 * front. */
static void insert(struct spatial_grid *index, int item)
{
    const struct spatial_search covered = spatial_grid_search(index, index->boxes[item]);
    for (int row = covered.top; row <= covered.bottom; row++) {
        for (int column = covered.left; column <= covered.right; column++) {
            int *start = &index->starts[row * index->columns + column];
            if (index->items)
                index->items[--*start] = item;
            else
                ++*start;
        }
    }
}

void spatial_grid_build(struct spatial_grid *index, struct box *boxes, int count)
{
    *index = (struct spatial_grid){.boxes = boxes};
    if (count == 0)
        return;
    struct box bounds = boxes[0];
    for (int i = 1; i < count; i++)
        bounds = box_include(box_include(bounds, boxes[i].min), boxes[i].max);

    index->origin = bounds.min;
    index->per_metre = 1 / bucket_size(bounds, boxes, count);
    index->columns = (int)((bounds.max.x - bounds.min.x) * index->per_metre) + 1;
    index->rows = (int)((bounds.max.y - bounds.min.y) * index->per_metre) + 1;

    const int slots = index->columns * index->rows;
    index->starts = MEMORY_NEW(int, slots + 1);
    for (int i = 0; i < count; i++)
        insert(index, i);
    for (int i = 1; i <= slots; i++)
        index->starts[i] += index->starts[i - 1];
    index->items = MEMORY_NEW(int, index->starts[slots]);
    for (int i = count - 1; i >= 0; i--)
        insert(index, i);
}

void spatial_grid_build_segments(struct spatial_grid *index, const struct segment *segments,
                                 int count)
{
    struct box *boxes = MEMORY_NEW(struct box, count);
    for (int i = 0; i < count; i++)
        boxes[i] = segment_bounds(segments[i]);
    spatial_grid_build(index, boxes, count);
}

void spatial_grid_free(struct spatial_grid *index)
{
    free(index->starts);
    free(index->items);
    free(index->boxes);
    *index = (struct spatial_grid){0};
}

struct spatial_search spatial_grid_search(const struct spatial_grid *index, struct box area)
{
    struct spatial_search search = {.index = index, .area = area};
    if (!index->starts)
        return search;
    search.left = column_of(index, area.min.x);
    search.right = column_of(index, area.max.x);
    search.top = row_of(index, area.min.y);
    search.bottom = row_of(index, area.max.y);
    search.column = search.left - 1;
    search.row = search.top;
    return search;
}

int spatial_grid_effort(const struct spatial_search *search)
{
    const struct spatial_grid *index = search->index;
    int effort = 0;
    for (int row = search->top; index->starts && row <= search->bottom; row++) {
        const int *starts = &index->starts[row * index->columns];
        effort += search->right + 1 - search->left;
        effort += starts[search->right + 1] - starts[search->left];
    }
    return effort;
}

static bool next_bucket(struct spatial_search *search)
{
    if (search->column < search->right) {
        search->column++;
    } else if (search->row < search->bottom) {
        search->row++;
        search->column = search->left;
    } else {
        return false;
    }
    const struct spatial_grid *index = search->index;
    const int *starts = &index->starts[search->row * index->columns];
    int column = search->column;
    search->next = starts[column];
    if (starts[search->right] == search->next) /* all before the row's last are empty */
        column = search->right;
    while (column < search->right && starts[column + 1] == search->next)
        column++;
    search->column = column;
    search->end = starts[column + 1];
    return true;
}

/* An item that spans several buckets is reported by the first of them that the search visits. */
static bool found_here(const struct spatial_search *search, const struct box *box)
{
    const struct box *area = &search->area;
    if (box->min.x > area->max.x || box->max.x < area->min.x || box->min.y > area->max.y ||
        box->max.y < area->min.y)
        return false;
    return (search->column == search->left ||
            search->column == column_of(search->index, box->min.x)) &&
           (search->row == search->top || search->row == row_of(search->index, box->min.y));
}

int spatial_grid_next(struct spatial_search *search)
{
    do {
        while (search->next < search->end) {
            const int item = search->index->items[search->next++];
            if (found_here(search, &search->index->boxes[item]))
                return item;
        }
    } while (next_bucket(search));
    return -1;
}
