#include "driftty/store/json.h"

#include <inttypes.h>
#include <math.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"

/* Up to here a double holds every whole number, with room to spare. */
#define EXACT_LIMIT 1e15

static void add_character(struct buffer *out, uint32_t character)
{
    char bytes[TEXT_CHAR_SIZE];
    if (character == '"' || character == '\\')
        buffer_add_char(out, '\\');
    /* JSON allows the other controls raw, but a terminal would act on them. */
    if (character == '\n')
        buffer_add_text(out, "\\n");
    else if (character <= UINT16_MAX && text_char_width(character) < 0)
        buffer_printf(out, "\\u%04x", (unsigned)character);
    else
        buffer_add(out, bytes, text_encode(character, bytes));
}

/* Writes units / 10^decimals by hand, because printf would take most of a dump's time. */
static void add_decimal(struct buffer *out, bool negative, uint64_t units, int decimals)
{
    char text[32];
    char *const end = text + sizeof text;
    char *start = end;
    for (; decimals > 0 && units % 10 == 0; decimals--)
        units /= 10;
    do {
        *--start = (char)('0' + units % 10);
        units /= 10;
        if (--decimals == 0)
            *--start = '.';
    } while (units > 0 || decimals >= 0);
    if (negative)
        *--start = '-';
    buffer_add(out, start, (size_t)(end - start));
}

void json_string(struct buffer *out, const char *before, const char *text)
{
    buffer_add_text(out, before);
    if (!text) {
        buffer_add_text(out, "null");
        return;
    }
    buffer_add_char(out, '"');
    for (uint32_t character = text_next(&text); character; character = text_next(&text))
        add_character(out, character);
    buffer_add_char(out, '"');
}

void json_bool(struct buffer *out, const char *before, bool value)
{
    buffer_add_text(out, before);
    buffer_add_text(out, value ? "true" : "false");
}

void json_int(struct buffer *out, const char *before, int64_t value)
{
    buffer_add_text(out, before);
    add_decimal(out, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

void json_seed(struct buffer *out, const char *before, uint64_t seed)
{
    buffer_add_text(out, before);
    buffer_add_char(out, '"');
    add_decimal(out, false, seed, 0);
    buffer_add_char(out, '"');
}

void json_digest(struct buffer *out, const char *before, uint64_t digest)
{
    buffer_printf(out, "%s\"%016" PRIx64 "\"", before, digest);
}

void json_real(struct buffer *out, const char *before, double value)
{
    buffer_add_text(out, before);
    buffer_add_text(out, isfinite(value) ? number_real(value).text : "null");
}

void json_rounded(struct buffer *out, const char *before, double value, int decimals)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    const double scaled = fabs(value) * scales[decimals] + 0.5;
    if (!(scaled < EXACT_LIMIT)) {
        json_real(out, before, value);
        return;
    }
    const uint64_t units = (uint64_t)scaled;
    buffer_add_text(out, before);
    add_decimal(out, value < 0 && units > 0, units, decimals);
}
