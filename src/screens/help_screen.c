#include "driftty/screens/help_screen.h"
#include "driftty/screens/race_view.h"

#include "driftty/base/memory.h"
#include "driftty/widgets/menu_key.h"
#include "driftty/widgets/tabs.h"

enum { WIDTH = KEY_HELP_KEYS_WIDTH + KEY_HELP_MEANING_WIDTH + 2 };

static const char road_tips[] =
    "Drifting\n"
    "Turn early, and keep turning: the car slides, and a slide at speed scores. Hold it, or link "
    "it to the next, and the multiplier grows. Straighten up to bank the points. A wall loses "
    "them.\n"
    "\n"
    "Items\n"
    "Drive through a box. Thunder is a burst of speed, oil slows the next car to cross it, and a "
    "dart spins the car that it hits.";

static const char arena_tips[] =
    "Hunters\n"
    "A mark shows where the next will appear. A ram costs a life, so keep moving.\n"
    "\n"
    "Shots\n"
    "One hit destroys a hunter. Shots bounce three times, and bank shots and quick chains score "
    "more. Drifting reloads.";

struct help_screen {
    struct key_help key_helps[MAX_SEATS];
    enum mode mode;
    const char *names[MAX_SEATS + 1];
    struct tabs tabs;
    int top;
};

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct help_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key == MENU_KEY_BACK || menu_key == MENU_KEY_ACCEPT || menu_key_shortcut(event) == '?')
        app_pop(app);
    else if (menu_key == MENU_KEY_UP || menu_key == MENU_KEY_DOWN)
        self->top += menu_key == MENU_KEY_UP ? -1 : 1;
    else if (menu_key == MENU_KEY_LEFT || menu_key == MENU_KEY_RIGHT)
        tabs_step(&self->tabs, menu_key == MENU_KEY_LEFT ? -1 : 1);
    else
        tabs_key(&self->tabs, event);
}

static void draw_keys(struct help_screen *self, const struct canvas *canvas, struct rect area)
{
    const struct key_help *help = &self->key_helps[self->tabs.current];
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = key_help_rows(help, rows);
    grid_text(&canvas->grid, area.x, area.y, pens[ROLE_STRONG], key_help_scheme(help->steering));
    rect_cut_top(&area, area.height > count + 1 ? 2 : 1);
    self->top = int_clamp(self->top, 0, int_max(count - area.height, 0));
    for (int i = self->top; i < int_min(count, self->top + area.height); i++) {
        const int y = area.y + i - self->top;
        grid_text_right(&canvas->grid, area.x + KEY_HELP_KEYS_WIDTH, y, pens[ROLE_ACCENT],
                        rows[i].keys.text);
        grid_text(&canvas->grid, area.x + KEY_HELP_KEYS_WIDTH + 2, y, pens[ROLE_TEXT],
                  rows[i].meaning);
    }
    if (self->top + area.height < count)
        grid_put(&canvas->grid, area.x, area.y + area.height - 1, 'v', pens[ROLE_ACCENT]);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    (void)app;
    struct help_screen *self = state;
    struct rect area = canvas_page(canvas, "Help", "Left/Right page  Up/Down scroll  Esc back",
                                   WIDTH, KEY_HELP_MAX_ROWS + 4);
    tabs_draw(&self->tabs, canvas, area.x, area.y);
    rect_cut_top(&area, 2);
    if (self->tabs.current < self->tabs.count - 1) {
        draw_keys(self, canvas, area);
        return;
    }
    canvas_paragraph(canvas, rect_cut_top(&area, 2), pens[ROLE_STRONG], modes[self->mode].goal);
    canvas_paragraph(canvas, area, pens[ROLE_TEXT],
                     modes[self->mode].in_arena ? arena_tips : road_tips);
}

void help_screen_open(struct app *app, const struct live_race *live)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .destroy = app_free_state};
    struct help_screen *self = MEMORY_NEW(struct help_screen, 1);
    const struct rules alone = {.items = true};
    const struct rules *rules = live ? &live->session.race->plan.rules : &alone;
    const int seats = live ? live->session.seating.count : 1;
    for (int seat = 0; seat < seats; seat++) {
        self->key_helps[seat] = race_view_key_help(app, rules, seats, seat);
        self->names[seat] = seats == 1 ? "Keys" : seat ? "Player 2" : "Player 1";
    }
    self->names[seats] = "How to play";
    self->mode = rules->mode;
    self->tabs = (struct tabs){.names = self->names, .count = seats + 1};
    app_push(app, &kind, self);
}
