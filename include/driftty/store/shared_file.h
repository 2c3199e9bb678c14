/* A versioned INI file that any number of games may read and save at once. Its first section gives
 * the `format`, and it closes with [end], so that a cut is noticed. */
#ifndef DRIFTTY_STORE_SHARED_FILE_H
#define DRIFTTY_STORE_SHARED_FILE_H

#include "driftty/store/ini.h"

enum shared_file_state { SHARED_FILE_WHOLE, SHARED_FILE_DAMAGED, SHARED_FILE_NEWER };

/* `contents` is what the file holds, in memory. It starts empty, and is the caller's to free. */
struct shared_file_kind {
    const char *section; /* the first */
    int format;          /* that is written, and the newest that is read */
    size_t max_bytes;
    int max_entries; /* the most keys named "entry" that are read; 0 for no limit */
    /* Takes a heading or a pair of a file in that format. False if the line is damaged. */
    bool (*read)(void *contents, const struct ini_entry *entry, int format);
    /* Appends what goes between the format and the end. */
    void (*write)(const void *contents, struct buffer *out);
};

/* Of a damaged text it keeps what is beyond doubt, and of a newer format nothing; `error` then says
 * what is wrong, under the name `path`. */
enum shared_file_state shared_file_parse(const struct shared_file_kind *kind, void *contents,
                                         const struct buffer *text, const char *path,
                                         struct error *error);
void shared_file_write(const struct shared_file_kind *kind, const void *contents,
                       struct buffer *out);

/* For a `read`: a whole number within those limits. On failure `count` is left alone. */
bool shared_file_parse_count(const char *text, int least, int most, int *count);

/* A missing file is an empty one. A damaged file is a failure, but what is legible is read. Before
 * a save, give a `notice`: a damaged file is then set aside and no failure, and the notice says so.
 * One in a newer format is always a failure, so that it is left alone. */
bool shared_file_load(const struct shared_file_kind *kind, const char *path, void *contents,
                      struct error *notice, struct error *error);
/* Hold a lock from before the load. Saves are by rename, so a mere reader needs none. */
bool shared_file_save(const struct shared_file_kind *kind, const char *path, const void *contents,
                      struct error *error);

#endif
