/* The files that keep unsaved work. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/store/track_file.h"
#include "editor/editor.h"

#define FOLDER "unsaved"
/* From a change to its writing. It bounds both the work that can be lost and the rate of writes. */
#define WRITE_DELAY_S 1.0

struct path autosave_path(const char *name)
{
    return paths_join(paths_user(PATH_DATA, FOLDER).text, name);
}

struct file_list autosave_list(void)
{
    struct file_list files = file_list(paths_user(PATH_DATA, FOLDER).text, TRACK_FILE_EXTENSION);
    for (int i = files.count - 1; i >= 0; i--) {
        if (file_is_locked(autosave_path(files.names[i]).text)) {
            free(files.names[i]);
            LIST_DROP(files.names, files.count, i);
        }
    }
    return files;
}

/* Names sort by time, and the process's id keeps apart two editors that end at one moment. */
static struct path fresh_path(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    struct tm local = {0};
    localtime_r(&now.tv_sec, &local);
    char stamp[sizeof "2030-01-31-180559"] = "";
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", &local);
    return autosave_path(
        text_format("%s-%09ld-%ld" TRACK_FILE_EXTENSION, stamp, now.tv_nsec, (long)getpid()).text);
}

struct formatted_text autosave_time(const char *name)
{
    char date[sizeof "2030-01-31"], hour[3], minute[3];
    return sscanf(name, "%10[0-9-]-%2[0-9]%2[0-9]", date, hour, minute) == 3
               ? text_format("%s %s:%s", date, hour, minute)
               : text_format("some time");
}

void autosave_close(struct autosave *autosave)
{
    if (autosave->path.text[0])
        file_unlock(&autosave->lock);
    buffer_free(&autosave->written);
    *autosave = (struct autosave){0};
}

void autosave_remove(struct autosave *autosave)
{
    if (autosave->path.text[0])
        remove(autosave->path.text);
    autosave_close(autosave);
}

static void take_file(struct editor *self, const struct path *path, const struct file_lock *lock)
{
    autosave_remove(&self->autosave);
    self->autosave =
        (struct autosave){.path = *path, .lock = *lock, .written = snapshot_take(&self->source)};
}

/* Without the lock the file is not this editor's to remove, and the work goes to a new one. */
void autosave_adopt(struct editor *self, const struct path *path)
{
    struct file_lock lock;
    if (!file_is_locked(path->text) && file_lock(&lock, path->text, NULL))
        take_file(self, path, &lock);
}

/* Each writing has a new name, since the name says when the work was left. */
static bool write_file(struct editor *self, struct error *error)
{
    if (!editor_is_dirty(self)) {
        autosave_remove(&self->autosave);
        return true;
    }
    if (snapshot_same(&self->history.now, &self->autosave.written) &&
        file_exists(self->autosave.path.text))
        return true;
    const struct path path = fresh_path();
    struct file_lock lock;
    if (!file_lock(&lock, path.text, error))
        return false;
    struct buffer text = {0};
    comments_write_track(&self->file.comments, &self->source, &text);
    const bool saved = file_save(path.text, text.data, text.size, error);
    buffer_free(&text);
    if (saved)
        take_file(self, &path, &lock);
    else
        file_unlock(&lock);
    return saved;
}

void autosave_schedule(struct editor *self)
{
    if (self->autosave.due == 0)
        self->autosave.due = self->app->now + WRITE_DELAY_S;
}

double autosave_update(struct app *app, void *editor)
{
    struct autosave *autosave = &((struct editor *)editor)->autosave;
    struct error error;
    if (autosave->due > 0 && app->now >= autosave->due) {
        autosave->due = 0;
        if (!write_file(editor, &error) && !autosave->failing) {
            autosave->failing = true;
            app_warn(app, "Your unsaved work could not be backed up", &error);
        }
    }
    return autosave->due > 0 ? autosave->due : TERM_FOREVER;
}

void autosave_finish(struct editor *self)
{
    struct app *app = self->app;
    struct error error;
    if (!write_file(self, &error)) {
        error_set(&app->exit_message, "your %s lost: %s",
                  self->autosave.path.text[0] ? "last changes to the track are"
                                              : "unsaved track is",
                  app_log_error(app, &error));
        app->failed = true;
    } else if (editor_is_dirty(self)) {
        error_set(&app->exit_message, "your unsaved track is kept; \"driftty edit\" will offer it");
    }
}
