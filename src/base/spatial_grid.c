#include "driftty/base/spatial_grid.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define SMALLEST_BUCKET_M 8.0
/* Buckets grow until there are at most this many of them, and of entries, for each item. */
#define SLOTS_PER_ITEM 64.0

static int slot_of(double offset, double per_metre, int count)
{
    return (int)real_clamp(offset * per_metre, 0, count - 1);
}

static int column_of(const struct spatial_grid *spatial_grid, double x)
{
    return slot_of(x - spatial_grid->origin.x, spatial_grid->per_metre, spatial_grid->columns);
}

static int row_of(const struct spatial_grid *spatial_grid, double y)
{
    return slot_of(y - spatial_grid->origin.y, spatial_grid->per_metre, spatial_grid->rows);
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
static void enter(struct spatial_grid *spatial_grid, int item)
{
    const struct spatial_search span = spatial_grid_search(spatial_grid, spatial_grid->boxes[item]);
    for (int row = span.top; row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++) {
            int *start = &spatial_grid->starts[row * spatial_grid->columns + column];
            if (spatial_grid->items)
                spatial_grid->items[--*start] = item;
            else
                ++*start;
        }
    }
}

void spatial_grid_build(struct spatial_grid *spatial_grid, const struct box *boxes, int count)
{
    *spatial_grid = (struct spatial_grid){0};
    if (count == 0)
        return;
    struct box bounds = boxes[0];
    for (int i = 1; i < count; i++)
        bounds = box_include(box_include(bounds, boxes[i].min), boxes[i].max);

    spatial_grid->origin = bounds.min;
    spatial_grid->per_metre = 1 / bucket_size(bounds, boxes, count);
    spatial_grid->columns = (int)((bounds.max.x - bounds.min.x) * spatial_grid->per_metre) + 1;
    spatial_grid->rows = (int)((bounds.max.y - bounds.min.y) * spatial_grid->per_metre) + 1;
    spatial_grid->boxes = LIST_CLONE(boxes, count);

    const int slots = spatial_grid->columns * spatial_grid->rows;
    spatial_grid->starts = MEMORY_NEW(int, slots + 1);
    for (int i = 0; i < count; i++)
        enter(spatial_grid, i);
    for (int i = 1; i <= slots; i++)
        spatial_grid->starts[i] += spatial_grid->starts[i - 1];
    spatial_grid->items = MEMORY_NEW(int, spatial_grid->starts[slots]);
    for (int i = count - 1; i >= 0; i--)
        enter(spatial_grid, i);
}

void spatial_grid_build_segments(struct spatial_grid *spatial_grid, const struct segment *segments,
                                 int count)
{
    struct box *boxes = MEMORY_NEW(struct box, count);
    for (int i = 0; i < count; i++)
        boxes[i] = segment_bounds(segments[i]);
    spatial_grid_build(spatial_grid, boxes, count);
    free(boxes);
}

void spatial_grid_free(struct spatial_grid *spatial_grid)
{
    free(spatial_grid->starts);
    free(spatial_grid->items);
    free(spatial_grid->boxes);
    *spatial_grid = (struct spatial_grid){0};
}

struct spatial_search spatial_grid_search(const struct spatial_grid *spatial_grid, struct box area)
{
    struct spatial_search search = {.spatial_grid = spatial_grid, .area = area};
    if (!spatial_grid->starts)
        return search;
    search.left = column_of(spatial_grid, area.min.x);
    search.right = column_of(spatial_grid, area.max.x);
    search.top = row_of(spatial_grid, area.min.y);
    search.bottom = row_of(spatial_grid, area.max.y);
    search.column = search.left - 1;
    search.row = search.top;
    return search;
}

int spatial_grid_effort(const struct spatial_search *search)
{
    const struct spatial_grid *spatial_grid = search->spatial_grid;
    int effort = 0;
    for (int row = search->top; spatial_grid->starts && row <= search->bottom; row++) {
        const int *starts = &spatial_grid->starts[row * spatial_grid->columns];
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
    const struct spatial_grid *spatial_grid = search->spatial_grid;
    const int *start = &spatial_grid->starts[search->row * spatial_grid->columns + search->column];
    search->next = start[0];
    search->end = start[1];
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
            search->column == column_of(search->spatial_grid, box->min.x)) &&
           (search->row == search->top || search->row == row_of(search->spatial_grid, box->min.y));
}

int spatial_grid_next(struct spatial_search *search)
{
    do {
        while (search->next < search->end) {
            const int item = search->spatial_grid->items[search->next++];
            if (found_here(search, &search->spatial_grid->boxes[item]))
                return item;
        }
    } while (next_bucket(search));
    return -1;
}
