/* The list of the shipped tracks and the player's own. */
#include "menus/screens.h"

#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/editor/screen.h"
#include "driftty/store/catalog.h"

enum { GENERATED, DAILY, FIRST_NAMED };
enum { WIDTH = 130, HEIGHT = 40, LIST_WIDTH = 30, ABOUT_ROWS = 2 };

static const struct {
    const char *label, *kind, *about;
} unnamed[FIRST_NAMED] = {
    {"Generated", "by seed", "A new track for every seed, in the layout and size that you choose."},
    {"Daily", "by date", "The same track for everyone today. It changes at midnight UTC."},
};

struct track_picker {
    struct race_setup before, setup;
    struct catalog catalog;
    struct list list;
    struct track_summary summary;
    int shown; /* the row that the summary is of */
    void (*picked)(struct app *app, void *owner, const struct race_setup *setup);
    void *owner;
};

static const struct catalog_entry *entry_at(const struct track_picker *self, int index)
{
    return index < FIRST_NAMED ? NULL : catalog_entry_at(&self->catalog, index - FIRST_NAMED);
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct catalog_entry *entry = entry_at(owner, index);
    row->dim = entry && entry->broken;
    if (entry)
        row_set(row, ROW_ACTION, entry->title,
                entry->broken ? "broken"
                : entry->path ? "own"
                              : track_kind_names[entry->kind]);
    else
        row_set(row, ROW_ACTION, unnamed[index].label, unnamed[index].kind);
}

/* Left for when it is needed, so that a held arrow key does not build every track on the way. */
static void load_summary(const struct app *app, struct track_picker *self)
{
    if (self->shown == self->list.cursor)
        return;
    self->shown = self->list.cursor;
    const struct catalog_entry *entry = entry_at(self, self->shown);
    struct race_setup *setup = &self->setup;
    *setup = self->before;
    if (setup->day.text[0]) {
        const struct race_setup defaults = race_setup_make_for_menu(&app->config.settings, 1);
        setup->layout = defaults.layout;
        setup->bubble = defaults.bubble;
        setup->hills = defaults.hills;
        setup->plan.rules.seed = defaults.plan.rules.seed;
        setup->day = defaults.day;
    }
    text_copy(setup->track, sizeof setup->track, entry ? entry->name : "");
    setup->fixed_laps = false;
    if (self->shown == DAILY)
        race_setup_make_daily(setup, clock_today());
    track_summary_load(&self->summary, setup, &app->profile.storage);
}

static void edit(struct app *app, struct track_picker *self)
{
    load_summary(app, self);
    struct race_setup setup = self->setup;
    setup.reverse = false; /* the track itself, and not a reversed copy */
    if (setup.track[0])
        setup.hills = HILLS_OFF;
    struct error error;
    if (!editor_screen_open_on(app, &setup, &error))
        dialog_message(app, "Not opened", app_log_error(app, &error));
}

/* Again after the editor, which may have saved one. */
static void list_tracks(struct app *app, void *state)
{
    (void)app;
    struct track_picker *self = state;
    catalog_free(&self->catalog);
    self->catalog = catalog_list();
    self->list.count = FIRST_NAMED + self->catalog.count;
    self->list.cursor = int_min(self->list.cursor, self->list.count - 1);
    self->shown = -1;
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct track_picker *self = state;
    if (menu_key_shortcut(event) == 'e' && app->profile.may_edit_tracks) {
        edit(app, self);
    } else if (!app_back_or_global_key(app, event) && list_key(&self->list, event) == LIST_CHOSEN) {
        load_summary(app, self);
        if (!self->summary.built)
            return;
        self->setup.plan.rules.mode = self->summary.plan.rules.mode;
        app_pop(app);
        self->picked(app, self->owner, &self->setup);
    }
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct track_picker *self = state;
    load_summary(app, self);
    const struct formatted_text hints = text_format("Up/Down move  Enter choose  %sEsc back",
                                                    app->profile.may_edit_tracks ? "E edit  " : "");
    struct rect area = canvas_page(canvas, "Tracks", hints.text, WIDTH, HEIGHT);
    list_draw(&self->list, canvas, rect_cut_left(&area, int_min(LIST_WIDTH, area.width * 2 / 5)));
    rect_cut_left(&area, 2);
    const struct catalog_entry *entry = entry_at(self, self->shown);
    const char *about = entry ? entry->about : unnamed[self->shown].about;
    const int rows = canvas_paragraph_rows(area.width, about);
    canvas_paragraph(canvas, rect_cut_bottom(&area, int_clamp(rows, ABOUT_ROWS, 2 * ABOUT_ROWS)),
                     pens[ROLE_TEXT], about);
    track_card_draw(&self->summary, app, canvas, area);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct track_picker *self = state;
    track_summary_free(&self->summary);
    catalog_free(&self->catalog);
}

void track_picker_open(struct app *app, const struct race_setup *setup,
                       void (*picked)(struct app *app, void *owner, const struct race_setup *setup),
                       void *owner)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .uncover = list_tracks, .destroy = destroy};
    struct track_picker *self = app_open(app, &kind, sizeof *self);
    self->before = *setup;
    self->picked = picked;
    self->owner = owner;
    self->list = (struct list){.describe = describe, .owner = self, .click_moves = true};
    list_tracks(app, self);
    self->list.cursor = setup->day.text[0] ? DAILY : GENERATED;
    for (int i = 0; i < self->catalog.count; i++)
        if (strcmp(self->catalog.entries[i].name, setup->track) == 0)
            self->list.cursor = FIRST_NAMED + i;
}
