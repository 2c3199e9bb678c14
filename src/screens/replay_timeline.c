#include "screens/replay_timeline.h"

#include <stdio.h>

#include "driftty/base/number.h"
#include "driftty/widgets/menu_key.h"

enum { STATE_WIDTH = 12 };

struct bar_glyphs {
    uint32_t played, ahead, lap, knob;
};

static const struct bar_glyphs plain = {'=', '-', '|', 'O'};
static const struct bar_glyphs fancy = {0x2501, 0x2500, 0x253c, GLYPH_FULL_BLOCK};

/* By the race clock, to agree with the HUD. */
static struct number_text clock_text(int tick)
{
    const int seconds = int_max(tick - COUNTDOWN_TICKS, 0) / TICKS_PER_SECOND;
    struct number_text clock;
    snprintf(clock.text, sizeof clock.text, "%d:%02d", seconds / 60, seconds % 60);
    return clock;
}

static int column_of(const struct timeline *timeline, double tick)
{
    const double share = real_clamp(tick / int_max(timeline->ticks, 1), 0, 1);
    return timeline->bar.x + int_round(share * (timeline->bar.width - 1));
}

static void draw_bar(const struct timeline *timeline, const struct canvas *canvas, int tick,
                     const struct progress *laps)
{
    const struct grid *grid = &canvas->grid;
    const struct bar_glyphs *glyphs = canvas->fancy ? &fancy : &plain;
    const struct rect bar = timeline->bar;
    const int knob = column_of(timeline, tick);
    grid_fill(grid, bar, glyphs->ahead, pens[ROLE_RULE]);
    grid_fill(grid, (struct rect){bar.x, bar.y, knob - bar.x, 1}, glyphs->played,
              pens[ROLE_ACCENT]);

    const bool room_for_marks = laps->laps <= bar.width / 3;
    double lap_end = COUNTDOWN_TICKS;
    for (int lap = 0; room_for_marks && lap < laps->laps; lap++) {
        lap_end += laps->lap_times[lap] * TICKS_PER_SECOND;
        grid_put(grid, column_of(timeline, lap_end), bar.y, glyphs->lap, pens[ROLE_TEXT]);
    }
    grid_put(grid, knob, bar.y, glyphs->knob, pens[ROLE_STRONG]);
}

void timeline_draw(struct timeline *timeline, const struct canvas *canvas, int y, const char *state,
                   int tick, const struct progress *laps)
{
    const struct grid *grid = &canvas->grid;
    grid_fill(grid, (struct rect){0, y, grid->width, 1}, ' ', pens[ROLE_TEXT]);
    grid_text(grid, 1, y, pens[ROLE_ACCENT], state);
    const int end =
        grid_text_right(grid, grid->width - 1, y, pens[ROLE_DIM], clock_text(timeline->ticks).text);
    const int start = 1 + STATE_WIDTH + grid->width - end;
    grid_text_right(grid, start, y, pens[ROLE_STRONG], clock_text(tick).text);
    timeline->bar = (struct rect){start + 1, y, int_max(end - start - 2, 2), 1};
    draw_bar(timeline, canvas, tick, laps);
}

bool timeline_mouse(struct timeline *timeline, const struct key_event *event, int *tick)
{
    const struct rect bar = timeline->bar;
    if (menu_key_is_click(event))
        timeline->dragging = rect_contains(bar, event->x, event->y);
    else if (event->action != KEY_MOTION || event->code != CODE_MOUSE_LEFT)
        timeline->dragging = false;
    if (timeline->dragging)
        *tick = int_round((double)(event->x - bar.x) / (bar.width - 1) * timeline->ticks);
    return timeline->dragging;
}
