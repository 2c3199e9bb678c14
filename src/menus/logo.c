#include "menus/logo.h"

enum { WIDTH = 56, ROWS = 6, PIXEL_ROWS = 2 * ROWS };

static const char outline[ROWS][WIDTH + 1] = {
    "              __        _    ____  __    __             ",
    "  ---    ____/ / ____  (_)  / __/ / /_  / /_   __  __   ",
    " -----  / __  / / __/ / /  / /_  / __/ / __/  / / / /   ",
    "  ---  / /_/ / / /   / /  / __/ / /_  / /_   / /_/ /    ",
    "       \\____/ /_/   /_/  /_/    \\__/  \\__/   \\__  /     ",
    " = == ==== ==================================/___/      ",
};

static const char pixels[PIXEL_ROWS][WIDTH + 1] = {
    "                                                        ",
    "             ##         ##    ####                      ",
    "             ##         ##   ###   ##     ##            ",
    "            ##              ##     ##     ##            ",
    " ###   #######  ## ### ## ###### ###### ###### ##   ##  ",
    "      ###  ##  ###### ##   ##     ##     ##   ##   ##   ",
    "#### ##    ##  ###    ##   ##     ##     ##   ##   ##   ",
    "     ##  ###  ##     ##   ##     ###    ###   ######    ",
    " ##   ######  ##     ##   ##      ####   ####  #####    ",
    "                                                 ##     ",
    "# ## #### #######################################       ",
    "                                                        ",
};

/* From the top down: a sunset. */
static const uint8_t colors[PIXEL_ROWS] = {230, 230, 229, 228, 227, 220,
                                           214, 208, 202, 203, 198, 198};

static uint8_t pixel(int x, int y, int scale)
{
    return pixels[y / scale][x / scale] == '#' ? colors[y / scale] : pens[ROLE_TEXT].bg;
}

/* Without half blocks there is room for the pixels only at twice the size, a row for each. */
static void draw_pixels(const struct grid *grid, int scale, bool fancy)
{
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const struct pen pen = {pixel(x, 2 * y, scale), pixel(x, 2 * y + 1, scale), 0};
            if (pen.fg != pens[ROLE_TEXT].bg || pen.bg != pens[ROLE_TEXT].bg)
                grid_put(grid, x, y, fancy ? GLYPH_UPPER_HALF : ' ', pen);
        }
    }
}

int logo_height(int width, int height)
{
    return width >= 2 * WIDTH && height >= 2 * ROWS ? 2 * ROWS : ROWS;
}

void logo_draw(const struct canvas *canvas, struct rect area)
{
    const int scale = area.height / ROWS;
    area.x += (area.width - scale * WIDTH) / 2;
    area.width = scale * WIDTH;
    const struct grid grid = grid_window(&canvas->grid, area);
    if (canvas->fancy || scale > 1) {
        draw_pixels(&grid, scale, canvas->fancy);
        return;
    }
    for (int y = 0; y < ROWS; y++)
        grid_text(&grid, 0, y, (struct pen){colors[2 * y + 1], pens[ROLE_TEXT].bg, PEN_BOLD},
                  outline[y]);
}
