#include "driftty/store/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/track_file.h"

#define OWN_FOLDER "tracks"

/* In the order of the cups. Shipped tracks that are not named here follow them. */
static const char *const learning_order[] = {
    "oval",    "meadow",    "block",   "harbour", "serpent",  "clover",    "castle",
    "icelake", "dunes",     "yard",    "orchard", "airfield", "hairpins",  "islands",
    "spiral",  "rink",      "foundry", "canyon",  "oldtown",  "grandprix", "eight",
    "viaduct", "corkscrew", "summit",  "flyover",
};

static const struct shipped_track *find_shipped(const char *name)
{
    for (const struct shipped_track *track = shipped_tracks; track->name; track++)
        if (text_same(track->name, name))
            return track;
    return NULL;
}

/* The exact name if it is there, or else one that differs in letter case. */
static struct catalog_entry *find_entry(const struct catalog *catalog, const char *name)
{
    struct catalog_entry *found = NULL;
    for (int i = catalog->count - 1; i >= 0; i--) {
        if (!strcmp(catalog->entries[i].name, name))
            return &catalog->entries[i];
        if (text_same(catalog->entries[i].name, name))
            found = &catalog->entries[i];
    }
    return found;
}

static void add_shipped(struct catalog *catalog, const char *name)
{
    if (find_shipped(name) && !find_entry(catalog, name))
        text_copy(LIST_PUSH(catalog->entries, catalog->count)->name, CATALOG_NAME_SIZE, name);
}

/* Of files with one name the first stays. The search for it is slow, and is needed only in a second
 * folder, or once an extension has come in another letter case. */
static void add_folder(struct catalog *catalog, struct path folder)
{
    struct file_list files = file_list(folder.text, TRACK_FILE_EXTENSION);
    bool may_repeat = catalog->count > 0;
    for (int i = 0; i < files.count; i++) {
        struct catalog_entry own = {0};
        catalog_name_of(files.names[i], own.name);
        may_repeat |= strcmp(strrchr(files.names[i], '.'), TRACK_FILE_EXTENSION) != 0;
        const struct catalog_entry *like = may_repeat ? find_entry(catalog, own.name) : NULL;
        if (like && strcmp(like->name, own.name) == 0)
            continue;
        const struct path path = paths_join(folder.text, files.names[i]);
        own.path = memory_clone(path.text, (int)strlen(path.text) + 1, 1);
        *LIST_PUSH(catalog->entries, catalog->count) = own;
    }
    file_list_free(&files);
}

/* No entry is described yet. */
static struct catalog list_names(void)
{
    struct catalog catalog = {0};
    add_folder(&catalog, paths_user(PATH_DATA, OWN_FOLDER));
    add_folder(&catalog, paths_user(PATH_DATA, ""));
    for (int i = 0; i < COUNT_OF(learning_order); i++)
        add_shipped(&catalog, learning_order[i]);
    for (const struct shipped_track *track = shipped_tracks; track->name; track++)
        add_shipped(&catalog, track->name);
    return catalog;
}

static void title_from_name(char title[SOURCE_NAME_SIZE], const char *name)
{
    if (!title[0])
        text_clean(title, SOURCE_NAME_SIZE, name, SOURCE_TITLE_WIDTH);
}

static bool read_entry(const struct catalog_entry *entry, struct track_source *source,
                       struct warnings *warnings, struct error *error)
{
    const struct shipped_track *shipped = entry->path ? NULL : find_shipped(entry->name);
    if (shipped
            ? !track_file_parse(entry->name, shipped->bytes, shipped->size, source, warnings, error)
            : !track_file_read(entry->path, source, warnings, error))
        return false;
    title_from_name(source->title, entry->name);
    return true;
}

const struct catalog_entry *catalog_entry_at(const struct catalog *catalog, int index)
{
    struct catalog_entry *entry = &catalog->entries[index];
    if (entry->described)
        return entry;
    struct track_source source;
    struct track track = {0};
    entry->broken =
        !read_entry(entry, &source, NULL, &entry->error) ||
        !track_file_build(entry->path ? entry->path : entry->name, &source, &track, &entry->error);
    memcpy(entry->title, source.title, sizeof entry->title);
    memcpy(entry->about, source.about, sizeof entry->about);
    title_from_name(entry->title, entry->name);
    entry->kind = source.kind;
    entry->laps = source.laps;
    entry->length = track.length;
    entry->described = true;
    track_free(&track);
    source_free(&source);
    return entry;
}

enum group { GROUP_RACES, GROUP_ARENAS, GROUP_OWN, GROUP_BROKEN, GROUPS };

static enum group group_of(const struct catalog_entry *entry)
{
    if (entry->path)
        return entry->broken ? GROUP_BROKEN : GROUP_OWN;
    return entry->kind == TRACK_ARENA ? GROUP_ARENAS : GROUP_RACES;
}

static struct catalog list_in_groups(bool describe_own)
{
    const struct catalog names = list_names();
    for (int i = 0; i < names.count; i++)
        if (describe_own || !names.entries[i].path)
            catalog_entry_at(&names, i);
    struct catalog sorted = {MEMORY_NEW(struct catalog_entry, names.count), 0};
    for (enum group group = GROUP_RACES; group < GROUPS; group++)
        for (int i = 0; i < names.count; i++)
            if (group_of(&names.entries[i]) == group)
                sorted.entries[sorted.count++] = names.entries[i];
    free(names.entries);
    return sorted;
}

struct catalog catalog_list(void)
{
    return list_in_groups(false);
}

struct catalog catalog_scan(void)
{
    return list_in_groups(true);
}

void catalog_free(struct catalog *catalog)
{
    for (int i = 0; i < catalog->count; i++)
        free(catalog->entries[i].path);
    free(catalog->entries);
    *catalog = (struct catalog){0};
}

static bool unknown(const struct catalog *catalog, const char *wanted, const char *name,
                    struct error *error)
{
    const char **names = MEMORY_NEW(const char *, catalog->count);
    for (int i = 0; i < catalog->count; i++)
        names[i] = catalog->entries[i].name;
    const int close = text_closest(name, names, catalog->count);
    if (close >= 0)
        error_at(error, wanted, 0, "no such track or file; did you mean %s?", names[close]);
    else
        error_at(error, wanted, 0, "no such track or file; \"driftty tracks\" lists the tracks");
    free(names);
    return false;
}

bool catalog_read(const char *wanted, struct track_source *source, struct path *path,
                  struct warnings *warnings, struct error *error)
{
    *source = (struct track_source){0};
    const bool is_path = strchr(wanted, '/') != NULL;
    struct catalog catalog = is_path ? (struct catalog){0} : list_names();
    struct catalog_entry as_file = {.path = memory_clone(wanted, (int)strlen(wanted) + 1, 1)};
    catalog_name_of(wanted, as_file.name);
    const struct catalog_entry *entry = find_entry(&catalog, wanted);
    if (!entry)
        entry = is_path || file_exists(wanted) ? &as_file : find_entry(&catalog, as_file.name);
    const bool read = entry ? read_entry(entry, source, warnings, error)
                            : unknown(&catalog, wanted, as_file.name, error);
    if (path)
        snprintf(path->text, sizeof path->text, "%s", entry && entry->path ? entry->path : "");
    free(as_file.path);
    catalog_free(&catalog);
    return read;
}

bool catalog_load(const char *wanted, struct track *track, struct warnings *warnings,
                  struct error *error)
{
    struct track_source source;
    struct path path;
    const bool loaded = catalog_read(wanted, &source, &path, warnings, error) &&
                        track_file_build(path.text[0] ? path.text : wanted, &source, track, error);
    source_free(&source);
    return loaded;
}

bool catalog_load_shipped(const char *name, struct track *track, struct error *error)
{
    const struct shipped_track *shipped = find_shipped(name);
    if (!shipped)
        return error_at(error, name, 0, "no such track is shipped");
    return track_file_load_bytes(name, shipped->bytes, shipped->size, track, NULL, error);
}

struct path catalog_own_path(const char *name)
{
    struct formatted_text file = text_format("%s" TRACK_FILE_EXTENSION, name);
    for (char *slash = file.text; (slash = strchr(slash, '/'));)
        *slash = '-';
    /* A leading dot would hide it from the catalogue. */
    if (file.text[0] == '.')
        file.text[0] = '_';
    return paths_join(paths_user(PATH_DATA, OWN_FOLDER).text, file.text);
}

void catalog_name_of(const char *wanted, char name[CATALOG_NAME_SIZE])
{
    const char *slash = strrchr(wanted, '/');
    snprintf(name, CATALOG_NAME_SIZE, "%s", slash ? slash + 1 : wanted);
    char *dot = strrchr(name, '.');
    if (dot && dot > name && text_same(dot, TRACK_FILE_EXTENSION))
        *dot = '\0';
}
