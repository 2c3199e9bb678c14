#include "driftty/menus/title_screen.h"

#include "config.h"
#include "driftty/draw/colors.h"
#include "driftty/editor/screen.h"
#include "driftty/online/screens.h"
#include "menus/screens.h"

enum { NARROWEST_MENU = 15, WIDEST_MENU = 22, VERSION_MIN_WIDTH = 70 };

enum page { MAIN, MORE, PAGES };
/* Who is shown an entry. A key is an SSH key that an arcade knows. */
enum audience { EVERYONE, EDITORS, WITH_KEY, WITHOUT_KEY, GUESTS };

static void open_rooms(struct app *app)
{
    rooms_screen_open(app, proposal_screen_open);
}

static void open_settings(struct app *app)
{
    settings_screen_open(app, NULL, NULL);
}

static void quit(struct app *app)
{
    app->done = true;
}

/* An arcade that is never told anyone's key has no leaderboards to show its guests. */
static bool is_in(const struct profile *profile, enum audience audience)
{
    const bool has_key = profile->visit && profile->visit->key.text[0];
    if (audience == GUESTS)
        return profile->visit && !has_key && file_exists(visitors_path("leaderboards").text);
    return audience == EVERYONE || audience == (has_key ? WITH_KEY : WITHOUT_KEY) ||
           (audience == EDITORS && profile->may_edit_tracks);
}

static const struct entry {
    enum page page;
    const char *label, *help;
    enum audience audience;
    void (*open)(struct app *app); /* null turns to the other page */
    bool races;                    /* so the picture is chosen first */
} entries[] = {
    {MAIN, "Race", "Race, drift, time trial, cup, pursuit or knockout.", .open = setup_screen_open,
     .races = true},
    {MAIN, "Race online", "Race the other people who are logged in here.", .open = open_rooms,
     .races = true},
    {MAIN, "Career", "Lessons, cups, contests and medals.", .open = career_screen_open,
     .races = true},
    {MAIN, "Daily", "One race for everyone, today only.", .open = daily_screen_open, .races = true},
    {MAIN, "Records", "The best laps, times and scores.", WITHOUT_KEY, .open = records_screen_open},
    {MAIN, "Leaderboards", "Everyone's best laps, and their ghosts to race.", WITH_KEY,
     .open = leaderboard_screen_open},
    {MAIN, "Settings", "The picture, the keys and the sound.", .open = open_settings},
    {MAIN, "More", "Cars, tracks and replays.", .open = NULL},
    {MAIN, "Quit", "Until the next race.", .open = quit},
    {MORE, "Garage", "See the cars, and choose yours.", .open = garage_screen_open},
    {MORE, "Tracks", "Designed circuits, and your own.", .open = setup_screen_open_tracks},
    {MORE, "Editor", "Draw a track of your own, and race it.", EDITORS, .open = editor_screen_open},
    {MORE, "Replays", "Races to watch again.", .open = replay_browser_open},
    {MORE, "Leaderboards", "The best laps of those who come with an SSH key.", GUESTS,
     .open = leaderboard_screen_open},
    {MORE, "Records", "Your own best laps, times and scores.", WITH_KEY,
     .open = records_screen_open},
    {MORE, "Account", "Change your name, add an SSH key, or delete your data.", WITH_KEY,
     .open = account_open},
    {MORE, "Back", "To the main menu.", .open = NULL},
};

struct menu_page {
    const struct entry *shown[COUNT_OF(entries)];
    struct list list;
};

struct title_screen {
    struct menu_page pages[PAGES];
    enum page page;
    struct online_summary online;
    struct arcade_summary arcade;
    struct demo demo;
};

static void describe(const void *owner, int index, struct row *row)
{
    const struct menu_page *page = owner;
    row_set(row, ROW_ACTION, page->shown[index]->label, "");
}

static double update(struct app *app, void *state)
{
    struct title_screen *self = state;
    const double online_due = online_summary_update(app, &self->online);
    const double arcade_due = arcade_summary_update(app, &self->arcade);
    return real_min(real_min(online_due, arcade_due), demo_update(app, &self->demo));
}

/* The player's picture, or until there is one, the best that the terminal can show. */
static struct view_options demo_options(const struct app *app)
{
    struct view_options options = app_view_options(app);
    if (!config_has_picture(&app->config) && !term_why_no_blocks(app->terminal) &&
        app->terminal->colors > 0) {
        options.kind = VIEW_CHASE;
        options.style = VIEW_STYLE_BLOCKS;
    }
    return options;
}

static const struct entry *current_entry(const struct title_screen *self)
{
    const struct menu_page *page = &self->pages[self->page];
    return page->shown[page->list.cursor];
}

/* Race skips its form this once, so that two presses of Enter start a race. */
static void picture_closed(struct app *app, const void *owner)
{
    const struct entry *entry = current_entry(owner);
    if (!picture_screen_is_needed(app))
        (entry->open == setup_screen_open ? setup_screen_open_race : entry->open)(app);
}

static void choose(struct app *app, struct title_screen *self)
{
    const struct entry *entry = current_entry(self);
    if (entry->races && picture_screen_is_needed(app)) {
        picture_screen_open(app, picture_closed, self);
    } else if (entry->open) {
        entry->open(app);
    } else {
        self->page = self->page == MAIN ? MORE : MAIN;
        self->pages[MORE].list.cursor = 0;
    }
}

/* The keys for the view and the style change the picture that the demo shows. */
static bool use_global_key(struct app *app, const struct key_event *event)
{
    const enum action action = app_key_action(app, event);
    const struct view_options shown = demo_options(app);
    if (menu_key_shortcut(event) != CODE_NONE && picture_screen_is_needed(app) &&
        (action == ACTION_VIEW || action == ACTION_STYLE))
        picture_choose(app, &shown);
    return app_global_key(app, event);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct title_screen *self = state;
    struct list *list = &self->pages[self->page].list;
    if (menu_key_of(event) == MENU_KEY_BACK && self->page == MORE)
        self->page = MAIN;
    else if (menu_key_shortcut(event) == 'q')
        quit(app);
    else if (menu_key_of(event) == MENU_KEY_BACK)
        list->cursor = list->count - 1;
    else if (menu_key_shortcut(event) == '?')
        help_screen_open(app, NULL);
    else if (!use_global_key(app, event) && list_key(list, event) == LIST_CHOSEN)
        choose(app, self);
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

/* Takes its rows off the top of the area. Without half blocks the pixels can be drawn only at twice
 * the size, a row for each. */
static void draw_logo(const struct grid *screen, bool blocks, struct rect *area)
{
    const int scale =
        screen->width >= 2 * LOGO_WIDTH && screen->height / 3 >= 2 * LOGO_ROWS ? 2 : 1;
    struct rect rows = rect_cut_top(area, scale * LOGO_ROWS);
    rect_cut_left(&rows, (rows.width - scale * LOGO_WIDTH) / 2);
    const struct grid grid = grid_window(screen, rect_cut_left(&rows, scale * LOGO_WIDTH));
    const uint8_t page = pens[ROLE_TEXT].bg;
    const bool outlined = !blocks && scale == 1;
    for (int y = 0; y < grid.height; y++) {
        if (outlined)
            grid_text(&grid, 0, y, (struct pen){logo_colors[2 * y + 1], page, PEN_BOLD},
                      logo_outline[y]);
        for (int x = 0; !outlined && x < grid.width; x++) {
            const struct pen pen = {logo_pixel(x, 2 * y, scale), logo_pixel(x, 2 * y + 1, scale),
                                    0};
            if (pen.fg != page || pen.bg != page)
                grid_put(&grid, x, y, blocks ? GLYPH_UPPER_HALF : ' ', pen);
        }
    }
}

/* Who is here, over the top left of the demo. */
static void draw_people(const struct app *app, const struct title_screen *self,
                        const struct grid *demo)
{
    const char *welcome = app->config.settings.arcade_welcome;
    int y = 0;
    if (app->profile.visit && welcome[0])
        grid_printf(demo, 0, y++, pens[ROLE_STRONG], " %s ", welcome);
    if (self->online.text[0])
        grid_printf(demo, 0, y++, pen_black_on(COLOR_GREEN), " %s ", self->online.text);
    arcade_summary_draw(&self->arcade, demo, y);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct title_screen *self = state;
    const struct grid *grid = &canvas->grid;
    const struct view_options options = demo_options(app);
    app->wants_blocks |= !config_has_picture(&app->config);
    grid_clear(grid, pens[ROLE_TEXT]);
    struct rect area = {0, 0, grid->width, grid->height - 1};
    draw_logo(grid, options.style == VIEW_STYLE_BLOCKS, &area);
    canvas_centred(canvas, rect_cut_bottom(&area, 1), pens[ROLE_STRONG], current_entry(self)->help);
    rect_cut_left(&area, 1);
    struct rect menu =
        rect_cut_left(&area, int_clamp(grid->width / 5, NARROWEST_MENU, WIDEST_MENU));
    rect_cut_top(&menu, int_max(menu.height - self->pages[MAIN].list.count, 0) / 2);
    list_draw(&self->pages[self->page].list, canvas, menu);
    rect_cut_left(&area, 1);
    area.width -= 2;
    const struct grid demo = grid_window(grid, area);
    demo_draw(app, &self->demo, &demo, &options);
    draw_people(app, self, &demo);
    canvas_hints(canvas, self->page == MORE
                             ? "Enter choose  Arrows move  B view  V style  Esc back"
                             : "Enter choose  Arrows move  B view  V style  ? help  Q quit");
    if (grid->width >= VERSION_MIN_WIDTH)
        grid_text_right(grid, grid->width - 1, grid->height - 1, pens[ROLE_BAR],
                        "driftty " DRIFTTY_VERSION);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct title_screen *self = state;
    arcade_summary_close(&self->arcade);
    live_race_free(&self->demo.live);
}

void title_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .destroy = destroy};
    struct title_screen *self = app_open(app, &kind, sizeof *self);
    for (struct menu_page *page = self->pages; page < self->pages + PAGES; page++)
        page->list = (struct list){.describe = describe, .owner = page};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        struct menu_page *page = &self->pages[entries[i].page];
        if (is_in(&app->profile, entries[i].audience))
            page->shown[page->list.count++] = &entries[i];
    }
}
