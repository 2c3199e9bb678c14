#include "driftty/draw/raster.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/color.h"
#include "driftty/base/memory.h"

enum { NO_CROSSING = -1 };

/* Where an edge crosses a row of samples. Each row has a list of them, from left to right. */
struct raster_crossing {
    int x, next;
};

/* One shape being filled. */
struct fill {
    struct raster *raster;
    struct paint paint;
    const struct inverse_depth *inverse_depth; /* or null, to cover everything */
    uint8_t index;
    /* What each paint under it becomes, or 0 until that is known. Null if it hides them all. */
    uint8_t *blends;
    bool decal; /* it writes no depth */
};

void raster_begin(struct raster *raster, int columns, int rows)
{
    const int width = columns * RASTER_CELL_WIDTH, height = rows * RASTER_CELL_HEIGHT;
    if (!raster->samples || width * height > raster->capacity) {
        raster->capacity = width * height;
        raster->samples = memory_resize(raster->samples, (size_t)raster->capacity + 1);
        free(raster->inverse_depth);
        raster->inverse_depth = NULL;
    }
    if (height != raster->height) {
        raster->first_crossings =
            memory_resize(raster->first_crossings, ((size_t)height + 1) * sizeof(int));
        for (int y = 0; y < height; y++)
            raster->first_crossings[y] = NO_CROSSING;
    }
    raster->width = width;
    raster->height = height;
    raster->paint_count = 1;
    raster->inverse_depth_cleared = false;
    memset(raster->samples, 0, (size_t)width * (size_t)height);
    memset(raster->first_of_color, 0, sizeof raster->first_of_color);
}

void raster_free(struct raster *raster)
{
    free(raster->samples);
    free(raster->inverse_depth);
    free(raster->first_crossings);
    free(raster->crossings);
    *raster = (struct raster){0};
}

static uint8_t most_similar_paint(const struct raster *raster, uint8_t color)
{
    int best = 1;
    for (int i = 2; i < raster->paint_count; i++)
        if (color_distance(raster->paints[i].color, color) <
            color_distance(raster->paints[best].color, color))
            best = i;
    return (uint8_t)best;
}

static bool looks_same(struct paint a, struct paint b)
{
    return a.color == b.color && a.glyph == b.glyph && a.emphasis == b.emphasis && a.use == b.use;
}

/* A dark colour keeps its hue, where the terminal layer would make it black. */
static uint8_t ansi_color(uint8_t color, int count)
{
    enum { NEARLY_BLACK = 100 };
    if (color >= ANSI_COLORS)
        color = color_distance(color, COLOR_INDEX_BLACK) < NEARLY_BLACK ? ANSI_BLACK
                                                                        : color_ansi(color);
    return (uint8_t)(color & (count - 1));
}

static uint8_t index_of(struct raster *raster, struct paint paint)
{
    if (raster->ansi_colors)
        paint.color = ansi_color(paint.color, raster->ansi_colors);
    for (uint8_t i = raster->first_of_color[paint.color]; i; i = raster->next_of_color[i])
        if (looks_same(raster->paints[i], paint))
            return i;
    if (raster->paint_count == RASTER_PAINTS)
        return most_similar_paint(raster, paint.color);
    const uint8_t index = (uint8_t)raster->paint_count++;
    raster->paints[index] = paint;
    raster->next_of_color[index] = raster->first_of_color[paint.color];
    raster->first_of_color[paint.color] = index;
    return index;
}

/* `blends` is space for the table of a paint that needs one. */
static struct fill fill_begin(struct raster *raster, struct paint paint,
                              const struct inverse_depth *inverse_depth,
                              uint8_t blends[RASTER_PAINTS])
{
    if (inverse_depth && !raster->inverse_depth_cleared) {
        if (!raster->inverse_depth)
            raster->inverse_depth = MEMORY_NEW(float, raster->capacity);
        memset(raster->inverse_depth, 0,
               (size_t)raster->width * (size_t)raster->height * sizeof(float));
        raster->inverse_depth_cleared = true;
    }
    const uint8_t index = index_of(raster, paint);
    if (!paint.transparency && paint.coverage == PAINT_EVERYWHERE)
        return (struct fill){raster, paint, inverse_depth, index, NULL, false};
    memset(blends, 0, RASTER_PAINTS);
    return (struct fill){raster, paint, inverse_depth, index, blends, false};
}

static uint8_t blend(const struct fill *fill, uint8_t under)
{
    if (fill->paint.coverage == (under ? PAINT_ON_EMPTY : PAINT_ON_DRAWN))
        return under;
    struct paint mixed = fill->paint;
    if (under && mixed.transparency)
        mixed.color =
            color_mix(mixed.color, fill->raster->paints[under].color, mixed.transparency / 100.0);
    return index_of(fill->raster, mixed);
}

static inline uint8_t blend_cached(const struct fill *fill, uint8_t under)
{
    if (!fill->blends[under])
        fill->blends[under] = blend(fill, under);
    return fill->blends[under];
}

/* From `left` up to, but not including, `right`, which are within the row. */
static void fill_span(const struct fill *fill, int y, int left, int right)
{
    const size_t row = (size_t)y * (size_t)fill->raster->width;
    uint8_t *samples = fill->raster->samples + row;
    if (!fill->inverse_depth) {
        if (!fill->blends)
            memset(samples + left, fill->index, (size_t)(right - left));
        for (int x = left; fill->blends && x < right; x++)
            samples[x] = blend_cached(fill, samples[x]);
        return;
    }
    float *depth_buffer = fill->raster->inverse_depth + row;
    const double per_x = fill->inverse_depth->per_x;
    double inverse_depth = fill->inverse_depth->at_origin + per_x * (left + 0.5) +
                           fill->inverse_depth->per_y * (y + 0.5);
    const bool opaque = !fill->blends;
    const uint8_t index = fill->index;
    for (int x = left; x < right; x++) {
        if ((float)inverse_depth >= depth_buffer[x]) {
            samples[x] = opaque ? index : blend_cached(fill, samples[x]);
            if (opaque && !fill->decal)
                depth_buffer[x] = (float)inverse_depth;
        }
        inverse_depth += per_x;
    }
}

/* The first sample, from 0 to `count`, whose middle is past that position. */
static int sample_after(double position, int count)
{
    return (int)real_min(real_max(position + 0.5, 0), count);
}

/* Adds a crossing to each row that the edge passes, and returns how many there now are. */
static int add_edge(struct raster *raster, vec2 top, vec2 bottom, int count)
{
    const int first = sample_after(top.y, raster->height);
    const int end = sample_after(bottom.y, raster->height);
    if (first >= end)
        return count;
    if (count + end - first > raster->crossing_capacity) {
        raster->crossing_capacity = 2 * (count + end - first);
        raster->crossings = memory_resize(raster->crossings, (size_t)raster->crossing_capacity *
                                                                 sizeof *raster->crossings);
    }
    const double slope = (bottom.x - top.x) / (bottom.y - top.y);
    for (int y = first; y < end; y++) {
        const int x = sample_after(top.x + (y + 0.5 - top.y) * slope, raster->width);
        int *link = &raster->first_crossings[y];
        while (*link != NO_CROSSING && raster->crossings[*link].x < x)
            link = &raster->crossings[*link].next;
        raster->crossings[count] = (struct raster_crossing){x, *link};
        *link = count++;
    }
    return count;
}

static void fill_polygon(struct raster *raster, struct polygon polygon,
                         const struct inverse_depth *inverse_depth, struct paint paint, bool decal)
{
    struct box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < polygon.count; i++)
        bounds = box_include(bounds, polygon.points[i]);
    const int top = sample_after(bounds.min.y, raster->height);
    const int end = sample_after(bounds.max.y, raster->height);
    if (top >= end ||
        sample_after(bounds.min.x, raster->width) >= sample_after(bounds.max.x, raster->width))
        return;

    int count = 0;
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        const vec2 a = polygon.points[before], b = polygon.points[i];
        count = a.y < b.y ? add_edge(raster, a, b, count) : add_edge(raster, b, a, count);
    }
    uint8_t blends[RASTER_PAINTS];
    struct fill fill = fill_begin(raster, paint, inverse_depth, blends);
    fill.decal = decal;
    for (int y = top; y < end; y++) {
        for (int i = raster->first_crossings[y]; i != NO_CROSSING;) {
            const struct raster_crossing left = raster->crossings[i];
            const struct raster_crossing right = raster->crossings[left.next];
            fill_span(&fill, y, left.x, right.x);
            i = right.next;
        }
        raster->first_crossings[y] = NO_CROSSING;
    }
}

static void fill_disc(struct raster *raster, vec2 centre, double radius,
                      const struct inverse_depth *inverse_depth, struct paint paint)
{
    uint8_t blends[RASTER_PAINTS];
    const struct fill fill = fill_begin(raster, paint, inverse_depth, blends);
    const int end = sample_after(centre.y + radius, raster->height);
    for (int y = sample_after(centre.y - radius, raster->height); y < end; y++) {
        const double down = y + 0.5 - centre.y;
        const double half = sqrt(real_max(radius * radius - down * down, 0));
        fill_span(&fill, y, sample_after(centre.x - half, raster->width),
                  sample_after(centre.x + half, raster->width));
    }
}

void raster_rect(struct raster *raster, struct rect area, struct paint paint)
{
    uint8_t blends[RASTER_PAINTS];
    const struct fill fill = fill_begin(raster, paint, NULL, blends);
    const int left = int_clamp(area.x, 0, raster->width);
    const int right = int_clamp(area.x + area.width, left, raster->width);
    for (int y = int_max(area.y, 0); y < int_min(area.y + area.height, raster->height); y++)
        fill_span(&fill, y, left, right);
}

void raster_pixels(struct raster *raster, struct rect area, uint8_t color)
{
    const int side = RASTER_CELL_WIDTH;
    raster_rect(raster,
                (struct rect){area.x * side, area.y * side, area.width * side, area.height * side},
                (struct paint){.color = color});
}

void raster_polygon(struct raster *raster, struct polygon polygon, struct paint paint)
{
    fill_polygon(raster, polygon, NULL, paint, false);
}

void raster_line(struct raster *raster, struct segment line, double width, struct paint paint)
{
    const vec2 across = vec_scale(vec_right(vec_unit(vec_sub(line.b, line.a))), width / 2);
    const vec2 corners[] = {vec_sub(line.a, across), vec_sub(line.b, across),
                            vec_add(line.b, across), vec_add(line.a, across)};
    fill_polygon(raster, (struct polygon){corners, COUNT_OF(corners)}, NULL, paint, false);
}

void raster_disc(struct raster *raster, vec2 centre, double radius, struct paint paint)
{
    fill_disc(raster, centre, radius, NULL, paint);
}

void raster_face(struct raster *raster, struct polygon polygon, struct inverse_depth inverse_depth,
                 struct paint paint)
{
    fill_polygon(raster, polygon, &inverse_depth, paint, false);
}

void raster_decal(struct raster *raster, struct polygon polygon, struct inverse_depth inverse_depth,
                  struct paint paint)
{
    fill_polygon(raster, polygon, &inverse_depth, paint, true);
}

void raster_column(struct raster *raster, int column, int top, int end, double inverse_depth,
                   struct paint paint)
{
    uint8_t blends[RASTER_PAINTS];
    const uint8_t index = fill_begin(raster, paint, &(struct inverse_depth){0}, blends).index;
    for (int y = top; y < end; y++) {
        const int first = y * raster->width + column * RASTER_CELL_WIDTH;
        memset(raster->samples + first, index, RASTER_CELL_WIDTH);
        for (int x = 0; x < RASTER_CELL_WIDTH; x++)
            raster->inverse_depth[first + x] = (float)inverse_depth;
    }
}

bool raster_hides(const struct raster *raster, int column, int row, double inverse_depth)
{
    const int y = row * RASTER_CELL_HEIGHT + RASTER_CELL_HEIGHT / 2;
    const int x = column * RASTER_CELL_WIDTH + RASTER_CELL_WIDTH / 2;
    return raster->inverse_depth_cleared &&
           raster->inverse_depth[y * raster->width + x] > inverse_depth;
}

void raster_mirror(struct raster *raster)
{
    for (int y = 0; y < raster->height; y++) {
        uint8_t *left = raster->samples + (size_t)y * (size_t)raster->width;
        for (uint8_t *right = left + raster->width - 1; left < right; left++, right--) {
            const uint8_t sample = *left;
            *left = *right;
            *right = sample;
        }
    }
}

void raster_round_face(struct raster *raster, vec2 centre, double radius, double inverse_depth,
                       struct paint paint)
{
    fill_disc(raster, centre, radius, &(struct inverse_depth){.at_origin = inverse_depth}, paint);
}
