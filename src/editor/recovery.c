#include "editor/recovery.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "driftty/app/dialog.h"
#include "driftty/store/track_file.h"

#define FOLDER "unsaved"

enum { NAME_BYTES = 96, DATE_LENGTH = 10 };

struct path editor_recovery_path(const char *name)
{
    return paths_join(paths_user(PATH_DATA, FOLDER).text, name);
}

struct file_list editor_recovery_list(void)
{
    return file_list(paths_user(PATH_DATA, FOLDER).text, TRACK_FILE_EXTENSION);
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

void editor_recovery_save(struct editor *self)
{
    const bool kept_already = self->history.done == 0 && file_exists(self->file.recovery.text);
    if (!editor_is_dirty(self) || kept_already)
        return;
    struct app *app = self->app;
    struct buffer text = {0};
    track_file_write(&self->source, &text);
    struct error error;
    if (file_save_with_folders(fresh_path().text, text.data, text.size, &error)) {
        error_set(&app->exit_message, "your unsaved track is kept; \"driftty edit\" will offer it");
    } else {
        error_set(&app->exit_message, "your unsaved track is lost: %s", app_log_error(app, &error));
        app->failed = true;
    }
    buffer_free(&text);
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
    editor_load(self, source, "");
    self->file.recovery = path;
    buffer_clear(&self->file.saved);
    return true;
}

void editor_recovery_remove(struct editor *self)
{
    if (self->file.recovery.text[0])
        remove(self->file.recovery.text);
    self->file.recovery.text[0] = '\0';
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
