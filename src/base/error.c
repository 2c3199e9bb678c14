#include "driftty/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/buffer.h"
#include "driftty/base/text.h"

/* A longer path loses its start, so that the cause always fits. */
enum { FILE_SHOWN = 400 };

static void add_sanitized(struct buffer *out, const char *text)
{
    char bytes[TEXT_CHAR_SIZE];
    for (uint32_t c = text_next(&text); c; c = text_next(&text))
        buffer_add(out, bytes, text_encode(text_char_width(c) < 0 ? '?' : c, bytes));
}

PRINTF_LIKE(4, 0)
static void format_error(struct error *error, const char *file, int line, const char *format,
                         va_list arguments)
{
    if (!error)
        return;
    char cause[ERROR_SIZE];
    vsnprintf(cause, sizeof cause, format, arguments);
    struct buffer whole = {0};
    if (file) {
        const size_t hidden = strlen(file) - strnlen(file, FILE_SHOWN);
        buffer_add_text(&whole, hidden ? "..." : "");
        add_sanitized(&whole, file + hidden);
        buffer_add_text(&whole, line > 0 ? text_format(":%d: ", line).text : ": ");
    }
    add_sanitized(&whole, cause);
    text_copy(error->text, sizeof error->text, buffer_text(&whole));
    buffer_free(&whole);
}

bool error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_error(error, NULL, 0, format, arguments);
    va_end(arguments);
    return false;
}

bool error_at(struct error *error, const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_error(error, file, line, format, arguments);
    va_end(arguments);
    return false;
}

struct error *warnings_add(struct warnings *warnings)
{
    if (!warnings)
        return NULL;
    const int index = warnings->count++;
    return index < WARNINGS_KEPT ? &warnings->kept[index] : NULL;
}
