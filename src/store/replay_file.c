#include "driftty/store/replay_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "store/container.h"
#include "store/save_order.h"

#define LAST_DATE INT64_C(253402300799) /* the end of the year 9999 */
#define HALF_WORD (INT64_C(1) << 32)

static void rivals_fields(struct container *file, struct field *entrants)
{
    CONTAINER_FIELD(file, entrants->count, 0, ROSTER_RIVALS);
    for (int i = 0; i < entrants->count; i++) {
        CONTAINER_FIELD(file, entrants->rivals[i], 0, ROSTER_RIVALS - 1);
        bits_require(&file->bits, !memchr(entrants->rivals, entrants->rivals[i], (size_t)i));
    }
    CONTAINER_FIELD(file, entrants->has_top_rival, false, true);
}

static void plan_fields(struct container *file, struct race_plan *plan)
{
    struct rules *rules = &plan->rules;
    CONTAINER_FIELD(file, rules->mode, 0, MODES - 1);
    CONTAINER_FIELD(file, rules->laps, modes[rules->mode].in_arena ? 0 : 1, RULES_MAX_LAPS);
    CONTAINER_FIELD(file, rules->cars, 1, RULES_MAX_CARS);
    CONTAINER_FIELD(file, rules->players, 0, int_min(rules->cars, RULES_MAX_PLAYERS));
    CONTAINER_FIELD(file, rules->items, false, true);
    CONTAINER_FIELD(file, rules->parked, false, true);
    const int64_t high = bits_count(&file->bits, (int64_t)(rules->seed / HALF_WORD));
    const int64_t low = bits_count(&file->bits, (int64_t)(rules->seed % HALF_WORD));
    rules->seed = (uint64_t)high * HALF_WORD + (uint64_t)low;
    CONTAINER_FIELD(file, plan->difficulty, 0, DIFFICULTIES - 1);
    if (file->format == 1) /* it has only classic cars */
        return;
    CONTAINER_FIELD(file, plan->mixed, false, true);
    for (int car = 0; car < rules->cars; car++)
        CONTAINER_FIELD(file, rules->models[car], 0, CAR_MODELS - 1);
    if (file->format == 2) /* its rivals are in the roster's order, and its cars are standard */
        return;
    rivals_fields(file, &rules->field);
    for (int car = 0; car < rules->players; car++)
        container_look(file, &rules->looks[car]);
}

static void replay_fields(struct container *file, void *contents)
{
    struct replay *replay = contents;
    CONTAINER_FIELD(file, replay->rules_version, 0, INT_MAX);
    replay->date = bits_count(&file->bits, replay->date ? replay->date : time(NULL));
    bits_require(&file->bits, replay->date <= LAST_DATE);
    plan_fields(file, &replay->plan);
    for (int car = 0; car < sample_shape(&replay->plan.rules, &replay->source).cars; car++) {
        container_name(file, replay->roster.names[car]);
        if (car < replay->plan.rules.players)
            text_copy(replay->plan.names[car], NAME_SIZE, replay->roster.names[car]);
    }
    bits_bytes(&file->bits, &file->track);
    CONTAINER_FIELD(file, replay->ticks, 0, REPLAY_MAX_TICKS);
    while (!file->bits.out && replay->chunk_count <= replay_chunk_at(replay->ticks))
        (void)LIST_PUSH(replay->chunks, replay->chunk_count);
    for (int i = 0; i < replay->chunk_count; i++)
        for (int stream = 0; stream < CHUNK_STREAMS; stream++)
            bits_bytes(&file->bits, &replay->chunks[i].streams[stream]);
}

/* Beyond the chunks' limit there is space for the chunk that passed it, and for the track. */
static const struct container_kind replay_kind = {.noun = "replay",
                                                  .oldest_format = 1,
                                                  .format = 3,
                                                  .max_bytes = 32 << 20,
                                                  .fields = replay_fields};

bool replay_file_save(const struct replay *replay, const char *path, struct error *error)
{
    struct replay copy = *replay;
    return container_save(&replay_kind, path, &copy, &replay->source, error);
}

/* Whether a race could have been run by that plan on that kind of track. */
static bool plan_fits(const struct race_plan *plan, enum track_kind kind)
{
    struct race_plan settled = *plan;
    race_plan_normalise(&settled, kind);
    const struct rules *rules = &plan->rules;
    return modes[rules->mode].in_arena == (kind == TRACK_ARENA) &&
           settled.rules.cars == rules->cars && settled.rules.players == rules->players &&
           settled.rules.items == rules->items;
}

bool replay_file_is_one(const char *path)
{
    return container_format(&replay_kind, path) != CONTAINER_OTHER_KIND;
}

bool replay_file_load(struct replay *replay, const char *path, struct error *error)
{
    *replay = (struct replay){0};
    bool good = container_load(&replay_kind, path, replay, &replay->source, error);
    if (good && !plan_fits(&replay->plan, replay->source.kind))
        good = error_at(error, path, 0, "the replay is damaged: its race does not fit its track");
    if (!good)
        replay_free(replay);
    return good;
}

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

static int compare_entries(const void *first, const void *second)
{
    const struct replay_entry *a = first, *b = second;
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
        struct replay_entry *entry = &list.entries[i];
        struct replay replay;
        text_copy(entry->name, sizeof entry->name, files.names[i]);
        entry->last = strcmp(files.names[i], LAST_NAME) == 0;
        entry->order = order[i];
        entry->damaged =
            !replay_file_load(&replay, replay_folder_path(storage, files.names[i]).text, NULL);
        if (!entry->damaged)
            summarize(entry, &replay);
        replay_free(&replay);
    }
    free(order);
    file_list_free(&files);
    qsort(list.entries, (size_t)list.count, sizeof *list.entries, compare_entries);
    return list;
}
