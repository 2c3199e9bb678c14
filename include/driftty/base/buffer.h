/* A growable byte buffer. Starts zeroed. */
#ifndef DRIFTTY_BASE_BUFFER_H
#define DRIFTTY_BASE_BUFFER_H

#include <stddef.h>

#include "driftty/base/error.h"

struct buffer {
    char *data; /* followed by a NUL; null until something is added */
    size_t size, capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add_char(struct buffer *buffer, char c);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* The contents as a string, never null. */
const char *buffer_text(const struct buffer *buffer);
/* Removes that many bytes, which it must have. */
void buffer_drop_front(struct buffer *buffer, size_t size);
/* Empties it and keeps its capacity. */
void buffer_clear(struct buffer *buffer);
/* Frees the capacity that is not in use. */
void buffer_trim(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

#endif
