/* The encodings that editors save a text file in, to UTF-8 and back. */
#ifndef DRIFTTY_STORE_INI_ENCODING_H
#define DRIFTTY_STORE_INI_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

#include "driftty/base/buffer.h"

/* Zeroed, it is plain UTF-8. */
struct ini_encoding {
    bool marked; /* starts with a byte order mark */
    bool utf16, big_endian;
};

/* Appends the bytes as UTF-8 without a mark, and says what they were. Malformed UTF-8 is passed on
 * as it is, so that encoding the text again gives the same bytes. */
struct ini_encoding ini_decode(struct buffer *text, const void *bytes, size_t size);
void ini_encode(struct buffer *bytes, const struct buffer *text, struct ini_encoding encoding);

/* Appends a piece of decoded text, taking each byte that is not UTF-8 for Latin-1. */
void ini_add_repaired(struct buffer *out, const char *text, size_t size);

#endif
