/* The sections and keys of a track file, and what each does to the source that is being read. */
#ifndef DRIFTTY_STORE_TRACK_KEYS_H
#define DRIFTTY_STORE_TRACK_KEYS_H

#include "driftty/store/ini.h"
#include "driftty/store/track_file.h"

enum { TRACK_SECTIONS = 11, TRACK_SECTION_KEYS = 6, TRACK_NODE_NUMBERS = 4, TRACK_LIST_SIZE = 256 };

/* How the nodes are written, by the count of their numbers. */
struct node_forms {
    bool plain[TRACK_NODE_NUMBERS + 1];      /* some node has no decimal comma */
    int comma_lines[TRACK_NODE_NUMBERS + 1]; /* the first node that has just one, or 0 */
    bool several_commas;                     /* some node has more */
};

/* Where a section and its keys were last seen; 0 for not yet. */
struct section_lines {
    int line;
    int key_lines[TRACK_SECTION_KEYS];
};

struct track_reader {
    const char *file;
    struct warnings *warnings; /* may be null */
    struct error *error;
    struct track_source *source;
    const struct ini_entry *entry;       /* the current line */
    const struct track_section *section; /* null in an unknown one, and before the first */
    const struct track_key *key;
    void *section_data; /* the source, or its last shape or mover */
    struct section_lines seen[TRACK_SECTIONS];
    int rows, points; /* read so far */
    int format;       /* as the file gives it, or 0 */
    struct node_forms node_forms;
};

struct track_key {
    const char *name; /* null past a section's last key */
    bool (*read)(struct track_reader *reader);
    size_t offset, size; /* of its field in the section's data, if it has one */
    double low, high;    /* of a number, of the index of a choice, or of the width of a text */
    const char *unit;
    const char *const *choices;
    bool repeats, needed;
};

struct track_section {
    const char *name;
    bool (*open)(struct track_reader *reader); /* called at the heading; may be null */
    int kind;                                  /* the track_kind or shape_kind that it makes */
    bool named;                                /* each heading starts a new thing */
    struct track_key keys[TRACK_SECTION_KEYS];
};

#define TRACK_FAIL(reader, ...) \
    error_at((reader)->error, (reader)->file, (reader)->entry->line, __VA_ARGS__)
#define TRACK_WARN(reader, ...) \
    error_at(warnings_add((reader)->warnings), (reader)->file, (reader)->entry->line, __VA_ARGS__)

/* [track] comes first, and `format` first in it. */
extern const struct track_section track_sections[TRACK_SECTIONS];

/* Once all is read: warns of a node whose decimal comma more likely separates two numbers. */
void track_keys_warn_of_comma(const struct track_reader *reader);

#endif
