#include "driftty/draw/raster.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "draw/simd.h"
#include "driftty/base/color.h"
#include "driftty/base/memory.h"

/* The bits of a sample that a shape writes. */
enum { PAINT_BITS = RASTER_PAINTS - 1, ALL_BITS = -1 };

static const int32_x4 FOUR_PLACES = {0, 1, 2, 3};
static const float_x4 NEAREST = {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX};

/* One shape being filled. */
struct fill {
    struct raster *raster;
    struct paint paint;
    const struct inverse_depth *inverse_depth; /* or null, to cover everything */
    int32_t written;
    uint8_t index;
    /* What each paint under it becomes, or 0 until that is known. Null if it hides them all. */
    uint8_t *blends;
};

void raster_begin(struct raster *raster, int columns, int rows)
{
    raster->width = columns * RASTER_CELL_WIDTH;
    raster->height = rows * RASTER_CELL_HEIGHT;
    /* A span's last four may reach past the end. */
    const int count = raster->width * raster->height + SIMD_WIDTH;
    if (count > raster->capacity) {
        raster->capacity = count;
        raster->samples = memory_resize(raster->samples, (size_t)count * sizeof *raster->samples);
    }
    raster->paint_count = 1;
    memset(raster->samples, 0, (size_t)count * sizeof *raster->samples);
    memset(raster->first_of_color, 0, sizeof raster->first_of_color);
}

void raster_free(struct raster *raster)
{
    free(raster->samples);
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
                              const struct inverse_depth *inverse_depth, int32_t written,
                              uint8_t blends[RASTER_PAINTS])
{
    const uint8_t index = index_of(raster, paint);
    if (!paint.transparency && paint.coverage == PAINT_EVERYWHERE)
        return (struct fill){raster, paint, inverse_depth, written, index, NULL};
    memset(blends, 0, RASTER_PAINTS);
    return (struct fill){raster, paint, inverse_depth, PAINT_BITS, index, blends};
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

static int32_t bits_of(double inverse_depth)
{
    return ((int32_x4)(float_x4){(float)inverse_depth})[0];
}

/* Of four samples side by side. */
static inline float_x4 inverse_depths(const struct inverse_depth *plane, int x, int y)
{
    const double first = plane->at_origin + plane->per_x * (x + 0.5) + plane->per_y * (y + 0.5);
    return (float)first + (float_x4){0, 1, 2, 3} * (float)plane->per_x;
}

/* Positive floats are in the same order as their bits. Of two equal depths the later shows. */
static inline void fill_four(int32_t *samples, float_x4 inverse_depth, int32_t index,
                             int32_x4 written)
{
    const int32_x4 old = simd_load(samples), nearest = (int32_x4)inverse_depth | PAINT_BITS;
    simd_store(samples,
               simd_choose(written & ~(old > nearest), nearest ^ (PAINT_BITS ^ index), old));
}

/* Mostly, four samples side by side have one paint. */
static void blend_span(const struct fill *fill, int y, int left, int right)
{
    const struct inverse_depth *plane = fill->inverse_depth;
    int32_t *samples = fill->raster->samples + y * fill->raster->width;
    for (int x = left; x < right;) {
        const uint8_t under = (uint8_t)samples[x];
        if (!fill->blends[under])
            fill->blends[under] = blend(fill, under);
        const bool alike = !(simd_or(simd_load(samples + x) ^ under) & PAINT_BITS);
        const int count = alike ? int_min(right - x, SIMD_WIDTH) : 1;
        if (fill->blends[under] != under)
            fill_four(samples + x, plane ? inverse_depths(plane, x, y) : NEAREST,
                      fill->blends[under], (FOUR_PLACES < count) & PAINT_BITS);
        x += count;
    }
}

/* From `left` up to, but not including, `right`, which are within the row. */
static inline void fill_span(const struct fill *fill, int y, int left, int right)
{
    if (fill->blends) {
        blend_span(fill, y, left, right);
        return;
    }
    const struct inverse_depth *plane = fill->inverse_depth;
    const int32_t index = fill->index;
    const int32_x4 written = (int32_x4){0} + fill->written;
    int32_t *samples = fill->raster->samples + y * fill->raster->width + left;
    float_x4 inverse_depth = plane ? inverse_depths(plane, left, y) : NEAREST;
    int count = right - left;
    if (plane) {
        const float step = (float)plane->per_x * SIMD_WIDTH;
        for (; count > SIMD_WIDTH; count -= SIMD_WIDTH, samples += SIMD_WIDTH) {
            fill_four(samples, inverse_depth, index, written);
            inverse_depth += step;
        }
    }
    for (; count > SIMD_WIDTH; count -= SIMD_WIDTH, samples += SIMD_WIDTH)
        simd_store(samples, (simd_load(samples) & ~PAINT_BITS) | index);
    fill_four(samples, inverse_depth, index, written & (FOUR_PLACES < count));
}

/* The first sample, from 0 to `count`, whose middle is past that position. */
static int sample_after(double position, int count)
{
    return (int)real_min(real_max(position + 0.5, 0), count);
}

/* Where a polygon's edges cross the rows from `top` on. A row has `counts` of them, at its own
 * place in each of as many lists, which follow one another in `xs`. */
struct crossings {
    int top, rows;
    int *counts, *xs;
};

static struct crossings crossings_begin(struct raster *raster, int top, int rows, int edges)
{
    if (rows * (edges + 1) > raster->crossing_capacity) {
        raster->crossing_capacity = 2 * rows * (edges + 1);
        free(raster->crossings);
        raster->crossings = MEMORY_NEW(int, raster->crossing_capacity);
    }
    memset(raster->crossings, 0, (size_t)rows * sizeof(int));
    return (struct crossings){top, rows, raster->crossings, raster->crossings + rows};
}

/* The edge passes the rows from `first` up to `end`. */
static inline void add_edge(struct crossings crossings, int width, vec2 top, vec2 bottom, int first,
                            int end)
{
    const double slope = (bottom.x - top.x) / (bottom.y - top.y);
    double x = top.x + (first + 0.5 - top.y) * slope;
    for (int row = first - crossings.top; row < end - crossings.top; row++) {
        crossings.xs[crossings.counts[row]++ * crossings.rows + row] = sample_after(x, width);
        x += slope;
    }
}

/* From left to right. They are `stride` apart. */
static void sort_crossings(int *xs, int count, int stride)
{
    for (int i = 1; i < count; i++) {
        const int x = xs[i * stride];
        int place = i;
        for (; place > 0 && xs[(place - 1) * stride] > x; place--)
            xs[place * stride] = xs[(place - 1) * stride];
        xs[place * stride] = x;
    }
}

static void fill_polygon(struct raster *raster, struct polygon polygon,
                         const struct inverse_depth *inverse_depth, int32_t written,
                         struct paint paint)
{
    const int width = raster->width, height = raster->height;
    struct box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < polygon.count; i++)
        bounds = box_include(bounds, polygon.points[i]);
    const int top = sample_after(bounds.min.y, height);
    const int rows = sample_after(bounds.max.y, height) - top;
    if (rows <= 0 || sample_after(bounds.min.x, width) >= sample_after(bounds.max.x, width))
        return;

    const struct crossings crossings = crossings_begin(raster, top, rows, polygon.count);
    vec2 a = polygon.points[polygon.count - 1];
    for (int i = 0, a_row = sample_after(a.y, height); i < polygon.count; i++) {
        const vec2 b = polygon.points[i];
        const int b_row = sample_after(b.y, height);
        if (a_row < b_row)
            add_edge(crossings, width, a, b, a_row, b_row);
        else if (b_row < a_row)
            add_edge(crossings, width, b, a, b_row, a_row);
        a = b;
        a_row = b_row;
    }
    uint8_t blends[RASTER_PAINTS];
    const struct fill fill = fill_begin(raster, paint, inverse_depth, written, blends);
    for (int row = 0; row < rows; row++) {
        int *xs = crossings.xs + row;
        if (crossings.counts[row] > 2)
            sort_crossings(xs, crossings.counts[row], rows);
        for (int left = crossings.counts[row]; left > 1; left -= 2, xs += 2 * rows)
            fill_span(&fill, top + row, int_min(xs[0], xs[rows]), int_max(xs[0], xs[rows]));
    }
}

static void fill_disc(struct raster *raster, vec2 centre, double radius,
                      const struct inverse_depth *inverse_depth, struct paint paint)
{
    uint8_t blends[RASTER_PAINTS];
    const struct fill fill =
        fill_begin(raster, paint, inverse_depth, inverse_depth ? ALL_BITS : PAINT_BITS, blends);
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
    const struct fill fill = fill_begin(raster, paint, NULL, PAINT_BITS, blends);
    const int left = int_clamp(area.x, 0, raster->width);
    const int right = int_clamp(area.x + area.width, left, raster->width);
    for (int y = int_max(area.y, 0); y < int_min(area.y + area.height, raster->height); y++)
        fill_span(&fill, y, left, right);
}

void raster_column(struct raster *raster, int column, int top, int end, double inverse_depth,
                   struct paint paint)
{
    const int width = raster->width, left = column * RASTER_CELL_WIDTH;
    if (left < 0 || left >= width)
        return;
    const int32_x4 four =
        (int32_x4){0} + ((bits_of(inverse_depth) & ~PAINT_BITS) | index_of(raster, paint));
    int32_t *samples = raster->samples + left;
    end = int_min(end, raster->height);
    for (int y = int_max(top, 0); y < end; y++)
        simd_store(samples + y * width, four);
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
    fill_polygon(raster, polygon, NULL, PAINT_BITS, paint);
}

void raster_line(struct raster *raster, struct segment line, double width, struct paint paint)
{
    const vec2 across = vec_scale(vec_right(vec_unit(vec_sub(line.b, line.a))), width / 2);
    const vec2 corners[] = {vec_sub(line.a, across), vec_sub(line.b, across),
                            vec_add(line.b, across), vec_add(line.a, across)};
    fill_polygon(raster, (struct polygon){corners, COUNT_OF(corners)}, NULL, PAINT_BITS, paint);
}

void raster_disc(struct raster *raster, vec2 centre, double radius, struct paint paint)
{
    fill_disc(raster, centre, radius, NULL, paint);
}

void raster_face(struct raster *raster, struct polygon polygon, struct inverse_depth inverse_depth,
                 struct paint paint)
{
    fill_polygon(raster, polygon, &inverse_depth, ALL_BITS, paint);
}

void raster_decal(struct raster *raster, struct polygon polygon, struct inverse_depth inverse_depth,
                  struct paint paint)
{
    fill_polygon(raster, polygon, &inverse_depth, PAINT_BITS, paint);
}

void raster_round_face(struct raster *raster, vec2 centre, double radius, double inverse_depth,
                       struct paint paint)
{
    fill_disc(raster, centre, radius, &(struct inverse_depth){.at_origin = inverse_depth}, paint);
}

bool raster_hides(const struct raster *raster, int column, int row, double inverse_depth)
{
    const int y = row * RASTER_CELL_HEIGHT + RASTER_CELL_HEIGHT / 2;
    const int x = column * RASTER_CELL_WIDTH + RASTER_CELL_WIDTH / 2;
    return raster->samples[y * raster->width + x] > (bits_of(inverse_depth) | PAINT_BITS);
}

void raster_mirror(struct raster *raster)
{
    for (int y = 0; y < raster->height; y++) {
        int32_t *left = raster->samples + y * raster->width;
        for (int32_t *right = left + raster->width - 1; left < right; left++, right--) {
            const int32_t sample = *left;
            *left = *right;
            *right = sample;
        }
    }
}
