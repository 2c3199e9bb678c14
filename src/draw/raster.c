#include "driftty/draw/raster.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "draw/simd.h"
#include "driftty/base/color.h"
#include "driftty/base/memory.h"

/* Keeps the slope of a nearly level edge within a float. */
#define FARTHEST_X 1e9

/* The bits of a sample that a shape writes. */
enum { PAINT_BITS = RASTER_PAINTS - 1, ALL_BITS = -1 };

static const int32_x4 FOUR_PLACES = {0, 1, 2, 3};

/* What each paint becomes under one that does not simply cover it, or 0 until that is known. */
struct blends {
    struct raster *raster;
    struct paint paint;
    uint8_t of[RASTER_PAINTS];
};

/* One shape being filled. */
struct fill {
    int32_t *samples;
    int width;
    bool tested;     /* against the depth that is there, if there is any */
    float_x4 origin; /* the inverse depths of the first four samples */
    float per_x, per_y;
    int32_t index, written;
    struct blends *blends; /* or null */
};

/* Makes an array hold at least that many, and loses its contents if it must grow. */
static int32_t *reserve(int32_t **array, int *capacity, int count)
{
    if (count > *capacity) {
        free(*array);
        *array = MEMORY_NEW(int32_t, count);
        *capacity = count;
    }
    return *array;
}

void raster_begin_uncleared(struct raster *raster, int columns, int rows)
{
    raster->width = columns * RASTER_CELL_WIDTH;
    raster->height = rows * RASTER_CELL_HEIGHT;
    /* A span's last four may reach past the end. */
    reserve(&raster->samples, &raster->capacity, raster->width * raster->height + SIMD_WIDTH);
    raster->paint_count = 1;
    raster->has_depth = false;
    memset(raster->first_of_color, 0, sizeof raster->first_of_color);
}

void raster_begin(struct raster *raster, int columns, int rows)
{
    raster_begin_uncleared(raster, columns, rows);
    memset(raster->samples, 0, (size_t)(raster->width * raster->height) * sizeof *raster->samples);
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

/* For two paints of one colour. */
static bool looks_same(struct paint a, struct paint b)
{
    return a.glyph == b.glyph && a.emphasis == b.emphasis && a.use == b.use;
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

static inline uint8_t index_of(struct raster *raster, struct paint paint)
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

/* A null plane covers everything. `blends` is space for a paint that needs it. */
static inline struct fill fill_begin(struct raster *raster, struct paint paint,
                                     const struct inverse_depth *plane, int32_t written,
                                     struct blends *blends)
{
    raster->has_depth |= written == ALL_BITS;
    struct fill fill = {raster->samples,
                        raster->width,
                        raster->has_depth,
                        (float_x4){0} + FLT_MAX,
                        .index = index_of(raster, paint),
                        .written = written};
    if (plane) {
        fill.per_x = (float)plane->per_x;
        fill.per_y = (float)plane->per_y;
        fill.origin = (float)(plane->at_origin + (plane->per_x + plane->per_y) / 2) +
                      (float_x4){0, 1, 2, 3} * fill.per_x;
    }
    if (paint.transparency || paint.coverage != PAINT_EVERYWHERE) {
        *blends = (struct blends){raster, paint, {0}};
        fill.blends = blends;
    }
    return fill;
}

static uint8_t blend(const struct blends *blends, uint8_t under)
{
    struct paint mixed = blends->paint;
    if (mixed.coverage == (under ? PAINT_ON_EMPTY : PAINT_ON_DRAWN))
        return under;
    if (under && mixed.transparency)
        mixed.color =
            color_mix(mixed.color, blends->raster->paints[under].color, mixed.transparency / 100.0);
    return index_of(blends->raster, mixed);
}

static int32_t bits_of(double inverse_depth)
{
    return ((int32_x4)(float_x4){(float)inverse_depth})[0];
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
static void blend_span(struct blends *blends, int32_t *samples, int count, float_x4 inverse_depth,
                       float per_x)
{
    for (int x = 0; x < count;) {
        const uint8_t under = (uint8_t)samples[x];
        if (!blends->of[under])
            blends->of[under] = blend(blends, under);
        const bool alike = !(simd_or(simd_load(samples + x) ^ under) & PAINT_BITS);
        const int taken = alike ? int_min(count - x, SIMD_WIDTH) : 1;
        fill_four(samples + x, inverse_depth + per_x * (float)x, blends->of[under],
                  (FOUR_PLACES < taken) & PAINT_BITS);
        x += taken;
    }
}

/* From `left` up to, but not including, `right`, which are within the row. */
static inline __attribute__((always_inline)) void fill_span(const struct fill *fill, int y,
                                                            int left, int right)
{
    _Static_assert(sizeof(wchar_t) == sizeof *fill->samples, "wmemset fills samples");
    int32_t *samples = fill->samples + y * fill->width + left;
    float_x4 inverse_depth = fill->origin + (fill->per_x * (float)left + fill->per_y * (float)y);
    int count = right - left;
    if (fill->blends) {
        blend_span(fill->blends, samples, count, inverse_depth, fill->per_x);
    } else if (!fill->tested) {
        wmemset((wchar_t *)samples, (wchar_t)fill->index, (size_t)count);
    } else {
        const int32_x4 written = (int32_x4){0} + fill->written;
        for (; count > SIMD_WIDTH; count -= SIMD_WIDTH, samples += SIMD_WIDTH) {
            fill_four(samples, inverse_depth, fill->index, written);
            inverse_depth += fill->per_x * SIMD_WIDTH;
        }
        fill_four(samples, inverse_depth, fill->index, written & (FOUR_PLACES < count));
    }
}

/* The first sample, from 0 to `count`, whose middle is past that position. */
static int sample_after(double position, int count)
{
    return (int)real_min(real_max(position + 0.5, 0), count);
}

/* Stores where the edge crosses each of the rows from `first` up to `end`, and may overwrite the
 * three places after those. */
static inline void trace_edge(int32_t *xs, int width, vec2 top, vec2 bottom, int first, int end)
{
    const double slope =
        real_clamp((bottom.x - top.x) / (bottom.y - top.y), -FARTHEST_X, FARTHEST_X);
    const float start = (float)(top.x + (first + 0.5 - top.y) * slope + 0.5);
    const float_x4 zero = {0}, limit = zero + (float)width;
    for (int row = 0; row < end - first; row += SIMD_WIDTH) {
        const float_x4 x =
            start + __builtin_convertvector(FOUR_PLACES + row, float_x4) * (float)slope;
        const int32_x4 within = simd_choose(x < limit, (int32_x4)x & (x > zero), (int32_x4)limit);
        simd_store(xs + row, __builtin_convertvector((float_x4)within, int32_x4));
    }
}

/* Follows the outline from its top corner, forward or backward, for as long as it goes down. Stores
 * where it crosses each row, and returns how many edges it followed. */
static inline int trace_side(int32_t *xs, const struct raster *raster, struct polygon polygon,
                             int corner, int step)
{
    int row = sample_after(polygon.points[corner].y, raster->height);
    for (int edges = 0;; edges++) {
        const vec2 from = polygon.points[corner];
        corner += corner + step < polygon.count ? step : step - polygon.count;
        const int end = sample_after(polygon.points[corner].y, raster->height);
        if (end < row)
            return edges;
        if (end > row)
            trace_edge(xs, raster->width, from, polygon.points[corner], row, end);
        xs += end - row;
        row = end;
    }
}

/* For a polygon that crosses some row more than twice. Each row has a sorted list of crossings. */
static void fill_concave(struct raster *raster, struct polygon polygon, const struct fill *fill,
                         int top, int rows)
{
    int32_t *counts = reserve(&raster->crossings, &raster->crossing_capacity,
                              (rows + SIMD_WIDTH) * (polygon.count + 2));
    int32_t *edge = counts + rows, *lists = edge + rows + SIMD_WIDTH;
    memset(counts, 0, (size_t)rows * sizeof *counts);
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        const bool down = polygon.points[before].y < polygon.points[i].y;
        const vec2 a = polygon.points[down ? before : i], b = polygon.points[down ? i : before];
        const int first = sample_after(a.y, raster->height),
                  end = sample_after(b.y, raster->height);
        if (first < end)
            trace_edge(edge + first - top, raster->width, a, b, first, end);
        for (int row = first - top; row < end - top; row++) {
            int32_t *xs = lists + row * polygon.count;
            int place = counts[row]++;
            for (; place > 0 && xs[place - 1] > edge[row]; place--)
                xs[place] = xs[place - 1];
            xs[place] = edge[row];
        }
    }
    for (int row = 0; row < rows; row++, lists += polygon.count)
        for (int i = 1; i < counts[row]; i += 2)
            fill_span(fill, top + row, lists[i - 1], lists[i]);
}

/* Nearly every polygon has two sides that go down from its top, and meet at its bottom. */
static void fill_polygon(struct raster *raster, struct polygon polygon,
                         const struct inverse_depth *plane, int32_t written, struct paint paint)
{
    int top = raster->height, end = 0, top_corner = 0;
    double left = INFINITY, right = -INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        const int row = sample_after(polygon.points[i].y, raster->height);
        top_corner = row < top ? i : top_corner;
        top = int_min(top, row);
        end = int_max(end, row);
        left = real_min(left, polygon.points[i].x);
        right = real_max(right, polygon.points[i].x);
    }
    const int rows = end - top;
    if (rows <= 0 || sample_after(left, raster->width) >= sample_after(right, raster->width))
        return;

    int32_t *one =
        reserve(&raster->crossings, &raster->crossing_capacity, 2 * (raster->height + SIMD_WIDTH));
    int32_t *other = one + rows + SIMD_WIDTH;
    const int edges = trace_side(one, raster, polygon, top_corner, 1) +
                      trace_side(other, raster, polygon, top_corner, polygon.count - 1);
    struct blends blends;
    const struct fill fill = fill_begin(raster, paint, plane, written, &blends);
    if (edges < polygon.count)
        fill_concave(raster, polygon, &fill, top, rows);
    else
        for (int row = 0; row < rows; row++)
            fill_span(&fill, top + row, int_min(one[row], other[row]),
                      int_max(one[row], other[row]));
}

static void fill_disc(struct raster *raster, vec2 centre, double radius,
                      const struct inverse_depth *plane, struct paint paint)
{
    struct blends blends;
    const struct fill fill =
        fill_begin(raster, paint, plane, plane ? ALL_BITS : PAINT_BITS, &blends);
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
    struct blends blends;
    const struct fill fill = fill_begin(raster, paint, NULL, PAINT_BITS, &blends);
    const int left = int_clamp(area.x, 0, raster->width);
    const int right = int_clamp(area.x + area.width, left, raster->width);
    for (int y = int_max(area.y, 0); y < int_min(area.y + area.height, raster->height); y++)
        fill_span(&fill, y, left, right);
}

void raster_column(struct raster *raster, int column, int top, int end, double inverse_depth,
                   struct paint paint)
{
    const int width = raster->width, left = column * RASTER_CELL_WIDTH;
    if (left < 0 || left >= width || top >= end)
        return;
    const int32_x4 four =
        (int32_x4){0} + ((bits_of(inverse_depth) & ~PAINT_BITS) | index_of(raster, paint));
    int32_t *samples = raster->samples + left;
    raster->has_depth = true;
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
    return x < 0 || x >= raster->width || y < 0 || y >= raster->height ||
           raster->samples[y * raster->width + x] > (bits_of(inverse_depth) | PAINT_BITS);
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
