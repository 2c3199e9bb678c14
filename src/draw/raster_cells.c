#include "driftty/draw/raster.h"

#include <stdlib.h>

#include "draw/simd.h"
#include "driftty/base/color.h"
#include "driftty/base/memory.h"

/* In ascii, characters stand on their own colour made this much darker. */
#define HEAVY_SHADE 0.3
#define LIGHT_SHADE 0.8
#define LEAST_TOLERANCE 1.0
/* The tolerance rises to this, or to one over the budget if that is more. */
#define MOST_TOLERANCE 8.0
#define TOLERANCE_STEP 0.5
#define DISTANCE_PER_SAMPLE 10.0
#define FRAMES_PER_SAMPLE 0.25

enum { MOST_REGIONS = 6, BOTTOM_ROW = 0xf, SETTLING_FRAMES = 4, BLACK_TO_WHITE = 765 };
enum { PAINT_BITS = RASTER_PAINTS - 1, MOST_SHAPES = 24, INDEX_BITS = 5 };
enum { CELL_SAMPLES = 32, SIGN_SAMPLES = 14, NEARLY_ALL_SAMPLES = 25 };

/* A mask has a bit for each sample of a cell. This one gives a hex digit to each row from the top
 * down, in which 8 is the leftmost sample. */
struct shape {
    uint16_t glyph;
    uint32_t mask; /* what takes the glyph's colour */
    int cost;      /* in samples; it must fit better by this many to be chosen */
};

/* A font's blocks stop short of the cell's bottom, and the background shows there as a hairline. So
 * each shape has the glyph that leaves most of its bottom row to the background, and those that
 * have no such glyph cost more. */
static const struct shape blocks[] = {
    {GLYPH_UPPER_HALF, 0xffff0000, 0}, {0x258c, 0xcccccccc, 0}, {0x2598, 0xcccc0000, 0},
    {0x259d, 0x33330000, 0},           {0x2596, 0x0000cccc, 0}, {0x2597, 0x00003333, 0},
    {0x2594, 0xf0000000, 1},           {0x2581, 0x0000000f, 1}, {0x2582, 0x000000ff, 2},
    {0x2586, 0x00ffffff, 3},           {0x258e, 0x88888888, 1}, {0x258a, 0xeeeeeeee, 1},
};

/* How many of them, from the first, each set of glyphs has. */
static const int block_counts[] = {
    [RASTER_HALVES] = 1, [RASTER_QUADRANTS] = 6, [RASTER_EIGHTHS] = COUNT_OF(blocks)};

/* The edge of an area of light characters is traced with a line. */
static const struct shape lines[] = {
    {'_', 0x0000000f, 0},  {'_', 0x000000ff, 0},  {'-', 0x0000ffff, 0},  {'-', 0xffff0000, 0},
    {'"', 0xff000000, 0},  {'`', 0xec800000, 0},  {'\'', 0x73100000, 0}, {'.', 0x000008ce, 0},
    {'.', 0x00000137, 0},  {'/', 0x0113377f, 0},  {'/', 0xfeecc880, 0},  {'\\', 0x088cceef, 0},
    {'\\', 0xf7733110, 0}, {'|', 0xcccccccc, 1},  {'|', 0x33333333, 1},  {'|', 0x66666666, 0},
    {'/', 0x113366cc, 0},  {'\\', 0x88cc6633, 0}, {'-', 0x000ff000, 0},  {'^', 0x006666ff, 0},
    {'.', 0x00000660, 0},
};

/* That of an area of heavy ones is made of letters that are as heavy, and lack the right corner. */
static const struct shape letters[] = {
    {'_', 0x0000000f, 0},  {'_', 0x000000ff, 0},  {'m', 0x000fffff, 0}, {'"', 0xfff00000, 0},
    {'"', 0xff000000, 0},  {'*', 0xfffff000, 0},  {'`', 0xec800000, 0}, {'\'', 0x73100000, 0},
    {'.', 0x000008ce, 0},  {',', 0x00000137, 0},  {'d', 0x11377fff, 0}, {'b', 0x88ceefff, 0},
    {'P', 0xfffeec88, 0},  {'Y', 0xfff77311, 0},  {'/', 0x00113377, 0}, {'/', 0xeecc8800, 0},
    {'\\', 0x0088ccee, 0}, {'\\', 0x77331100, 0}, {'[', 0xcccccccc, 0}, {']', 0x33333333, 0},
    {'-', 0x000ff000, 0},  {'=', 0x00ffff00, 0},  {'o', 0x00066660, 0},
};

/* A cell, and what it stands for: one colour within a mask, and another outside it. */
struct choice {
    uint32_t mask;
    uint16_t glyph;
    struct pen pen;
    uint8_t inside, outside;
};

struct raster_past_cell {
    struct choice shown, best;
    int same_frames; /* for which the best has not changed */
};

/* The samples of a cell that have one paint. */
struct region {
    const struct paint *paint;
    uint32_t mask;
    int weight; /* their count, with the paint's emphasis */
};

/* Shapes laid out to be compared four at a time. Spare places cost too much to be chosen. */
struct shape_set {
    const struct shape *shapes;
    int fours;
    struct {
        uint32_x4 masks;
        float_x4 sizes, costs;
    } of[MOST_SHAPES / SIMD_WIDTH];
};

/* What turns one raster's samples into cells. */
struct picker {
    enum raster_glyphs glyphs;
    struct shape_set blocks, lines, letters;
    struct choice plain[RASTER_PAINTS]; /* for a cell of only that paint */
};

static int count_bits(uint32_t bits)
{
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24);
}

static float_x4 count_bits_x4(uint32_x4 bits)
{
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    bits += bits >> 8;
    return __builtin_convertvector((int32_x4)((bits + (bits >> 16)) & 0xff), float_x4);
}

static void shape_set_init(struct shape_set *set, const struct shape *shapes, int count)
{
    set->shapes = shapes;
    set->fours = (count + SIMD_WIDTH - 1) / SIMD_WIDTH;
    for (int i = 0; i < set->fours * SIMD_WIDTH; i++) {
        const struct shape shape = i < count ? shapes[i] : (struct shape){.cost = INT16_MAX};
        set->of[i / SIMD_WIDTH].masks[i % SIMD_WIDTH] = shape.mask;
        set->of[i / SIMD_WIDTH].sizes[i % SIMD_WIDTH] = (float)count_bits(shape.mask);
        set->of[i / SIMD_WIDTH].costs[i % SIMD_WIDTH] = (float)shape.cost;
    }
}

static int32_x4 min_x4(int32_x4 a, int32_x4 b)
{
    return simd_choose(a < b, a, b);
}

/* The first of the shapes that get the least weight of samples wrong, if that is under `limit`. A
 * sample weighs `inside` within the mask, and `outside` elsewhere. With `either_way`, what a shape
 * leaves may stand for the mask too. */
static inline const struct shape *best_shape(const struct shape_set *set, uint32_t mask, int inside,
                                             int outside, bool either_way, int limit)
{
    const int covered = count_bits(mask);
    const int total = inside * covered + outside * (CELL_SAMPLES - covered);
    /* A rank is the error and then the shape's index, so the least rank names the best. */
    int32_x4 least = (int32_x4){0} + (limit << INDEX_BITS), indexes = {0, 1, 2, 3};
    for (int i = 0; i < set->fours; i++, indexes += SIMD_WIDTH) {
        const float_x4 both = count_bits_x4(set->of[i].masks & mask);
        const float_x4 wrong =
            (float)inside * ((float)covered - both) + (float)outside * (set->of[i].sizes - both);
        const float_x4 costs = set->of[i].costs;
        int32_x4 errors = __builtin_convertvector(wrong + costs, int32_x4);
        if (either_way)
            errors =
                min_x4(errors, __builtin_convertvector((float)total - wrong + costs, int32_x4));
        least = min_x4(least, errors << INDEX_BITS | indexes);
    }
    const int rank = int_min(int_min(least[0], least[1]), int_min(least[2], least[3]));
    return rank >> INDEX_BITS < limit ? &set->shapes[rank & ((1 << INDEX_BITS) - 1)] : NULL;
}

/* The samples of the cell that have the same paint as that one. */
static inline uint32_t mask_of(const int32_x4 rows[RASTER_CELL_HEIGHT], int32_t sample)
{
    uint32_x4 mask = {0};
#pragma GCC unroll 8
    for (int y = 0; y < RASTER_CELL_HEIGHT; y++)
        mask |= (uint32_x4)(rows[y] == (sample & PAINT_BITS)) & (uint32_x4){8, 4, 2, 1}
                                                                    << (28 - 4 * y);
    return simd_or((int32_x4)mask);
}

/* Returns how many regions the cell has. The last that fits takes all the samples that are left. */
static int split_cell(const struct raster *raster, const int32_t *samples,
                      const struct paint *background, struct region regions[MOST_REGIONS])
{
    int32_x4 rows[RASTER_CELL_HEIGHT];
#pragma GCC unroll 8
    for (int y = 0; y < RASTER_CELL_HEIGHT; y++)
        rows[y] = simd_load(samples + y * raster->width) & PAINT_BITS;
    int count = 0;
    for (uint32_t left = UINT32_MAX; left; left &= ~regions[count++].mask) {
        const unsigned first = (unsigned)__builtin_clz(left);
        const int32_t index = rows[first / RASTER_CELL_WIDTH][first % RASTER_CELL_WIDTH];
        const struct paint *paint = index ? &raster->paints[index] : background;
        const uint32_t mask = count < MOST_REGIONS - 1 ? mask_of(rows, index) : left;
        regions[count] = (struct region){paint, mask, count_bits(mask) * (1 + paint->emphasis)};
    }
    return count;
}

static const struct region *heaviest_of(const struct region *regions, int count)
{
    const struct region *heaviest = regions;
    for (int i = 1; i < count; i++)
        heaviest = regions[i].weight > heaviest->weight ? &regions[i] : heaviest;
    return heaviest;
}

/* The region that looks unlike the major one and covers much, with the others that are more like
 * it. */
static struct region minor_region(const struct region *regions, int count,
                                  const struct region *major)
{
    enum { CLEARLY_UNLIKE = 160 };
    if (count == 2)
        return regions[major == regions];
    int distances[MOST_REGIONS], second = 0, most = -1;
    for (int i = 0; i < count; i++) {
        distances[i] = color_distance(major->paint->color, regions[i].paint->color);
        const int score = regions[i].weight * int_min(distances[i], CLEARLY_UNLIKE);
        second = score > most ? i : second;
        most = int_max(score, most);
    }
    struct region minor = regions[second];
    for (int i = 0; i < count; i++)
        minor.mask |= color_distance(minor.paint->color, regions[i].paint->color) < distances[i]
                          ? regions[i].mask
                          : 0;
    return minor;
}

static bool is_shape(struct paint paint)
{
    return paint.glyph && paint.use == PAINT_SHAPE;
}

static bool is_heavy(struct paint paint)
{
    return paint.glyph == '#';
}

static uint8_t ascii_background(struct paint paint)
{
    if (!is_shape(paint))
        return paint.color;
    return color_mix(paint.color, COLOR_INDEX_BLACK, is_heavy(paint) ? HEAVY_SHADE : LIGHT_SHADE);
}

/* Thin strokes in a dark colour would not be seen, so it is brightened. */
static uint8_t ascii_foreground(struct paint paint)
{
    enum { LEAST_CHANNEL = 170 };
    const struct rgb rgb = color_rgb(paint.color);
    const int most = int_max(int_max(rgb.r, rgb.g), int_max(rgb.b, 1));
    if (paint.use == PAINT_TEXTURE && most >= LEAST_CHANNEL)
        return color_mix(paint.color, COLOR_INDEX_BLACK, HEAVY_SHADE);
    if (most >= LEAST_CHANNEL || (rgb.r == rgb.g && rgb.g == rgb.b))
        return paint.color;
    return color_nearest((struct rgb){rgb.r * LEAST_CHANNEL / most, rgb.g * LEAST_CHANNEL / most,
                                      rgb.b * LEAST_CHANNEL / most});
}

static struct choice plain_cell(struct paint paint, enum raster_glyphs glyphs)
{
    struct choice choice = {0, ' ', {COLOR_INDEX_WHITE, paint.color, 0}, paint.color, paint.color};
    if (paint.glyph && (paint.use == PAINT_SIGN || glyphs == RASTER_ASCII)) {
        choice.glyph = (uint16_t)paint.glyph;
        choice.pen =
            (struct pen){paint.use == PAINT_SIGN ? COLOR_INDEX_BLACK : ascii_foreground(paint),
                         ascii_background(paint), 0};
    }
    return choice;
}

static struct choice block_cell(const struct picker *picker, const struct region *regions,
                                int count)
{
    const struct region *heaviest = heaviest_of(regions, count);
    const struct region other = minor_region(regions, count, heaviest);
    const uint8_t major = heaviest->paint->color, minor = other.paint->color;
    const int major_weight = 1 + heaviest->paint->emphasis,
              minor_weight = 1 + other.paint->emphasis;
    const int covered = count_bits(other.mask);
    const int minor_total = minor_weight * covered,
              major_total = major_weight * (CELL_SAMPLES - covered);
    const struct shape *shape =
        major == minor ? NULL
                       : best_shape(&picker->blocks, other.mask, minor_weight, major_weight, true,
                                    int_min(major_total, minor_total));
    if (!shape)
        return plain_cell((struct paint){.color = major_total >= minor_total ? major : minor},
                          picker->glyphs);
    const int wrong = major_weight * count_bits(shape->mask & ~other.mask) +
                      minor_weight * count_bits(other.mask & ~shape->mask);
    const bool minor_inside = 2 * wrong <= major_total + minor_total;
    const uint8_t fg = minor_inside ? minor : major, bg = minor_inside ? major : minor;
    return (struct choice){
        shape->mask, shape->glyph, {fg, bg, shape->mask & BOTTOM_ROW ? 0 : PEN_NO_SWAP}, fg, bg};
}

/* Finds the heaviest region that has a glyph, joined by the others with that glyph, and the largest
 * of the rest. False if none has a glyph. */
static bool find_characters(const struct region *regions, int count, struct region *drawn,
                            struct region *behind)
{
    for (int i = 0; i < count; i++)
        if (is_shape(*regions[i].paint) && regions[i].weight > drawn->weight)
            *drawn = regions[i];
    for (int i = 0; drawn->mask && i < count; i++) {
        const struct paint paint = *regions[i].paint;
        if (is_shape(paint) && paint.glyph == drawn->paint->glyph && paint.glyph != ' ')
            drawn->mask |= regions[i].mask;
        else if (regions[i].mask != drawn->mask &&
                 count_bits(regions[i].mask) > count_bits(behind->mask))
            *behind = regions[i];
    }
    return drawn->mask != 0;
}

static struct choice ascii_cell(const struct picker *picker, const struct region *regions,
                                int count)
{
    struct region drawn = {regions->paint, 0, 0}, behind = drawn;
    if (!find_characters(regions, count, &drawn, &behind))
        return plain_cell(*heaviest_of(regions, count)->paint, picker->glyphs);
    const int covered = count_bits(drawn.mask), weight = 1 + drawn.paint->emphasis;
    if (covered + 2 * drawn.paint->emphasis >= NEARLY_ALL_SAMPLES)
        return plain_cell(*drawn.paint, picker->glyphs);
    const struct shape *shape =
        best_shape(is_heavy(*drawn.paint) ? &picker->letters : &picker->lines, drawn.mask, weight,
                   1, false, weight * covered);
    if (!shape)
        return plain_cell(*behind.paint, picker->glyphs);
    const struct pen pen = {ascii_foreground(*drawn.paint), ascii_background(*behind.paint), 0};
    return (struct choice){shape->mask, shape->glyph, pen, drawn.paint->color, behind.paint->color};
}

static float_x4 channel_gaps(const uint8_t *const colors[SIMD_WIDTH], const uint8_t *color,
                             int channel)
{
    const int32_x4 four = {colors[0][channel], colors[1][channel], colors[2][channel],
                           colors[3][channel]};
    return (float_x4)((int32_x4) __builtin_convertvector(four - color[channel], float_x4) &
                      INT32_MAX);
}

/* A choice's error is the sum, over the samples, of how far off their colour is. Returns by how
 * much the first has the greater. */
static int extra_error(const struct choice *a, const struct choice *b, const struct region *regions,
                       int count)
{
    const uint32_x4 masks = {a->mask, ~a->mask, b->mask, ~b->mask};
    const uint8_t *const colors[] = {color_channels[a->inside], color_channels[a->outside],
                                     color_channels[b->inside], color_channels[b->outside]};
    float_x4 errors = {0};
    for (int i = 0; i < count; i++) {
        const uint8_t *color = color_channels[regions[i].paint->color];
        errors += (float)(1 + regions[i].paint->emphasis) * count_bits_x4(masks & regions[i].mask) *
                  (channel_gaps(colors, color, 0) + channel_gaps(colors, color, 1) +
                   channel_gaps(colors, color, 2));
    }
    return (int)(errors[0] + errors[1] - errors[2] - errors[3]);
}

static struct choice best_cell(const struct picker *picker, const struct region *regions, int count)
{
    for (int i = 0; i < count; i++)
        if (regions[i].paint->use == PAINT_SIGN && count_bits(regions[i].mask) >= SIGN_SAMPLES)
            return plain_cell(*regions[i].paint, picker->glyphs);
    return picker->glyphs == RASTER_ASCII ? ascii_cell(picker, regions, count)
                                          : block_cell(picker, regions, count);
}

static bool is_same_cell(const struct choice *a, const struct choice *b)
{
    return ((a->glyph ^ b->glyph) | (a->pen.fg ^ b->pen.fg) | (a->pen.bg ^ b->pen.bg)) == 0;
}

/* How far a cell that stays may be from the best. */
struct tolerance {
    int error;    /* as extra_error has it */
    int distance; /* of each of its colours, from one that the samples have */
    int frames;   /* for which the best has been the same */
};

static bool has_color(const struct region *regions, int count, uint8_t color, int distance)
{
    for (int i = 0; i < count; i++)
        if (color_distance(regions[i].paint->color, color) <= distance)
            return true;
    return false;
}

/* The cell that is shown stays until the best is much better, or has been the best for a while, or
 * one of its colours has left. */
static bool stays(struct raster_past_cell *past, const struct choice *best,
                  const struct region *regions, int count, const struct tolerance *tolerance)
{
    const bool differs = !is_same_cell(best, &past->shown);
    past->same_frames = differs && is_same_cell(best, &past->best) ? past->same_frames + 1 : 0;
    past->best = *best;
    return differs && past->shown.glyph &&
           has_color(regions, count, past->shown.inside, tolerance->distance) &&
           has_color(regions, count, past->shown.outside, tolerance->distance) &&
           past->same_frames < tolerance->frames &&
           extra_error(&past->shown, best, regions, count) <= tolerance->error;
}

static bool is_uniform(const int32_t *samples, int width)
{
    int32_x4 differences = {0};
#pragma GCC unroll 8
    for (int y = 0; y < RASTER_CELL_HEIGHT; y++)
        differences |= simd_load(samples + y * width) ^ samples[0];
    return (simd_or(differences) & PAINT_BITS) == 0;
}

static void picker_init(struct picker *picker, const struct raster *raster,
                        enum raster_glyphs glyphs)
{
    picker->glyphs = glyphs;
    if (glyphs == RASTER_ASCII) {
        shape_set_init(&picker->lines, lines, COUNT_OF(lines));
        shape_set_init(&picker->letters, letters, COUNT_OF(letters));
    } else {
        shape_set_init(&picker->blocks, blocks, block_counts[glyphs]);
    }
    picker->plain[0] = (struct choice){0};
    for (int i = 1; i < raster->paint_count; i++)
        picker->plain[i] = plain_cell(raster->paints[i], glyphs);
}

/* Returns how many differ from `pasts`, which may be null. */
static int fill_cells(const struct raster *raster, const struct grid *grid,
                      enum raster_glyphs glyphs, struct raster_past_cell *pasts,
                      const struct tolerance *tolerance)
{
    struct picker picker;
    picker_init(&picker, raster, glyphs);
    int changed = 0;
    const int width = raster->width;
    const int columns = int_min(grid->width, width / RASTER_CELL_WIDTH);
    const int rows = int_min(grid->height, raster->height / RASTER_CELL_HEIGHT);
    for (int y = 0; y < rows; y++) {
        const int32_t *samples = raster->samples + y * RASTER_CELL_HEIGHT * width;
        struct cell *cell = grid_at(grid, 0, y);
        for (int x = 0; x < columns; x++, cell++, samples += RASTER_CELL_WIDTH) {
            struct raster_past_cell *past = pasts ? &pasts[y * grid->width + x] : NULL;
            const struct choice *choice = &picker.plain[samples[0] & PAINT_BITS];
            struct choice best;
            if (!is_uniform(samples, width)) {
                const struct paint background = {.color = cell->pen.bg};
                struct region regions[MOST_REGIONS];
                const int count = split_cell(raster, samples, &background, regions);
                best = best_cell(&picker, regions, count);
                choice =
                    past && stays(past, &best, regions, count, tolerance) ? &past->shown : &best;
            }
            if (choice->glyph)
                *cell = (struct cell){.glyph = choice->glyph, .pen = choice->pen};
            if (past && !is_same_cell(choice, &past->shown)) {
                changed++;
                past->shown = *choice;
            }
        }
    }
    return changed;
}

void raster_to_cells(const struct raster *raster, const struct grid *grid,
                     enum raster_glyphs glyphs)
{
    fill_cells(raster, grid, glyphs, NULL, NULL);
}

void raster_to_steady_cells(const struct raster *raster, const struct grid *grid,
                            enum raster_glyphs glyphs, struct raster_history *history,
                            double budget)
{
    const int cells = grid->width * grid->height;
    if (!history->cells || history->columns != grid->width || history->rows != grid->height ||
        history->glyphs != glyphs) {
        free(history->cells);
        *history = (struct raster_history){MEMORY_NEW(struct raster_past_cell, cells), grid->width,
                                           grid->height, glyphs, LEAST_TOLERANCE};
    }
    const double extra = history->tolerance - LEAST_TOLERANCE;
    const struct tolerance tolerance = {int_round(history->tolerance * BLACK_TO_WHITE),
                                        int_round(extra * DISTANCE_PER_SAMPLE),
                                        SETTLING_FRAMES + int_round(extra * FRAMES_PER_SAMPLE)};
    const int changed = fill_cells(raster, grid, glyphs, history->cells, &tolerance);
    const double excess = real_min((changed - budget * cells) / (budget * cells + 1), 1);
    history->tolerance = real_clamp(history->tolerance + TOLERANCE_STEP * excess, LEAST_TOLERANCE,
                                    real_max(MOST_TOLERANCE, 1 / budget));
}
