#include <string.h>

#include "driftty/base/text.h"
#include "driftty/store/ini.h"
#include "driftty/store/ini_encoding.h"

/* Where a key stands, or would go, in the decoded text. */
struct place {
    const char *section, *key;
    bool has_section, has_key;
    size_t section_end; /* the end of the section's last entry */
    size_t value_start, value_end;
};

void ini_quote(struct buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_text(out, "\"\"");
        else if (*text == '\n' || *text == '\r')
            buffer_add_char(out, ' ');
        else
            buffer_add_char(out, *text);
    }
    buffer_add_char(out, '"');
}

static bool needs_quotes(const char *text)
{
    const size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~' || strchr("\"';#", text[i]))
            return true;
    return length == 0 || text[0] == ' ' || text[length - 1] == ' ';
}

void ini_add_value(struct buffer *out, const char *text)
{
    if (needs_quotes(text))
        ini_quote(out, text);
    else
        buffer_add_text(out, text);
}

/* Of a repeated key the last counts, so that is the one to change. */
static bool find_place(void *context, const struct ini_entry *entry)
{
    struct place *place = context;
    if (!text_same(entry->section, place->section))
        return true;
    place->has_section = true;
    place->section_end = entry->line_end;
    if (entry->kind == INI_PAIR && text_same(entry->key, place->key)) {
        place->has_key = true;
        place->value_start = entry->value_start;
        place->value_end = entry->value_end;
    }
    return true;
}

static const char *line_break_of(const char *text)
{
    const char *first = text + strcspn(text, "\r\n");
    return first[0] != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

static void replace_value(struct buffer *out, const char *text, const struct place *place,
                          const char *value)
{
    buffer_add(out, text, place->value_start);
    const bool was_empty = place->value_start == place->value_end;
    if (was_empty && strchr("=:", text[place->value_start - 1]))
        buffer_add_char(out, ' ');
    ini_add_value(out, value);
    if (text[place->value_end] == ';' || text[place->value_end] == '#')
        buffer_add_char(out, ' ');
}

static void start_section(struct buffer *out, const char *section, const char *line_break)
{
    if (out->size > 0 && !strchr("\r\n", out->data[out->size - 1]))
        buffer_add_text(out, line_break);
    buffer_printf(out, "%s[%s]", out->size > 0 ? line_break : "", section);
}

void ini_set(struct buffer *file, const char *section, const char *key, const char *value)
{
    struct place place = {.section = section, .key = key};
    ini_read(file->data, file->size, find_place, &place);

    struct buffer old = {0}, changed = {0};
    const struct ini_encoding encoding = ini_decode(&old, file->data, file->size);
    const char *text = buffer_text(&old), *line_break = line_break_of(text);
    const size_t rest = place.has_key       ? place.value_end
                        : place.has_section ? place.section_end
                                            : old.size;
    if (place.has_key) {
        replace_value(&changed, text, &place, value);
    } else {
        buffer_add(&changed, text, rest);
        if (!place.has_section)
            start_section(&changed, section, line_break);
        buffer_printf(&changed, "%s%s = ", line_break, key);
        ini_add_value(&changed, value);
        if (rest == old.size)
            buffer_add_text(&changed, line_break);
    }
    buffer_add(&changed, text + rest, old.size - rest);

    buffer_clear(file);
    ini_encode(file, &changed, encoding);
    buffer_free(&old);
    buffer_free(&changed);
}
