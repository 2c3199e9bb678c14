#include "driftty/draw/raster.h"

#include <string.h>

#include "driftty/base/color.h"

enum { MOST_PARTS = 6 };

/* A mask has a bit for each sample of a cell. This one gives a hex digit to each row from the top
 * down, in which 8 is the leftmost sample. */
struct shape {
    uint32_t glyph, mask; /* the mask is what takes the glyph's colour */
    int cost;             /* in samples; it must fit better by this many to be chosen */
};

/* A font's blocks stop short of the cell's bottom, and the background shows there as a hairline. So
 * each shape has the glyph that leaves most of its bottom row to the background, and those that
 * have no such glyph cost more. */
static const struct shape eighths[] = {
    {GLYPH_UPPER_HALF, 0xffff0000, 0}, {0x258c, 0xcccccccc, 0}, {0x2598, 0xcccc0000, 0},
    {0x259d, 0x33330000, 0},           {0x2596, 0x0000cccc, 0}, {0x2597, 0x00003333, 0},
    {0x2594, 0xf0000000, 1},           {0x2581, 0x0000000f, 1}, {0x2582, 0x000000ff, 1},
    {0x2583, 0x00000fff, 3},           {0x2585, 0x000fffff, 3}, {0x2586, 0x00ffffff, 2},
    {0x258e, 0x88888888, 1},           {0x258a, 0xeeeeeeee, 1}, {0},
};

static const struct shape halves[] = {{GLYPH_UPPER_HALF, 0xffff0000, 0}, {0}};

/* Letters cover too little to fill an area, so most of these trace the area's edge. */
static const struct shape characters[] = {
    {'_', 0x0000000f, 0},  {'_', 0x000000ff, 0},  {'-', 0x00000fff, 1},
    {'-', 0x0000ffff, 0},  {'-', 0xffff0000, 0},  {'"', 0xfff00000, 0},
    {'"', 0xff000000, 0},  {'`', 0xec800000, 0},  {'\'', 0x73100000, 0},
    {'.', 0x000008ce, 0},  {',', 0x00000137, 0},  {'/', 0x0113377f, 0},
    {'/', 0xfeecc880, 0},  {'\\', 0x088cceef, 0}, {'\\', 0xf7733110, 0},
    {'/', 0x00011337, 1},  {'/', 0xecc88000, 1},  {'\\', 0x00088cce, 1},
    {'\\', 0x73311000, 1}, {'|', 0xcccccccc, 0},  {'|', 0x33333333, 0},
    {'|', 0x88888888, 1},  {'|', 0x11111111, 1},  {'|', 0x66666666, 0},
    {'/', 0x113366cc, 0},  {'\\', 0x88cc6633, 0}, {'-', 0x000ff000, 0},
    {'=', 0x00ffff00, 0},  {'.', 0x00000660, 0},  {'\'', 0x06600000, 0},
    {'o', 0x00066600, 0},  {'^', 0x000066ff, 1},  {0},
};

static const struct shape *const shapes_of[] = {
    [RASTER_ASCII] = characters, [RASTER_HALVES] = halves, [RASTER_EIGHTHS] = eighths};

/* The samples of a cell that have one paint. */
struct part {
    struct paint paint;
    uint32_t mask;
};

static int count_bits(uint32_t bits)
{
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24);
}

static int weight_of(struct part part)
{
    return count_bits(part.mask) * (1 + part.paint.emphasis);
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

/* Returns how many parts the cell has. Samples past the last part are in none. */
static int split_cell(const struct raster *raster, const uint8_t *samples, uint8_t background,
                      struct part parts[MOST_PARTS])
{
    const size_t width = (size_t)raster->width;
    uint64_t row_pairs[RASTER_CELL_HEIGHT / 2];
    for (size_t i = 0; i < RASTER_CELL_HEIGHT / 2; i++)
        row_pairs[i] =
            (uint64_t)row_at(samples + 2 * i * width) << 32 | row_at(samples + (2 * i + 1) * width);
    int count = 0;
    for (uint32_t left = UINT32_MAX; left && count < MOST_PARTS; left &= ~parts[count++].mask) {
        const size_t first = (size_t)__builtin_clz(left);
        const uint8_t index =
            samples[first / RASTER_CELL_WIDTH * width + first % RASTER_CELL_WIDTH];
        parts[count] =
            (struct part){index ? raster->paints[index] : (struct paint){.color = background},
                          mask_of(row_pairs, index)};
    }
    return count;
}

static void move_heaviest_first(struct part *parts, int count)
{
    int heaviest = 0;
    for (int i = 1; i < count; i++)
        if (weight_of(parts[i]) > weight_of(parts[heaviest]))
            heaviest = i;
    const struct part first = parts[0];
    parts[0] = parts[heaviest];
    parts[heaviest] = first;
}

/* Leaves two parts that look unlike and cover much, and gives each other part to the more like. */
static void merge_parts(struct part *parts, int count)
{
    move_heaviest_first(parts, count);
    if (count == 2)
        return;
    int distances[MOST_PARTS] = {0};
    int second = 1, most = -1;
    for (int i = 1; i < count; i++) {
        enum { CLEARLY_UNLIKE = 160 };
        distances[i] = color_distance(parts[0].paint.color, parts[i].paint.color);
        const int score = weight_of(parts[i]) * int_min(distances[i], CLEARLY_UNLIKE);
        if (score > most) {
            most = score;
            second = i;
        }
    }
    struct part other = parts[second];
    for (int i = 1; i < count; i++) {
        const bool like_other =
            color_distance(other.paint.color, parts[i].paint.color) < distances[i];
        (like_other ? &other : &parts[0])->mask |= parts[i].mask;
    }
    parts[1] = other;
}

static struct cell plain_cell(struct paint paint, enum raster_glyphs glyphs)
{
    if (glyphs == RASTER_ASCII && paint.glyph)
        return (struct cell){.glyph = (uint32_t)paint.glyph,
                             .pen = {paint.glyph_color, paint.color, 0}};
    return (struct cell){.glyph = ' ', .pen = {COLOR_INDEX_WHITE, paint.color, 0}};
}

/* The cell that gets the least weight of samples wrong. */
static struct cell best_cell(struct part major, struct part minor, enum raster_glyphs glyphs)
{
    const int major_weight = 1 + major.paint.emphasis, minor_weight = 1 + minor.paint.emphasis;
    const int major_total = weight_of(major), minor_total = weight_of(minor);
    struct cell best = plain_cell((major_total >= minor_total ? major : minor).paint, glyphs);
    int least = int_min(major_total, minor_total);
    for (const struct shape *shape = shapes_of[glyphs]; shape->glyph && least > 0; shape++) {
        const int minor_as_glyph = major_weight * count_bits(major.mask & shape->mask) +
                                   minor_weight * count_bits(minor.mask & ~shape->mask);
        const int major_as_glyph = major_total + minor_total - minor_as_glyph;
        const int wrong = int_min(minor_as_glyph, major_as_glyph) + shape->cost;
        if (wrong < least) {
            least = wrong;
            best.glyph = shape->glyph;
            best.pen = minor_as_glyph <= major_as_glyph
                           ? (struct pen){minor.paint.color, major.paint.color, 0}
                           : (struct pen){major.paint.color, minor.paint.color, 0};
        }
    }
    return best.pen.fg == best.pen.bg ? plain_cell(major.paint, glyphs) : best;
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

void raster_to_cells(const struct raster *raster, const struct grid *grid,
                     enum raster_glyphs glyphs)
{
    const size_t width = (size_t)raster->width;
    const int columns = int_min(grid->width, raster->width / RASTER_CELL_WIDTH);
    const int rows = int_min(grid->height, raster->height / RASTER_CELL_HEIGHT);
    for (int y = 0; y < rows; y++) {
        const uint8_t *samples = raster->samples + (size_t)y * RASTER_CELL_HEIGHT * width;
        for (int x = 0; x < columns; x++, samples += RASTER_CELL_WIDTH) {
            struct cell *cell = grid_at(grid, x, y);
            if (!is_uniform(samples, width)) {
                struct part parts[MOST_PARTS];
                merge_parts(parts, split_cell(raster, samples, cell->pen.bg, parts));
                *cell = best_cell(parts[0], parts[1], glyphs);
            } else if (samples[0]) {
                *cell = plain_cell(raster->paints[samples[0]], glyphs);
            }
        }
    }
}
