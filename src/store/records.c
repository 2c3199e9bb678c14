#include "driftty/store/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/hash.h"
#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "store/records_file.h"

enum { MILLISECONDS = 1000 };

const char *const record_kind_names[RECORD_KINDS] = {"lap", "time", "drift", "pursuit"};

static void hash_points(uint64_t *hash, const vec2 *points, int count, vec2 origin)
{
    hash_int(hash, count);
    for (int i = 0; i < count; i++)
        hash_vec(hash, vec_sub(points[i], origin));
}

static void hash_spots(uint64_t *hash, const struct source_point *spots, int count, vec2 origin)
{
    hash_int(hash, count);
    for (int i = 0; i < count; i++)
        hash_vec(hash, vec_sub(spots[i].at, origin));
}

/* Returns the point that the rest is measured from. A generated track moves when it is saved as a
 * file, and is the same track still. */
static vec2 hash_road(uint64_t *hash, const struct track *track)
{
    const struct track_source *source = &track->source;
    if (source->kind == TRACK_TILES) {
        hash_real(hash, source->tile_size);
        for (int i = 0; i < track->tile_count; i++)
            hash_int(hash, track->tiles[i].out);
        return tile_centre(track->tiles[0], source->tile_size);
    }
    if (source->kind == TRACK_CIRCUIT) {
        hash_real(hash, source->runoff);
        for (int i = 0; i < source->node_count; i++) {
            hash_vec(hash, source->nodes[i].at);
            hash_real(hash, source->nodes[i].width);
        }
    } else {
        hash_points(hash, source->boundary, source->boundary_count, vec(0, 0));
        hash_vec(hash, source->player.at);
        hash_spots(hash, source->hunters, source->hunter_count, vec(0, 0));
    }
    return vec(0, 0);
}

/* It digests what the author wrote, so that a better track builder orphans no records. */
uint64_t records_digest(const struct track *track)
{
    const struct track_source *source = &track->source;
    uint64_t hash = HASH_START;
    hash_int(&hash, source->kind);
    const vec2 origin = hash_road(&hash, track);
    hash_int(&hash, source->shape_count);
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        hash_int(&hash, shape->kind);
        hash_int(&hash, shape->kind == SHAPE_SURFACE ? (int)shape->surface : 0);
        hash_points(&hash, shape->points, shape->point_count, origin);
    }
    for (int i = 0; i < source->mover_count; i++) {
        const struct source_mover *mover = &source->movers[i];
        hash_points(&hash, (const vec2[]){mover->from, mover->to}, 2, origin);
        hash_real(&hash, mover->radius);
        hash_real(&hash, mover->period);
    }
    hash_spots(&hash, source->boxes, source->box_count, origin);
    return hash;
}

/* The title of a generated track gives its seed, layout and direction. */
static void describe_plan(struct buffer *label, const struct track_source *source,
                          const struct bubble_plan *plan)
{
    const struct bubble_plan usual = BUBBLE_DEFAULTS;
    buffer_printf(label, "seed%s", source->title + strcspn(source->title, " "));
    if (source->kind != TRACK_TILES)
        return;
    if (plan->width != usual.width || plan->height != usual.height)
        buffer_printf(label, ", %dx%d", plan->width, plan->height);
    if (plan->detour != usual.detour)
        buffer_printf(label, ", detour %s", number_real(plan->detour).text);
    if (plan->tile_size != usual.tile_size)
        buffer_printf(label, ", %s m tiles", number_real(plan->tile_size).text);
}

struct record_track records_track(const struct track *track, const struct bubble_plan *plan)
{
    struct record_track out = {.digest = records_digest(track), .generated = plan != NULL};
    struct buffer label = {0};
    if (plan)
        describe_plan(&label, &track->source, plan);
    else
        buffer_add_text(&label, track->source.title[0] ? track->source.title : "Untitled");
    text_clean(out.label, sizeof out.label, buffer_text(&label), SOURCE_NAME_SIZE);
    buffer_free(&label);
    return out;
}

static double to_milliseconds(double seconds)
{
    return floor(seconds * MILLISECONDS + 0.5) / MILLISECONDS;
}

bool records_result(struct record_result *result, const struct race *race, int player,
                    const char *steering)
{
    *result =
        (struct record_result){.plan = race->plan, .player = player, .who.date = clock_today()};
    text_copy(result->who.name, sizeof result->who.name, race->roster.names[player]);
    text_copy(result->who.steering, sizeof result->who.steering, steering);
    if (race->assisted)
        return false;

    const struct world *world = &race->world;
    const struct progress *progress = &world->progress[player];
    const enum mode mode = race->plan.rules.mode;
    double *values = result->values;
    if (modes[mode].ranking == RANK_BY_KILLS) {
        values[RECORD_PURSUIT] = world->pursuit.players[player].score;
        result->who.wave = world->pursuit.wave;
        return values[RECORD_PURSUIT] > 0;
    }
    values[RECORD_LAP] = to_milliseconds(laps_best_time(progress));
    const bool finished = progress->car_state == CAR_FINISHED;
    const bool out_of_time = modes[mode].has_time_limit && progress->car_state == CAR_OUT;
    if (finished && modes[mode].ranking != RANK_BY_DRIFT)
        values[RECORD_TIME] = to_milliseconds(progress->lap_began);
    if ((finished && modes[mode].scores_drift) || out_of_time)
        values[RECORD_DRIFT] = world->drifts[player].score;
    return values[RECORD_LAP] > 0 || values[RECORD_DRIFT] > 0;
}

struct record_category records_category(enum record_kind kind, const struct race_plan *plan,
                                        int player)
{
    const struct rules *rules = &plan->rules;
    struct record_category category = {.kind = kind,
                                       .rules_version = RULES_VERSION,
                                       .car = rules->models[player],
                                       .items = rules->items};
    if (kind == RECORD_LAP)
        return category;
    category.mode = modes[rules->mode].is_series ? MODE_RACE : rules->mode;
    category.laps = kind == RECORD_PURSUIT ? 0 : rules->laps;
    category.cars = rules->cars;
    category.mixed = plan->mixed && rules->cars > rules->players;
    if (kind == RECORD_PURSUIT || rules->cars > 1)
        category.difficulty = plan->difficulty;
    return category;
}

#define SAME_LAP_S 0.001
#define EXTENSION ".records"

enum {
    DIGEST_DIGITS = 16,
    MAX_FILE_BYTES = 32 * 1024 * 1024,
    /* Pruning means reading every file, so it is done for this fraction of them at a time. */
    PRUNE_PERCENT = 5,
};

struct records records_default(void)
{
    return (struct records){paths_user(PATH_DATA, "records"), RECORDS_MAX_TRACKS};
}

static struct path file_path(const struct records *records, uint64_t digest)
{
    char name[DIGEST_DIGITS + sizeof EXTENSION];
    snprintf(name, sizeof name, "%016" PRIx64 EXTENSION, digest);
    return paths_join(records->folder.text, name);
}

/* Keeps whatever can be read. False, with the reason, unless that is all of it. */
static bool read_file(const struct records *records, uint64_t digest, struct track_records *stored,
                      struct error *error)
{
    *stored = (struct track_records){.track.digest = digest};
    const struct path path = file_path(records, digest);
    struct buffer file = {0};
    const bool valid = file_read(path.text, MAX_FILE_BYTES, &file, error) &&
                       records_file_parse(stored, &file, path.text, error) == RECORDS_FILE_WHOLE;
    buffer_free(&file);
    if (!stored->track.label[0])
        text_copy(stored->track.label, sizeof stored->track.label, "Unknown track");
    return valid;
}

static int compare_tracks(const void *first, const void *second)
{
    const struct track_records *a = first, *b = second;
    int order = strcmp(b->date.text, a->date.text);
    if (order == 0)
        order = a->track.generated - b->track.generated;
    if (order == 0)
        order = strcmp(a->track.label, b->track.label);
    return order ? order
                 : (a->track.digest > b->track.digest) - (a->track.digest < b->track.digest);
}

static struct record_list load(const struct records *records, bool damaged_too,
                               struct warnings *warnings)
{
    struct record_list list = {0};
    struct file_list files = file_list(records->folder.text, EXTENSION);
    for (int i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        if (strspn(name, "0123456789abcdef") != DIGEST_DIGITS ||
            strcmp(name + DIGEST_DIGITS, EXTENSION) != 0)
            continue;
        struct track_records stored;
        struct error error;
        const bool valid = read_file(records, strtoull(name, NULL, 16), &stored, &error);
        if (!valid)
            error_set(warnings_add(warnings), "%s", error.text);
        if (stored.table_count > 0 && (valid || damaged_too))
            *LIST_PUSH(list.tracks, list.count) = stored;
        else
            track_records_free(&stored);
    }
    file_list_free(&files);
    if (list.count > 0)
        qsort(list.tracks, (size_t)list.count, sizeof *list.tracks, compare_tracks);
    return list;
}

struct record_list records_load(const struct records *records, struct warnings *warnings)
{
    return load(records, true, warnings);
}

void record_list_free(struct record_list *list)
{
    for (int i = 0; i < list->count; i++)
        track_records_free(&list->tracks[i]);
    free(list->tracks);
    *list = (struct record_list){0};
}

bool records_best_lap(const struct records *records, uint64_t digest, enum car_kind car, bool items,
                      struct record_entry *best)
{
    struct track_records stored;
    read_file(records, digest, &stored, NULL);
    const struct record_category category = records_category(
        RECORD_LAP, &(struct race_plan){.rules = {.items = items, .models = {car}}}, 0);
    const struct record_table *table = track_records_find(&stored, &category);
    const bool found = table != NULL;
    if (found)
        *best = table->entries[0];
    track_records_free(&stored);
    return found;
}

bool records_find_lap(const struct records *records, uint64_t digest, double seconds,
                      struct record_entry *found)
{
    struct track_records stored;
    read_file(records, digest, &stored, NULL);
    double least = SAME_LAP_S;
    for (int i = 0; i < stored.table_count; i++) {
        const struct record_table *table = &stored.tables[i];
        for (int row = 0; table->category.kind == RECORD_LAP && row < table->count; row++) {
            if (fabs(table->entries[row].value - seconds) < least) {
                least = fabs(table->entries[row].value - seconds);
                *found = table->entries[row];
            }
        }
    }
    track_records_free(&stored);
    return least < SAME_LAP_S;
}

/* Past the limit, removes the records of the oldest seeds that were raced only once. */
static void prune(const struct records *records, uint64_t new_digest, struct error *notice)
{
    struct file_list files = file_list(records->folder.text, EXTENSION);
    const int batch = int_max(records->max_tracks * PRUNE_PERCENT / 100, 1);
    const int excess = files.count - records->max_tracks;
    file_list_free(&files);
    if (excess <= 0 || (excess - 1) % batch != 0)
        return;

    struct record_list list = load(records, false, NULL);
    int removed = 0;
    for (int i = list.count - 1; i >= 0 && removed < excess - 1 + batch; i--) {
        const struct track_records *stored = &list.tracks[i];
        if (stored->track.generated && stored->results == 1 && stored->track.digest != new_digest)
            removed += unlink(file_path(records, stored->track.digest).text) == 0;
    }
    record_list_free(&list);
    if (removed > 0)
        error_set(notice, "to make room, the records of %d old seed%s raced only once were removed",
                  removed, removed == 1 ? "" : "s");
}

static bool read_for_change(const char *path, struct track_records *stored, struct error *notice,
                            struct error *error)
{
    struct buffer file = {0};
    bool usable = file_read(path, MAX_FILE_BYTES, &file, error);
    if (usable) {
        const enum records_file_state state = records_file_parse(stored, &file, path, error);
        usable = state == RECORDS_FILE_WHOLE ||
                 (state == RECORDS_FILE_DAMAGED && file_copy_damaged(path, &file, notice, error));
    }
    buffer_free(&file);
    return usable;
}

static void add_label(struct track_records *stored, const struct record_track *track)
{
    if (!track->generated || stored->track.generated || !stored->track.label[0])
        stored->track = *track;
    for (int i = 0; i < stored->label_count; i++)
        if (strcmp(stored->labels[i], track->label) == 0)
            return;
    stored->label_count = int_min(stored->label_count + 1, RECORDS_MAX_LABELS);
    const int last = stored->label_count - 1;
    if (!track->generated)
        memmove(stored->labels + 1, stored->labels, (size_t)last * sizeof *stored->labels);
    text_copy(stored->labels[track->generated ? last : 0], SOURCE_NAME_SIZE, track->label);
}

static void enter_result(struct track_records *stored, const struct record_track *track,
                         const struct record_result *result, struct record_outcome *outcome)
{
    add_label(stored, track);
    stored->results = int_max(stored->results, stored->table_count > 0) + 1;
    stored->date = result->who.date;
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        if (result->values[kind] <= 0)
            continue;
        const struct record_category category =
            records_category((enum record_kind)kind, &result->plan, result->player);
        const struct record_table *table = track_records_find(stored, &category);
        struct record_entry entry = result->who;
        entry.value = result->values[kind];
        outcome->previous[kind] = table ? table->entries[0].value : 0;
        outcome->ranks[kind] = track_records_enter(stored, &category, &entry);
    }
}

static bool add_locked(const struct records *records, const struct record_track *track,
                       const struct record_result *result, struct record_outcome *outcome,
                       struct error *error)
{
    const struct path path = file_path(records, track->digest);
    const bool is_new = !file_exists(path.text);
    struct track_records stored = {0};
    bool saved = is_new || read_for_change(path.text, &stored, &outcome->notice, error);
    if (saved) {
        enter_result(&stored, track, result, outcome);
        struct buffer file = {0};
        records_file_write(&stored, &file);
        saved = file_save(path.text, file.data, file.size, error);
        buffer_free(&file);
    }
    track_records_free(&stored);
    if (saved && is_new)
        prune(records, track->digest, &outcome->notice);
    return saved;
}

/* Saves are by rename, so only a writer needs the lock. */
bool records_add(const struct records *records, const struct record_track *track,
                 const struct record_result *result, struct record_outcome *outcome,
                 struct error *error)
{
    *outcome = (struct record_outcome){0};
    struct file_lock lock;
    if (!file_lock(&lock, paths_join(records->folder.text, "all").text, error))
        return false;
    const bool saved = add_locked(records, track, result, outcome, error);
    file_unlock(&lock);
    if (!saved)
        memset(outcome->ranks, 0, sizeof outcome->ranks);
    return saved;
}
