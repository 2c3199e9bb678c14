#include "driftty/store/ini_encoding.h"

#include <stdint.h>
#include <string.h>

#include "driftty/base/text.h"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    FIRST_PAIRED = 0x10000,
};

static const char utf8_mark[] = "\xef\xbb\xbf";

static void add_character(struct buffer *text, uint32_t character)
{
    char bytes[TEXT_CHAR_SIZE];
    buffer_add(text, bytes, text_encode(character, bytes));
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static bool is_surrogate(uint32_t unit, uint32_t kind)
{
    return unit >> SURROGATE_BITS == kind >> SURROGATE_BITS;
}

/* Without a mark, UTF-16 shows itself by the zero half of most of its characters. */
static bool looks_like_utf16(const uint8_t *bytes, size_t size, bool big_endian)
{
    size_t plain = 0;
    for (size_t at = 0; at + 2 <= size; at += 2)
        plain += bytes[at + !big_endian] == 0 && bytes[at + big_endian] != 0;
    return plain > size / 4;
}

static struct ini_encoding detect(const uint8_t *bytes, size_t size)
{
    for (int big = 0; big <= 1 && size >= 2; big++)
        if (unit_at(bytes, big) == BYTE_ORDER_MARK)
            return (struct ini_encoding){.marked = true, .utf16 = true, .big_endian = big};
    for (int big = 0; big <= 1; big++)
        if (looks_like_utf16(bytes, size, big))
            return (struct ini_encoding){.utf16 = true, .big_endian = big};
    const size_t length = strlen(utf8_mark);
    return (struct ini_encoding){.marked = size >= length && !memcmp(bytes, utf8_mark, length)};
}

static void decode_utf16(struct buffer *text, const uint8_t *bytes, size_t size, bool big_endian)
{
    for (size_t at = 0; at + 2 <= size; at += 2) {
        uint32_t unit = unit_at(bytes + at, big_endian);
        const uint32_t next = at + 4 <= size ? unit_at(bytes + at + 2, big_endian) : 0;
        if (is_surrogate(unit, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            unit = FIRST_PAIRED + ((unit & SURROGATE_MASK) << SURROGATE_BITS) +
                   (next & SURROGATE_MASK);
            at += 2;
        } else if (is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE)) {
            unit = TEXT_REPLACEMENT;
        }
        add_character(text, unit);
    }
}

struct ini_encoding ini_decode(struct buffer *text, const void *bytes, size_t size)
{
    if (size == 0)
        return (struct ini_encoding){0};
    const struct ini_encoding encoding = detect(bytes, size);
    const size_t mark = !encoding.marked ? 0 : encoding.utf16 ? 2 : strlen(utf8_mark);
    const uint8_t *rest = (const uint8_t *)bytes + mark;
    if (encoding.utf16)
        decode_utf16(text, rest, size - mark, encoding.big_endian);
    else
        buffer_add(text, rest, size - mark);
    return encoding;
}

static void add_unit(struct buffer *bytes, uint32_t unit, bool big_endian)
{
    uint8_t halves[2];
    halves[!big_endian] = (uint8_t)(unit >> 8);
    halves[big_endian] = (uint8_t)unit;
    buffer_add(bytes, halves, sizeof halves);
}

static void encode_utf16(struct buffer *bytes, const struct buffer *text, bool big_endian)
{
    const char *at = buffer_text(text), *end = at + text->size;
    while (at < end) {
        uint32_t character = text_next(&at);
        if (character == 0)
            at++;
        if (character >= FIRST_PAIRED) {
            const uint32_t beyond = character - FIRST_PAIRED;
            add_unit(bytes, HIGH_SURROGATE + (beyond >> SURROGATE_BITS), big_endian);
            character = LOW_SURROGATE + (beyond & SURROGATE_MASK);
        }
        add_unit(bytes, character, big_endian);
    }
}

void ini_encode(struct buffer *bytes, const struct buffer *text, struct ini_encoding encoding)
{
    if (encoding.utf16) {
        if (encoding.marked)
            add_unit(bytes, BYTE_ORDER_MARK, encoding.big_endian);
        encode_utf16(bytes, text, encoding.big_endian);
    } else {
        buffer_add_text(bytes, encoding.marked ? utf8_mark : "");
        buffer_add(bytes, buffer_text(text), text->size);
    }
}

void ini_add_repaired(struct buffer *out, const char *text, size_t size)
{
    const char *end = text + size;
    while (text < end && *text) {
        const char *start = text;
        const uint32_t character = text_next(&text);
        add_character(out, text == start + 1 ? (uint8_t)*start : character);
    }
}
