#include "driftty/menus/title_screen.h"

#include <stdlib.h>

#include "config.h"
#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/editor/screen.h"
#include "driftty/online/screens.h"
#include "driftty/screens/help_screen.h"
#include "driftty/screens/race_view.h"
#include "driftty/screens/settings_screen.h"
#include "driftty/session/race_setup.h"
#include "driftty/widgets/menu.h"
#include "menus/screens.h"

#define DEMO_IDLE_S 60.0
#define DEMO_VIEW_S 7.0

enum { DEMO_CARS = 6, DEMO_HEAD_START_TICKS = COUNTDOWN_TICKS + 2 * TICKS_PER_SECOND };
enum { NARROWEST_COLUMN = 14, WIDEST_COLUMN = 20, VERSION_MIN_WIDTH = 70 };

/* The menu stands on both sides of the demo. */
enum column { RACES, OTHERS, COLUMNS };

static const char *const column_headings[COLUMNS] = {"DRIVE", "MORE"};

static void open_settings(struct app *app)
{
    settings_screen_open(app, NULL, NULL);
}

static void quit(struct app *app)
{
    app->done = true;
}

/* An entry either opens something, or sets up a race. One with no label or help uses its mode's. */
static const struct entry {
    const char *label, *help;
    void (*open)(struct app *app);
    struct setup_preset preset;
    enum column column;
} entries[] = {
    {.preset = {MODE_RACE, .players = 1}},
    {"Race online", "Against whoever else is logged in here.", .open = rooms_screen_open},
    {"Career", "Five lessons, four cups and twenty medals.", .open = career_screen_open},
    {.preset = {MODE_DRIFT, .players = 1}},
    {.preset = {MODE_TRIAL, .players = 1}},
    {.preset = {MODE_CUP, .players = 1}},
    {.preset = {MODE_PURSUIT, .players = 1}},
    {"Daily", "One race for everyone, today only.", .open = daily_screen_open},
    {"Two players", "Side by side, on one keyboard.", .preset = {MODE_RACE, .players = 2}},
    {"Garage", "See the cars, and choose yours.", .open = garage_screen_open, .column = OTHERS},
    {"Tracks", "Designed circuits, and your own.",
     .preset = {MODE_RACE, .players = 1, .pick_track = true}, .column = OTHERS},
    {"Editor", "Draw a track of your own, and race it.", .open = editor_screen_open,
     .column = OTHERS},
    {"Replays", "Races to watch again.", .open = replay_browser_open, .column = OTHERS},
    {"Records", "The best laps, times and scores.", .open = records_screen_open, .column = OTHERS},
    {"Settings", "The picture, the keys and the sound.", .open = open_settings, .column = OTHERS},
    {"Quit", "Until the next race.", .open = quit, .column = OTHERS},
};

struct menu_column {
    const struct entry *shown[COUNT_OF(entries)];
    struct list list;
};

struct title_screen {
    struct menu_column columns[COLUMNS];
    enum column focus;
    struct online_summary online;
    struct live_race demo;
    enum view_kind demo_view; /* it takes turns, whichever the player has chosen */
    double demo_view_since;
    bool frozen; /* on a slow link, and for good: a still picture makes any link seem fast */
};

static void describe(const void *owner, int index, struct row *row)
{
    const struct menu_column *column = owner;
    const struct entry *entry = column->shown[index];
    row_set(row, ROW_ACTION, entry->label ? entry->label : modes[entry->preset.mode].label, "");
}

static void start_demo(struct app *app, struct title_screen *self)
{
    const struct settings defaults = settings_default();
    struct race_setup setup = race_setup_make_for_menu(&defaults, 0);
    setup.plan.rules.cars = DEMO_CARS;
    setup.plan.difficulty = DIFFICULTY_HARD;
    struct track track;
    race_setup_load_track(&setup, &track, NULL);
    live_race_start(&self->demo, &setup, &track, app->now);
    self->demo.camera = race_car_in_place(self->demo.session.race, DEMO_CARS / 2);
    while (self->demo.session.race->world.tick < DEMO_HEAD_START_TICKS) {
        self->demo.clock = app->now - 2 * TICK_S;
        live_race_step(&self->demo, app->now);
    }
}

static void show_view(const struct app *app, struct title_screen *self, enum view_kind view)
{
    self->demo_view = view;
    self->demo_view_since = app->now;
}

static double update(struct app *app, void *state)
{
    struct title_screen *self = state;
    if (!self->demo.session.race || self->demo.session.race->world.over)
        start_demo(app, self);
    const double online_due = online_summary_update(app, &self->online);
    if (app->terminal->slow)
        self->frozen = true;
    if (self->frozen || app->now - app->last_input > DEMO_IDLE_S) {
        live_race_resume(&self->demo, app->now);
        return online_due;
    }
    if (app->now - self->demo_view_since >= DEMO_VIEW_S)
        show_view(app, self, self->demo_view == VIEW_CHASE ? VIEW_OVERHEAD : VIEW_CHASE);
    while (live_race_step(&self->demo, app->now))
        continue;
    return race_view_keep_running(app, &self->demo);
}

static const struct entry *current_entry(const struct title_screen *self)
{
    const struct menu_column *column = &self->columns[self->focus];
    return column->shown[column->list.cursor];
}

static void move_to(struct title_screen *self, enum column column, int row)
{
    self->focus = column;
    self->columns[column].list.cursor = int_min(row, self->columns[column].list.count - 1);
}

/* Up and Down run through both columns as through one list. True when an entry was chosen. */
static bool move_or_choose(struct title_screen *self, const struct key_event *event)
{
    const enum column other = self->focus == RACES ? OTHERS : RACES;
    const struct list *list = &self->columns[self->focus].list;
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key_is_click(event) &&
        rect_contains(self->columns[other].list.area, event->x, event->y))
        self->focus = other;
    if (menu_key == MENU_KEY_LEFT || menu_key == MENU_KEY_RIGHT)
        move_to(self, other, list->cursor);
    else if (menu_key == MENU_KEY_DOWN && list->cursor == list->count - 1)
        move_to(self, other, 0);
    else if (menu_key == MENU_KEY_UP && list->cursor == 0)
        move_to(self, other, COUNT_OF(entries));
    else if (menu_key == MENU_KEY_FIRST)
        move_to(self, RACES, 0);
    else if (menu_key == MENU_KEY_LAST || menu_key == MENU_KEY_BACK)
        move_to(self, OTHERS, COUNT_OF(entries));
    else
        return list_key(&self->columns[self->focus].list, event) == LIST_CHOSEN;
    return false;
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct title_screen *self = state;
    const enum view_kind chosen = app->config.settings.view.kind;
    if (menu_key_shortcut(event) == 'q') {
        quit(app);
    } else if (menu_key_shortcut(event) == '?') {
        help_screen_open(app, NULL);
    } else if (!app_global_key(app, event) && move_or_choose(self, event)) {
        const struct entry *entry = current_entry(self);
        if (entry->open)
            entry->open(app);
        else
            setup_screen_open(app, entry->preset);
    }
    if (app->config.settings.view.kind != chosen)
        show_view(app, self, app->config.settings.view.kind);
}

enum { LOGO_WIDTH = 56, LOGO_ROWS = 6, LOGO_PIXEL_ROWS = 2 * LOGO_ROWS };

static const char logo_outline[LOGO_ROWS][LOGO_WIDTH + 1] = {
    "              __        _    ____  __    __             ",
    "  ---    ____/ / ____  (_)  / __/ / /_  / /_   __  __   ",
    " -----  / __  / / __/ / /  / /_  / __/ / __/  / / / /   ",
    "  ---  / /_/ / / /   / /  / __/ / /_  / /_   / /_/ /    ",
    "       \\____/ /_/   /_/  /_/    \\__/  \\__/   \\__  /     ",
    " = == ==== ==================================/___/      ",
};

static const char logo_pixels[LOGO_PIXEL_ROWS][LOGO_WIDTH + 1] = {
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
static const uint8_t logo_colors[LOGO_PIXEL_ROWS] = {230, 230, 229, 228, 227, 220,
                                                     214, 208, 202, 203, 198, 198};

static uint8_t logo_pixel(int x, int y, int scale)
{
    return logo_pixels[y / scale][x / scale] == '#' ? logo_colors[y / scale] : pens[ROLE_TEXT].bg;
}

/* Without half blocks the pixels can be drawn only at twice the size, a row for each. */
static void draw_logo_pixels(const struct grid *grid, int scale, bool fancy)
{
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const struct pen pen = {logo_pixel(x, 2 * y, scale), logo_pixel(x, 2 * y + 1, scale),
                                    0};
            if (pen.fg != pens[ROLE_TEXT].bg || pen.bg != pens[ROLE_TEXT].bg)
                grid_put(grid, x, y, fancy ? GLYPH_UPPER_HALF : ' ', pen);
        }
    }
}

/* The rows that the logo takes in an area of that size. */
static int logo_height(int width, int height)
{
    return width >= 2 * LOGO_WIDTH && height >= 2 * LOGO_ROWS ? 2 * LOGO_ROWS : LOGO_ROWS;
}

/* Centred across the area, whose height is from logo_height. */
static void draw_logo(const struct canvas *canvas, struct rect area)
{
    const int scale = area.height / LOGO_ROWS;
    area.x += (area.width - scale * LOGO_WIDTH) / 2;
    area.width = scale * LOGO_WIDTH;
    const struct grid grid = grid_window(&canvas->grid, area);
    if (canvas->unicode || scale > 1) {
        draw_logo_pixels(&grid, scale, canvas->unicode);
        return;
    }
    for (int y = 0; y < LOGO_ROWS; y++)
        grid_text(&grid, 0, y, (struct pen){logo_colors[2 * y + 1], pens[ROLE_TEXT].bg, PEN_BOLD},
                  logo_outline[y]);
}

/* Both columns start on one row, so that Left and Right move straight across. */
static void draw_column(struct title_screen *self, enum column column, const struct canvas *canvas,
                        struct rect area)
{
    struct list *list = &self->columns[column].list;
    const int spare = area.height - 1 - self->columns[RACES].list.count;
    rect_cut_top(&area, int_max(spare - 1, 0) / 2);
    const struct rect heading = rect_cut_top(&area, 1);
    canvas_label(canvas, heading.x + 2, heading.y, heading.width, pens[ROLE_ACCENT],
                 column_headings[column]);
    if (spare > 0)
        canvas_rule(canvas, area.x + 2, rect_cut_top(&area, 1).y, area.width - 3);
    list->unfocused = column != self->focus;
    list_draw(list, canvas, rect_cut_top(&area, list->count));
}

/* What the entry at the cursor is for. */
static void draw_caption(const struct title_screen *self, const struct grid *line)
{
    const struct entry *entry = current_entry(self);
    grid_text_centred(line, 0, pens[ROLE_STRONG],
                      entry->help ? entry->help : modes[entry->preset.mode].goal);
}

/* While it shows the view that the player has not chosen, it names the key for that. */
static void draw_demo(const struct app *app, struct title_screen *self, const struct grid *grid)
{
    struct view_options options = app_view_options(app);
    const bool chosen = options.kind == self->demo_view;
    options.kind = self->demo_view;
    race_view_draw(app, &self->demo, grid, (struct view_scene){.options = &options});
    const struct key_help help = {.bindings = &app->config.settings.input.bindings, .seats = 1};
    const struct key_help_text view_key = key_help_key(&help, ACTION_VIEW);
    if (!chosen && view_key.text[0])
        grid_printf(grid, 0, grid->height - 1, pens[ROLE_SELECTED], " %s: race in this view ",
                    view_key.text);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct title_screen *self = state;
    const struct grid *grid = &canvas->grid;
    grid_clear(grid, pens[ROLE_TEXT]);
    struct rect area = {0, 0, grid->width, grid->height - 1};
    draw_logo(canvas, rect_cut_top(&area, logo_height(grid->width, grid->height / 3)));
    const struct grid caption = grid_window(grid, rect_cut_bottom(&area, 1));
    draw_caption(self, &caption);
    const int width = int_clamp(grid->width / 6 + 2, NARROWEST_COLUMN, WIDEST_COLUMN);
    draw_column(self, RACES, canvas, rect_cut_left(&area, width));
    rect_cut_left(&area, 1);
    area.width -= width;
    draw_column(self, OTHERS, canvas,
                (struct rect){area.x + area.width + 1, area.y, width - 1, area.height});
    const struct grid demo = grid_window(grid, area);
    if (self->demo.session.race)
        draw_demo(app, self, &demo);
    if (self->online.text[0])
        grid_printf(&demo, 0, 0, pen_black_on(COLOR_GREEN), " %s ", self->online.text);
    canvas_hints(canvas, "Enter choose  arrows move  B view  V style  ? help  Q quit");
    if (grid->width >= VERSION_MIN_WIDTH)
        grid_text_right(grid, grid->width - 1, grid->height - 1, pens[ROLE_BAR],
                        "driftty " DRIFTTY_VERSION);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct title_screen *self = state;
    live_race_free(&self->demo);
    free(self);
}

void title_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .destroy = destroy};
    struct title_screen *self = MEMORY_NEW(struct title_screen, 1);
    self->demo.io.settings = &app->config.settings;
    show_view(app, self, VIEW_CHASE);
    for (struct menu_column *column = self->columns; column < self->columns + COLUMNS; column++)
        column->list = (struct list){.describe = describe, .owner = column};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        struct menu_column *column = &self->columns[entries[i].column];
        if (entries[i].open != editor_screen_open || app->profile.may_edit_tracks)
            column->shown[column->list.count++] = &entries[i];
    }
    app_push(app, &kind, self);
}
