#include "driftty/screens/screens.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "config.h"
#include "driftty/app/dialog.h"
#include "screens/settings_parts.h"

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

#ifdef HAVE_SDL
#define GAMEPAD_LIBRARY ", SDL2"
#else
#define GAMEPAD_LIBRARY ""
#endif

/* Audio connects on another thread, which does not wake the main loop. */
#define AUDIO_POLL_S 0.25

enum {
    PAGE_WIDTH = 136,
    PAGE_HEIGHT = 32,
    HELP_ROWS = 2,
    LIST_MIN_WIDTH = 37,
    LIST_MAX_WIDTH = 54,
    LIST_PERCENT = 58,
    SOUND_BOX_HEIGHT = 9,
    ABOUT_PAGE_ROWS = 10,
};
enum { ABOUT_MARGIN = 2, ABOUT_LABEL_WIDTH = 11, ABOUT_LINE_SIZE = PATH_SIZE + 64 };

/* The sample race is stopped at the first good slide after the cars have spread out. */
enum { SAMPLE_SEED = 42, SAMPLE_FROM_S = 10, SAMPLE_UNTIL_S = 20, SAMPLE_CHAIN_POINTS = 60 };
/* In a smaller box the HUD would hide the road. */
enum { HUD_MIN_WIDTH = 50, HUD_MIN_HEIGHT = 14 };

struct settings_screen {
    struct input_monitor monitor;
    struct tabs tabs;
    struct settings_menu menus[TAB_ABOUT];
    int about_top;
    struct audio_status sound;

    /* What the settings would give: a map of the track, or a moment of a race. Each is built when
     * it is first drawn. */
    struct track track;
    struct settings track_settings; /* those that it was built for */
    struct race_session sample;
    struct view *view;

    struct settings opened_with;
    void (*restart)(struct app *app, void *owner);
    void *owner;
};

/* Null on the About tab. */
static struct settings_menu *current_menu(struct settings_screen *self)
{
    return self->tabs.current == TAB_ABOUT ? NULL : &self->menus[self->tabs.current];
}

static void close_screen(struct app *app, const struct settings_screen *self, bool restart)
{
    app_pop(app);
    if (restart)
        self->restart(app, self->owner);
}

static void restart_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)text;
    close_screen(app, owner, button == 0);
}

static void leave(struct app *app, struct settings_screen *self)
{
    if (self->restart &&
        settings_differ(&self->opened_with, &app->config.settings, SETTING_DEFINES_RACE))
        dialog_open(app,
                    &(struct dialog){.title = "Restart?",
                                     .message = "Some of these changes need a new race. Restart "
                                                "now, or they will apply to the next race or cup.",
                                     .buttons = {"Restart now", "Carry on"},
                                     .answered = restart_answered,
                                     .owner = self});
    else
        close_screen(app, self, false);
}

static enum menu_result about_key(struct settings_screen *self, const struct key_event *event)
{
    const enum menu_key key = menu_key_of(event);
    const int pages = (key == MENU_KEY_PAGE_DOWN) - (key == MENU_KEY_PAGE_UP);
    const int rows = menu_key_vertical(event) + pages * ABOUT_PAGE_ROWS;
    self->about_top += rows;
    return rows ? MENU_HANDLED : MENU_IGNORED;
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct settings_screen *self = state;
    struct settings_menu *menu = current_menu(self);
    input_monitor_key(&self->monitor, app, event);
    const enum menu_result result = menu ? settings_menu_key(menu, event) : about_key(self, event);
    controls_configure(self->monitor.controls, &app->config.settings.input);
    if (result == MENU_RESTART)
        close_screen(app, self, true);
    else if (result == MENU_TRY)
        input_monitor_open(app, &self->monitor);
    if (result != MENU_IGNORED || tabs_key(&self->tabs, event))
        return;
    if (menu_key_of(event) == MENU_KEY_BACK)
        leave(app, self);
    else
        app_global_key(app, event);
}

static double update(struct app *app, void *state)
{
    struct settings_screen *self = state;
    if (self->tabs.current == TAB_CONTROLS)
        return input_monitor_update(app, &self->monitor);
    if (self->tabs.current != TAB_AUDIO)
        return TERM_FOREVER;
    const struct audio_status sound = audio_status(app->audio);
    app->stale |= strcmp(sound.text, self->sound.text) != 0;
    self->sound = sound;
    return sound.state == AUDIO_STATE_OFF ? TERM_FOREVER : app->now + AUDIO_POLL_S;
}

static void draw_map_preview(struct settings_screen *self, const struct app *app,
                             const struct canvas *canvas, struct rect area)
{
    const struct settings *settings = &app->config.settings;
    const char *seed = settings->game.seed;
    struct race_setup setup = race_setup_make_for_menu(settings, 1);
    setup.plan.rules.mode = MODE_RACE;
    setup.plan.rules.seed = seed[0] ? number_parse_seed(seed) : SAMPLE_SEED;
    if (self->track.length == 0 ||
        settings_differ(&self->track_settings, settings, SETTING_DEFINES_RACE)) {
        track_free(&self->track);
        self->track_settings = *settings;
        if (!race_setup_load_track(&setup, &self->track, NULL))
            return;
    }
    const struct formatted_text title =
        text_format("%s: %s m", seed[0] ? "Track" : "Sample",
                    number_grouped(int_round(self->track.length)).text);
    track_card_draw_map(app, canvas, canvas_box(canvas, area, title.text), &self->track,
                        setup.plan.rules.seed);
}

static void run_sample(struct settings_screen *self)
{
    const struct settings defaults = settings_default();
    struct race_setup setup = race_setup_make(&defaults, 1);
    setup.plan.rules.seed = SAMPLE_SEED;
    struct track track;
    race_setup_load_track(&setup, &track, NULL);
    race_session_start(&self->sample, &setup, &track);
    self->view = view_new(&self->sample.track, SAMPLE_SEED);
    const struct race *race = self->sample.race;
    const struct world *world = &race->world;
    while (world_time(world) <
           (world->drifts[0].chain < SAMPLE_CHAIN_POINTS ? SAMPLE_UNTIL_S : SAMPLE_FROM_S)) {
        race_session_step(&self->sample, NULL);
        view_observe(self->view, world, &race->events);
    }
}

static void draw_race_preview(struct settings_screen *self, const struct app *app,
                              const struct canvas *canvas, struct rect area)
{
    if (!self->sample.race)
        run_sample(self);
    const struct grid window = grid_window(&canvas->grid, canvas_box(canvas, area, "Preview"));
    const struct view_options options = app_view_options(app);
    const struct view_scene scene = {
        .world = &self->sample.race->world,
        .roster = &self->sample.race->roster,
        .options = &options,
        .link_detail = app_link_detail(app),
        .hud = window.width >= HUD_MIN_WIDTH && window.height >= HUD_MIN_HEIGHT,
        .fps = app->config.settings.fps,
    };
    view_draw(self->view, &window, &scene);
}

/* The page is written twice: first on an empty canvas, to measure its height. */
struct about_page {
    struct canvas canvas;
    int width, y;
};

PRINTF_LIKE(4, 5)
static void write_line(struct about_page *page, enum role role, const char *label,
                       const char *format, ...)
{
    char text[ABOUT_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const int x = ABOUT_MARGIN + ABOUT_LABEL_WIDTH;
    grid_text(&page->canvas.grid, ABOUT_MARGIN, page->y, pens[role == ROLE_BAD ? role : ROLE_DIM],
              label);
    const struct rect area = {x, page->y, page->width - x, page->canvas.grid.height};
    page->y +=
        canvas_paragraph(&page->canvas, area, pens[role == ROLE_BAD ? ROLE_TEXT : role], text);
}

/* With ~ for the home folder, which saves a line on a small screen. */
static void write_path(struct about_page *page, enum role role, const char *label, const char *text)
{
    write_line(page, role, label, "%s", text[0] ? paths_shorten(text).text : "none");
}

static void write_warnings(struct about_page *page, const struct warnings *warnings)
{
    for (int i = 0; i < int_min(warnings->count, WARNINGS_KEPT); i++)
        write_path(page, ROLE_BAD, "Warning", warnings->kept[i].text);
    if (warnings->count > WARNINGS_KEPT)
        write_line(page, ROLE_BAD, "", "and %d more", warnings->count - WARNINGS_KEPT);
    page->y += warnings->count > 0;
}

static void write_build(struct about_page *page)
{
    struct utsname system = {0};
    uname(&system);
    write_line(page, ROLE_STRONG, "Version", "driftty %s, rules version %d", DRIFTTY_VERSION,
               RULES_VERSION);
    write_line(page, ROLE_TEXT, "Build", "%s, %s %s", COMPILER, system.sysname, system.machine);
    const char *version = audio_library_version();
    write_line(page, ROLE_TEXT, "Libraries", "%s%s%s, inih" GAMEPAD_LIBRARY, term_library(),
               version ? ", libsoundio " : "", version ? version : "");
    page->y++;
}

static void write_terminal(struct about_page *page, const struct term_status *terminal)
{
    write_line(page, ROLE_TEXT, "Terminal", "%s, %dx%d, %d colours, %s", terminal->name,
               terminal->width, terminal->height, terminal->colors,
               terminal->utf8 ? "UTF-8" : "ASCII only");
    if (term_why_no_blocks(terminal))
        write_line(page, ROLE_TEXT, "Style", "ascii: %s", term_why_no_blocks(terminal));
    write_line(page, ROLE_TEXT, "Keyboard", "%s", term_describe_keyboard(terminal));
    if (terminal->answers)
        write_line(page, ROLE_TEXT, "Link", "%.0f ms round trip%s", terminal->round_trip * 1000,
                   terminal->slow ? ", and too slow for every frame" : "");
    else
        write_line(page, ROLE_TEXT, "Link", "not measured: the terminal answers no queries");
}

static void write_all(struct about_page *page, const struct app *app)
{
    if (app->profile.may_see_host)
        write_warnings(page, &app->config.warnings);
    write_build(page);
    write_terminal(page, app->terminal);
    if (app->profile.may_see_host) {
        write_line(page, ROLE_TEXT, "Sound", "%s", audio_status(app->audio).text);
        write_line(page, ROLE_TEXT, "Gamepad", "%s",
                   app->gamepads ? gamepads_status(app->gamepads).text : "turned off");
        page->y++;
        write_path(page, ROLE_TEXT, "Settings", app->config.path.text);
        write_path(page, ROLE_TEXT, "Data", paths_user(PATH_DATA, "").text);
        write_path(page, ROLE_TEXT, "Log", app->log ? log_path(app->log) : "");
    } else if (!app->config.saving) {
        write_line(page, ROLE_TEXT, "Settings", "last until you leave");
    }
}

/* The About tab: warnings, the build, the terminal and, except to a visitor, where the files are.
 * Draws it from row `top` on, and returns `top` clamped to what there is to scroll. */
static int draw_about(const struct app *app, const struct canvas *canvas, struct rect area, int top)
{
    struct about_page page = {.width = area.width};
    write_all(&page, app);
    grid_resize(&page.canvas.grid, area.width, page.y);
    grid_clear(&page.canvas.grid, pens[ROLE_TEXT]);
    page.y = 0;
    write_all(&page, app);

    const int last = int_max(page.y - area.height, 0);
    top = int_clamp(top, 0, last);
    const struct grid window = grid_window(&canvas->grid, area);
    grid_blit(&window, 0, -top, &page.canvas.grid);
    grid_free(&page.canvas.grid);
    canvas_scroll_marks(canvas, area, top > 0, top < last);
    return top;
}

static void draw_sound(const struct app *app, const struct canvas *canvas, struct rect area)
{
    static const struct {
        const char *word;
        enum role role;
    } states[] = {[AUDIO_STATE_OFF] = {"Off", ROLE_STRONG},
                  [AUDIO_STATE_CONNECTING] = {"Connecting", ROLE_ACCENT},
                  [AUDIO_STATE_PLAYING] = {"Playing", ROLE_GOOD},
                  [AUDIO_STATE_FAILED] = {"Silent", ROLE_BAD}};
    const struct audio_status sound = audio_status(app->audio);
    area.height = int_min(area.height, SOUND_BOX_HEIGHT);
    struct rect inside = canvas_box(canvas, area, "Output");
    grid_printf(&canvas->grid, inside.x, inside.y, pens[states[sound.state].role], "%s%s",
                states[sound.state].word, app->muted ? ", muted" : "");
    rect_cut_top(&inside, 2);
    if (app->profile.may_see_host && !text_same(sound.text, states[sound.state].word))
        canvas_paragraph(canvas, inside, pens[ROLE_TEXT], sound.text);
}

static void draw_menu(struct settings_screen *self, const struct app *app,
                      const struct canvas *canvas, struct rect area)
{
    struct settings_menu *menu = current_menu(self);
    canvas_paragraph(canvas, rect_cut_bottom(&area, HELP_ROWS), pens[ROLE_DIM],
                     settings_menu_help(menu).text);
    canvas_rule(canvas, area.x, rect_cut_bottom(&area, 1).y, area.width);

    const int width = int_clamp(area.width * LIST_PERCENT / 100, LIST_MIN_WIDTH, LIST_MAX_WIDTH);
    list_draw(&menu->list, canvas, rect_cut_left(&area, width));
    rect_cut_left(&area, 1);
    if (menu->tab == TAB_AUDIO)
        draw_sound(app, canvas, area);
    else if (menu->tab == TAB_CONTROLS)
        input_monitor_draw(&self->monitor, app, canvas, area, menu->player);
    else if (menu->tab == TAB_DISPLAY ||
             settings_menu_setting(menu) == setting_find("display.zoom"))
        draw_race_preview(self, app, canvas, area);
    else
        draw_map_preview(self, app, canvas, area);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct settings_screen *self = state;
    const struct settings_menu *menu = current_menu(self);
    const char *hints = menu ? settings_menu_hints(menu) : "Up/Down scroll  Tab next tab  Esc back";
    struct rect area = canvas_page(canvas, "Settings", hints, PAGE_WIDTH, PAGE_HEIGHT);
    tabs_draw(&self->tabs, canvas, area.x, area.y);
    const int warnings = app->config.warnings.count;
    if (warnings > 0 && app->profile.may_see_host)
        grid_printf(&canvas->grid, area.x + tabs_width(&self->tabs) + 1, area.y, pens[ROLE_BAD],
                    "< %d warning%s", warnings, warnings == 1 ? "" : "s");
    rect_cut_top(&area, 2);
    if (menu)
        draw_menu(self, app, canvas, area);
    else
        self->about_top = draw_about(app, canvas, area, self->about_top);
}

static bool is_typing(const void *state)
{
    const struct settings_screen *self = state;
    return self->tabs.current != TAB_ABOUT && self->menus[self->tabs.current].editing;
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct settings_screen *self = state;
    track_free(&self->track);
    view_free(self->view);
    race_session_free(&self->sample);
    controls_free(self->monitor.controls);
}

void settings_screen_open(struct app *app, void (*restart)(struct app *app, void *owner),
                          void *owner)
{
    static const struct screen_kind kind = {.key = key,
                                            .draw = draw,
                                            .update = update,
                                            .pad = input_monitor_pad,
                                            .interrupt = input_monitor_reset,
                                            .uncover = input_monitor_reset,
                                            .destroy = destroy,
                                            .is_typing = is_typing};
    static const char *const tab_names[] = {"Game", "Display", "Controls", "Audio", "About"};
    struct settings_screen *self = app_open(app, &kind, sizeof *self);
    self->tabs = (struct tabs){.names = tab_names, .count = SETTING_TABS};
    for (int tab = 0; tab < TAB_ABOUT; tab++)
        settings_menu_start(&self->menus[tab], app, (enum setting_tab)tab, restart != NULL);
    input_monitor_reset(app, self);
    self->opened_with = app->config.settings;
    self->restart = restart;
    self->owner = owner;
    /* A notice about the config file would cover the tabs, and About shows it in full. */
    app_notice(app, "%s", "");
}
