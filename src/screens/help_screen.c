#include "driftty/screens/screens.h"

#include "driftty/draw/colors.h"

enum { WIDTH = KEY_HELP_KEYS_WIDTH + KEY_HELP_MEANING_WIDTH + 2, NAME_X = 2, HABIT_X = 9 };

static const char road_tips[] =
    "Drifting\n"
    "Turn early and keep turning to slide. A fast slide scores points, and long or linked slides "
    "multiply them. Straighten up to keep the points. You lose them if you hit a wall first.";

static const char item_tips[] =
    "\n"
    "Items\n"
    "Drive through a box. Thunder is a burst of speed, oil slows the next car to cross it, and a "
    "dart spins the car that it hits.";

static const char boost_tips[] =
    "Corners\n"
    "At speed, turn in before the bend. Each turn is graded early, perfect or late. The brake "
    "steadies the car. Use the handbrake for a tight bend.\n"
    "\n"
    "Boost\n"
    "Drift through a bend to charge it. Hitting a wall empties it. Fire it on a straight, because "
    "it takes away grip. Brake to stop it and save what is left.\n"
    "\n"
    "Slipstream\n"
    "You go faster when you are close behind another car.";

static const char arena_tips[] = "Hunters\n"
                                 "A mark shows where the next hunter will appear. You lose a life "
                                 "if one rams you, so keep moving.\n"
                                 "\n"
                                 "Shots\n"
                                 "One hit destroys a hunter. Shots bounce three times, and bounces "
                                 "and quick kills score more. Drift to reload.";

enum page { KEYS, TIPS, HANDLING, RIVALS };
enum { MOST_PAGES = MAX_SEATS + RIVALS };

struct help_screen {
    struct key_help key_helps[MAX_SEATS];
    struct rules rules;
    enum page pages[MOST_PAGES]; /* each seat's keys come first */
    const char *names[MOST_PAGES];
    struct tabs tabs;
    int top;
};

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct help_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key == MENU_KEY_BACK || menu_key == MENU_KEY_ACCEPT || menu_key_shortcut(event) == '?')
        app_pop(app);
    else if (!tabs_key_or_arrow(&self->tabs, event))
        self->top += menu_key_vertical(event);
}

static void draw_keys(struct help_screen *self, const struct canvas *canvas, struct rect area)
{
    const struct key_help *help = &self->key_helps[self->tabs.current];
    struct key_help_row rows[KEY_HELP_MAX_ROWS];
    const int count = key_help_rows(help, rows);
    grid_text(&canvas->grid, area.x, area.y, pens[ROLE_STRONG], key_help_schemes[help->steering]);
    rect_cut_top(&area, area.height > count + 1 ? 2 : 1);
    self->top = int_clamp(self->top, 0, int_max(count - area.height, 0));
    for (int i = self->top; i < int_min(count, self->top + area.height); i++) {
        const int y = area.y + i - self->top;
        grid_text_right(&canvas->grid, area.x + KEY_HELP_KEYS_WIDTH, y, pens[ROLE_ACCENT],
                        rows[i].keys.text);
        grid_text(&canvas->grid, area.x + KEY_HELP_KEYS_WIDTH + 2, y, pens[ROLE_TEXT],
                  rows[i].meaning);
    }
    canvas_scroll_marks(canvas, area, false, self->top + area.height < count);
}

void help_screen_draw_rival(const struct app *app, const struct canvas *canvas, struct rect line,
                            int rival)
{
    const struct rules rivals_only = {.mode = MODE_RACE};
    const struct livery livery = livery_of(&rivals_only, rival, app->config.settings.view.palette);
    const struct grid grid = grid_window(&canvas->grid, line);
    grid_put(&grid, 0, 0, (uint32_t)livery.mark, livery_badge(livery));
    grid_text(&grid, NAME_X, 0, pen_over(livery.color), roster_rivals[rival].name);
    grid_text(&grid, HABIT_X, 0, pens[ROLE_TEXT], roster_rivals[rival].habit);
}

static void draw_rivals(const struct app *app, const struct rules *rules,
                        const struct canvas *canvas, struct rect area)
{
    for (int car = rules->players; car < rules->cars; car++)
        help_screen_draw_rival(app, canvas, rect_cut_top(&area, 1),
                               (int)field_rival(&rules->field, car - rules->players));
    if (rules->field.has_top_rival)
        grid_printf(&canvas->grid, area.x, area.y + 1, pens[ROLE_ACCENT], "%s is the one to beat.",
                    roster_character(rules, rules->players)->name);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct help_screen *self = state;
    struct rect area = canvas_page(canvas, "Help", "Left/Right page  Up/Down scroll  Esc back",
                                   WIDTH, KEY_HELP_MAX_ROWS + 4);
    tabs_draw(&self->tabs, canvas, area.x, area.y);
    rect_cut_top(&area, 2);
    const enum page page = self->pages[self->tabs.current];
    const struct mode_traits *mode = &modes[self->rules.mode];
    if (page == KEYS) {
        draw_keys(self, canvas, area);
    } else if (page == RIVALS) {
        draw_rivals(app, &self->rules, canvas, area);
    } else if (page == HANDLING) {
        canvas_paragraph(canvas, area, pens[ROLE_TEXT], boost_tips);
    } else {
        canvas_paragraph(canvas, rect_cut_top(&area, 2), pens[ROLE_STRONG], mode->goal);
        const char *tips = mode->in_arena ? arena_tips : road_tips;
        rect_cut_top(&area, canvas_paragraph(canvas, area, pens[ROLE_TEXT], tips));
        canvas_paragraph(canvas, area, pens[ROLE_TEXT], self->rules.items ? item_tips : "");
    }
}

static void add_page(struct help_screen *self, enum page page, const char *name)
{
    self->pages[self->tabs.count] = page;
    self->names[self->tabs.count++] = name;
}

static void open_pages(struct app *app, const struct rules *rules, struct seating seating)
{
    static const struct screen_kind kind = {.key = key, .draw = draw};
    struct help_screen *self = app_open(app, &kind, sizeof *self);
    self->rules = *rules;
    self->tabs.names = self->names;
    for (int seat = 0; seat < seating.count; seat++) {
        self->key_helps[seat] = race_view_key_help(app, rules, &seating, seat);
        add_page(self, KEYS, seating.count == 1 ? "Keys" : seat ? "Player 2" : "Player 1");
    }
    add_page(self, TIPS, "How to play");
    if (key_help_has_boost(&self->key_helps[0]))
        add_page(self, HANDLING, "The car");
    if (roster_character(rules, rules->players))
        add_page(self, RIVALS, "Rivals");
}

void help_screen_open_for(struct app *app, enum mode mode, enum car_kind car, bool items)
{
    const int cars = modes[mode].has_rivals ? RULES_MAX_CARS : 0; /* so every rival is listed */
    struct rules rules = {.mode = mode, .cars = cars, .items = items};
    rules_set_car(&rules, car);
    open_pages(app, &rules, seating_of_all(1));
}

void help_screen_open(struct app *app, const struct live_race *live)
{
    const struct settings *settings = &app->config.settings;
    if (live)
        open_pages(app, &live->shown->race->plan.rules, live->shown->seating);
    else
        help_screen_open_for(app, MODE_RACE, race_setup_car(settings, true), settings->game.items);
}
