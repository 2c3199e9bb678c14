#include "editor/recovery.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "driftty/app/dialog.h"
#include "driftty/base/memory.h"
#include "driftty/store/track_file.h"

#define FOLDER "unsaved"
/* From a change to its writing. It bounds both the work that can be lost and the rate of writes. */
#define WRITE_DELAY_S 1.0

enum { NAME_BYTES = 96, DATE_LENGTH = 10 };

struct path editor_recovery_path(const char *name)
{
    return paths_join(paths_user(PATH_DATA, FOLDER).text, name);
}

struct file_list editor_recovery_list(void)
{
    struct file_list files = file_list(paths_user(PATH_DATA, FOLDER).text, TRACK_FILE_EXTENSION);
    for (int i = files.count - 1; i >= 0; i--) {
        if (file_is_locked(editor_recovery_path(files.names[i]).text)) {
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
    char name[NAME_BYTES];
    const size_t used = strftime(name, sizeof name, FOLDER "/%Y-%m-%d-%H%M%S", &local);
    snprintf(name + used, sizeof name - used, "-%09ld-%ld" TRACK_FILE_EXTENSION, now.tv_nsec,
             (long)getpid());
    return paths_user(PATH_DATA, name);
}

struct editor_recovery_time editor_recovery_time(const char *name)
{
    struct editor_recovery_time time = {"some time"};
    char date[DATE_LENGTH + 1];
    char hour[3];
    char minute[3];
    if (sscanf(name, "%10[0-9-]-%2[0-9]%2[0-9]", date, hour, minute) == 3)
        snprintf(time.text, sizeof time.text, "%s %s:%s", date, hour, minute);
    return time;
}

void editor_recovery_close(struct editor *self)
{
    if (self->recovery.path.text[0])
        file_unlock(&self->recovery.lock);
    buffer_free(&self->recovery.written);
    self->recovery = (struct editor_recovery){0};
}

void editor_recovery_remove(struct editor *self)
{
    if (self->recovery.path.text[0])
        remove(self->recovery.path.text);
    editor_recovery_close(self);
}

static void take_file(struct editor *self, const struct path *path, const struct file_lock *lock)
{
    editor_recovery_remove(self);
    self->recovery = (struct editor_recovery){
        .path = *path, .lock = *lock, .written = snapshot_take(&self->source)};
}

/* Each writing has a new name, since the name says when the work was left. */
static bool write_file(struct editor *self, struct error *error)
{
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

static bool bring_up_to_date(struct editor *self, struct error *error)
{
    if (!editor_is_dirty(self)) {
        editor_recovery_remove(self);
        return true;
    }
    return (snapshot_same(&self->history.now, &self->recovery.written) &&
            file_exists(self->recovery.path.text)) ||
           write_file(self, error);
}

void editor_recovery_schedule(struct editor *self)
{
    if (self->recovery.due == 0)
        self->recovery.due = self->app->now + WRITE_DELAY_S;
}

double editor_recovery_update(struct editor *self)
{
    struct editor_recovery *recovery = &self->recovery;
    if (recovery->due == 0)
        return TERM_FOREVER;
    if (self->app->now < recovery->due)
        return recovery->due;
    recovery->due = 0;
    struct error error;
    if (!bring_up_to_date(self, &error) && !recovery->failing) {
        recovery->failing = true;
        app_warn(self->app, "Unsaved work would not outlive a crash", &error);
    }
    return TERM_FOREVER;
}

void editor_recovery_save(struct editor *self)
{
    struct app *app = self->app;
    struct error error;
    if (!bring_up_to_date(self, &error)) {
        error_set(&app->exit_message, "your %s lost: %s",
                  self->recovery.path.text[0] ? "last changes to the track are"
                                              : "unsaved track is",
                  app_log_error(app, &error));
        app->failed = true;
    } else if (editor_is_dirty(self)) {
        error_set(&app->exit_message, "your unsaved track is kept; \"driftty edit\" will offer it");
    }
}

bool editor_recovery_load(struct editor *self, const char *name)
{
    const struct path path = editor_recovery_path(name);
    struct track_source source;
    struct error error;
    if (!track_file_read(path.text, &source, NULL, &error)) {
        dialog_message(self->app, "Not recovered", app_log_error(self->app, &error));
        return false;
    }
    editor_load(self, source, "", path.text);
    buffer_clear(&self->file.saved);
    /* Without the lock the file is not this editor's to remove, and the work goes to a new one. */
    struct file_lock lock;
    if (!file_is_locked(path.text) && file_lock(&lock, path.text, NULL))
        take_file(self, &path, &lock);
    return true;
}

static void offer_answered(struct app *app, void *owner, int button, const char *text)
{
    (void)app;
    (void)text;
    struct file_list files = editor_recovery_list();
    if (button == 0 && files.count > 0)
        editor_recovery_load(owner, files.names[files.count - 1]);
    file_list_free(&files);
}

void editor_recovery_offer(struct editor *self)
{
    struct file_list files = editor_recovery_list();
    if (files.count > 0) {
        struct error message;
        error_set(&message,
                  "A track was left unsaved at %s. Recover it now? If not, it waits under \"New or "
                  "open\".",
                  editor_recovery_time(files.names[files.count - 1]).text);
        dialog_open(self->app, &(struct dialog){.title = "Unsaved work",
                                                .message = message.text,
                                                .buttons = {"Recover", "Not now"},
                                                .answered = offer_answered,
                                                .owner = self});
    }
    file_list_free(&files);
}
