#include "driftty/hud/hud.h"

#include <stdlib.h>

#include "driftty/draw/colors.h"
#include "driftty/draw/font.h"

#define FULL_SLIDE_RAD (50 * TRIG_DEGREE)
/* Of the top speed, where the bar changes colour. */
#define GOLD_FROM_FRACTION 0.55
#define RED_FROM_FRACTION 0.82
#define MPH_PER_MPS 2.2369362920544

enum { SPEED_DIGITS = 3, FASTEST_SHOWN = 999, LARGE_COLUMNS = SPEED_DIGITS * FONT_DIGIT_PITCH };
enum { GEAR_COLUMNS = 6, LONGEST_SPEED_BAR = 30 };

static const double units_per_mps[VIEW_UNITS] = {KMH_PER_MPS, MPH_PER_MPS};

static void draw_speed_bar(const struct grid *grid, struct rect area, double fraction, bool boosted,
                           bool blocks)
{
    const int lit = int_round(fraction * area.width);
    for (int i = 0; i < area.width; i++) {
        const double along = (i + 0.5) / area.width;
        const uint8_t zone = along < GOLD_FROM_FRACTION  ? COLOR_GREEN
                             : along < RED_FROM_FRACTION ? COLOR_GOLD
                                                         : COLOR_RED;
        if (i < lit)
            grid_put(grid, area.x + i, area.y, blocks ? GLYPH_LOWER_HALF : '=',
                     pen_on_panel(boosted ? COLOR_CYAN : zone));
        else
            grid_put(grid, area.x + i, area.y, blocks ? '_' : '-', pen_on_panel(COLOR_RULE));
    }
}

static void draw_large_speed(const struct grid *grid, int speed)
{
    static const uint8_t colors[FONT_HEIGHT] = {COLOR_WHITE, COLOR_WHITE, COLOR_WHITE, COLOR_WHITE,
                                                COLOR_WHITE};
    const struct formatted_text digits = text_format("%d", speed);
    const int x = (SPEED_DIGITS - text_width(digits.text)) * FONT_DIGIT_PITCH;
    font_draw(grid, (struct cell_index){x, 1}, 1, colors, digits.text);
}

/* Arrows grow from the middle toward the side that the tail has swung out to. */
static void draw_slide(const struct grid *grid, const struct car *car, const struct body *body)
{
    const bool sliding = drift_is_sliding(car, body);
    const double angle = sliding ? trig_between(car->facing, body->velocity) : 0;
    const int start = grid_text(grid, 0, 0, pen_on_panel(COLOR_DIM), "slide ");
    const int half_width = (grid->width - start - 1) / 2;
    const int middle = grid->width - half_width - 1;
    const int lit =
        int_clamp(int_round(angle / FULL_SLIDE_RAD * half_width), -half_width, half_width);
    grid_fill(grid, (struct rect){middle - half_width, 0, 2 * half_width + 1, 1}, '-',
              pen_on_panel(COLOR_RULE));
    grid_fill(grid, (struct rect){middle + (lit < 0 ? lit : 1), 0, abs(lit), 1},
              lit < 0 ? '<' : '>', pen_on_panel(COLOR_CYAN));
    grid_put(grid, middle, 0, '|', pen_on_panel(COLOR_DIM));
}

static void draw_gear(const struct grid *grid, int x, int y, const struct world *world, int car)
{
    const int gear = world->cars[car].reversing ? 'R' : '1' + world->gearboxes[car].gear;
    const int end = grid_text(grid, x, y, pen_on_panel(COLOR_DIM), "gear ");
    grid_put(grid, end, y, (uint32_t)gear, pen_on_panel(COLOR_GOLD));
}

void speedometer_draw(const struct grid *grid, const struct world *world, int car,
                      const struct view_options *options)
{
    const struct car *state = &world->cars[car];
    const bool blocks = options->style == VIEW_STYLE_BLOCKS;
    const bool tall = grid->height >= SPEEDOMETER_TALL_ROWS;
    const double speed = world_speed(world, car);
    const int shown = int_round(real_min(speed * units_per_mps[options->units], FASTEST_SHOWN));
    const char *units = view_units_names[options->units];
    const int row = int_max(grid->height - 2, 0);

    struct rect bar = {0, grid->height - 1, grid->width, 1};
    if (tall && blocks && grid->width >= LARGE_COLUMNS + GEAR_COLUMNS) {
        draw_large_speed(grid, shown);
        grid_text(grid, LARGE_COLUMNS, row, pen_on_panel(COLOR_DIM), units);
        draw_gear(grid, LARGE_COLUMNS, row - 1, world, car);
    } else {
        const int end = grid_printf(grid, 0, row, (struct pen){COLOR_WHITE, COLOR_PANEL, PEN_BOLD},
                                    "%3d ", shown);
        const int after = grid_text(grid, end, row, pen_on_panel(COLOR_DIM), units) + 1;
        if (grid->height == 1)
            bar = (struct rect){
                after, 0, int_clamp(grid->width - after - GEAR_COLUMNS - 2, 0, LONGEST_SPEED_BAR),
                1};
        draw_gear(grid, grid->height == 1 ? after + bar.width + 1 : grid->width - GEAR_COLUMNS, row,
                  world, car);
        if (tall)
            draw_slide(grid, state, &world->bodies[car]);
    }
    draw_speed_bar(grid, bar, speed / state->model->top,
                   state->thunder_ticks > 0 || state->boost.burning, blocks);
}

#define SHOWN_SLIPSTREAM 0.25

enum { LONGEST_BOOST_BAR = 48, WORDY_COLUMNS = 40, COLOR_CHARGING = 32 };

static const char advice[] = " drift to charge ";

static uint8_t boost_color(const struct car *car)
{
    if (car->boost.burning)
        return COLOR_ORANGE;
    if (car->boost.charge >= 1)
        return COLOR_GOLD;
    return boost_is_ready(car) ? COLOR_CYAN : COLOR_CHARGING;
}

/* A mark shows the least charge that can be fired. */
static void draw_boost_bar(const struct grid *bar, const struct car *car, bool blocks)
{
    const uint8_t color = boost_color(car);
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
    const struct formatted_text label = text_format(key[0] ? " [%.20s] BOOST " : " %sBOOST ", key);
    const int texts = text_width(label.text) + text_width(slipstream) + 2;
    const int width = int_clamp(grid->width - texts, 0, LONGEST_BOOST_BAR);

    const bool lit = car->boost.burning || boost_is_ready(car);
    const int x =
        grid_text(grid, int_max(grid->width - texts - width, 0) / 2, 0,
                  lit ? pen_black_on(boost_color(car)) : pen_on_panel(COLOR_DIM), label.text);
    const struct grid bar = grid_window(grid, (struct rect){x + 1, 0, width, 1});
    draw_boost_bar(&bar, car, scene->options->style == VIEW_STYLE_BLOCKS);
    if (car->slipstream >= SHOWN_SLIPSTREAM)
        grid_text(grid, x + width + 2, 0, pen_black_on(COLOR_TEXT), slipstream);
}
