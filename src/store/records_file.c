/* Each track's records as a file, and the folder of them. */
#include "driftty/store/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/store/ghost_file.h"
#include "store/save_order.h"

#define EXTENSION ".records"
#define SAME_LAP_S 0.001
/* More than any time or score, and within an int. */
#define LARGEST_VALUE 2e9

enum { DIGEST_DIGITS = 16 };
/* Pruning means reading every file, so it is done for this fraction of them at a time. */
enum { PRUNE_PERCENT = 5 };

enum category_key {
    KEY_RULES,
    KEY_ITEMS,
    KEY_CAR,
    KEY_MODE,
    KEY_LAPS,
    KEY_CARS,
    KEY_DIFFICULTY,
    KEY_MIXED,
    CATEGORY_KEYS
};
/* A table of laps has only the keys before this one. */
enum { LAP_KEYS = KEY_MODE };

static const char *const key_names[CATEGORY_KEYS] = {"rules", "items", "car",        "mode",
                                                     "laps",  "cars",  "difficulty", "mixed"};

struct parser {
    struct track_records *stored;
    int format, labels;
    bool in_table; /* and nothing so far makes its category doubtful */
    struct record_category category;
    unsigned keys_seen;
};

/* Without a `label`, the `track` is the only one. */
static bool parse_head(struct parser *parser, const char *key, const char *value)
{
    struct track_records *stored = parser->stored;
    if (text_same(key, "generated"))
        return number_parse_bool(value, &stored->track.generated);
    if (text_same(key, "results"))
        return shared_file_parse_count(value, 0, (int)LARGEST_VALUE, &stored->results);
    if (text_same(key, "date"))
        return date_parse(value, &stored->date);
    if (text_same(key, "label") && parser->labels < RECORDS_MAX_LABELS) {
        text_clean(stored->labels[parser->labels++], SOURCE_NAME_SIZE, value, SOURCE_NAME_SIZE);
        stored->label_count = parser->labels;
        return true;
    }
    if (!text_same(key, "track"))
        return false;
    text_clean(stored->track.label, sizeof stored->track.label, value, SOURCE_NAME_SIZE);
    if (parser->labels == 0) {
        text_copy(stored->labels[0], SOURCE_NAME_SIZE, stored->track.label);
        stored->label_count = stored->track.label[0] != '\0';
    }
    return true;
}

/* `choice` is an enum. */
static bool parse_choice(const char *value, const char *const *names, int count, void *choice)
{
    const int index = text_find(value, names, count);
    *(int *)choice = int_max(index, 0);
    return index >= 0;
}

static bool parse_category_key(struct record_category *category, enum category_key key,
                               const char *value)
{
    if (key == KEY_RULES)
        return number_parse_int(value, &category->rules_version);
    if (key == KEY_ITEMS || key == KEY_MIXED)
        return number_parse_bool(value, key == KEY_ITEMS ? &category->items : &category->mixed);
    if (key == KEY_LAPS)
        return shared_file_parse_count(value, 0, RULES_MAX_LAPS, &category->laps);
    if (key == KEY_CARS)
        return shared_file_parse_count(value, 0, RULES_MAX_CARS, &category->cars);
    if (key == KEY_CAR)
        return parse_choice(value, car_names, CAR_MODELS, &category->car);
    if (key == KEY_MODE)
        return parse_choice(value, mode_names, MODES, &category->mode);
    return parse_choice(value, difficulty_names, DIFFICULTIES, &category->difficulty);
}

static int key_count(enum record_kind kind)
{
    return kind == RECORD_LAP ? LAP_KEYS : CATEGORY_KEYS;
}

static bool has_every_key(const struct parser *parser)
{
    const unsigned optional = parser->format < 2 ? 1U << KEY_CAR | 1U << KEY_MIXED : 0;
    const unsigned wanted = (1U << key_count(parser->category.kind)) - 1;
    return (wanted & ~optional & ~parser->keys_seen) == 0;
}

/* VALUE WAVE DATE STEERING NAME */
static bool parse_entry(struct parser *parser, const char *text)
{
    char value[32], wave[16], date[16], steering[RECORD_WORD_SIZE];
    int name_at = 0;
    struct record_entry entry = {0};
    if (!has_every_key(parser) ||
        sscanf(text, "%31s %15s %15s %15s %n", value, wave, date, steering, &name_at) != 4 ||
        !number_parse_real(value, &entry.value) || entry.value <= 0 ||
        entry.value > LARGEST_VALUE ||
        !shared_file_parse_count(wave, 0, (int)LARGEST_VALUE, &entry.wave) ||
        !date_parse(date, &entry.date))
        return false;
    text_clean(entry.steering, sizeof entry.steering, steering, RECORD_WORD_SIZE);
    text_clean(entry.name, sizeof entry.name, text + name_at, NAME_WIDTH);

    const struct record_table *table = track_records_find(parser->stored, &parser->category);
    const bool has_space = !table || table->count < RECORDS_KEPT;
    track_records_enter(parser->stored, &parser->category, &entry);
    return has_space;
}

/* The best lap's splits, and then the best sectors. It follows the table's entries. */
static bool parse_sectors(struct parser *parser, const char *text)
{
    struct record_table *table = track_records_find(parser->stored, &parser->category);
    struct best_sectors best;
    for (int i = 0; i < 2 * SECTORS; i++) {
        double *time = i < SECTORS ? &best.splits[i] : &best.sectors[i - SECTORS];
        char word[32];
        int used = 0;
        if (sscanf(text, "%31s%n", word, &used) != 1 || !number_parse_real(word, time) ||
            *time < 0 || *time > LARGEST_VALUE)
            return false;
        text += used;
    }
    if (!table || !has_every_key(parser) || *text)
        return false;
    table->sectors = best;
    return true;
}

/* A key that comes twice means that a heading was lost, and the entries below are another's. */
static bool parse_table_key(struct parser *parser, const char *key, const char *value)
{
    if (text_same(key, "entry"))
        return parse_entry(parser, value);
    if (text_same(key, "sectors"))
        return parse_sectors(parser, value);
    const int index = text_find(key, key_names, key_count(parser->category.kind));
    if (index < 0)
        return false;
    parser->in_table = !(parser->keys_seen & 1U << index) &&
                       parse_category_key(&parser->category, (enum category_key)index, value);
    parser->keys_seen |= 1U << index;
    return parser->in_table;
}

static bool parse_line(void *contents, const struct ini_entry *entry, int format)
{
    struct parser *parser = contents;
    parser->format = format;
    const bool in_head = text_same(entry->section, "records");
    if (entry->kind == INI_SECTION) {
        *parser = (struct parser){parser->stored, .labels = parser->labels};
        parser->in_table =
            parse_choice(entry->section, record_kind_names, RECORD_KINDS, &parser->category.kind);
        return parser->in_table || in_head;
    }
    if (in_head)
        return parse_head(parser, entry->key, entry->value);
    return parser->in_table && parse_table_key(parser, entry->key, entry->value);
}

static void write_table(const struct record_table *table, struct buffer *out)
{
    const struct record_category *category = &table->category;
    buffer_printf(out, "\n[%s]\nrules = %d\nitems = %s\ncar = %s\n",
                  record_kind_names[category->kind], category->rules_version,
                  category->items ? "on" : "off", car_names[category->car]);
    if (category->kind != RECORD_LAP)
        buffer_printf(out, "mode = %s\nlaps = %d\ncars = %d\ndifficulty = %s\nmixed = %s\n",
                      mode_names[category->mode], category->laps, category->cars,
                      difficulty_names[category->difficulty], category->mixed ? "on" : "off");
    for (const struct record_entry *entry = table->entries; entry < table->entries + table->count;
         entry++)
        ini_add_quoted(out, "entry",
                       text_format("%s %d %s %s %s", number_real(entry->value).text, entry->wave,
                                   entry->date.text, entry->steering[0] ? entry->steering : "-",
                                   entry->name)
                           .text);
    const struct best_sectors *best = &table->sectors;
    if (best_sectors_sum(best) == 0)
        return;
    buffer_add_text(out, "sectors =");
    for (int i = 0; i < 2 * SECTORS; i++)
        buffer_printf(out, " %.4f", i < SECTORS ? best->splits[i] : best->sectors[i - SECTORS]);
    buffer_add_char(out, '\n');
}

static void write_records(const void *contents, struct buffer *out)
{
    const struct track_records *stored = ((const struct parser *)contents)->stored;
    ini_add_quoted(out, "track", stored->track.label);
    for (int i = 0; i < stored->label_count && stored->label_count > 1; i++)
        ini_add_quoted(out, "label", stored->labels[i]);
    buffer_printf(out, "generated = %s\nresults = %d\ndate = %s\n",
                  stored->track.generated ? "yes" : "no", stored->results, stored->date.text);
    for (int i = 0; i < stored->table_count; i++)
        write_table(&stored->tables[i], out);
}

/* Format 1 has no keys for the car, which is always the classic, and only one label. Format 2 has
 * no sectors and no knockouts. The limit of entries is far above what one track gathers; each costs
 * a search of the tables. */
static const struct shared_file_kind records_kind = {
    .section = "records",
    .format = 3,
    .max_bytes = 32 << 20,
    .max_entries = 20 * 1000,
    .read = parse_line,
    .write = write_records,
};

enum shared_file_state records_file_parse(struct track_records *stored, const struct buffer *file,
                                          const char *path, struct error *error)
{
    return shared_file_parse(&records_kind, &(struct parser){.stored = stored}, file, path, error);
}

void records_file_write(struct track_records *stored, struct buffer *out)
{
    shared_file_write(&records_kind, &(struct parser){.stored = stored}, out);
}

static struct path file_path(const struct storage *storage, uint64_t digest)
{
    return paths_join(storage->records.text, text_format("%016" PRIx64 EXTENSION, digest).text);
}

/* Keeps whatever can be read. False, with the reason, unless that is all of it. */
static bool read_file(const struct storage *storage, uint64_t digest, struct track_records *stored,
                      struct error *error)
{
    *stored = (struct track_records){.track.digest = digest};
    const bool valid = shared_file_load(&records_kind, file_path(storage, digest).text,
                                        &(struct parser){.stored = stored}, NULL, error);
    if (!stored->track.label[0])
        text_copy(stored->track.label, sizeof stored->track.label, "Unknown track");
    return valid;
}

static int compare_tracks(const void *first, const void *second)
{
    const struct track_records *a = first, *b = second;
    int order = b->order - a->order;
    if (order == 0)
        order = strcmp(b->date.text, a->date.text);
    if (order == 0)
        order = a->track.generated - b->track.generated;
    if (order == 0)
        order = strcmp(a->track.label, b->track.label);
    return order ? order
                 : (a->track.digest > b->track.digest) - (a->track.digest < b->track.digest);
}

static struct record_list load(const struct storage *storage, bool damaged_too,
                               struct warnings *warnings)
{
    struct record_list list = {0};
    struct file_list files = file_list(storage->records.text, EXTENSION);
    int *order = save_order_read(storage->records.text, &files);
    for (int i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        if (strspn(name, "0123456789abcdef") != DIGEST_DIGITS ||
            strcmp(name + DIGEST_DIGITS, EXTENSION) != 0)
            continue;
        struct track_records stored;
        struct error error;
        const bool valid = read_file(storage, strtoull(name, NULL, 16), &stored, &error);
        stored.order = order[i];
        if (!valid)
            error_set(warnings_add(warnings), "%s", error.text);
        if (stored.table_count > 0 && (valid || damaged_too))
            *LIST_PUSH(list.tracks, list.count) = stored;
        else
            track_records_free(&stored);
    }
    free(order);
    file_list_free(&files);
    if (list.count > 0)
        qsort(list.tracks, (size_t)list.count, sizeof *list.tracks, compare_tracks);
    return list;
}

struct record_list records_load(const struct storage *storage, struct warnings *warnings)
{
    return load(storage, true, warnings);
}

void record_list_free(struct record_list *list)
{
    for (int i = 0; i < list->count; i++)
        track_records_free(&list->tracks[i]);
    free(list->tracks);
    *list = (struct record_list){0};
}

struct best_lap records_best_lap(const struct storage *storage, uint64_t digest, enum car_kind car,
                                 bool items)
{
    struct track_records stored;
    read_file(storage, digest, &stored, NULL);
    const struct record_category category = {RECORD_LAP, RULES_VERSION, car, .items = items};
    const struct record_table *table = track_records_find(&stored, &category);
    const struct best_lap best =
        table ? (struct best_lap){table->entries[0], table->sectors} : (struct best_lap){0};
    track_records_free(&stored);
    return best;
}

bool records_find_lap(const struct storage *storage, uint64_t digest, double seconds,
                      struct record_entry *found)
{
    struct track_records stored;
    read_file(storage, digest, &stored, NULL);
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

static bool remove_track(const struct storage *storage, uint64_t digest)
{
    const bool removed = unlink(file_path(storage, digest).text) == 0;
    if (removed)
        ghost_file_delete(storage, digest);
    return removed;
}

/* Past the limit, removes the records and ghosts of the oldest seeds that were raced only once. */
static void prune(const struct storage *storage, uint64_t new_digest, struct error *notice)
{
    struct file_list files = file_list(storage->records.text, EXTENSION);
    const int batch = int_max(storage->max_tracks * PRUNE_PERCENT / 100, 1);
    const int excess = files.count - storage->max_tracks;
    file_list_free(&files);
    if (excess <= 0 || (excess - 1) % batch != 0)
        return;

    struct record_list list = load(storage, false, NULL);
    int removed = 0;
    for (int i = list.count - 1; i >= 0 && removed < excess - 1 + batch; i--) {
        const struct track_records *stored = &list.tracks[i];
        const uint64_t digest = stored->track.digest;
        if (stored->track.generated && stored->results == 1 && digest != new_digest)
            removed += remove_track(storage, digest);
    }
    record_list_free(&list);
    if (removed > 0)
        error_set(notice, "to make room, the records of %d old seed%s raced only once were removed",
                  removed, removed == 1 ? "" : "s");
}

static bool is_too_large(const struct storage *storage)
{
    return storage->max_bytes > 0 &&
           file_folder_bytes(storage->records.text) + file_folder_bytes(storage->ghosts.text) >
               storage->max_bytes;
}

/* Measuring reads both folders, so it is done after each batch. The latest track always stays. */
static void prune_by_size(const struct storage *storage, struct error *notice)
{
    if (!is_too_large(storage))
        return;
    struct record_list list = load(storage, true, NULL);
    const int batch = int_max(list.count * PRUNE_PERCENT / 100, 1);
    int removed = 0;
    bool too_large = true;
    for (int generated = true; generated >= false; generated--)
        for (int i = list.count - 1; i > 0 && too_large; i--)
            if (list.tracks[i].track.generated == generated &&
                remove_track(storage, list.tracks[i].track.digest) && ++removed % batch == 0)
                too_large = is_too_large(storage);
    record_list_free(&list);
    if (removed > 0)
        error_set(notice, "to stay within %zu KiB, the records of %d old tracks were removed",
                  storage->max_bytes / 1024, removed);
}

bool records_add(const struct storage *storage, const struct record_track *track,
                 const struct record_result *result, struct record_outcome *outcome,
                 struct error *error)
{
    *outcome = (struct record_outcome){0};
    struct file_lock lock; /* one for all the folder */
    if (!file_lock(&lock, paths_join(storage->records.text, "all").text, error))
        return false;
    const struct path path = file_path(storage, track->digest);
    const bool is_new = !file_exists(path.text);
    struct track_records stored = {0};
    struct parser parser = {.stored = &stored};
    bool saved = shared_file_load(&records_kind, path.text, &parser, &outcome->notice, error);
    if (saved) {
        track_records_add_result(&stored, track, result, outcome);
        saved = shared_file_save(&records_kind, path.text, &parser, error);
    }
    if (saved) {
        save_order_add(storage->records.text, strrchr(path.text, '/') + 1);
        if (is_new)
            prune(storage, track->digest, &outcome->notice);
        prune_by_size(storage, &outcome->notice);
    } else {
        memset(outcome->ranks, 0, sizeof outcome->ranks);
    }
    track_records_free(&stored);
    file_unlock(&lock);
    return saved;
}
