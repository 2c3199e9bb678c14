#include "editor/autosave.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/edit/history.h"
#include "driftty/store/track_file.h"

#define FOLDER "unsaved"
/* From a change to its writing. It bounds both the work that can be lost and the rate of writes. */
#define WRITE_DELAY_S 1.0

enum { NAME_BYTES = 96, DATE_LENGTH = 10 };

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
    char name[NAME_BYTES];
    const size_t used = strftime(name, sizeof name, FOLDER "/%Y-%m-%d-%H%M%S", &local);
    snprintf(name + used, sizeof name - used, "-%09ld-%ld" TRACK_FILE_EXTENSION, now.tv_nsec,
             (long)getpid());
    return paths_user(PATH_DATA, name);
}

struct autosave_time autosave_time(const char *name)
{
    struct autosave_time time = {"some time"};
    char date[DATE_LENGTH + 1];
    char hour[3];
    char minute[3];
    if (sscanf(name, "%10[0-9-]-%2[0-9]%2[0-9]", date, hour, minute) == 3)
        snprintf(time.text, sizeof time.text, "%s %s:%s", date, hour, minute);
    return time;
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

static void take_file(struct autosave *autosave, const struct path *path,
                      const struct file_lock *lock, const struct track_source *source)
{
    autosave_remove(autosave);
    *autosave = (struct autosave){.path = *path, .lock = *lock, .written = snapshot_take(source)};
}

/* Without the lock the file is not this editor's to remove, and the work goes to a new one. */
void autosave_adopt(struct autosave *autosave, const struct path *path,
                    const struct track_source *source)
{
    struct file_lock lock;
    if (!file_is_locked(path->text) && file_lock(&lock, path->text, NULL))
        take_file(autosave, path, &lock, source);
}

/* Each writing has a new name, since the name says when the work was left. */
bool autosave_write(struct autosave *autosave, const struct track_source *source,
                    const struct comments *comments, struct error *error)
{
    const struct path path = fresh_path();
    struct file_lock lock;
    if (!file_lock(&lock, path.text, error))
        return false;
    struct buffer text = {0};
    comments_write_track(comments, source, &text);
    const bool saved = file_save(path.text, text.data, text.size, error);
    buffer_free(&text);
    if (saved)
        take_file(autosave, &path, &lock, source);
    else
        file_unlock(&lock);
    return saved;
}

void autosave_schedule(struct autosave *autosave, double now)
{
    if (autosave->due == 0)
        autosave->due = now + WRITE_DELAY_S;
}
