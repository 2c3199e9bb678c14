#include "driftty/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

/* Grows the contents by `size` bytes, and returns where they go. */
static char *extend(struct buffer *buffer, size_t size)
{
    if (buffer->size + size >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size) + 64;
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    char *start = buffer->data + buffer->size;
    buffer->size += size;
    start[size] = '\0';
    return start;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(extend(buffer, size), bytes, size);
}

void buffer_add_char(struct buffer *buffer, char c)
{
    *extend(buffer, 1) = c;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    char short_text[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof short_text) {
        buffer_add(buffer, short_text, length > 0 ? (size_t)length : 0);
        return;
    }
    va_start(arguments, format);
    vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->size ? buffer->data : "";
}

void buffer_drop_front(struct buffer *buffer, size_t size)
{
    if (size == 0)
        return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size + 1);
}

void buffer_clear(struct buffer *buffer)
{
    buffer->size = 0;
    if (buffer->data)
        buffer->data[0] = '\0';
}

/* Copies, since shrinking in place would leave a free block too small for the next buffer. */
void buffer_trim(struct buffer *buffer)
{
    if (!buffer->data)
        return;
    char *old = buffer->data;
    buffer->capacity = buffer->size + 1;
    buffer->data = memcpy(memory_new(buffer->capacity, 1), old, buffer->capacity);
    free(old);
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
