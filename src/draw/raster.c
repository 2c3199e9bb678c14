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
    raster->has_depth = false;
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

/* Stores where the edge crosses each of the rows from `first` up to `end`. */
static inline void trace_edge(int32_t *xs, int width, vec2 top, vec2 bottom, int first, int end)
{
    const double slope =
        real_clamp((bottom.x - top.x) / (bottom.y - top.y), -FARTHEST_X, FARTHEST_X);
    const float start = (float)(top.x + (first + 0.5 - top.y) * slope + 0.5);
    const float_x4 zero = {0}, limit = zero + (float)width;
    for (int32_x4 rows = FOUR_PLACES; rows[0] < end - first; rows += SIMD_WIDTH, xs += SIMD_WIDTH) {
        const float_x4 x = start + __builtin_convertvector(rows, float_x4) * (float)slope;
        const int32_x4 within = simd_choose(x < limit, (int32_x4)x & (x > zero), (int32_x4)limit);
        simd_store(xs,
                   simd_choose(rows < end - first,
                               __builtin_convertvector((float_x4)within, int32_x4), simd_load(xs)));
    }
}

/* A row's crossings lie at its own place in each of several lists, which are `stride` apart. Puts
 * them in order from left to right, and then fills between each two. */
static void fill_crossings(struct fill fill, int y, int32_t *xs, int count, int stride)
{
    for (int i = 1; i < count; i++) {
        const int32_t x = xs[i * stride];
        int place = i;
        for (; place > 0 && xs[(place - 1) * stride] > x; place--)
            xs[place * stride] = xs[(place - 1) * stride];
        xs[place * stride] = x;
    }
    for (int i = 1; i < count; i += 2)
        fill_span(&fill, y, xs[(i - 1) * stride], xs[i * stride]);
}

/* Space for that many crossings. */
static int32_t *reserve_crossings(struct raster *raster, int count)
{
    if (count > raster->crossing_capacity) {
        raster->crossing_capacity = 2 * count;
        free(raster->crossings);
        raster->crossings = MEMORY_NEW(int32_t, raster->crossing_capacity);
    }
    return raster->crossings;
}

/* For a polygon that crosses some row more than twice. */
static void fill_concave(struct raster *raster, struct polygon polygon, struct fill fill, int top,
                         int rows)
{
    const int stride = rows + SIMD_WIDTH;
    int32_t *counts = reserve_crossings(raster, stride * (polygon.count + 2));
    int32_t *edge = counts + stride, *xs = edge + stride;
    memset(counts, 0, (size_t)rows * sizeof *counts);
    for (int i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        const bool down = polygon.points[before].y < polygon.points[i].y;
        const vec2 a = polygon.points[down ? before : i], b = polygon.points[down ? i : before];
        const int first = sample_after(a.y, raster->height),
                  end = sample_after(b.y, raster->height);
        if (first < end)
            trace_edge(edge + first - top, raster->width, a, b, first, end);
        for (int row = first - top; row < end - top; row++)
            xs[counts[row]++ * stride + row] = edge[row];
    }
    for (int row = 0; row < rows; row++)
        fill_crossings(fill, top + row, xs + row, counts[row], stride);
}

/* Nearly every polygon crosses each row once on its way down, and once on its way up. */
static void fill_polygon(struct raster *raster, struct polygon polygon,
                         const struct inverse_depth *plane, int32_t written, struct paint paint)
{
    const int width = raster->width, height = raster->height;
    struct box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < polygon.count; i++)
        bounds = box_include(bounds, polygon.points[i]);
    const int top = sample_after(bounds.min.y, height);
    const int rows = sample_after(bounds.max.y, height) - top;
    if (rows <= 0 || sample_after(bounds.min.x, width) >= sample_after(bounds.max.x, width))
        return;

    int32_t *downs = reserve_crossings(raster, 2 * (rows + SIMD_WIDTH)),
            *ups = downs + rows + SIMD_WIDTH;
    int crossed = 0;
    const vec2 *a = &polygon.points[polygon.count - 1], *b = polygon.points;
    for (int a_row = sample_after(a->y, height); b < polygon.points + polygon.count; a = b++) {
        const int b_row = sample_after(b->y, height);
        if (a_row < b_row)
            trace_edge(downs + a_row - top, width, *a, *b, a_row, b_row);
        else if (b_row < a_row)
            trace_edge(ups + b_row - top, width, *b, *a, b_row, a_row);
        crossed += abs(b_row - a_row);
        a_row = b_row;
    }
    struct blends blends;
    const struct fill fill = fill_begin(raster, paint, plane, written, &blends);
    if (crossed > 2 * rows) {
        fill_concave(raster, polygon, fill, top, rows);
        return;
    }
    for (int row = 0; row < rows; row++)
        if (downs[row] != ups[row])
            fill_span(&fill, top + row, int_min(downs[row], ups[row]),
                      int_max(downs[row], ups[row]));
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
    if (left < 0 || left >= width)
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
