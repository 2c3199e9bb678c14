#include "driftty/view/gauge.h"

#include "driftty/view/camera.h"
#include "driftty/view/digits.h"
#include "driftty/view/ink.h"

#define MPH_PER_MPS 2.2369362920544

enum { SPEED_PLACES = 3, LONGEST_BAR = 30 };

static const double units_per_mps[VIEW_UNITS] = {KMH_PER_MPS, MPH_PER_MPS};

static void draw_bar(const struct grid *grid, struct rect area, double share, bool boosted,
                     bool blocks)
{
    const int lit = int_round(share * area.width);
    for (int i = 0; i < area.width; i++) {
        const double along = (i + 0.5) / area.width;
        const uint8_t zone = along < 0.55 ? INK_GREEN : along < 0.82 ? INK_GOLD : INK_RED;
        if (i < lit)
            grid_put(grid, area.x + i, area.y, blocks ? GLYPH_LOWER_HALF : '=',
                     ink_on_panel(boosted ? INK_CYAN : zone));
        else
            grid_put(grid, area.x + i, area.y, blocks ? '_' : '-', ink_on_panel(INK_RULE));
    }
}

static void draw_large_speed(const struct grid *grid, int speed, bool blocks)
{
    for (int place = SPEED_PLACES - 1; place >= 0; place--) {
        digits_draw(grid, place * (DIGITS_COLUMNS + blocks), 0, speed % 10, INK_WHITE, blocks);
        speed /= 10;
        if (speed == 0)
            break;
    }
}

void gauge_draw(const struct grid *grid, const struct world *world, int car,
                const struct view_options *options)
{
    const struct car *state = &world->cars[car];
    const bool blocks = options->style == VIEW_STYLE_BLOCKS;
    const double speed = world_speed(world, car);
    const int shown = int_round(real_min(speed * units_per_mps[options->units], 999));
    const char *units = view_units_names[options->units];
    const int gear = state->reversing ? 'R' : '0' + car_gear(speed);
    const struct pen label = ink_on_panel(INK_DIM);

    struct rect bar = {0, grid->height - 1, grid->width, 1};
    struct cell_index gear_at = {grid->width - 6, 0};
    if (grid->height >= GAUGE_TALL_ROWS) {
        draw_large_speed(grid, shown, blocks);
        grid_text(grid, SPEED_PLACES * (DIGITS_COLUMNS + 1) - 2 * !blocks, 2, label, units);
        gear_at.y = 1;
    } else {
        const int end =
            grid_printf(grid, grid->height == 1, 0, ink_on_panel(INK_WHITE), "%3d ", shown);
        const int after = grid_text(grid, end, 0, label, units) + 1;
        if (grid->height == 1) {
            bar = (struct rect){after, 0, int_min(grid->width - after - 8, LONGEST_BAR), 1};
            gear_at.x = after + int_max(bar.width, 0) + 1;
        }
    }
    draw_bar(grid, bar, speed / CAR_TOP_MPS, state->boost_ticks > 0, blocks);
    const int end = grid_text(grid, gear_at.x, gear_at.y, label, "gear ");
    grid_put(grid, end, gear_at.y, (uint32_t)gear, ink_on_panel(INK_GOLD));
}
