#include "driftty/screens/rival_line.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/livery.h"
#include "driftty/game/roster.h"

enum { NAME_X = 2, HABIT_X = 9 };

void rival_line_draw(const struct app *app, const struct canvas *canvas, struct rect line,
                     int rival)
{
    const struct rules rivals_only = {.mode = MODE_RACE};
    const struct livery livery = livery_of(&rivals_only, rival, app->config.settings.view.palette);
    const struct grid grid = grid_window(&canvas->grid, line);
    grid_put(&grid, 0, 0, (uint32_t)livery.mark, livery_badge(livery));
    grid_text(&grid, NAME_X, 0, pen_over(livery.color), roster_rivals[rival].name);
    grid_text(&grid, HABIT_X, 0, pens[ROLE_TEXT], roster_rivals[rival].habit);
}
