/* Saves the open track, and asks about unsaved work before it is raced or closed. */
#include <string.h>

#include "driftty/app/dialog.h"
#include "driftty/screens/race_screen.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "editor/editor.h"

enum { LAST_ASCII = 0x7f };
enum { BUTTON_SAVE, BUTTON_DISCARD };

static void ask_name(struct editor *self);

static void start_race(struct editor *self)
{
    struct app *app = self->app;
    struct race_setup setup = race_setup_make_for_menu(&app->config.settings, 1);
    text_copy(setup.track, sizeof setup.track, self->file.path.text);
    setup.plan.rules.mode = MODE_RACE;
    race_screen_open(app, &setup);
}

static void write_target(struct editor *self)
{
    struct editor_file *file = &self->file;
    struct track_source titled = self->source;
    memcpy(titled.title, file->title, sizeof titled.title);
    struct buffer text = {0};
    comments_write_track(&file->comments, &titled, &text);
    struct error error;
    if (!file_save_with_folders(file->target.text, text.data, text.size, &error)) {
        dialog_message(self->app, "Not saved", app_log_error(self->app, &error));
        buffer_free(&text);
        return;
    }
    self->source = titled;
    editor_commit(self, "name the track");
    file->path = file->target;
    buffer_free(&file->written);
    file->written = text;
    buffer_free(&file->saved);
    file->saved = snapshot_take(&self->source);
    autosave_remove(&self->autosave);

    char name[CATALOG_NAME_SIZE];
    catalog_name_of(file->path.text, name);
    editor_check(self, CHECK_BUILT);
    if (file->after_save)
        file->after_save(self);
    else
        app_notice(self->app, "Saved as %s" TRACK_FILE_EXTENSION "%s", name,
                   self->length > 0 ? ". R races it" : ", but it cannot be raced yet");
}

/* Replacing is the first choice only for the file that was opened, the first time. */
static int replace_button(const struct editor_file *file)
{
    return file->written.size == 0 && strcmp(file->target.text, file->path.text) == 0 ? 0 : 1;
}

static void replace_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    (void)text;
    struct editor *self = owner;
    if (button == replace_button(&self->file))
        write_target(self);
    else if (button == 1 - replace_button(&self->file))
        ask_name(self);
}

/* Whether the target holds just what this editor last wrote there. */
static bool is_unchanged_on_disk(const struct editor_file *file)
{
    struct buffer text = {0};
    const bool same = strcmp(file->target.text, file->path.text) == 0 &&
                      file_read(file->target.text, TRACK_FILE_MAX_BYTES, &text, NULL) &&
                      text.size > 0 && snapshot_same(&text, &file->written);
    buffer_free(&text);
    return same;
}

static bool hides_shipped_track(const char *path)
{
    for (const struct shipped_track *track = shipped_tracks; track->name; track++)
        if (strcmp(catalog_own_path(track->name).text, path) == 0)
            return true;
    return false;
}

static void confirm_target(struct editor *self)
{
    const char *target = self->file.target.text;
    const bool exists = file_exists(target);
    if (exists ? is_unchanged_on_disk(&self->file) : !hides_shipped_track(target)) {
        write_target(self);
        return;
    }
    struct error message = {
        "A shipped track has that name. Yours would take its place in the list."};
    if (exists)
        error_set(&message, "%s is already there. Replace it?", target);
    struct dialog dialog = {.title = "Overwrite?",
                            .message = message.text,
                            .buttons = {"Another name", "Another name", "Cancel"},
                            .answered = replace_answered,
                            .owner = self};
    dialog.buttons[replace_button(&self->file)] = "Replace";
    dialog_open(self->app, &dialog);
}

/* Letters and digits, with a dash for each run of anything else: nothing that a shell or a file
 * system gives a meaning to. */
static struct path path_for(const char *title)
{
    struct buffer stem = {0};
    bool gap = false;
    for (uint32_t c = text_next(&title); c; c = text_next(&title)) {
        c = key_lower_case(c);
        const bool kept = c > LAST_ASCII || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        char bytes[TEXT_CHAR_SIZE];
        text_encode(c, bytes);
        if (kept)
            buffer_printf(&stem, "%s%s", gap && stem.size > 0 ? "-" : "", bytes);
        gap = !kept;
    }
    const struct path path = catalog_own_path(stem.size > 0 ? stem.data : "track");
    buffer_free(&stem);
    return path;
}

static void name_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    struct editor *self = owner;
    if (button == DIALOG_CANCELLED)
        return;
    text_clean(self->file.title, sizeof self->file.title, text, SOURCE_TITLE_WIDTH);
    self->file.target = path_for(self->file.title);
    confirm_target(self);
}

static void ask_name(struct editor *self)
{
    static const char *const untitled[TRACK_KINDS] = {"My track", "My circuit", "My arena"};
    const char *title = self->source.title;
    dialog_open(self->app, &(struct dialog){.title = "Save",
                                            .message = "Name it. It will be listed under Tracks.",
                                            .entry = title[0] ? title : untitled[self->source.kind],
                                            .entry_width = SOURCE_TITLE_WIDTH,
                                            .answered = name_answered,
                                            .owner = self});
}

static void save_for(struct editor *self, void (*after_save)(struct editor *self))
{
    self->file.after_save = after_save;
    if (!self->file.path.text[0]) {
        ask_name(self);
        return;
    }
    self->file.target = self->file.path;
    memcpy(self->file.title, self->source.title, sizeof self->file.title);
    confirm_target(self);
}

void editor_save(struct editor *self)
{
    save_for(self, NULL);
}

void editor_save_as(struct editor *self)
{
    self->file.after_save = NULL;
    ask_name(self);
}

void editor_race(struct editor *self)
{
    if (!editor_require_drivable(self))
        return;
    if (editor_is_dirty(self) || !file_exists(self->file.path.text))
        save_for(self, start_race);
    else
        start_race(self);
}

static void discard_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    (void)text;
    struct editor *self = owner;
    if (button == BUTTON_SAVE) {
        save_for(self, self->file.after_save);
    } else if (button == BUTTON_DISCARD) {
        autosave_remove(&self->autosave);
        self->file.after_save(self);
    }
}

static void close_track(struct editor *self, void (*after_save)(struct editor *self))
{
    self->file.after_save = after_save;
    if (editor_is_dirty(self))
        dialog_open(self->app,
                    &(struct dialog){.title = "Unsaved work",
                                     .message = "This track has changes that are not saved.",
                                     .buttons = {"Save", "Discard", "Keep editing"},
                                     .answered = discard_answered,
                                     .owner = self});
    else
        after_save(self);
}

void editor_switch(struct editor *self)
{
    close_track(self, editor_start_open);
}

static void leave(struct editor *self)
{
    self->has_track = false;
    app_pop(self->app);
}

void editor_leave(struct editor *self)
{
    close_track(self, leave);
}
