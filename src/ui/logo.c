#include "driftty/ui/logo.h"

#include "driftty/base/scalar.h"

enum { ART_WIDTH = 49, SHADOW = COLOR_INDEX_BLACK, CLEAR = -1 };

static const char art[LOGO_HEIGHT][ART_WIDTH + 1] = {
    "     ##        ##    #### ##     ##              ",
    "     ##             ##    ##     ##              ",
    " ###### ## ### ## ###### ###### ######  ##   ##  ",
    "##   ## ####   ##   ##    ##     ##     ##   ##  ",
    " ###### ##     ##   ##     ####   ####   ######  ",
    "                                             ##  ",
    "= == ==== ====================================   ",
};

/* For each half row from the top: a sunset. */
static const uint8_t colors[2 * LOGO_HEIGHT] = {231, 230, 229, 228, 227, 226, 220,
                                                214, 214, 208, 202, 203, 198, 198};

struct brush {
    int scale;
    bool fine; /* a cell has two pixels, one above the other */
};

/* A pixel is a column wide and half a row tall. The letters lean by one column in each row. */
static bool is_inked(struct brush brush, int x, int y)
{
    const int row = y / (2 * brush.scale);
    const int column = x - (LOGO_HEIGHT * brush.scale - 1 - y / 2);
    if (y < 0 || row >= LOGO_HEIGHT || column < 0 || column / brush.scale >= ART_WIDTH)
        return false;
    return art[row][column / brush.scale] != ' ';
}

static int color_at(struct brush brush, int x, int y)
{
    if (is_inked(brush, x, y))
        return colors[y / brush.scale];
    const bool shaded = is_inked(brush, x - 1, y) || (brush.fine && is_inked(brush, x, y - 1));
    return shaded ? SHADOW : CLEAR;
}

static void paint(struct cell *cell, struct brush brush, int x, int row)
{
    const int upper = color_at(brush, x, 2 * row);
    const int lower = color_at(brush, x, 2 * row + 1);
    if (upper == CLEAR && lower == CLEAR)
        return;
    const uint8_t top = upper == CLEAR ? cell->pen.bg : (uint8_t)upper;
    const uint8_t bottom = lower == CLEAR ? cell->pen.bg : (uint8_t)lower;
    const uint32_t plain = top == SHADOW ? ' ' : '/';
    *cell = (struct cell){brush.fine ? GLYPH_UPPER_HALF : plain, {top, bottom, 0}};
}

void logo_draw(const struct canvas *canvas, struct rect area)
{
    const int scale = int_clamp(int_min(area.width / LOGO_WIDTH, area.height / LOGO_HEIGHT), 1, 2);
    const struct brush brush = {scale, canvas->fancy};
    const struct rect place = {area.x + (area.width - scale * LOGO_WIDTH) / 2 + 1, area.y,
                               scale * LOGO_WIDTH, scale * LOGO_HEIGHT + 1};
    const struct grid grid = grid_window(&canvas->grid, place);
    for (int y = 0; y < grid.height; y++)
        for (int x = 0; x < grid.width; x++)
            paint(grid_at(&grid, x, y), brush, x, y);
}
