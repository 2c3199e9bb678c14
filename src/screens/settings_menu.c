/* The rows of one tab of the settings, and what keys do to them. */
#include "screens/settings_parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "driftty/app/dialog.h"

#define FIELD_IS(setting, field) ((setting)->offset == offsetof(struct settings, field))
#define COMMON_HINTS "Tab next tab  Esc back"

enum { LABEL_WIDTH = 16 };

static const struct {
    const char *label, *help;
} commands[ENTRY_KINDS] = {
    [ENTRY_PLAYER] = {"Keys of", "Choose whose keys to list. If you play alone, both sets work."},
    [ENTRY_TRY] = {"Try the controls", "Shows what each key, stick and button does."},
    [ENTRY_RESTART] = {"Restart the race", "Starts the race again with these settings."},
    [ENTRY_MORE] = {"More", "The size and the detours of generated tracks."},
    [ENTRY_DEFAULTS] = {"Back to defaults",
                        "Undoes every change on this tab. Players keep their names."},
};

static enum row_kind kind_of(const struct setting *setting)
{
    if (setting->type == SETTING_INT || setting->type == SETTING_REAL)
        return ROW_SLIDER;
    if (setting->type == SETTING_BOOL)
        return ROW_TOGGLE;
    return setting->type == SETTING_CHOICE ? ROW_CHOICE : ROW_TEXT;
}

void setting_row_describe(const struct setting *setting, const struct settings *settings,
                          struct row *row)
{
    row_set(row, kind_of(setting), setting->label, "");
    snprintf(row->value, sizeof row->value, "%.200s%s%s", setting_format(setting, settings).text,
             setting->unit && setting->unit[0] != '%' ? " " : "",
             setting->unit ? setting->unit : "");
    if (row->kind == ROW_TOGGLE)
        row->fraction = setting_number(setting, settings);
    else if (row->kind == ROW_SLIDER)
        row->fraction =
            (setting_number(setting, settings) - setting->min) / (setting->max - setting->min);
}

bool setting_row_apply(const struct setting *setting, struct settings *settings,
                       const struct list *list, enum list_result result)
{
    const enum row_kind kind = kind_of(setting);
    const struct settings before = *settings;
    if (kind == ROW_TEXT)
        return false;
    if (result == LIST_SLIDER_SET)
        setting_set_number(setting, settings,
                           real_lerp(setting->min, setting->max, list->fraction));
    else if (result == LIST_LESS)
        setting_step(setting, settings, -1);
    else if (result == LIST_MORE || (result == LIST_CHOSEN && kind != ROW_SLIDER))
        setting_step(setting, settings, 1);
    return !setting_same(setting, &before, settings);
}

static bool is_offered(const struct settings_menu *menu, const struct setting *setting)
{
    return setting->tab == menu->tab &&
           (menu->app->profile.may_use_devices || !(setting->flags & SETTING_HOST_ONLY));
}

static bool is_behind_more(const struct setting *setting)
{
    return setting->flags & SETTING_SHAPES_TRACK && kind_of(setting) == ROW_SLIDER;
}

static void add(struct settings_menu *menu, enum entry_kind kind, const struct setting *setting)
{
    menu->entries[menu->list.count++] = (struct menu_entry){kind, setting};
}

static void fill(struct settings_menu *menu)
{
    menu->list.count = 0;
    if (menu->tab == TAB_GAME && menu->racing)
        add(menu, ENTRY_RESTART, NULL);
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        const bool is_other_players = setting->type == SETTING_BINDING &&
                                      setting->target.action < DRIVING_ACTIONS &&
                                      setting->target.player != menu->player;
        if (!is_offered(menu, setting) || is_other_players || is_behind_more(setting))
            continue;
        add(menu, ENTRY_SETTING, setting);
        if (FIELD_IS(setting, input.assists)) {
            add(menu, ENTRY_TRY, NULL);
            add(menu, ENTRY_PLAYER, NULL);
        }
    }
    if (menu->tab == TAB_GAME && !menu->more)
        add(menu, ENTRY_MORE, NULL);
    for (int i = 0; menu->more && i < setting_count; i++)
        if (is_behind_more(&setting_table[i]))
            add(menu, ENTRY_SETTING, &setting_table[i]);
    add(menu, ENTRY_DEFAULTS, NULL);
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct settings_menu *menu = owner;
    const struct menu_entry *entry = &menu->entries[index];
    const struct setting *setting = entry->setting;
    if (setting)
        setting_row_describe(setting, &menu->app->config.settings, row);
    else if (entry->kind == ENTRY_PLAYER)
        row_set(row, ROW_CHOICE, commands[entry->kind].label,
                menu->player ? "player 2" : "player 1");
    else
        row_set(row, ROW_ACTION, commands[entry->kind].label, "");
    if (menu->editing && index == menu->list.cursor)
        row->editing = &menu->field;
    if (setting && FIELD_IS(setting, audio.device)) {
        const char *device = menu->app->config.settings.audio.device;
        row_set(row, ROW_CHOICE, setting->label, device[0] ? device : "default");
    } else if (setting && !row->value[0]) {
        row_set(row, ROW_TEXT, setting->label,
                FIELD_IS(setting, game.seed) ? "(new each race)" : "(not set)");
        row->dim = true;
    }
}

void settings_menu_start(struct settings_menu *menu, struct app *app, enum setting_tab tab,
                         bool racing)
{
    *menu = (struct settings_menu){
        .app = app,
        .tab = tab,
        .racing = racing,
        .list = {.describe = describe, .owner = menu, .label_width = LABEL_WIDTH},
    };
    fill(menu);
    /* One Enter too many must not throw the race away. */
    menu->list.cursor = menu->entries[0].kind == ENTRY_RESTART;
}

const struct setting *settings_menu_setting(const struct settings_menu *menu)
{
    return menu->entries[menu->list.cursor].setting;
}

static void set_text(struct app *app, const struct setting *setting, const char *text)
{
    struct settings wanted = app->config.settings;
    struct error error;
    if (setting_parse(setting, &wanted, text, &error))
        app_change_settings(app, &wanted);
    else
        app_notice(app, "%s", error.text);
}

/* A click elsewhere keeps what has been typed. */
static void edit(struct settings_menu *menu, const struct key_event *event)
{
    const enum text_field_result result =
        menu_key_is_click(event) ? TEXT_FIELD_DONE : text_field_key(&menu->field, event);
    menu->editing = result == TEXT_FIELD_TYPING;
    if (result != TEXT_FIELD_DONE)
        return;
    char text[TEXT_FIELD_SIZE];
    text_clean(text, sizeof text, menu->field.text, TEXT_FIELD_SIZE);
    set_text(menu->app, settings_menu_setting(menu), text);
}

/* The default device comes before the first of those found. */
static void step_device(struct app *app, const struct setting *setting, int direction)
{
    const struct audio_status status = audio_status(app->audio);
    int index = 0;
    for (int i = 0; i < status.device_count; i++)
        if (strcmp(status.devices[i], app->config.settings.audio.device) == 0)
            index = i + 1;
    index = int_wrap(index + direction, status.device_count + 1);
    set_text(app, setting, index > 0 ? status.devices[index - 1] : "");
}

/* Steps through the seeds without typing. Below 1 comes the empty seed. */
static void step_seed(struct app *app, const struct setting *setting, int direction)
{
    const char *text = app->config.settings.game.seed;
    const uint64_t seed = text[0] ? number_parse_seed(text) : 0;
    char next[32] = "";
    if (direction > 0 || seed > 1)
        snprintf(next, sizeof next, "%" PRIu64, direction > 0 ? seed + 1 : seed - 1);
    set_text(app, setting, next);
}

static void play_sample(const struct app *app, const struct setting *setting)
{
    for (int channel = 0; channel < AUDIO_CHANNELS; channel++)
        if (setting->offset ==
            offsetof(struct settings, audio.volumes) + (size_t)channel * sizeof(int))
            audio_preview(app->audio, (enum audio_channel)channel);
}

static void change_setting(struct settings_menu *menu, const struct setting *setting,
                           enum list_result result)
{
    struct app *app = menu->app;
    struct settings wanted = app->config.settings;
    const int direction = result == LIST_LESS ? -1 : 1;
    if (FIELD_IS(setting, audio.device)) {
        step_device(app, setting, direction);
    } else if (result == LIST_CHOSEN && setting->type == SETTING_BINDING) {
        settings_rebind_open(app, setting->target, false);
    } else if (result == LIST_CHOSEN && setting->type != SETTING_BOOL && !setting->choices) {
        menu->editing = true;
        text_field_start(&menu->field, setting_format(setting, &wanted).text,
                         setting->type == SETTING_NAME ? NAME_WIDTH : SETTING_TEXT_SIZE - 1);
    } else if (FIELD_IS(setting, game.seed)) {
        step_seed(app, setting, direction);
    } else {
        if (setting_row_apply(setting, &wanted, &menu->list, result))
            app_change_settings(app, &wanted);
        play_sample(app, setting);
    }
}

static void reset(struct app *app, void *owner)
{
    const struct settings defaults = settings_default();
    struct settings wanted = app->config.settings;
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = &setting_table[i];
        if (is_offered(owner, setting) && setting->type != SETTING_NAME)
            setting_parse(setting, &wanted, setting_format(setting, &defaults).text, NULL);
    }
    app_change_settings(app, &wanted);
}

static bool binding_shortcut(const struct settings_menu *menu, const struct key_event *event)
{
    const struct setting *setting = settings_menu_setting(menu);
    const uint32_t code = menu_key_shortcut(event);
    if (!setting || setting->type != SETTING_BINDING || code == CODE_NONE)
        return false;
    if (event->text == '+' || code == CODE_INSERT)
        settings_rebind_open(menu->app, setting->target, true);
    else if (code == CODE_DELETE || code == CODE_BACKSPACE)
        settings_rebind_clear(menu->app, setting->target);
    else
        return false;
    return true;
}

enum menu_result settings_menu_key(struct settings_menu *menu, const struct key_event *event)
{
    if (menu->editing) {
        edit(menu, event);
        return MENU_HANDLED;
    }
    const enum list_result result = list_key(&menu->list, event);
    if (result == LIST_IGNORED)
        return binding_shortcut(menu, event) ? MENU_HANDLED : MENU_IGNORED;
    if (result == LIST_MOVED)
        return MENU_HANDLED;

    const struct menu_entry entry = menu->entries[menu->list.cursor];
    if (entry.setting) {
        change_setting(menu, entry.setting, result);
    } else if (entry.kind == ENTRY_PLAYER) {
        menu->player = !menu->player;
    } else if (result == LIST_CHOSEN && entry.kind == ENTRY_MORE) {
        menu->more = true;
    } else if (result == LIST_CHOSEN && entry.kind == ENTRY_DEFAULTS) {
        dialog_open(menu->app, &(struct dialog){.title = commands[ENTRY_DEFAULTS].label,
                                                .message = "Reset the settings on this tab?",
                                                .buttons = {"Keep them", "Reset"},
                                                .confirmed = reset,
                                                .owner = menu});
    } else if (result == LIST_CHOSEN) {
        return entry.kind == ENTRY_TRY ? MENU_TRY : MENU_RESTART;
    }
    fill(menu);
    return MENU_HANDLED;
}

const char *settings_menu_hints(const struct settings_menu *menu)
{
    const struct menu_entry *entry = &menu->entries[menu->list.cursor];
    const struct setting *setting = entry->setting;
    if (menu->editing)
        return "Enter done  Esc cancel";
    if (!setting && entry->kind != ENTRY_PLAYER)
        return "Enter choose  " COMMON_HINTS;
    if (!setting || setting->choices || setting->type == SETTING_BOOL ||
        FIELD_IS(setting, audio.device))
        return "Left/Right change  " COMMON_HINTS;
    if (setting->type == SETTING_BINDING)
        return "Enter rebind  + add  Del clear  " COMMON_HINTS;
    return setting->type == SETTING_NAME ? "Enter type  " COMMON_HINTS
                                         : "Left/Right change  Enter type  " COMMON_HINTS;
}

static const char *setting_note(const struct settings_menu *menu, const struct setting *setting)
{
    const struct app *app = menu->app;
    if (FIELD_IS(setting, view.style) && term_why_no_blocks(app->terminal))
        return "Blocks cannot be shown here. The About tab says why.";
    if (config_overridden(&app->config, setting->name) && app->profile.may_see_host)
        return "Set on the command line, for this run.";
    if (FIELD_IS(setting, input.steering))
        return key_help_schemes[app->config.settings.input.steering];
    return menu->racing && setting->flags & SETTING_DEFINES_RACE ? "Needs a restart." : "";
}

struct formatted_text settings_menu_help(const struct settings_menu *menu)
{
    const struct menu_entry *entry = &menu->entries[menu->list.cursor];
    const struct setting *setting = entry->setting;
    if (!setting)
        return text_format("%s", commands[entry->kind].help);
    if (menu->editing)
        return text_format("Type %s.", setting_allowed(setting).text);
    const struct formatted_text value = setting_format(setting, &menu->app->config.settings);
    return text_format("%s\n%s", setting->help,
                       setting->type == SETTING_BINDING ? value.text : setting_note(menu, setting));
}
