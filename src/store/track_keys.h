/* The sections and keys of a track file, and what each does to the source that is being read. */
#ifndef DRIFTTY_STORE_TRACK_KEYS_H
#define DRIFTTY_STORE_TRACK_KEYS_H

#include "driftty/store/ini.h"
#include "driftty/track/source.h"

enum { TRACK_SECTIONS = 11, TRACK_SECTION_KEYS = 6, TRACK_NODE_NUMBERS = 4 };

/* How the nodes are written, by the count of their numbers. */
struct node_forms {
    bool plain[TRACK_NODE_NUMBERS + 1];      /* some node has no decimal comma */
    int comma_lines[TRACK_NODE_NUMBERS + 1]; /* the first node that has just one, or 0 */
    bool several_commas;                     /* some node has more */
};

struct track_reader {
    const char *file;
    struct warnings *warnings; /* may be null */
    struct track_source *source;
    const struct ini_entry *entry; /* the current line */
    struct error cause;            /* of a failure, without file or line */
    int rows, points;              /* read so far */
    int format;                    /* as the file gives it, or 0 */
    struct node_forms node_forms;
};

enum key_rule {
    KEY_REPEATS = 1,
    KEY_NEEDED = 2,
};

struct track_key {
    const char *name; /* null past a section's last key */
    bool (*read)(struct track_reader *reader);
    unsigned rules;
};

struct track_section {
    const char *name;
    /* Called at the heading with the NAME after its first word; may be null. */
    bool (*open)(struct track_reader *reader, const struct track_section *section,
                 const char *name);
    int kind;   /* the track_kind or shape_kind that it makes */
    bool named; /* each heading starts a new thing */
    struct track_key keys[TRACK_SECTION_KEYS];
};

/* [track] comes first, and `format` first in it. */
extern const struct track_section track_sections[TRACK_SECTIONS];

/* Once all is read: warns of a node whose decimal comma was more likely meant to separate two
 * numbers. */
void track_keys_warn_of_comma(const struct track_reader *reader);

#endif
