#include "driftty/draw/pixel.h"

#include "driftty/base/color.h"

/* Only the order matters. */
static int brightness(uint8_t color)
{
    const struct rgb rgb = color_rgb(color);
    return (4 * rgb.r + 4 * rgb.g + 2 * rgb.b) / 10;
}

struct cell pixel_pair(uint8_t upper, uint8_t lower)
{
    if (upper == lower)
        return (struct cell){.glyph = ' ', .pen = {COLOR_INDEX_WHITE, upper, 0}};
    if (brightness(upper) >= brightness(lower))
        return (struct cell){.glyph = GLYPH_UPPER_HALF, .pen = {upper, lower, 0}};
    return (struct cell){.glyph = GLYPH_LOWER_HALF, .pen = {lower, upper, 0}};
}

static bool contains(const struct grid *grid, int x, int y)
{
    return y >= 0 && grid_contains(grid, x, y / 2);
}

uint8_t pixel_get(const struct grid *grid, int x, int y)
{
    if (!contains(grid, x, y))
        return 0;
    const struct cell *cell = grid_at(grid, x, y / 2);
    const uint32_t half = y % 2 ? GLYPH_LOWER_HALF : GLYPH_UPPER_HALF;
    return cell->glyph == half ? cell->pen.fg : cell->pen.bg;
}

void pixel_put(const struct grid *grid, int x, int y, uint8_t color)
{
    if (!contains(grid, x, y))
        return;
    const uint8_t other = pixel_get(grid, x, y ^ 1);
    *grid_at(grid, x, y / 2) = y % 2 ? pixel_pair(other, color) : pixel_pair(color, other);
}
