#include "driftty/store/shared_file.h"

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"

struct parser {
    const struct shared_file_kind *kind;
    void *contents;
    const char *path;
    struct error *error;
    int format, format_line, entries;
    bool damaged, ended;
};

bool shared_file_parse_count(const char *text, int least, int most, int *count)
{
    int value = 0;
    if (!number_parse_int(text, &value) || value < least || value > most)
        return false;
    *count = value;
    return true;
}

static bool find_format(void *context, const struct ini_entry *entry)
{
    struct parser *parser = context;
    if (text_same(entry->section, parser->kind->section) && text_same(entry->key, "format") &&
        number_parse_int(entry->value, &parser->format))
        parser->format_line = entry->line;
    return parser->format_line == 0;
}

static bool parse_line(void *context, const struct ini_entry *entry)
{
    struct parser *parser = context;
    const int max_entries = parser->kind->max_entries;
    if (max_entries > 0 && text_same(entry->key, "entry") && ++parser->entries > max_entries) {
        parser->damaged = true;
        return error_at(parser->error, parser->path, entry->line,
                        "there are too many entries; the limit is %d", max_entries);
    }
    bool valid = entry->line == parser->format_line;
    parser->ended = text_same(entry->section, "end");
    if (parser->ended)
        valid = entry->kind == INI_SECTION;
    else if (!valid && entry->kind != INI_FAULT)
        valid = parser->kind->read(parser->contents, entry, parser->format);
    if (!valid && !parser->damaged)
        error_at(parser->error, parser->path, entry->line, "this line is damaged");
    parser->damaged |= !valid;
    return true;
}

enum shared_file_state shared_file_parse(const struct shared_file_kind *kind, void *contents,
                                         const struct buffer *text, const char *path,
                                         struct error *error)
{
    struct parser parser = {.kind = kind, .contents = contents, .path = path, .error = error};
    ini_read(text->data, text->size, find_format, &parser);
    if (parser.format > kind->format) {
        error_at(error, path, 0, "is in format %d, from a newer driftty; this one reads format %d",
                 parser.format, kind->format);
        return SHARED_FILE_NEWER;
    }
    ini_read(text->data, text->size, parse_line, &parser);
    if (parser.damaged)
        return SHARED_FILE_DAMAGED;
    if (parser.ended && parser.format > 0)
        return SHARED_FILE_WHOLE;
    error_at(error, path, 0, "is damaged: its %s is missing", parser.ended ? "format" : "end");
    return SHARED_FILE_DAMAGED;
}

void shared_file_write(const struct shared_file_kind *kind, const void *contents,
                       struct buffer *out)
{
    buffer_printf(out, "[%s]\nformat = %d\n", kind->section, kind->format);
    kind->write(contents, out);
    buffer_add_text(out, "\n[end]\n");
}

bool shared_file_load(const struct shared_file_kind *kind, const char *path, void *contents,
                      struct error *notice, struct error *error)
{
    if (!file_exists(path))
        return true;
    struct buffer text = {0};
    bool usable = file_read(path, kind->max_bytes, &text, error);
    if (usable) {
        const enum shared_file_state state = shared_file_parse(kind, contents, &text, path, error);
        usable = state == SHARED_FILE_WHOLE || (state == SHARED_FILE_DAMAGED && notice &&
                                                file_copy_damaged(path, &text, notice, error));
    }
    buffer_free(&text);
    return usable;
}

bool shared_file_save(const struct shared_file_kind *kind, const char *path, const void *contents,
                      struct error *error)
{
    struct buffer text = {0};
    shared_file_write(kind, contents, &text);
    const bool saved = file_save(path, text.data, text.size, error);
    buffer_free(&text);
    return saved;
}
