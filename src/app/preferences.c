#include "driftty/app/preferences.h"

void preferences_change(struct app *app, const struct settings *wanted)
{
    struct error error;
    if (!config_change(&app->config, wanted, &error))
        app_notice(app, "Not saved: %s", app_report(app, &error));
    audio_configure(app->audio, &wanted->audio);
    controls_configure(app->controls, &wanted->input);
    app->stale = true;
}

static void step(struct app *app, const char *name, int direction)
{
    const struct setting *setting = setting_find(name);
    struct settings wanted = app->config.settings;
    setting_step(setting, &wanted, direction);
    app_notice(app, "%s: %s%s", setting->label, setting_format(setting, &wanted).text,
               setting->unit ? setting->unit : "");
    preferences_change(app, &wanted);
}

bool preferences_act(struct app *app, enum action action)
{
    if (action == ACTION_STYLE && !app->terminal->utf8) {
        app_notice(app, "The blocks style needs a UTF-8 locale");
    } else if (action == ACTION_STYLE) {
        step(app, "display.style", 1);
    } else if (action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT) {
        step(app, "display.zoom", action == ACTION_ZOOM_IN ? 1 : -1);
    } else if (action == ACTION_MUTE) {
        app->muted = !app->muted;
        audio_mute(app->audio, app->muted);
        app_notice(app, "Sound %s", app->muted ? "muted" : "unmuted");
    } else {
        return false;
    }
    return true;
}

bool preferences_key(struct app *app, const struct key_event *event)
{
    if (event->kind != KEY_KIND_KEY || event->action != KEY_PRESS)
        return false;
    const enum action action =
        bindings_find_key(&app->config.settings.input.bindings, event).action;
    return (action == ACTION_STYLE || action == ACTION_MUTE) && preferences_act(app, action);
}

struct term_options preferences_term(const struct settings *settings, bool kiosk)
{
    return (struct term_options){
        .colors = settings->colors,
        .fps = settings->fps,
        .mouse = TERM_MOUSE_CLICKS,
        .fixed_detail = settings->view.detail != VIEW_DETAIL_AUTO,
        .forbid_suspend = kiosk,
    };
}
