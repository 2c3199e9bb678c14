/* The screen that asks what to edit: unsaved work, a new or generated track, or a listed one. */
#include <inttypes.h>
#include <stdio.h>

#include "driftty/app/dialog.h"
#include "driftty/base/number.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "editor/editor.h"

enum { WIDTH = 130, HEIGHT = 40, LIST_WIDTH = 32, ABOUT_ROWS = 3, SEED_WIDTH = 40 };

static const struct starter {
    const char *label, *about;
    enum track_kind kind;
    const char *example; /* a shipped track to picture; null for one from a seed */
} starters[] = {
    {"New circuit",
     "A road of any shape, like this one. You place points, and it curves through them.",
     TRACK_CIRCUIT, "meadow"},
    {"New tile track",
     "Straights and corners on a grid, like this one. You draw the road in one stroke.",
     TRACK_TILES, "castle"},
    {"New arena", "A walled arena for a pursuit, like this one. You place obstacles and hunters.",
     TRACK_ARENA, "pinball"},
    {"Track from a seed", "Start from a generated track. Any number or word is a seed.",
     TRACK_TILES, NULL},
    {"Arena from a seed", "Start from a generated arena. Any number or word is a seed.",
     TRACK_ARENA, NULL},
};

/* The rows are the unsaved files, newest first, then the starters, then the catalogue. */
struct start {
    struct editor *editor;
    struct file_list unsaved;
    struct catalog catalog;
    struct list list;
    uint64_t seed;
    int shown; /* the row that the rest is of */
    struct track_source source;
    struct road_outline road_outline;
    struct path path;
    const char *about;
    struct error error; /* empty when the source was read */
};

static const char *unsaved_at(const struct start *self, int row)
{
    return row < self->unsaved.count ? self->unsaved.names[self->unsaved.count - 1 - row] : NULL;
}

static const struct starter *starter_at(const struct start *self, int row)
{
    row -= self->unsaved.count;
    return row >= 0 && row < COUNT_OF(starters) ? &starters[row] : NULL;
}

static const struct catalog_entry *entry_at(const struct start *self, int row)
{
    return catalog_entry_at(&self->catalog, row - self->unsaved.count - COUNT_OF(starters));
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct start *self = owner;
    if (unsaved_at(self, index)) {
        row_set(row, ROW_ACTION, "Recover", autosave_time(unsaved_at(self, index)).text);
    } else if (starter_at(self, index)) {
        row_set(row, ROW_ACTION, starter_at(self, index)->label, "");
    } else {
        const struct catalog_entry *entry = entry_at(self, index);
        row_set(row, ROW_ACTION, entry->title,
                !entry->path    ? "copy"
                : entry->broken ? "mend"
                                : "own");
    }
}

static struct track_source generate(const struct start *self, enum track_kind kind, uint64_t seed)
{
    struct race_setup setup = race_setup_make(&self->editor->app->config.settings, 1);
    setup.plan.rules.mode = kind == TRACK_ARENA ? MODE_PURSUIT : MODE_RACE;
    setup.plan.rules.seed = seed;
    return race_setup_generate(&setup);
}

static void read_row(struct start *self)
{
    const int row = self->list.cursor;
    if (self->shown == row)
        return;
    self->shown = row;
    source_free(&self->source);
    road_outline_free(&self->road_outline);
    self->error.text[0] = '\0';
    const struct starter *starter = starter_at(self, row);
    if (unsaved_at(self, row))
        track_file_read(autosave_path(unsaved_at(self, row)).text, &self->source, NULL,
                        &self->error);
    else if (starter && !starter->example)
        self->source = generate(self, starter->kind, self->seed);
    else
        catalog_read(starter ? starter->example : entry_at(self, row)->name, &self->source,
                     &self->path, NULL, &self->error);
    self->about = starter ? starter->about : self->source.about;
    if (unsaved_at(self, row))
        self->about = "This work was not saved when the editor was interrupted.";
    struct track track;
    self->road_outline =
        road_outline_make(&self->source, track_build(&track, &self->source, NULL) ? &track : NULL);
    track_free(&track);
}

/* A file that was named but never written is still where a new track will go. */
static void begin_new(struct start *self, struct track_source source)
{
    const struct path path = self->editor->file.path;
    editor_load(self->editor, source, file_exists(path.text) ? "" : path.text, "");
    app_pop(self->editor->app);
}

/* Opens the file as unsaved work. A failure is shown to the player. */
static bool recover(struct editor *self, const char *name)
{
    const struct path path = autosave_path(name);
    struct track_source source;
    struct error error;
    if (!track_file_read(path.text, &source, NULL, &error)) {
        dialog_message(self->app, "Not recovered", app_log_error(self->app, &error));
        return false;
    }
    editor_load(self, source, "", path.text);
    buffer_clear(&self->file.saved);
    autosave_adopt(self, &path);
    return true;
}

static void offer_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    (void)text;
    struct file_list files = autosave_list();
    if (button == 0 && files.count > 0)
        recover(owner, files.names[files.count - 1]);
    file_list_free(&files);
}

void editor_offer_unsaved_work(struct editor *self)
{
    struct file_list files = autosave_list();
    if (files.count > 0) {
        const struct formatted_text message =
            text_format("A track was left unsaved at %s. Recover it now? You can also find it "
                        "later under \"New or open\".",
                        autosave_time(files.names[files.count - 1]).text);
        dialog_open(self->app, &(struct dialog){.title = "Unsaved work",
                                                .message = message.text,
                                                .buttons = {"Recover", "Not now"},
                                                .answered = offer_answered,
                                                .owner = self});
    }
    file_list_free(&files);
}

static void seed_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    struct start *self = owner;
    if (button != DIALOG_CANCELLED)
        begin_new(self, generate(self, starter_at(self, self->list.cursor)->kind,
                                 number_parse_seed(text)));
}

static void choose(struct app *app, struct start *self)
{
    read_row(self);
    const struct starter *starter = starter_at(self, self->shown);
    if (starter && starter->example) {
        begin_new(self, edit_new_track(starter->kind));
    } else if (starter) {
        dialog_open(app, &(struct dialog){.title = "Seed",
                                          .message = "A number, or any word.",
                                          .entry = text_format("%" PRIu64, self->seed).text,
                                          .entry_width = SEED_WIDTH,
                                          .answered = seed_answered,
                                          .owner = self});
    } else if (unsaved_at(self, self->shown)) {
        if (recover(self->editor, unsaved_at(self, self->shown)))
            app_pop(app);
    } else if (!self->error.text[0]) {
        editor_load(self->editor, source_clone(&self->source), self->path.text,
                    self->path.text[0] ? self->path.text : entry_at(self, self->shown)->name);
        app_pop(app);
    }
}

static void list_rows(struct start *self)
{
    file_list_free(&self->unsaved);
    self->unsaved = autosave_list();
    self->shown = -1;
    self->list =
        (struct list){.describe = describe,
                      .owner = self,
                      .click_moves = true,
                      .count = self->unsaved.count + COUNT_OF(starters) + self->catalog.count};
}

static void discard(struct app *app, void *owner)
{
    (void)app;
    struct start *self = owner;
    remove(autosave_path(unsaved_at(self, self->list.cursor)).text);
    list_rows(self);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct start *self = state;
    if (menu_key_shortcut(event) == 'x' && unsaved_at(self, self->list.cursor))
        dialog_open(app, &(struct dialog){.title = "Discard?",
                                          .message = "This unsaved work will be gone for good.",
                                          .buttons = {"Keep", "Discard"},
                                          .confirmed = discard,
                                          .owner = self});
    else if (!app_back_or_global_key(app, event) && list_key(&self->list, event) == LIST_CHOSEN)
        choose(app, self);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct start *self = state;
    read_row(self);
    struct rect area = canvas_page(canvas, "Editor",
                                   unsaved_at(self, self->shown)
                                       ? "Up/Down move  Enter recover  X discard  Esc back"
                                       : "Up/Down move  Enter edit  Esc back",
                                   WIDTH, HEIGHT);
    list_draw(&self->list, canvas, rect_cut_left(&area, int_min(LIST_WIDTH, area.width / 2)));
    rect_cut_left(&area, 2);
    canvas_paragraph(canvas, rect_cut_bottom(&area, ABOUT_ROWS), pens[ROLE_TEXT],
                     self->error.text[0] ? self->error.text : self->about);
    rect_cut_bottom(&area, 1);
    const struct grid map = grid_window(&canvas->grid, area);
    editor_map_draw_preview(&map, view_glyphs(app_view_options(app)), &self->source,
                            &self->road_outline);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct start *self = state;
    file_list_free(&self->unsaved);
    catalog_free(&self->catalog);
    source_free(&self->source);
    road_outline_free(&self->road_outline);
}

void editor_start_open(struct editor *editor)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .destroy = destroy};
    struct start *self = app_open(editor->app, &kind, sizeof *self);
    self->editor = editor;
    self->catalog = catalog_list();
    self->seed = race_setup_fresh_seed();
    list_rows(self);
}
