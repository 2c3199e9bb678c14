#include "driftty/store/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/shipped.h"
#include "driftty/store/track_file.h"

#define OWN_FOLDER "tracks"

/* From the easiest to the hardest. Shipped tracks that are not named here follow them. */
static const char *const learning_order[] = {
    "oval",    "meadow", "block",   "harbour", "serpent",  "clover",    "castle",
    "icelake", "dunes",  "yard",    "orchard", "airfield", "hairpins",  "islands",
    "spiral",  "rink",   "foundry", "canyon",  "oldtown",  "grandprix",
};

/* Where a track's text is: in the program, or in a file. */
struct origin {
    char name[CATALOG_NAME_SIZE];
    const struct shipped_track *shipped;
    char *path;
};

struct origins {
    struct origin *list;
    int count;
};

static const struct shipped_track *find_shipped(const char *name)
{
    for (const struct shipped_track *track = shipped_tracks; track->name; track++)
        if (text_same(track->name, name))
            return track;
    return NULL;
}

/* The exact name if it is there, or else one that differs in letter case. */
static struct origin *find_origin(const struct origins *origins, const char *name)
{
    struct origin *found = NULL;
    for (int i = origins->count - 1; i >= 0; i--) {
        if (!strcmp(origins->list[i].name, name))
            return &origins->list[i];
        if (text_same(origins->list[i].name, name))
            found = &origins->list[i];
    }
    return found;
}

static void add_shipped(struct origins *origins, const struct shipped_track *track)
{
    if (!track || find_origin(origins, track->name))
        return;
    struct origin *origin = LIST_PUSH(origins->list, origins->count);
    text_copy(origin->name, sizeof origin->name, track->name);
    origin->shipped = track;
}

static void add_folder(struct origins *origins, struct path folder)
{
    struct file_list files = file_list(folder.text, TRACK_FILE_EXTENSION);
    for (int i = 0; i < files.count; i++) {
        struct origin own = {0};
        catalog_name_of(files.names[i], own.name);
        const struct path path = paths_join(folder.text, files.names[i]);
        own.path = memory_clone(path.text, (int)strlen(path.text) + 1, 1);
        *LIST_PUSH(origins->list, origins->count) = own;
    }
    file_list_free(&files);
}

static int compare_origins(const void *first, const void *second)
{
    const struct origin *a = *(const struct origin *const *)first;
    const struct origin *b = *(const struct origin *const *)second;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

/* Of files with one name the first stays, and the order is kept. */
static void drop_repeated_names(struct origins *origins)
{
    struct origin **sorted = MEMORY_NEW(struct origin *, origins->count);
    for (int i = 0; i < origins->count; i++)
        sorted[i] = &origins->list[i];
    qsort(sorted, (size_t)origins->count, sizeof(struct origin *), compare_origins);
    for (int i = 1; i < origins->count; i++) {
        if (!strcmp(sorted[i]->name, sorted[i - 1]->name)) {
            free(sorted[i]->path);
            sorted[i]->path = NULL;
        }
    }
    free(sorted);
    int kept = 0;
    for (int i = 0; i < origins->count; i++)
        if (origins->list[i].path)
            origins->list[kept++] = origins->list[i];
    origins->count = kept;
}

static struct origins origins_list(void)
{
    struct origins origins = {0};
    add_folder(&origins, paths_user(PATH_DATA, OWN_FOLDER));
    add_folder(&origins, paths_user(PATH_DATA, ""));
    drop_repeated_names(&origins);
    for (int i = 0; i < COUNT_OF(learning_order); i++)
        add_shipped(&origins, find_shipped(learning_order[i]));
    for (const struct shipped_track *track = shipped_tracks; track->name; track++)
        add_shipped(&origins, track);
    return origins;
}

static void origins_free(struct origins *origins)
{
    for (int i = 0; i < origins->count; i++)
        free(origins->list[i].path);
    free(origins->list);
}

static void title_from_name(char title[SOURCE_NAME_SIZE], const char *name)
{
    if (!title[0])
        text_clean(title, SOURCE_NAME_SIZE, name, SOURCE_TITLE_WIDTH);
}

static bool read_origin(const struct origin *origin, struct track_source *source,
                        struct warnings *warnings, struct error *error)
{
    const struct shipped_track *shipped = origin->shipped;
    if (shipped ? !track_file_parse(origin->name, shipped->bytes, shipped->size, source, warnings,
                                    error)
                : !track_file_read(origin->path, source, warnings, error))
        return false;
    title_from_name(source->title, origin->name);
    return true;
}

const struct catalog_entry *catalog_entry_at(const struct catalog *catalog, int index)
{
    struct catalog_entry *entry = &catalog->entries[index];
    if (entry->described)
        return entry;
    struct origin origin = {.shipped = entry->path ? NULL : find_shipped(entry->name),
                            .path = entry->path};
    memcpy(origin.name, entry->name, sizeof origin.name);
    struct track_source source;
    struct track track = {0};
    entry->broken =
        !read_origin(&origin, &source, NULL, &entry->error) ||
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

static void sort_into_groups(struct catalog *catalog)
{
    struct catalog_entry *sorted = MEMORY_NEW(struct catalog_entry, catalog->count), *next = sorted;
    for (enum group group = GROUP_RACES; group < GROUPS; group++)
        for (int i = 0; i < catalog->count; i++)
            if (group_of(&catalog->entries[i]) == group)
                *next++ = catalog->entries[i];
    free(catalog->entries);
    catalog->entries = sorted;
}

struct catalog catalog_list(void)
{
    struct origins origins = origins_list();
    struct catalog catalog = {MEMORY_NEW(struct catalog_entry, origins.count), origins.count};
    for (int i = 0; i < origins.count; i++) {
        memcpy(catalog.entries[i].name, origins.list[i].name, CATALOG_NAME_SIZE);
        catalog.entries[i].path = origins.list[i].path;
        if (origins.list[i].shipped)
            catalog_entry_at(&catalog, i);
    }
    free(origins.list);
    sort_into_groups(&catalog);
    return catalog;
}

struct catalog catalog_scan(void)
{
    struct catalog catalog = catalog_list();
    for (int i = 0; i < catalog.count; i++)
        catalog_entry_at(&catalog, i);
    sort_into_groups(&catalog);
    return catalog;
}

void catalog_free(struct catalog *catalog)
{
    for (int i = 0; i < catalog->count; i++)
        free(catalog->entries[i].path);
    free(catalog->entries);
    *catalog = (struct catalog){0};
}

static bool unknown(const struct origins *origins, const char *wanted, const char *name,
                    struct error *error)
{
    const char **names = MEMORY_NEW(const char *, origins->count);
    for (int i = 0; i < origins->count; i++)
        names[i] = origins->list[i].name;
    const int close = text_closest(name, names, origins->count);
    if (close >= 0)
        error_at(error, wanted, 0, "no such track or file; did you mean %s?", names[close]);
    else
        error_at(error, wanted, 0, "no such track or file; \"driftty tracks\" lists the tracks");
    free(names);
    return false;
}

static const struct origin *resolve(const struct origins *origins, const char *wanted,
                                    const struct origin *as_file)
{
    const struct origin *named = find_origin(origins, wanted);
    if (named)
        return named;
    return file_exists(wanted) ? as_file : find_origin(origins, as_file->name);
}

bool catalog_read(const char *wanted, struct track_source *source, struct path *path,
                  struct warnings *warnings, struct error *error)
{
    *source = (struct track_source){0};
    const bool is_path = strchr(wanted, '/') != NULL;
    struct origins origins = is_path ? (struct origins){0} : origins_list();
    struct origin as_file = {.path = memory_clone(wanted, (int)strlen(wanted) + 1, 1)};
    catalog_name_of(wanted, as_file.name);
    const struct origin *origin = is_path ? &as_file : resolve(&origins, wanted, &as_file);
    const bool read = origin ? read_origin(origin, source, warnings, error)
                             : unknown(&origins, wanted, as_file.name, error);
    if (path)
        snprintf(path->text, sizeof path->text, "%s", origin && origin->path ? origin->path : "");
    free(as_file.path);
    origins_free(&origins);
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
    struct buffer file = {0};
    buffer_printf(&file, OWN_FOLDER "/%s" TRACK_FILE_EXTENSION, name);
    for (char *slash = file.data + sizeof OWN_FOLDER; (slash = strchr(slash, '/'));)
        *slash = '-';
    /* A leading dot would hide it from the catalogue. */
    if (file.data[sizeof OWN_FOLDER] == '.')
        file.data[sizeof OWN_FOLDER] = '_';
    const struct path path = paths_user(PATH_DATA, file.data);
    buffer_free(&file);
    return path;
}

void catalog_name_of(const char *wanted, char name[CATALOG_NAME_SIZE])
{
    const char *slash = strrchr(wanted, '/');
    snprintf(name, CATALOG_NAME_SIZE, "%s", slash ? slash + 1 : wanted);
    char *dot = strrchr(name, '.');
    if (dot && dot > name && text_same(dot, TRACK_FILE_EXTENSION))
        *dot = '\0';
}
