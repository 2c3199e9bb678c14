#include "driftty/screens/settings_screen.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/app/preferences.h"
#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/widgets/menu_key.h"
#include "driftty/widgets/tabs.h"
#include "screens/settings_about.h"
#include "screens/settings_inputs.h"
#include "screens/settings_menu.h"
#include "screens/settings_preview.h"

/* The sound comes up on another thread, which wakes nobody. */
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

struct settings_screen {
    struct tabs tabs;
    struct settings_menu menus[TAB_ABOUT];
    int about_top;
    struct settings_preview preview;
    struct input_monitor monitor;
    struct audio_status sound;

    struct settings opened_with;
    void (*restart)(struct app *app, void *owner);
    void *owner;
};

static const char *const tab_names[SETTING_TABS] = {"Game", "Display", "Controls", "Audio",
                                                    "About"};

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
        dialog_open(
            app, &(struct dialog){.title = "Restart?",
                                  .message =
                                      "Some of these changes make it another race. They can "
                                      "apply now, from the grid, or from the next race or cup on.",
                                  .buttons = {"Restart now", "Carry on"},
                                  .answered = restart_answered,
                                  .owner = self});
    else
        close_screen(app, self, false);
}

static enum menu_result about_key(struct settings_screen *self, const struct key_event *event)
{
    static const int rows[] = {[MENU_KEY_UP] = -1,
                               [MENU_KEY_DOWN] = 1,
                               [MENU_KEY_PAGE_UP] = -ABOUT_PAGE_ROWS,
                               [MENU_KEY_PAGE_DOWN] = ABOUT_PAGE_ROWS};
    const int menu_key = (int)menu_key_of(event);
    if (menu_key >= COUNT_OF(rows) || rows[menu_key] == 0)
        return MENU_IGNORED;
    self->about_top += rows[menu_key];
    return MENU_HANDLED;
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
    if (result != MENU_IGNORED || tabs_key(&self->tabs, event))
        return;
    if (menu_key_of(event) == MENU_KEY_BACK)
        leave(app, self);
    else
        preferences_key(app, event);
}

static bool pad(struct app *app, void *state, int index)
{
    input_monitor_pad(&((struct settings_screen *)state)->monitor, app, index);
    return false;
}

/* Releases have gone to another screen or another window. */
static void resynchronize(struct app *app, void *state)
{
    const struct settings_screen *self = state;
    controls_release(self->monitor.controls);
    controls_configure(self->monitor.controls, &app->config.settings.input);
}

static double update(struct app *app, void *state)
{
    struct settings_screen *self = state;
    if (self->tabs.current == TAB_CONTROLS)
        return input_monitor_update(&self->monitor, app);
    if (self->tabs.current != TAB_AUDIO)
        return TERM_FOREVER;
    const struct audio_status sound = audio_status(app->audio);
    app->stale |= strcmp(sound.text, self->sound.text) != 0;
    self->sound = sound;
    return sound.state == AUDIO_STATE_OFF ? TERM_FOREVER : app->now + AUDIO_POLL_S;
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
    if (!app->options.kiosk && !text_same(sound.text, states[sound.state].word))
        canvas_prose(canvas, inside, pens[ROLE_TEXT], sound.text);
}

static void draw_panel(struct settings_screen *self, const struct app *app,
                       const struct canvas *canvas, struct rect area)
{
    const struct settings_menu *menu = current_menu(self);
    if (menu->tab == TAB_AUDIO)
        draw_sound(app, canvas, area);
    else if (menu->tab == TAB_CONTROLS)
        input_monitor_draw(&self->monitor, app, canvas, area, menu->player);
    else if (menu->tab == TAB_DISPLAY ||
             settings_menu_setting(menu) == setting_find("display.zoom"))
        settings_preview_race(&self->preview, app, canvas, area);
    else
        settings_preview_map(&self->preview, app, canvas, area);
}

static void draw_menu(struct settings_screen *self, const struct app *app,
                      const struct canvas *canvas, struct rect area)
{
    struct settings_menu *menu = current_menu(self);
    struct buffer help = {0};
    settings_menu_help(menu, &help);
    canvas_prose(canvas, rect_cut_bottom(&area, HELP_ROWS), pens[ROLE_DIM], buffer_text(&help));
    buffer_free(&help);
    canvas_rule(canvas, area.x, area.y + area.height - 1, area.width);
    rect_cut_bottom(&area, 1);

    const int width = int_clamp(area.width * LIST_PERCENT / 100, LIST_MIN_WIDTH, LIST_MAX_WIDTH);
    list_draw(&menu->list, canvas, rect_cut_left(&area, width));
    rect_cut_left(&area, 1);
    draw_panel(self, app, canvas, area);
}

static void draw_tabs(struct settings_screen *self, const struct app *app,
                      const struct canvas *canvas, struct rect strip)
{
    tabs_draw(&self->tabs, canvas, strip.x, strip.y);
    const int count = app->config.warnings.count;
    if (count > 0 && !app->options.kiosk)
        grid_printf(&canvas->grid, strip.x + tabs_width(&self->tabs) + 1, strip.y, pens[ROLE_BAD],
                    "< %d warning%s", count, count == 1 ? "" : "s");
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct settings_screen *self = state;
    const struct settings_menu *menu = current_menu(self);
    const char *hints = menu ? settings_menu_hints(menu) : "Up/Down scroll  Tab next tab  Esc back";
    struct rect area = canvas_page(canvas, "Settings", hints, PAGE_WIDTH, PAGE_HEIGHT);
    draw_tabs(self, app, canvas, rect_cut_top(&area, 1));
    rect_cut_top(&area, 1);
    if (menu)
        draw_menu(self, app, canvas, area);
    else
        self->about_top = settings_about_draw(app, canvas, area, self->about_top);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct settings_screen *self = state;
    settings_preview_free(&self->preview);
    input_monitor_free(&self->monitor);
    free(self);
}

void settings_screen_open(struct app *app, void (*restart)(struct app *app, void *owner),
                          void *owner)
{
    static const struct screen_kind kind = {.key = key,
                                            .draw = draw,
                                            .update = update,
                                            .pad = pad,
                                            .interrupt = resynchronize,
                                            .uncover = resynchronize,
                                            .destroy = destroy};
    struct settings_screen *self = MEMORY_NEW(struct settings_screen, 1);
    self->tabs = (struct tabs){.names = tab_names, .count = SETTING_TABS};
    for (int tab = 0; tab < TAB_ABOUT; tab++)
        settings_menu_start(&self->menus[tab], app, (enum setting_tab)tab, restart != NULL);
    self->monitor = input_monitor_make(app);
    self->opened_with = app->config.settings;
    self->restart = restart;
    self->owner = owner;
    app_push(app, &kind, self);
    /* A notice about the config file would cover the tabs, where it is told in full. */
    app_notice(app, "%s", "");
}
