/* The encodings that people save text files in, to UTF-8 by iconv. All convert in place. */
#ifndef DRIFTTY_STORE_ENCODING_H
#define DRIFTTY_STORE_ENCODING_H

#include "driftty/base/buffer.h"

#define ENCODING_BYTE_ORDER_MARK "\ufeff"

/* What is malformed becomes U+FFFD in UTF-8, and is left out of UTF-16. */
void encoding_convert(struct buffer *text, const char *from, const char *to);
/* Returns the name of the file's UTF-16; or null, and leaves it alone, if it is not in that. */
const char *encoding_decode_utf16(struct buffer *file);
/* Takes text that is not UTF-8 for Windows-1252, and returns it. */
const char *encoding_decode_legacy(struct buffer *text);

#endif
