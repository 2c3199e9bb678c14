/* The tracks that can be asked for by name: the shipped ones, and the player's own. */
#ifndef DRIFTTY_STORE_CATALOG_H
#define DRIFTTY_STORE_CATALOG_H

#include "driftty/os/paths.h"
#include "driftty/track/track.h"

enum { CATALOG_NAME_SIZE = 256 };

struct catalog_entry {
    char name[CATALOG_NAME_SIZE]; /* the file's stem, as it is: clean it before showing it */
    char title[SOURCE_NAME_SIZE]; /* the name inside the file, or else the stem; safe to show */
    char about[SOURCE_ABOUT_SIZE];
    enum track_kind kind;
    int laps; /* 0 leaves it to the player */
    double length;
    char *path;  /* of the player's own file; null for a shipped track */
    bool broken; /* then `error` says why, and the figures mean nothing */
    struct error error;
    bool described; /* until then, only `name` and `path` are known */
};

struct catalog {
    struct catalog_entry *entries;
    int count;
};

/* Shipped race tracks in the order in which to learn them, shipped arenas, then the player's by
 * name. No name comes twice: the player's file replaces a shipped track of the same name. It opens
 * none of the player's files, so take entries through catalog_entry_at. */
struct catalog catalog_list(void);
/* Reads and builds the track when it is first asked for. */
const struct catalog_entry *catalog_entry_at(const struct catalog *catalog, int index);
/* The same list with every entry described, and the broken ones last. */
struct catalog catalog_scan(void);
void catalog_free(struct catalog *catalog);

/* `wanted` is a name, in any letter case, or a path: it is a path if it has a slash, or names a
 * file and no track. An unknown name gets a suggestion. A track without a title takes the file's
 * stem. `warnings` may be null. On failure there is nothing to free. */
bool catalog_load(const char *wanted, struct track *track, struct warnings *warnings,
                  struct error *error);
/* The same without building, for the editor. If `path` is not null, it is set to the file that was
 * read, or emptied for a shipped track. */
bool catalog_read(const char *wanted, struct track_source *source, struct path *path,
                  struct warnings *warnings, struct error *error);
/* Only ever the shipped track, whatever the player has, as a cup needs. */
bool catalog_load_shipped(const char *name, struct track *track, struct error *error);

/* Where the player's track of that name is saved. A slash or a leading dot in it is replaced. */
struct path catalog_own_path(const char *name);
/* The name that a name or a path stands for: no folder and no extension. */
void catalog_name_of(const char *wanted, char name[CATALOG_NAME_SIZE]);

/* A file of tracks/, which tracks/embed.sh compiles into the program. */
struct shipped_track {
    const char *name; /* the file's stem */
    const unsigned char *bytes;
    size_t size;
};

/* Ends with a null name. */
extern const struct shipped_track shipped_tracks[];

#endif
