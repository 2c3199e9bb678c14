#include "hud/start_lights.h"

#include <stddef.h>

#include "driftty/draw/colors.h"
#include "driftty/draw/pixel.h"
#include "driftty/game/rules.h"

enum { LAMPS = COUNTDOWN_TICKS / TICKS_PER_SECOND, GO_TICKS = TICKS_PER_SECOND * 2 / 3 };
enum { LAMP_COLUMNS = 7, LAMP_ROWS = 3, LAMP_PITCH = LAMP_COLUMNS + 2 };

static const char *const lamp_glyphs[LAMP_ROWS] = {" .---. ", "(     )", " '---' "};
static const char *const lamp_pixels[2 * LAMP_ROWS] = {"       ", " ##### ", "#######",
                                                       "#######", " ##### ", "       "};

static void draw_lamp(const struct viewport *viewport, int x, int y, uint8_t color,
                      const char *text)
{
    const struct grid *grid = &viewport->grid;
    for (int row = 0; row < LAMP_ROWS && !viewport->blocks; row++)
        grid_text(grid, x, y + row, pen_bold_over(color), lamp_glyphs[row]);
    for (int row = 0; row < COUNT_OF(lamp_pixels) && viewport->blocks; row++)
        for (int column = 0; column < LAMP_COLUMNS; column++)
            if (lamp_pixels[row][column] != ' ')
                pixel_put(grid, x + column, 2 * y + row, color);
    if (text)
        grid_text(grid, x + 1, y + 1, pen_plate(color), text);
}

bool start_lights_draw(const struct viewport *viewport, int y, int tick)
{
    static const char *const counts[LAMPS] = {"  3  ", "  2  ", "  1  "};
    if (tick >= COUNTDOWN_TICKS + GO_TICKS)
        return false;
    const struct rect gantry = {(viewport->grid.width - LAMPS * LAMP_PITCH) / 2, y,
                                LAMPS * LAMP_PITCH, LAMP_ROWS};
    grid_fill(&viewport->grid, gantry, ' ', pen_on_panel(COLOR_DIM));
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        const int x = gantry.x + 1 + lamp * LAMP_PITCH;
        if (tick >= COUNTDOWN_TICKS)
            draw_lamp(viewport, x, y, COLOR_GREEN, " GO! ");
        else if (tick >= lamp * TICKS_PER_SECOND)
            draw_lamp(viewport, x, y, COLOR_RED, counts[lamp]);
        else
            draw_lamp(viewport, x, y, COLOR_RULE, NULL);
    }
    return true;
}
