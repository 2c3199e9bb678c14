/* The container format of replays and ghosts: a line that says what it is, a byte for the format's
 * version, the contents, and a 64-bit FNV-1a checksum of all that, low byte first. */
#ifndef DRIFTTY_STORE_CONTAINER_H
#define DRIFTTY_STORE_CONTAINER_H

#include "driftty/replay/bits.h"

struct container_kind {
    const char *noun;  /* the first line is "driftty NOUN" */
    int oldest_format; /* that is still read */
    int format;        /* that is written, and the newest that is read */
    size_t max_bytes;
};

/* Starts a file in an empty buffer, and gives a writer for its contents. */
struct bit_writer container_begin(const struct container_kind *kind, struct buffer *file);
void container_end(struct buffer *file);
/* Ends the file, saves it and frees the buffer. */
bool container_save(struct buffer *file, const char *path, struct error *error);

/* Reads and checks a file, and gives a reader of its contents and the format that they are in.
 * `format` may be null. `file` is the caller's to free. */
bool container_open(const struct container_kind *kind, const char *path, struct buffer *file,
                    struct bit_reader *contents, int *format, struct error *error);
/* Goes by its first line alone. */
bool container_is_of_kind(const struct container_kind *kind, const char *path);
/* Whether the file is whole, and in a format that only a later driftty reads. */
bool container_is_newer(const struct container_kind *kind, const char *path);
/* Whether the contents were all in range and have all been read. */
bool container_check(const struct container_kind *kind, const char *path,
                     const struct bit_reader *contents, struct error *error);

#endif
