/* The container format of replays and ghosts: a line that says what it is, a byte for the format's
 * version, the contents, and a word with the FNV-1a checksum of all that. */
#ifndef DRIFTTY_STORE_CONTAINER_H
#define DRIFTTY_STORE_CONTAINER_H

#include "driftty/replay/bits.h"

struct container_kind {
    const char *noun;  /* the first line is "driftty NOUN" */
    int oldest_format; /* that is still read */
    int format;        /* that is written, and the newest that is read */
    size_t max_bytes;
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
struct bit_writer container_begin(const struct container_kind *kind, struct buffer *file);
void container_end(struct buffer *file);
/* Ends the file, saves it and frees the buffer. */
bool container_save(struct buffer *file, const char *path, struct error *error);

/* Reads and checks a file, and gives a reader of its contents and the format that they are in.
 * `format` may be null. `file` is the caller's to free. */
bool container_open(const struct container_kind *kind, const char *path, struct buffer *file,
                    struct bit_reader *contents, int *format, struct error *error);
/* What to do with a ghost or a replay that was given in place of something else; or null. */
const char *container_advice(const struct buffer *file);
/* Goes by its first line alone. */
bool container_is_of_kind(const struct container_kind *kind, const char *path);
/* Whether the file is whole, and in a format that only a later driftty reads. */
bool container_is_newer(const struct container_kind *kind, const char *path);
/* Whether the contents were all in range and have all been read. */
bool container_check(const struct container_kind *kind, const char *path,
                     const struct bit_reader *contents, struct error *error);

#endif
