#include "driftty/ui/logo.h"

#include <string.h>

#include "driftty/base/scalar.h"

enum { PIXEL_ROWS = 10, PIXEL_COLUMNS = 48, ASCII_ROWS = 6 };

static const char *const ascii_rows[ASCII_ROWS] = {
    "      __      _  ___ __   __        ",
    "  ___/ /____ (_)/ _// /_ / /_ __  __",
    " / _  // __// // _// __// __// /_/ /",
    " \\_,_//_/  /_//_/  \\__/ \\__/ \\__, / ",
    "                         ____/ /  ",
    " = == ==== ============/_____/   ",
};

static const char *const pixel_rows[PIXEL_ROWS] = {
    "        ##       ##    ###                      ",
    "        ##            ##    ##    ##            ",
    "    ##### ## ## ##  ##### ##### ##### ##   ##   ",
    "   ##  ## ####  ##   ##    ##    ##   ##   ##   ",
    "  ##  ## ###   ##   ##    ##    ##   ##   ##    ",
    "  ##  ## ##    ##   ##    ##    ##   ##   ##    ",
    "  ##### ##    ##   ##     ###   ###  ######     ",
    "                                         ##     ",
    "# ## #### ################################      ",
    "                                                ",
};

/* From the top down, like a sunset. */
static const uint8_t colors[PIXEL_ROWS] = {229, 228, 227, 220, 214, 208, 202, 203, 198, 198};

static uint8_t pixel(int x, int y, int scale, uint8_t behind)
{
    return pixel_rows[y / scale][x / scale] == '#' ? colors[y / scale] : behind;
}

static void draw_pixels(const struct grid *grid, int scale)
{
    const uint8_t behind = inks[INK_TEXT].bg;
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const uint8_t upper = pixel(x, 2 * y, scale, behind);
            const uint8_t lower = pixel(x, 2 * y + 1, scale, behind);
            if (upper != behind || lower != behind)
                grid_put(grid, x, y, GLYPH_UPPER_HALF, (struct pen){upper, lower, 0});
        }
    }
}

static void draw_ascii(const struct grid *grid)
{
    for (int y = 0; y < ASCII_ROWS; y++)
        grid_text(grid, 0, y, (struct pen){colors[1 + y * 3 / 2], inks[INK_TEXT].bg, PEN_BOLD}, ascii_rows[y]);
}

struct rect logo_draw(const struct canvas *canvas, struct rect area)
{
    const int scale = int_clamp(int_min(area.width / PIXEL_COLUMNS, 2 * area.height / PIXEL_ROWS), 1, 2);
    area.width = canvas->fancy ? scale * PIXEL_COLUMNS : (int)strlen(ascii_rows[0]);
    area.height = canvas->fancy ? scale * PIXEL_ROWS / 2 : ASCII_ROWS;
    const struct grid grid = grid_window(&canvas->grid, area);
    if (canvas->fancy)
        draw_pixels(&grid, scale);
    else
        draw_ascii(&grid);
    return area;
}
