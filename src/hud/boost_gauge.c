#include "driftty/hud/boost_gauge.h"

#include <stdio.h>

#include "driftty/base/text.h"
#include "driftty/draw/colors.h"
#include "driftty/game/boost.h"

#define SHOWN_SLIPSTREAM 0.25

enum { LONGEST_BAR = 48, WORDY_COLUMNS = 40, COLOR_CHARGING = 32 };

static const char advice[] = " drift to charge ";

static uint8_t color_of(const struct car *car)
{
    if (car->boost.burning)
        return COLOR_ORANGE;
    if (car->boost.charge >= 1)
        return COLOR_GOLD;
    return boost_is_ready(car) ? COLOR_CYAN : COLOR_CHARGING;
}

/* A mark shows the least charge that can be fired. */
static void draw_bar(const struct grid *bar, const struct car *car, bool blocks)
{
    const uint8_t color = color_of(car);
    const int lit = int_round(car->boost.charge * bar->width);
    const struct pen empty = {COLOR_DIM, blocks ? COLOR_RULE : COLOR_PANEL, 0};
    grid_fill(bar, (struct rect){0, 0, bar->width, 1}, blocks ? ' ' : '-', empty);
    if (lit == 0 && text_width(advice) <= bar->width)
        grid_text_centred(bar, 0, (struct pen){COLOR_TEXT, empty.bg, 0}, advice);
    else
        grid_put(bar, int_round(BOOST_READY_CHARGE * bar->width), 0, '|', empty);
    /* The glyph is for a terminal with no colours. */
    grid_fill(bar, (struct rect){0, 0, lit, 1}, blocks ? GLYPH_FULL_BLOCK : '#',
              (struct pen){color, empty.bg, 0});
}

void boost_gauge_draw(const struct grid *grid, const struct view_scene *scene, int pane)
{
    const struct car *car = &scene->world->cars[scene->follow[pane]];
    const char *key = scene->boost_keys[pane] ? scene->boost_keys[pane] : "";
    const char *slipstream = grid->width >= WORDY_COLUMNS ? " SLIPSTREAM " : " >> ";
    char label[32];
    snprintf(label, sizeof label, key[0] ? " [%.20s] BOOST " : " %sBOOST ", key);
    const int texts = text_width(label) + text_width(slipstream) + 2;
    const int width = int_clamp(grid->width - texts, 0, LONGEST_BAR);

    const bool lit = car->boost.burning || boost_is_ready(car);
    const int x = grid_text(grid, int_max(grid->width - texts - width, 0) / 2, 0,
                            lit ? pen_black_on(color_of(car)) : pen_on_panel(COLOR_DIM), label);
    const struct grid bar = grid_window(grid, (struct rect){x + 1, 0, width, 1});
    draw_bar(&bar, car, scene->options->style == VIEW_STYLE_BLOCKS);
    if (car->slipstream >= SHOWN_SLIPSTREAM)
        grid_text(grid, x + width + 2, 0, pen_black_on(COLOR_TEXT), slipstream);
}
