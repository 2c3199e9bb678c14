/* The folder of sheets. Saves are by rename, so only a writer needs the lock. */
#include "driftty/store/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "store/records_file.h"

#define EXTENSION ".records"

enum {
    DIGEST_DIGITS = 16,
    MAX_SHEET_BYTES = 32 * 1024 * 1024,
    /* Making room means reading every sheet, so it is done for this share of them at a time. */
    ROOM_PERCENT = 5,
};

struct records records_default(void)
{
    return (struct records){paths_user(PATH_DATA, "records"), RECORDS_MAX_TRACKS};
}

static struct path sheet_path(const struct records *records, uint64_t digest)
{
    char name[DIGEST_DIGITS + sizeof EXTENSION];
    snprintf(name, sizeof name, "%016" PRIx64 EXTENSION, digest);
    return paths_join(records->folder.text, name);
}

/* Keeps whatever can be read. False, with the reason, unless that is all of it. */
static bool read_sheet(const struct records *records, uint64_t digest, struct track_records *sheet,
                       struct error *error)
{
    *sheet = (struct track_records){.track.digest = digest};
    const struct path path = sheet_path(records, digest);
    struct buffer file = {0};
    const bool sound = file_read(path.text, MAX_SHEET_BYTES, &file, error) &&
                       track_records_parse(sheet, &file, path.text, error) == RECORDS_FILE_WHOLE;
    buffer_free(&file);
    if (!sheet->track.label[0])
        text_copy(sheet->track.label, sizeof sheet->track.label, "Unknown track");
    return sound;
}

static int compare_sheets(const void *first, const void *second)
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
    struct record_list book = {0};
    struct file_list files = file_list(records->folder.text, EXTENSION);
    for (int i = 0; i < files.count; i++) {
        const char *name = files.names[i];
        if (strspn(name, "0123456789abcdef") != DIGEST_DIGITS ||
            strcmp(name + DIGEST_DIGITS, EXTENSION) != 0)
            continue;
        struct track_records sheet;
        struct error error;
        const bool sound = read_sheet(records, strtoull(name, NULL, 16), &sheet, &error);
        if (!sound)
            error_set(warnings_add(warnings), "%s", error.text);
        if (sheet.table_count > 0 && (sound || damaged_too))
            *LIST_PUSH(book.sheets, book.count) = sheet;
        else
            track_records_free(&sheet);
    }
    file_list_free(&files);
    if (book.count > 0)
        qsort(book.sheets, (size_t)book.count, sizeof *book.sheets, compare_sheets);
    return book;
}

struct record_list records_load(const struct records *records, struct warnings *warnings)
{
    return load(records, true, warnings);
}

void record_list_free(struct record_list *book)
{
    for (int i = 0; i < book->count; i++)
        track_records_free(&book->sheets[i]);
    free(book->sheets);
    *book = (struct record_list){0};
}

bool records_best_lap(const struct records *records, uint64_t digest, bool items,
                      struct record_entry *best)
{
    struct track_records sheet;
    read_sheet(records, digest, &sheet, NULL);
    const struct record_terms terms =
        records_terms(RECORD_LAP, &(struct race_plan){.rules.items = items});
    const struct record_table *table = track_records_find(&sheet, &terms);
    const bool found = table != NULL;
    if (found)
        *best = table->entries[0];
    track_records_free(&sheet);
    return found;
}

/* A seed that was drawn once, long ago, and never asked for again is not missed. */
static void make_room(const struct records *records, uint64_t newcomer, struct error *notice)
{
    struct file_list files = file_list(records->folder.text, EXTENSION);
    const int batch = int_max(records->max_tracks * ROOM_PERCENT / 100, 1);
    const int excess = files.count - records->max_tracks;
    file_list_free(&files);
    if (excess <= 0 || (excess - 1) % batch != 0)
        return;

    struct record_list book = load(records, false, NULL);
    int removed = 0;
    for (int i = book.count - 1; i >= 0 && removed < excess - 1 + batch; i--) {
        const struct track_records *sheet = &book.sheets[i];
        if (sheet->track.generated && sheet->results == 1 && sheet->track.digest != newcomer)
            removed += unlink(sheet_path(records, sheet->track.digest).text) == 0;
    }
    record_list_free(&book);
    if (removed > 0)
        error_set(notice, "to make room, the records of %d old seed%s raced only once were removed",
                  removed, removed == 1 ? "" : "s");
}

/* A copy, so that a failure after it still leaves the original in place. */
static bool set_aside(const char *path, const struct buffer *file, struct error *notice,
                      struct error *error)
{
    struct buffer aside = {0};
    file_name_aside(path, &aside);
    const bool saved = file_save(aside.data, buffer_text(file), file->size, error);
    if (saved)
        error_at(notice, aside.data, 0,
                 "damaged records were set aside here; those still legible are kept");
    buffer_free(&aside);
    return saved;
}

static bool read_for_change(const char *path, struct track_records *sheet, struct error *notice,
                            struct error *error)
{
    struct buffer file = {0};
    bool usable = file_read(path, MAX_SHEET_BYTES, &file, error);
    if (usable) {
        const enum records_file_state state = track_records_parse(sheet, &file, path, error);
        usable = state == RECORDS_FILE_WHOLE ||
                 (state == RECORDS_FILE_DAMAGED && set_aside(path, &file, notice, error));
    }
    buffer_free(&file);
    return usable;
}

static void enter_result(struct track_records *sheet, const struct record_track *track,
                         const struct record_result *result, struct record_outcome *outcome)
{
    /* Several seeds may give one track, and a file may hold it too. A title says the most. */
    if (!track->generated || sheet->track.generated || !sheet->track.label[0])
        sheet->track = *track;
    sheet->results = int_max(sheet->results, sheet->table_count > 0) + 1;
    sheet->date = result->who.date;
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        if (result->values[kind] <= 0)
            continue;
        const struct record_terms terms = records_terms((enum record_kind)kind, &result->plan);
        const struct record_table *table = track_records_find(sheet, &terms);
        struct record_entry entry = result->who;
        entry.value = result->values[kind];
        outcome->previous[kind] = table ? table->entries[0].value : 0;
        outcome->ranks[kind] = track_records_enter(sheet, &terms, &entry);
    }
}

static bool add_locked(const struct records *records, const struct record_track *track,
                       const struct record_result *result, struct record_outcome *outcome,
                       struct error *error)
{
    const struct path path = sheet_path(records, track->digest);
    const bool is_new = !file_exists(path.text);
    struct track_records sheet = {0};
    bool saved = is_new || read_for_change(path.text, &sheet, &outcome->notice, error);
    if (saved) {
        enter_result(&sheet, track, result, outcome);
        struct buffer file = {0};
        track_records_write(&sheet, &file);
        saved = file_save(path.text, file.data, file.size, error);
        buffer_free(&file);
    }
    track_records_free(&sheet);
    if (saved && is_new)
        make_room(records, track->digest, &outcome->notice);
    return saved;
}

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
