/* The container format of replays and ghosts: a line that says what it is, a byte for the format's
 * version, the contents, and a word with the FNV-1a checksum of all that. */
#ifndef DRIFTTY_STORE_CONTAINER_H
#define DRIFTTY_STORE_CONTAINER_H

#include "driftty/replay/bits.h"
#include "driftty/replay/ghost.h"

/* Contents that are being read or written. The functions that take it do whichever it is. */
struct container {
    int format;
    struct bits bits;
    struct buffer track; /* the text of the file's track, if it has one */
};

struct container_kind {
    const char *noun;  /* the first line is "driftty NOUN" */
    int oldest_format; /* that is still read */
    int oldest_with_track;
    int format; /* that is written, and the newest that is read */
    size_t max_bytes;
    /* Goes through the contents in their order, for container_load and container_save alike. */
    void (*fields)(struct container *container, void *contents);
};

/* A word has its low byte first. */
enum { CONTAINER_WORD_BYTES = 8 };

/* Written out, so that it compiles to one load. */
static inline uint64_t container_get_word(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

void container_put_word(struct buffer *out, uint64_t word);

/* Starts a file in an empty buffer, and gives a writer for its contents. */
struct bits container_begin(const struct container_kind *kind, struct buffer *file);
void container_end(struct buffer *file);
/* It frees the buffer too. */
bool container_end_and_save(struct buffer *file, const char *path, struct error *error);
/* Reads and checks a file, for its contents to be read. `file` is the caller's to free. */
bool container_open(const struct container_kind *kind, const char *path, struct buffer *file,
                    struct container *container, struct error *error);

/* `fields` assigns to the contents even here, so give it a shallow copy. */
bool container_save(const struct container_kind *kind, const char *path, void *contents,
                    const struct track_source *source, struct error *error);
/* `source` may be null, and stays as it is if the format has no track. */
bool container_load(const struct container_kind *kind, const char *path, void *contents,
                    struct track_source *source, struct error *error);

/* Each of these writes a field or reads it. */
#define CONTAINER_FIELD(container, field, low, high) \
    ((field) = (__typeof__(field))bits_within(&(container)->bits, (int)(field), low, high))
void container_name(struct container *container, char name[NAME_SIZE]);
void container_look(struct container *container, struct car_look *look);

enum { CONTAINER_OTHER_KIND = -2, CONTAINER_DAMAGED = -1 };

/* The format that the file is in, or one of those. */
int container_format(const struct container_kind *kind, const char *path);
/* What to do with a ghost or a replay that was given in place of something else; or null. */
const char *container_advice(const struct buffer *file);

#endif
