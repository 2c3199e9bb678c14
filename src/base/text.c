#include "driftty/base/text.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/scalar.h"

/* wcwidth would do, but it follows the locale and knows only ASCII in the C one. In order. */
static const struct {
    uint32_t first, last;
    int width;
} unusual_widths[] = {
    {0x0000, 0x001f, -1},   {0x007f, 0x009f, -1}, {0x00ad, 0x00ad, -1},  {0x0300, 0x036f, 0},
    {0x0483, 0x0489, 0},    {0x0591, 0x05bd, 0},  {0x061c, 0x061c, -1},  {0x064b, 0x065f, 0},
    {0x1100, 0x115f, 2},    {0x1ab0, 0x1aff, 0},  {0x1dc0, 0x1dff, 0},   {0x200b, 0x200f, -1},
    {0x2028, 0x202e, -1},   {0x2060, 0x206f, -1}, {0x20d0, 0x20ff, 0},   {0x2e80, 0xa4cf, 2},
    {0xac00, 0xd7a3, 2},    {0xf900, 0xfaff, 2},  {0xfe00, 0xfe0f, 0},   {0xfe20, 0xfe2f, 0},
    {0xfe30, 0xfe6f, 2},    {0xfeff, 0xfeff, -1}, {0xff00, 0xff60, 2},   {0xffe0, 0xffe6, 2},
    {0xfff9, 0xfffb, -1},   {0xfffe, 0xffff, -1}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
    {0xe0000, 0xe0fff, -1},
};

static int sequence_length(uint8_t lead)
{
    if (lead < 0xc2 || lead > 0xf4)
        return 0;
    return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

uint32_t text_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*text;
    if (bytes[0] == 0)
        return 0;
    (*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];

    const int length = sequence_length(bytes[0]);
    uint32_t c = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return TEXT_REPLACEMENT;
        c = c << 6 | (bytes[i] & 0x3fU);
    }
    if (length == 0 || c < smallest[length] || c > 0x10ffff || (c >= 0xd800 && c <= 0xdfff))
        return TEXT_REPLACEMENT;
    *text += length - 1;
    return c;
}

size_t text_encode(uint32_t character, char bytes[TEXT_CHAR_SIZE])
{
    static const uint32_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = character < 0x80      ? 1
                          : character < 0x800   ? 2
                          : character < 0x10000 ? 3
                                                : 4;
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3f));
        character >>= 6;
    }
    bytes[0] = (char)(lead_bits[length] | character);
    bytes[length] = '\0';
    return length;
}

int text_char_width(uint32_t character)
{
    for (int i = 0; i < COUNT_OF(unusual_widths) && character >= unusual_widths[i].first; i++)
        if (character <= unusual_widths[i].last)
            return unusual_widths[i].width;
    return 1;
}

int text_width(const char *text)
{
    int width = 0;
    for (uint32_t c = text_next(&text); c; c = text_next(&text))
        width += int_max(text_char_width(c), 0);
    return width;
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);
    while (length > 0 && ((uint8_t)from[length] & 0xc0) == 0x80)
        length--;
    memmove(to, from, length);
    to[length] = '\0';
}

void text_clean(char *to, size_t size, const char *from, int max_width)
{
    size_t used = 0;
    for (uint32_t c = text_next(&from); c; c = text_next(&from)) {
        const int width = text_char_width(c);
        if (width < 0 || (used == 0 && (c == ' ' || width == 0)))
            continue;
        char bytes[TEXT_CHAR_SIZE];
        const size_t length = text_encode(c, bytes);
        if (width > max_width || used + length >= size)
            break;
        memcpy(to + used, bytes, length);
        used += length;
        max_width -= width;
    }
    while (used > 0 && to[used - 1] == ' ')
        used--;
    to[used] = '\0';
}

char text_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool text_same(const char *a, const char *b)
{
    while (*a && text_lower(*a) == text_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int text_find(const char *text, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (text_same(text, names[i]))
            return i;
    return -1;
}

void text_list(char *to, size_t size, const char *const *names, int count)
{
    to[0] = '\0';
    for (int i = 0; i < count; i++) {
        const char *joint = i == 0 ? "" : i == count - 1 ? " or " : ", ";
        const size_t used = strlen(to);
        snprintf(to + used, size - used, "%s%s", joint, names[i]);
    }
}
