/* The first three of a room's standings on their steps, at the end of an evening. */
#include "online/lobby_parts.h"

#include <string.h>

#include "driftty/draw/colors.h"

enum { STEP_WIDTH = 18, LOWEST_STEP = 5, STEP_RISE = 2, PAGE_HEIGHT = 15, TEXT_ROWS = 4 };

struct podium_screen {
    struct lobby ranked; /* only its standings */
    struct membership *leaving;
};

static void key(struct app *app, void *state, const struct key_event *event)
{
    const struct podium_screen *self = state;
    const bool accepts = menu_key_of(event) == MENU_KEY_ACCEPT || menu_key_shortcut(event) == 'q';
    if (accepts && self->leaving)
        membership_leave(app, self->leaving);
    else if (accepts || menu_key_of(event) == MENU_KEY_BACK)
        app_pop(app);
}

static void draw_step(const struct standing *standing, int row, const struct grid *grid)
{
    static const uint8_t colors[ROOM_PODIUM] = {220, 250, 172};
    const int top = grid->height - LOWEST_STEP - STEP_RISE * (ROOM_PODIUM - 1 - row);
    const struct pen step = pen_black_on(colors[row]);
    grid_fill(grid, (struct rect){0, top, grid->width, grid->height - top}, ' ', step);
    grid_text_centred(grid, top + 1, step, number_ordinal(row + 1).text);
    if (!standing->name[0])
        return;
    grid_text_centred(grid, top - TEXT_ROWS, pen_bold_over(colors[row]), standing->name);
    grid_text_centred(grid, top - 3, pens[ROLE_TEXT], row == 0 ? "\\o/" : " o ");
    grid_text_centred(grid, top - 2, pens[ROLE_TEXT], row == 0 ? " | " : "/|\\");
    grid_text_centred(grid, top - 1, pens[ROLE_TEXT], "/ \\");
    const int points = standing->points, wins = standing->wins;
    grid_text_centred(grid, top + 2, step,
                      text_format("%d point%s", points, points == 1 ? "" : "s").text);
    grid_text_centred(grid, top + 3, step,
                      text_format("%d win%s", wins, wins == 1 ? "" : "s").text);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    static const int rows[ROOM_PODIUM] = {1, 0, 2};
    const struct podium_screen *self = state;
    struct rect area = canvas_page(canvas, "Podium",
                                   self->leaving ? "Enter leave the room  Esc stay" : "Enter lobby",
                                   ROOM_PODIUM * STEP_WIDTH, PAGE_HEIGHT);
    grid_text_centred(&canvas->grid, rect_cut_top(&area, 2).y, pens[ROLE_STRONG],
                      text_format("The evening goes to %s!", self->ranked.standings[0].name).text);
    for (int i = 0; i < ROOM_PODIUM; i++) {
        const struct grid step = grid_window(&canvas->grid, rect_cut_left(&area, STEP_WIDTH));
        draw_step(&self->ranked.standings[rows[i]], rows[i], &step);
    }
}

void podium_screen_open(struct app *app, const struct standing *standings, int count,
                        struct membership *leaving)
{
    static const struct screen_kind kind = {.key = key, .draw = draw};
    struct podium_screen *self = app_open(app, &kind, sizeof *self);
    self->ranked.standing_count = count;
    memcpy(self->ranked.standings, standings, (size_t)count * sizeof *standings);
    standings_start_cup(&self->ranked); /* which ranks them by all their points */
    self->leaving = leaving;
}
