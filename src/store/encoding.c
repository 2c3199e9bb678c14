#include "driftty/store/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "driftty/base/text.h"

void encoding_convert(struct buffer *text, const char *from, const char *to)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return;
    const size_t unit = strncmp(from, "UTF-16", 6) == 0 ? 2 : 1;
    struct buffer converted = {0};
    char *in = text->data;
    for (size_t left = text->size; left >= unit;) {
        char chunk[1024], *out = chunk;
        size_t space = sizeof chunk;
        const bool malformed =
            iconv(converter, &in, &left, &out, &space) == (size_t)-1 && errno != E2BIG;
        buffer_add(&converted, chunk, sizeof chunk - space);
        if (malformed && left >= unit) {
            buffer_add_text(&converted, strcmp(to, "UTF-8") == 0 ? "\ufffd" : "");
            in += unit;
            left -= unit;
        }
    }
    iconv_close(converter);
    buffer_free(text);
    *text = converted;
}

/* A file starts with a byte order mark or with ASCII. */
const char *encoding_decode_utf16(struct buffer *file)
{
    const char *utf16 = NULL;
    if (file->size > 0 && (file->data[0] == '\0' || text_after(file->data, "\xfe\xff")))
        utf16 = "UTF-16BE";
    else if (file->size > 1 && (file->data[1] == '\0' || text_after(file->data, "\xff\xfe")))
        utf16 = "UTF-16LE";
    if (utf16)
        encoding_convert(file, utf16, "UTF-8");
    return utf16;
}

const char *encoding_decode_legacy(struct buffer *text)
{
    if (!text_is_utf8(buffer_text(text)))
        encoding_convert(text, "WINDOWS-1252", "UTF-8");
    return buffer_text(text);
}
