#include "driftty/menus/title_screen.h"

#include <stdlib.h>

#include "config.h"
#include "driftty/base/memory.h"
#include "driftty/editor/screen.h"
#include "driftty/screens/help_screen.h"
#include "driftty/screens/race_view.h"
#include "driftty/screens/settings_screen.h"
#include "driftty/session/race_setup.h"
#include "driftty/widgets/list.h"
#include "driftty/widgets/menu_key.h"
#include "menus/records_screen.h"
#include "menus/replay_browser.h"
#include "menus/setup_screen.h"

#define DEMO_IDLE_S 60.0
#define DEMO_VIEW_S 7.0

enum { DEMO_CARS = 6, DEMO_HEAD_START_TICKS = COUNTDOWN_TICKS + 2 * TICKS_PER_SECOND };
enum { MENU_WIDTH = 16, VERSION_MIN_WIDTH = 78 };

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
    bool host_only;
} entries[] = {
    {.preset = {MODE_RACE, .players = 1}},
    {.preset = {MODE_DRIFT, .players = 1}},
    {.preset = {MODE_TRIAL, .players = 1}},
    {.preset = {MODE_CUP, .players = 1}},
    {.preset = {MODE_PURSUIT, .players = 1}},
    {"Daily", "One track for everyone, today only.",
     .preset = {MODE_RACE, .players = 1, .daily = true}},
    {"Two players", "Side by side, on one keyboard.", .preset = {MODE_RACE, .players = 2}},
    {"Tracks", "Designed circuits, and your own.",
     .preset = {MODE_RACE, .players = 1, .pick_track = true}},
    {"Editor", "Draw a track of your own, and race it.", .open = editor_screen_open,
     .host_only = true},
    {"Replays", "Races to watch again.", .open = replay_browser_open},
    {"Records", "The best laps, times and scores.", .open = records_screen_open},
    {"Settings", "The picture, the keys and the sound.", .open = open_settings},
    {"Quit", "Until the next race.", .open = quit},
};

struct title_screen {
    const struct entry *shown[COUNT_OF(entries)];
    struct list list;
    struct live_race demo;
    enum view_kind demo_view; /* it takes turns, whichever the player has chosen */
    double demo_view_since;
    bool frozen; /* on a slow link, and for good: a still picture makes any link seem fast */
};

static void describe(const void *owner, int index, struct row *row)
{
    const struct title_screen *self = owner;
    const struct entry *entry = self->shown[index];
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
    if (app->terminal->slow)
        self->frozen = true;
    if (self->frozen || app->now - app->last_input > DEMO_IDLE_S) {
        live_race_resume(&self->demo, app->now);
        return TERM_FOREVER;
    }
    if (app->now - self->demo_view_since >= DEMO_VIEW_S)
        show_view(app, self, self->demo_view == VIEW_CHASE ? VIEW_OVERHEAD : VIEW_CHASE);
    while (live_race_step(&self->demo, app->now))
        continue;
    return race_view_keep_running(app, &self->demo);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct title_screen *self = state;
    const enum view_kind chosen = app->config.settings.view.kind;
    if (menu_key_shortcut(event) == 'q') {
        quit(app);
    } else if (menu_key_of(event) == MENU_KEY_BACK) {
        self->list.cursor = self->list.count - 1;
    } else if (menu_key_shortcut(event) == '?') {
        help_screen_open(app, NULL);
    } else if (!app_global_key(app, event) && list_key(&self->list, event) == LIST_CHOSEN) {
        const struct entry *entry = self->shown[self->list.cursor];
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

static void draw_menu(struct title_screen *self, const struct canvas *canvas, struct rect area)
{
    rect_cut_top(&area, (area.height - self->list.count) / 2);
    list_draw(&self->list, canvas, rect_cut_top(&area, self->list.count));
}

/* Under the demo, what the entry at the cursor is for. */
static void draw_caption(const struct title_screen *self, const struct canvas *canvas,
                         struct rect *area)
{
    const struct entry *entry = self->shown[self->list.cursor];
    const struct rect line = rect_cut_bottom(area, 1);
    canvas_label(canvas, line.x, line.y, line.width, pens[ROLE_TEXT],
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
    rect_cut_top(&area, area.height > self->list.count);
    draw_menu(self, canvas, rect_cut_left(&area, int_max(MENU_WIDTH, grid->width / 6)));
    rect_cut_left(&area, 1);
    draw_caption(self, canvas, &area);
    const struct grid demo = grid_window(grid, area);
    if (self->demo.session.race)
        draw_demo(app, self, &demo);
    canvas_hints(canvas, "Enter choose  Up/Down move  B view  V style  ? help  Q quit");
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
    self->list = (struct list){.describe = describe, .owner = self};
    for (int i = 0; i < COUNT_OF(entries); i++)
        if (!(entries[i].host_only && app->options.kiosk))
            self->shown[self->list.count++] = &entries[i];
    app_push(app, &kind, self);
}
