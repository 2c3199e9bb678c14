#include "driftty/export/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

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

/* Writes what comes before a value, and returns where the value goes. */
static struct buffer *start_value(struct json *json, const char *key)
{
    if (json->needs_comma)
        buffer_add_char(json->out, ',');
    json->needs_comma = true;
    if (key) {
        buffer_add_char(json->out, '"');
        buffer_add_text(json->out, key);
        buffer_add_text(json->out, "\":");
    }
    return json->out;
}

static void open_brackets(struct json *json, const char *key, char opening, char closing)
{
    if (json->depth == JSON_MAX_DEPTH)
        abort();
    buffer_add_char(start_value(json, key), opening);
    json->closing[json->depth++] = closing;
    json->needs_comma = false;
}

void json_open_object(struct json *json, const char *key)
{
    open_brackets(json, key, '{', '}');
}

void json_open_array(struct json *json, const char *key)
{
    open_brackets(json, key, '[', ']');
}

void json_close(struct json *json)
{
    buffer_add_char(json->out, json->closing[--json->depth]);
    json->needs_comma = true;
}

struct json json_start(struct buffer *out)
{
    struct json json = {.out = out};
    json_open_object(&json, NULL);
    return json;
}

void json_finish(struct json *json)
{
    while (json->depth > 0)
        json_close(json);
    buffer_add_char(json->out, '\n');
}

void json_add_string(struct json *json, const char *key, const char *text)
{
    if (!text) {
        buffer_add_text(start_value(json, key), "null");
        return;
    }
    buffer_add_char(start_value(json, key), '"');
    for (uint32_t character = text_next(&text); character; character = text_next(&text))
        add_character(json->out, character);
    buffer_add_char(json->out, '"');
}

void json_add_bool(struct json *json, const char *key, bool value)
{
    buffer_add_text(start_value(json, key), value ? "true" : "false");
}

void json_add_int(struct json *json, const char *key, int64_t value)
{
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    add_decimal(start_value(json, key), value < 0, size, 0);
}

void json_add_seed(struct json *json, const char *key, uint64_t seed)
{
    buffer_printf(start_value(json, key), "\"%" PRIu64 "\"", seed);
}

void json_add_digest(struct json *json, const char *key, uint64_t digest)
{
    buffer_printf(start_value(json, key), "\"%016" PRIx64 "\"", digest);
}

void json_add_real(struct json *json, const char *key, double value)
{
    buffer_add_text(start_value(json, key), isfinite(value) ? number_real(value).text : "null");
}

void json_add_rounded(struct json *json, const char *key, double value, int decimals)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    const double scaled = fabs(value) * scales[decimals] + 0.5;
    if (scaled < EXACT_LIMIT)
        add_decimal(start_value(json, key), value < 0 && scaled >= 1, (uint64_t)scaled, decimals);
    else
        json_add_real(json, key, value);
}
