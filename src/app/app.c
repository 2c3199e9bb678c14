#include "driftty/app/app.h"

#include <stdlib.h>

#include "app/app_parts.h"
#include "driftty/base/memory.h"
#include "driftty/os/clock.h"
#include "driftty/widgets/menu.h"

#define IDLE_WARNING_S 15.0
/* A new window, or a desktop's own shortcut, can lose the focus and have it back at once. */
#define FOCUS_FLICKER_S 0.1

struct profile app_default_profile(void)
{
    return (struct profile){.storage = storage_default(),
                            .keeps_career = true,
                            .may_see_host = true,
                            .may_use_devices = true,
                            .may_suspend = true,
                            .may_edit_tracks = true,
                            .may_save_replays = true};
}

struct app *app_new(const struct config *config, const struct profile *profile,
                    const struct app_options *options, const struct term_status *terminal,
                    const struct log *log)
{
    struct app *app = MEMORY_NEW(struct app, 1);
    app->config = *config;
    app->profile = *profile;
    app->options = *options;
    app->terminal = terminal;
    app->log = log;
    app->audio = audio_open(&config->settings.audio, log);
    audio_mute_grades(app->audio, !config->settings.view.corner_grades);
    app->controls = controls_new(&config->settings.input);
    app->now = app->last_input = app->fps_counted_from = clock_now();
    app->unfocused_at = TERM_FOREVER;
    app->stale = true;
    return app;
}

static struct open_screen top(const struct app *app)
{
    return app->screens[app->screen_count - 1];
}

/* Ends an event: destroys the screens that closed in it, and calls `uncover` on the new top. */
static void destroy_closed_screens(struct app *app)
{
    while (app->closed_count > 0) {
        for (int i = 0; i < app->closed_count; i++) {
            if (app->closed[i].kind->destroy)
                app->closed[i].kind->destroy(app, app->closed[i].state);
            if (app->closed[i].owns_state)
                free(app->closed[i].state);
        }
        app->closed_count = 0;
        if (app->screen_count > 0 && !app->done && top(app).kind->uncover)
            top(app).kind->uncover(app, top(app).state);
    }
    app->done |= app->screen_count == 0;
}

void app_quit(struct app *app)
{
    app->done = true;
    while (app->screen_count > 0)
        app_pop(app);
    destroy_closed_screens(app);
}

void app_free(struct app *app)
{
    app_quit(app);
    if (app->gamepads)
        gamepads_free(app->gamepads);
    controls_free(app->controls);
    audio_close(app->audio);
    buffer_free(&app->exit_text);
    free(app->career);
    free(app);
}

bool app_is_typing(const struct app *app)
{
    return app->screen_count > 0 && top(app).kind->is_typing &&
           top(app).kind->is_typing(top(app).state);
}

/* How many screens are under the place where screens now open and close. */
static int stack_height(const struct app *app)
{
    return app->screen_count - (app->unasked && app_is_typing(app));
}

/* Call it before the stack changes. */
static void note_new_screen(struct app *app)
{
    app->stale = true;
    if (stack_height(app) < app->screen_count)
        app->closes_after_typing = top(app).state;
    else if (app->unasked)
        app_guard_keys(app);
}

static void *push(struct app *app, struct open_screen screen)
{
    if (app->screen_count == APP_SCREENS)
        abort(); /* no path through the menus is this deep */
    note_new_screen(app);
    const int index = stack_height(app);
    app->screens[app->screen_count++] = app->screens[index];
    app->screens[index] = screen;
    return screen.state;
}

void *app_open(struct app *app, const struct screen_kind *kind, size_t state_size)
{
    return push(app, (struct open_screen){kind, memory_new(1, state_size), .owns_state = true});
}

void app_push(struct app *app, const struct screen_kind *kind, void *state)
{
    push(app, (struct open_screen){kind, state, .owns_state = false});
}

void app_pop(struct app *app)
{
    note_new_screen(app);
    const int index = stack_height(app) - 1;
    app->closed[app->closed_count++] = app->screens[index];
    app->screens[index] = app->screens[--app->screen_count];
}

void app_pop_above(struct app *app, const void *state)
{
    while (app->screens[stack_height(app) - 1].state != state)
        app_pop(app);
}

bool app_is_too_small(const struct app *app)
{
    return app->terminal->width < APP_MIN_WIDTH || app->terminal->height < APP_MIN_HEIGHT;
}

static bool has_progress(const struct app *app)
{
    for (int i = 0; i < app->screen_count; i++) {
        const struct open_screen open = app->screens[i];
        if (open.kind->has_progress && open.kind->has_progress(open.state))
            return true;
    }
    return app_is_typing(app);
}

static void play_menu_sound(struct app *app, const struct key_event *event)
{
    const enum menu_key menu_key = menu_key_of(event);
    if (menu_key == MENU_KEY_ACCEPT || menu_key_is_click(event))
        audio_cue(app->audio, AUDIO_CUE_SELECT);
    else if (menu_key != MENU_KEY_NONE && !(event->text > ' '))
        audio_cue(app->audio, menu_key == MENU_KEY_BACK ? AUDIO_CUE_BACK : AUDIO_CUE_MOVE);
}

static void send_driving_key(struct app *app, const struct key_event *event)
{
    if (key_guard_ignores_in_race(app, event))
        return;
    const int depth = app->screen_count;
    top(app).kind->key(app, top(app).state, event);
    key_guard_note_driving(app, event, app->screen_count != depth);
}

/* The screen that is uncovered is one that the player did not ask for. */
static void close_after_typing(struct app *app)
{
    if (!app->closes_after_typing || app_is_typing(app))
        return;
    if (app->screen_count > 0 && top(app).state == app->closes_after_typing)
        app_pop(app);
    app->closes_after_typing = NULL;
    app_guard_keys(app);
}

void app_key(struct app *app, const struct key_event *event)
{
    if (event->kind == KEY_KIND_FOCUS_OUT) {
        controls_release(app->controls);
        app->unfocused_at = app->now + FOCUS_FLICKER_S;
    } else if (event->kind == KEY_KIND_FOCUS_IN) {
        app->unfocused_at = TERM_FOREVER;
    }
    if (event->kind == KEY_KIND_FOCUS_OUT || event->kind == KEY_KIND_FOCUS_IN || app->done)
        return;
    app->last_input = app->now;
    app->stale = true;
    if (event->action == KEY_RELEASE) /* the key may have gone down under another screen */
        controls_key(app->controls, event, app->now);
    if (app_is_too_small(app) && !app_is_typing(app)) {
        app->done = menu_key_shortcut(event) == 'q' && !has_progress(app);
        return;
    }
    if (top(app).kind->takes_driving_keys) {
        send_driving_key(app, event);
    } else if (app_is_typing(app) || !key_guard_ignores(app, event)) {
        play_menu_sound(app, event);
        top(app).kind->key(app, top(app).state, event);
        close_after_typing(app);
    }
    destroy_closed_screens(app);
}

void app_interrupt(struct app *app)
{
    controls_release(app->controls);
    app->unasked = true;
    if (!app->done && top(app).kind->interrupt)
        top(app).kind->interrupt(app, top(app).state);
    destroy_closed_screens(app);
    app->unasked = false;
}

static void read_pad(struct app *app, int index)
{
    const struct pad_state *pad = &app->pads[index];
    struct key_event key;
    const bool has_key = pad_menu_key(&app->pad_menus[index], pad, app->now, &key);
    if (has_key || pad->pressed)
        app->last_input = app->now;
    app->unasked = !pad->connected;
    const bool taken = top(app).kind->pad && top(app).kind->pad(app, top(app).state, index);
    destroy_closed_screens(app);
    app->unasked = false;
    if (has_key && !taken)
        app_key(app, &key);
}

static double poll_gamepads(struct app *app)
{
    const bool wanted = app->config.settings.input.gamepad && app->profile.may_use_devices;
    if (wanted && !app->gamepads) {
        app->gamepads = gamepads_new();
        return TERM_FOREVER; /* the first frame comes before the first scan for gamepads */
    }
    const bool was_connected[PADS] = {app->pads[0].connected, app->pads[1].connected};
    if (wanted) {
        gamepads_poll(app->gamepads, app->now, app->pads);
    } else if (app->gamepads) {
        gamepads_free(app->gamepads);
        app->gamepads = NULL;
        app->pads[0] = app->pads[1] = (struct pad_state){0};
    }
    for (int i = 0; i < PADS && !app->done; i++) {
        if (app->pads[i].connected != was_connected[i])
            app_notice(app, "Gamepad %d %s", i + 1, was_connected[i] ? "unplugged" : "ready");
        if (app->pads[i].connected || was_connected[i])
            read_pad(app, i);
    }
    return wanted ? gamepads_deadline(app->gamepads) : TERM_FOREVER;
}

static double check_idle_limit(struct app *app)
{
    if (app->options.idle_limit == 0)
        return TERM_FOREVER;
    const double seconds = real_max(app->options.idle_limit, app->room.idle_limit);
    const double limit = app->last_input + seconds;
    const double warning = limit - real_min(IDLE_WARNING_S, seconds / 2);
    if (app->now < warning)
        return warning;
    if (app->now >= limit) {
        error_set(&app->exit_message, "no key for %.0f s, so the game has ended", seconds);
        app->done = true;
    } else if (app->now >= app->notice_until) {
        app_notice(app, "Still there? Press a key to stay");
    }
    return limit;
}

static double update_screens(struct app *app)
{
    double wake = TERM_FOREVER;
    app->track_mouse = app->moving = false;
    app->room = (struct app_room){0};
    app->unasked = true;
    for (int i = 0; i < app->screen_count; i++) {
        const struct open_screen open = app->screens[i];
        const bool active = i == app->screen_count - 1 && !app_is_too_small(app);
        double (*const call)(struct app *, void *) = active ? open.kind->update : open.kind->wait;
        if (call)
            wake = real_min(wake, call(app, open.state));
    }
    destroy_closed_screens(app);
    app->unasked = false;
    return wake;
}

static void explain_ascii(struct app *app)
{
    app->told_of_ascii = true;
    app_notice(app, "The style stays ascii: %s", term_why_no_blocks(app->terminal));
}

double app_update(struct app *app, double now)
{
    app->now = real_max(app->now, now);
    const struct term_status *terminal = app->terminal;
    controls_set_link(app->controls, terminal->keyboard != TERM_KEYBOARD_PLAIN,
                      terminal->round_trip);
    if (app_is_too_small(app) || app->now >= app->unfocused_at) {
        if (app->now >= app->unfocused_at)
            controls_drop_throttle(app->controls);
        app->unfocused_at = TERM_FOREVER;
        app_interrupt(app);
    }
    if (!app->told_of_ascii && !app_may_have_blocks(app) &&
        app->config.settings.view.style == VIEW_STYLE_BLOCKS)
        explain_ascii(app);
    double wake = real_min(update_screens(app), app->unfocused_at);
    if (app->done)
        return now;
    wake = real_min(wake, poll_gamepads(app));
    wake = real_min(wake, key_guard_update(app, app->terminal->stalled || app_is_too_small(app)));
    wake = real_min(wake, check_idle_limit(app));
    return real_min(wake, messages_update(app));
}

struct view_options app_view_options(const struct app *app)
{
    struct view_options options = app->config.settings.view;
    if (term_why_no_blocks(app->terminal))
        options.style = VIEW_STYLE_ASCII;
    if (app->terminal->detail >= TERM_DETAIL_NO_BACKGROUNDS) /* fewer cells change in halves */
        options.blocks = VIEW_BLOCKS_HALVES;
    options.ansi_colors = term_ansi_colors(app->terminal);
    options.blue_road = app->terminal->colors == 8;
    return options;
}

bool app_may_have_blocks(const struct app *app)
{
    return app->terminal->may_be_utf8 || !term_why_no_blocks(app->terminal);
}

enum view_detail app_link_detail(const struct app *app)
{
    const enum term_detail detail = app->terminal->detail;
    if (detail == TERM_DETAIL_FULL)
        return VIEW_DETAIL_FULL;
    return detail == TERM_DETAIL_NO_SCENERY ? VIEW_DETAIL_MEDIUM : VIEW_DETAIL_LOW;
}

static void draw_too_small(const struct app *app, const struct canvas *canvas)
{
    const struct formatted_text message = text_format(
        "%s: the window is too small. It is %dx%d, and driftty needs %dx%d. %s quits.",
        app->room.descriptor ? "The room goes on, and the autopilot drives for you" : "Paused",
        canvas->grid.width, canvas->grid.height, APP_MIN_WIDTH, APP_MIN_HEIGHT,
        has_progress(app) ? "Ctrl-C" : "Q");
    grid_clear(&canvas->grid, pens[ROLE_TEXT]);
    canvas_paragraph(canvas, (struct rect){0, 0, canvas->grid.width, canvas->grid.height},
                     pens[ROLE_STRONG], message.text);
}

static void count_frame(struct app *app)
{
    app->frames++;
    if (app->now - app->fps_counted_from < 1)
        return;
    app->fps = int_round(app->frames / (app->now - app->fps_counted_from));
    app->frames = 0;
    app->fps_counted_from = app->now;
}

void app_draw(struct app *app, const struct grid *grid)
{
    const struct canvas canvas = {*grid, app_view_options(app).style == VIEW_STYLE_BLOCKS};
    app->stale = false;
    count_frame(app);
    if (app_is_too_small(app)) {
        draw_too_small(app, &canvas);
        return;
    }
    int first = app->screen_count - 1;
    while (first > 0 && app->screens[first].kind->overlay)
        first--;
    for (int i = int_max(first, 0); i < app->screen_count; i++)
        app->screens[i].kind->draw(app, app->screens[i].state, &canvas);
    key_guard_draw(app, &canvas);
    messages_draw(app, &canvas);
}

void app_change_settings(struct app *app, const struct settings *wanted)
{
    struct settings allowed = *wanted;
    app_check_names(app, &allowed);
    struct error error;
    if (config_change(&app->config, &allowed, &error))
        app_withdraw_warning(app, "Not saved");
    else
        app_warn(app, "Not saved", &error);
    audio_configure(app->audio, &wanted->audio);
    audio_mute_grades(app->audio, !wanted->view.corner_grades);
    controls_configure(app->controls, &wanted->input);
    app->stale = true;
}

static void step_setting(struct app *app, const char *name, int direction)
{
    const struct setting *setting = setting_find(name);
    struct settings wanted = app->config.settings;
    setting_step(setting, &wanted, direction);
    app_notice(app, "%s: %s%s", setting->label, setting_format(setting, &wanted).text,
               setting->unit ? setting->unit : "");
    app_change_settings(app, &wanted);
}

/* The chase view comes in blocks, unless the player has a style. */
static void change_view(struct app *app)
{
    if (app->config.settings.view.kind == VIEW_OVERHEAD && app_may_have_blocks(app) &&
        !config_chosen(&app->config, "display.style"))
        step_setting(app, "display.style", 1);
    step_setting(app, "display.view", 1);
}

enum action app_key_action(const struct app *app, const struct key_event *event)
{
    return bindings_find_key(&app->config.settings.input.bindings, event).action;
}

bool app_global_action(struct app *app, enum action action)
{
    if (action == ACTION_VIEW) {
        change_view(app);
    } else if (action == ACTION_STYLE && !app_may_have_blocks(app)) {
        explain_ascii(app);
    } else if (action == ACTION_STYLE) {
        step_setting(app, "display.style", 1);
    } else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT) {
        step_setting(app, "display.zoom", action == ACTION_ZOOM_IN ? 1 : -1);
    } else if (action == ACTION_MUTE) {
        app->muted = !app->muted;
        audio_mute(app->audio, app->muted);
        app_notice(app, "Sound %s", app->muted ? "muted" : "unmuted");
    } else {
        return false;
    }
    return true;
}

bool app_global_key(struct app *app, const struct key_event *event)
{
    if (event->kind != KEY_KIND_KEY || event->action != KEY_PRESS)
        return false;
    const enum action action = app_key_action(app, event);
    return (action == ACTION_VIEW || action == ACTION_STYLE || action == ACTION_MUTE) &&
           app_global_action(app, action);
}

bool app_back_or_global_key(struct app *app, const struct key_event *event)
{
    if (menu_key_of(event) != MENU_KEY_BACK)
        return app_global_key(app, event);
    app_pop(app);
    return true;
}
