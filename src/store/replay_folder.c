#include "driftty/store/replay_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/store/replay_file.h"
#include "store/save_order.h"

#define EXTENSION ".replay"
#define LAST_NAME "last" EXTENSION

enum { SLUG_LENGTH = 32 };

struct path replay_folder_path(const struct storage *storage, const char *name)
{
    return paths_join(storage->replays.text, name);
}

bool replay_folder_keep_last(const struct storage *storage, const struct replay *replay,
                             struct error *error)
{
    return paths_make_folder(storage->replays.text, error) &&
           replay_file_save(replay, replay_folder_path(storage, LAST_NAME).text, error);
}

/* Adds each run of ASCII letters and digits in lower case, after a hyphen. */
static void add_slug(struct buffer *name, const char *text)
{
    const size_t end = name->size + SLUG_LENGTH;
    bool in_word = false;
    for (; *text && name->size < end; text++) {
        const char lower = text_lower(*text);
        const bool plain = (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
        if (plain && !in_word)
            buffer_add_char(name, '-');
        if (plain)
            buffer_add_char(name, lower);
        in_word = plain;
    }
}

static void pick_name(const struct storage *storage, const struct replay *replay,
                      char name[REPLAY_NAME_SIZE])
{
    const time_t date = replay->date ? (time_t)replay->date : time(NULL);
    struct tm local = {0};
    localtime_r(&date, &local);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M", &local);

    struct buffer stem = {0};
    buffer_add_text(&stem, stamp);
    add_slug(&stem, replay->source.title);
    add_slug(&stem, mode_names[replay->plan.rules.mode]);
    snprintf(name, REPLAY_NAME_SIZE, "%s" EXTENSION, stem.data);
    for (int copy = 2; file_exists(replay_folder_path(storage, name).text); copy++)
        snprintf(name, REPLAY_NAME_SIZE, "%s-%d" EXTENSION, stem.data, copy);
    buffer_free(&stem);
}

bool replay_folder_save(const struct storage *storage, const struct replay *replay,
                        char name[REPLAY_NAME_SIZE], struct error *error)
{
    /* Held until the file is there, so that two games cannot pick one name. */
    struct file_lock lock;
    if (!file_lock(&lock, replay_folder_path(storage, ".names").text, error))
        return false;
    pick_name(storage, replay, name);
    const bool saved = replay_file_save(replay, replay_folder_path(storage, name).text, error);
    if (saved)
        save_order_add(storage->replays.text, name);
    file_unlock(&lock);
    return saved;
}

bool replay_folder_delete(const struct storage *storage, const char *name, struct error *error)
{
    const struct path path = replay_folder_path(storage, name);
    return unlink(path.text) == 0 ||
           error_at(error, path.text, 0, "cannot delete it: %s", strerror(errno));
}

static void summarize(struct replay_entry *entry, const struct replay *replay)
{
    struct world world;
    replay_final_world(replay, &world);
    const struct progress *progress = &world.progress[0];
    entry->date = replay->date;
    text_clean(entry->title, sizeof entry->title, replay->source.title, SOURCE_NAME_SIZE);
    text_copy(entry->driver, sizeof entry->driver, replay->roster.names[0]);
    entry->rules = replay->plan.rules;
    entry->difficulty = replay->plan.difficulty;
    entry->seconds = replay->ticks * TICK_S;
    entry->car_state = progress->car_state;
    entry->place = progress->place;
    entry->score = modes[world.rules.mode].ranking == RANK_BY_KILLS ? world.pursuit.players[0].score
                                                                    : world.drifts[0].score;
    entry->wave = world.pursuit.wave;
    entry->race_time = progress->lap_began;
    entry->best_lap = laps_best_time(progress);
}

static void read_entry(const struct storage *storage, struct replay_entry *entry, const char *name)
{
    struct replay replay;
    text_copy(entry->name, sizeof entry->name, name);
    entry->last = strcmp(name, LAST_NAME) == 0;
    entry->damaged = !replay_file_load(&replay, replay_folder_path(storage, name).text, NULL);
    if (entry->damaged)
        return;
    summarize(entry, &replay);
    replay_free(&replay);
}

static int compare_entries(const void *first, const void *second)
{
    const struct replay_entry *a = first;
    const struct replay_entry *b = second;
    if (a->last != b->last)
        return a->last ? -1 : 1;
    if (a->order != b->order)
        return b->order - a->order;
    if (a->date != b->date)
        return a->date > b->date ? -1 : 1;
    return strcmp(a->name, b->name);
}

struct replay_list replay_folder_list(const struct storage *storage)
{
    struct file_list files = file_list(storage->replays.text, EXTENSION);
    struct replay_list list = {MEMORY_NEW(struct replay_entry, files.count), files.count};
    int *order = save_order_read(storage->replays.text, &files);
    for (int i = 0; i < files.count; i++) {
        read_entry(storage, &list.entries[i], files.names[i]);
        list.entries[i].order = order[i];
    }
    free(order);
    file_list_free(&files);
    qsort(list.entries, (size_t)list.count, sizeof *list.entries, compare_entries);
    return list;
}

void replay_list_free(struct replay_list *list)
{
    free(list->entries);
    *list = (struct replay_list){0};
}
