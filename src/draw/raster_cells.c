#include "driftty/draw/raster.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/color.h"
#include "driftty/base/memory.h"

/* In ascii, characters stand on their own colour made this much darker. */
#define HEAVY_SHADE 0.3
#define LIGHT_SHADE 0.8
#define LEAST_TOLERANCE 1.0
#define MOST_TOLERANCE 8.0
#define TOLERANCE_STEP 0.5

enum { MOST_REGIONS = 6, BOTTOM_ROW = 0xf, SETTLING_FRAMES = 4, BLACK_TO_WHITE = 765 };
/* Of a cell's 32 samples. */
enum { SIGN_SAMPLES = 14, NEARLY_ALL_SAMPLES = 25 };

/* A mask has a bit for each sample of a cell. This one gives a hex digit to each row from the top
 * down, in which 8 is the leftmost sample. */
struct shape {
    uint32_t glyph, mask; /* the mask is what takes the glyph's colour */
    int cost;             /* in samples; it must fit better by this many to be chosen */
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
    {'_', 0x0000000f, 0},  {'_', 0x000000ff, 0},
    {'-', 0x0000ffff, 0},  {'-', 0xffff0000, 0},
    {'"', 0xff000000, 0},  {'`', 0xec800000, 0},
    {'\'', 0x73100000, 0}, {'.', 0x000008ce, 0},
    {'.', 0x00000137, 0},  {'/', 0x0113377f, 0},
    {'/', 0xfeecc880, 0},  {'\\', 0x088cceef, 0},
    {'\\', 0xf7733110, 0}, {'|', 0xcccccccc, 1},
    {'|', 0x33333333, 1},  {'|', 0x66666666, 0},
    {'/', 0x113366cc, 0},  {'\\', 0x88cc6633, 0},
    {'-', 0x000ff000, 0},  {'^', 0x006666ff, 0},
    {'.', 0x00000660, 0},  {0},
};

/* That of an area of heavy ones is made of letters that are as heavy, and lack the right corner. */
static const struct shape letters[] = {
    {'_', 0x0000000f, 0},  {'_', 0x000000ff, 0},  {'m', 0x000fffff, 0}, {'"', 0xfff00000, 0},
    {'"', 0xff000000, 0},  {'*', 0xfffff000, 0},  {'`', 0xec800000, 0}, {'\'', 0x73100000, 0},
    {'.', 0x000008ce, 0},  {',', 0x00000137, 0},  {'d', 0x11377fff, 0}, {'b', 0x88ceefff, 0},
    {'P', 0xfffeec88, 0},  {'Y', 0xfff77311, 0},  {'/', 0x00113377, 0}, {'/', 0xeecc8800, 0},
    {'\\', 0x0088ccee, 0}, {'\\', 0x77331100, 0}, {'[', 0xcccccccc, 0}, {']', 0x33333333, 0},
    {'-', 0x000ff000, 0},  {'=', 0x00ffff00, 0},  {'o', 0x00066660, 0}, {0},
};

/* A cell, and what it stands for: one colour within a mask, and another outside it. */
struct choice {
    uint32_t glyph, mask;
    struct pen pen;
    uint8_t inside, outside;
};

struct raster_past_cell {
    struct choice shown, best;
    int same_frames; /* for which the best has not changed */
};

/* The samples of a cell that have one paint. */
struct region {
    struct paint paint;
    uint32_t mask;
};

static int count_bits(uint32_t bits)
{
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24);
}

static int weight_of(struct region region)
{
    return count_bits(region.mask) * (1 + region.paint.emphasis);
}

/* A row of a cell's samples as one word, with the leftmost in its top byte. */
static uint32_t row_at(const uint8_t *samples)
{
    return (uint32_t)samples[0] << 24 | (uint32_t)samples[1] << 16 | (uint32_t)samples[2] << 8 |
           samples[3];
}

/* Compares eight samples at a time: each byte that matches becomes a bit, and the product gathers
 * those bits. */
static uint32_t mask_of(const uint64_t row_pairs[RASTER_CELL_HEIGHT / 2], uint8_t index)
{
    const uint64_t ones = UINT64_C(0x0101010101010101), lows = 0x7f * ones;
    uint32_t mask = 0;
    for (int i = 0; i < RASTER_CELL_HEIGHT / 2; i++) {
        const uint64_t other = row_pairs[i] ^ (index * ones);
        const uint64_t same = (~(((other & lows) + lows) | other) >> 7) & ones;
        mask = mask << 8 | (uint32_t)((same * UINT64_C(0x0102040810204080)) >> 56);
    }
    return mask;
}

/* Returns how many regions the cell has. Samples past the last region are in none. */
static int split_cell(const struct raster *raster, const uint8_t *samples, uint8_t background,
                      struct region regions[MOST_REGIONS])
{
    const size_t width = (size_t)raster->width;
    uint64_t row_pairs[RASTER_CELL_HEIGHT / 2];
    for (size_t i = 0; i < RASTER_CELL_HEIGHT / 2; i++)
        row_pairs[i] =
            (uint64_t)row_at(samples + 2 * i * width) << 32 | row_at(samples + (2 * i + 1) * width);
    int count = 0;
    for (uint32_t left = UINT32_MAX; left && count < MOST_REGIONS; left &= ~regions[count++].mask) {
        const size_t first = (size_t)__builtin_clz(left);
        const uint8_t index =
            samples[first / RASTER_CELL_WIDTH * width + first % RASTER_CELL_WIDTH];
        regions[count] =
            (struct region){index ? raster->paints[index] : (struct paint){.color = background},
                            mask_of(row_pairs, index)};
    }
    return count;
}

static void move_heaviest_first(struct region *regions, int count)
{
    int heaviest = 0;
    for (int i = 1; i < count; i++)
        if (weight_of(regions[i]) > weight_of(regions[heaviest]))
            heaviest = i;
    const struct region first = regions[0];
    regions[0] = regions[heaviest];
    regions[heaviest] = first;
}

/* Leaves two regions that look unlike and cover much, and gives each other region to the more like.
 */
static void merge_regions(struct region *regions, int count)
{
    move_heaviest_first(regions, count);
    if (count == 2)
        return;
    int distances[MOST_REGIONS] = {0};
    int second = 1, most = -1;
    for (int i = 1; i < count; i++) {
        enum { CLEARLY_UNLIKE = 160 };
        distances[i] = color_distance(regions[0].paint.color, regions[i].paint.color);
        const int score = weight_of(regions[i]) * int_min(distances[i], CLEARLY_UNLIKE);
        if (score > most) {
            most = score;
            second = i;
        }
    }
    struct region other = regions[second];
    for (int i = 1; i < count; i++) {
        const bool like_other =
            color_distance(other.paint.color, regions[i].paint.color) < distances[i];
        (like_other ? &other : &regions[0])->mask |= regions[i].mask;
    }
    regions[1] = other;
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
    struct choice choice = {' ', 0, {COLOR_INDEX_WHITE, paint.color, 0}, paint.color, paint.color};
    if (paint.glyph && (paint.use == PAINT_SIGN || glyphs == RASTER_ASCII)) {
        choice.glyph = (uint32_t)paint.glyph;
        choice.pen =
            (struct pen){paint.use == PAINT_SIGN ? COLOR_INDEX_BLACK : ascii_foreground(paint),
                         ascii_background(paint), 0};
    }
    return choice;
}

/* The block that gets the least weight of samples wrong. */
static struct choice block_cell(struct region *regions, int count, enum raster_glyphs glyphs)
{
    merge_regions(regions, count);
    const struct region major = regions[0], minor = regions[1];
    const int major_weight = 1 + major.paint.emphasis, minor_weight = 1 + minor.paint.emphasis;
    const int major_total = weight_of(major), minor_total = weight_of(minor);
    struct choice best = plain_cell(
        (struct paint){.color = (major_total >= minor_total ? major : minor).paint.color}, glyphs);
    int least = major.paint.color == minor.paint.color ? 0 : int_min(major_total, minor_total);
    for (const struct shape *shape = blocks; shape < blocks + block_counts[glyphs] && least > 0;
         shape++) {
        const int minor_as_glyph = major_weight * count_bits(major.mask & shape->mask) +
                                   minor_weight * count_bits(minor.mask & ~shape->mask);
        const int major_as_glyph = major_total + minor_total - minor_as_glyph;
        const int wrong = int_min(minor_as_glyph, major_as_glyph) + shape->cost;
        if (wrong < least) {
            const uint8_t fg = (minor_as_glyph <= major_as_glyph ? minor : major).paint.color;
            const uint8_t bg = (minor_as_glyph <= major_as_glyph ? major : minor).paint.color;
            least = wrong;
            best = (struct choice){shape->glyph,
                                   shape->mask,
                                   {fg, bg, shape->mask & BOTTOM_ROW ? 0 : PEN_NO_SWAP},
                                   fg,
                                   bg};
        }
    }
    return best;
}

/* The heaviest region that has a glyph, joined by the others with that glyph, goes first; the
 * heaviest of the rest goes second. False if none has a glyph. */
static bool find_characters(struct region *regions, int count)
{
    struct region drawn = {0}, behind = {0};
    for (int i = 0; i < count; i++)
        if (is_shape(regions[i].paint) && weight_of(regions[i]) > weight_of(drawn))
            drawn = regions[i];
    if (!drawn.mask)
        return false;
    for (int i = 0; i < count; i++) {
        if (is_shape(regions[i].paint) && regions[i].paint.glyph == drawn.paint.glyph &&
            drawn.paint.glyph != ' ')
            drawn.mask |= regions[i].mask;
        else if (regions[i].mask != drawn.mask &&
                 count_bits(regions[i].mask) > count_bits(behind.mask))
            behind = regions[i];
    }
    regions[0] = drawn;
    regions[1] = behind;
    return true;
}

static struct choice ascii_cell(struct region *regions, int count)
{
    if (!find_characters(regions, count)) {
        move_heaviest_first(regions, count);
        return plain_cell(regions[0].paint, RASTER_ASCII);
    }
    const struct region drawn = regions[0], behind = regions[1];
    const int covered = count_bits(drawn.mask), weight = 1 + drawn.paint.emphasis;
    if (covered + 2 * drawn.paint.emphasis >= NEARLY_ALL_SAMPLES)
        return plain_cell(drawn.paint, RASTER_ASCII);
    struct choice best = plain_cell(behind.paint, RASTER_ASCII);
    const struct pen pen = {ascii_foreground(drawn.paint), ascii_background(behind.paint), 0};
    int least = weight * covered;
    for (const struct shape *shape = is_heavy(drawn.paint) ? letters : lines; shape->glyph;
         shape++) {
        const int wrong = weight * count_bits(drawn.mask & ~shape->mask) +
                          count_bits(shape->mask & ~drawn.mask) + shape->cost;
        if (wrong < least) {
            least = wrong;
            best = (struct choice){shape->glyph, shape->mask, pen, drawn.paint.color,
                                   behind.paint.color};
        }
    }
    return best;
}

/* The sum, over the samples, of how far off their colour is. */
static int error_of(const struct choice *choice, const struct region *regions, int count)
{
    int error = 0;
    for (int i = 0; i < count; i++) {
        const struct paint paint = regions[i].paint;
        error += (1 + paint.emphasis) * (count_bits(regions[i].mask & choice->mask) *
                                             color_distance(paint.color, choice->inside) +
                                         count_bits(regions[i].mask & ~choice->mask) *
                                             color_distance(paint.color, choice->outside));
    }
    return error;
}

static struct choice best_cell(const struct region *regions, int count, enum raster_glyphs glyphs)
{
    for (int i = 0; i < count; i++)
        if (regions[i].paint.use == PAINT_SIGN && count_bits(regions[i].mask) >= SIGN_SAMPLES)
            return plain_cell(regions[i].paint, glyphs);
    struct region merged[MOST_REGIONS];
    memcpy(merged, regions, sizeof merged);
    return glyphs == RASTER_ASCII ? ascii_cell(merged, count) : block_cell(merged, count, glyphs);
}

static bool is_same_cell(const struct choice *a, const struct choice *b)
{
    return a->glyph == b->glyph && a->pen.fg == b->pen.fg && a->pen.bg == b->pen.bg;
}

static bool has_color(const struct region *regions, int count, uint8_t color)
{
    for (int i = 0; i < count; i++)
        if (regions[i].paint.color == color)
            return true;
    return false;
}

/* The cell that is shown stays until the best is much better, or has been the best for a while, or
 * one of its colours has left. */
static struct choice steady_cell(struct raster_past_cell *past, struct choice best,
                                 const struct region *regions, int count, int tolerance)
{
    const bool differs = !is_same_cell(&best, &past->shown);
    past->same_frames = differs && is_same_cell(&best, &past->best) ? past->same_frames + 1 : 0;
    past->best = best;
    const bool keep =
        differs && past->shown.glyph && has_color(regions, count, past->shown.inside) &&
        has_color(regions, count, past->shown.outside) && past->same_frames < SETTLING_FRAMES &&
        error_of(&past->shown, regions, count) <= error_of(&best, regions, count) + tolerance;
    return keep ? past->shown : best;
}

static bool is_uniform(const uint8_t *samples, size_t width)
{
    const uint32_t first = samples[0] * UINT32_C(0x01010101);
    uint32_t differences = 0;
    for (size_t y = 0; y < RASTER_CELL_HEIGHT; y++) {
        uint32_t row = 0;
        memcpy(&row, samples + y * width, sizeof row);
        differences |= row ^ first;
    }
    return differences == 0;
}

/* Returns how many differ from `pasts`, which may be null. */
static int fill_cells(const struct raster *raster, const struct grid *grid,
                      enum raster_glyphs glyphs, struct raster_past_cell *pasts, int tolerance)
{
    struct choice plain[RASTER_PAINTS] = {0};
    int changed = 0;
    for (int i = 1; i < raster->paint_count; i++)
        plain[i] = plain_cell(raster->paints[i], glyphs);
    const size_t width = (size_t)raster->width;
    const int columns = int_min(grid->width, raster->width / RASTER_CELL_WIDTH);
    const int rows = int_min(grid->height, raster->height / RASTER_CELL_HEIGHT);
    for (int y = 0; y < rows; y++) {
        const uint8_t *samples = raster->samples + (size_t)y * RASTER_CELL_HEIGHT * width;
        for (int x = 0; x < columns; x++, samples += RASTER_CELL_WIDTH) {
            struct cell *cell = grid_at(grid, x, y);
            struct raster_past_cell *past = pasts ? &pasts[y * grid->width + x] : NULL;
            struct choice choice = plain[samples[0]];
            if (!is_uniform(samples, width)) {
                struct region regions[MOST_REGIONS] = {0};
                const int count = split_cell(raster, samples, cell->pen.bg, regions);
                choice = best_cell(regions, count, glyphs);
                choice = past ? steady_cell(past, choice, regions, count, tolerance) : choice;
            }
            if (choice.glyph)
                *cell = (struct cell){.glyph = choice.glyph, .pen = choice.pen};
            if (past) {
                changed += !is_same_cell(&choice, &past->shown);
                past->shown = choice;
            }
        }
    }
    return changed;
}

void raster_to_cells(const struct raster *raster, const struct grid *grid,
                     enum raster_glyphs glyphs)
{
    fill_cells(raster, grid, glyphs, NULL, 0);
}

void raster_history_free(struct raster_history *history)
{
    free(history->cells);
    *history = (struct raster_history){0};
}

void raster_to_steady_cells(const struct raster *raster, const struct grid *grid,
                            enum raster_glyphs glyphs, struct raster_history *history,
                            double budget)
{
    const int cells = grid->width * grid->height;
    if (!history->cells || history->columns != grid->width || history->rows != grid->height ||
        history->glyphs != glyphs) {
        raster_history_free(history);
        *history = (struct raster_history){MEMORY_NEW(struct raster_past_cell, cells), grid->width,
                                           grid->height, glyphs, LEAST_TOLERANCE};
    }
    const int changed = fill_cells(raster, grid, glyphs, history->cells,
                                   int_round(history->tolerance * BLACK_TO_WHITE));
    const double excess = real_min((changed - budget * cells) / (budget * cells + 1), 1);
    history->tolerance =
        real_clamp(history->tolerance + TOLERANCE_STEP * excess, LEAST_TOLERANCE, MOST_TOLERANCE);
}
