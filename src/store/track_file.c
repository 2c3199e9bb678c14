#include "driftty/store/track_file.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/spelling.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/track/arena.h"
#include "store/track_keys.h"

enum { SECTION_WORD_SIZE = 32, ADVICE_SIZE = 160 };

/* Where a section and its keys were last seen; 0 for not yet. */
struct sighting {
    int line;
    int key_lines[TRACK_SECTION_KEYS];
};

struct parser {
    const char *file;
    struct track_reader reader;
    struct warnings *warnings;
    struct error *error;
    const struct track_section *section; /* null in an unknown one, and before the first */
    struct sighting seen[TRACK_SECTIONS];
};

static bool fail(const struct parser *parser, const struct ini_entry *entry)
{
    return error_at(parser->error, parser->file, entry->line, "%s", parser->reader.cause.text);
}

static struct sighting *sighting_of(struct parser *parser)
{
    return &parser->seen[parser->section - track_sections];
}

/* The index of the name; or -1, after a warning that says what might have been meant. */
static int look_up(const struct parser *parser, int line, const char *what, const char *word,
                   const char *const *names, int count)
{
    const int found = text_find(word, names, count);
    struct error *warning = found < 0 ? warnings_add(parser->warnings) : NULL;
    if (!warning)
        return found;
    const int close = spelling_closest(word, names, count);
    char advice[ADVICE_SIZE];
    text_list(advice, sizeof advice, names, count);
    if (close >= 0)
        error_at(warning, parser->file, line, "unknown %s \"%.40s\" is ignored; did you mean %s?",
                 what, word, names[close]);
    else
        error_at(warning, parser->file, line, "unknown %s \"%.40s\" is ignored; expected %s", what,
                 word, advice);
    return -1;
}

static bool close_section(struct parser *parser)
{
    for (int i = 0; parser->section && i < TRACK_SECTION_KEYS; i++) {
        const struct track_key *key = &parser->section->keys[i];
        if ((key->rules & KEY_NEEDED) && !sighting_of(parser)->key_lines[i])
            return error_at(parser->error, parser->file, sighting_of(parser)->line,
                            "this %s needs a line \"%s = x y\"", parser->section->name, key->name);
    }
    return true;
}

static bool open_section(struct parser *parser, const struct ini_entry *entry)
{
    const char *names[TRACK_SECTIONS];
    for (int i = 0; i < TRACK_SECTIONS; i++)
        names[i] = track_sections[i].name;
    const size_t length = strcspn(entry->section, " ");
    char word[SECTION_WORD_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)length, entry->section);
    const int index = look_up(parser, entry->line, "section", word, names, TRACK_SECTIONS);
    parser->section = index < 0 ? NULL : &track_sections[index];
    /* A plain section that comes again carries on where it left off. */
    if (index < 0 || (!parser->section->named && parser->seen[index].line))
        return true;
    parser->seen[index] = (struct sighting){.line = entry->line};
    return !parser->section->open ||
           parser->section->open(&parser->reader, parser->section, entry->section + length) ||
           fail(parser, entry);
}

static bool take_pair(struct parser *parser, const struct ini_entry *entry)
{
    const struct track_key *keys = parser->section->keys;
    const char *names[TRACK_SECTION_KEYS];
    int count = 0;
    for (; count < TRACK_SECTION_KEYS && keys[count].name; count++)
        names[count] = keys[count].name;
    const int index = look_up(parser, entry->line, "key", entry->key, names, count);
    if (index < 0)
        return true;
    int *last_line = &sighting_of(parser)->key_lines[index];
    if (*last_line && !(keys[index].rules & KEY_REPEATS))
        error_at(warnings_add(parser->warnings), parser->file, entry->line,
                 "%s was already given on line %d; this one counts", names[index], *last_line);
    *last_line = entry->line;
    return keys[index].read(&parser->reader) || fail(parser, entry);
}

static bool take_entry(void *context, const struct ini_entry *entry)
{
    struct parser *parser = context;
    parser->reader.entry = entry;
    if (entry->kind == INI_FAULT)
        return error_at(parser->error, parser->file, entry->line, "%s", entry->value);
    if (entry->kind == INI_SECTION)
        return close_section(parser) && open_section(parser, entry);
    if (parser->section)
        return take_pair(parser, entry);
    if (!entry->section[0])
        error_at(warnings_add(parser->warnings), parser->file, entry->line,
                 "\"%.40s\" is ignored; it needs a heading above it, such as [track]", entry->key);
    return true;
}

/* A newer format explains whatever else looks wrong, so it is sought first, wherever it stands. */
static bool take_format(void *context, const struct ini_entry *entry)
{
    struct parser *parser = context;
    const struct track_key *format = &track_sections[0].keys[0];
    parser->reader.entry = entry;
    return !text_same(entry->section, track_sections[0].name) ||
           !text_same(entry->key, format->name) || format->read(&parser->reader) ||
           fail(parser, entry);
}

static bool has_ground(const struct parser *parser)
{
    return parser->reader.source->line ||
           error_at(parser->error, parser->file, 1,
                    "there is no track here; it needs a [tiles], [road] or [arena] section");
}

bool track_file_parse(const char *file, const void *bytes, size_t size, struct track_source *source,
                      struct warnings *warnings, struct error *error)
{
    *source = (struct track_source){0};
    if (size > TRACK_FILE_MAX_BYTES)
        return error_at(error, file, 0, "the track is too large; the limit is %d bytes",
                        TRACK_FILE_MAX_BYTES);
    struct parser parser = {
        .file = file, .reader = {.source = source}, .warnings = warnings, .error = error};
    const bool parsed = ini_read(bytes, size, take_format, &parser) &&
                        ini_read(bytes, size, take_entry, &parser) && close_section(&parser) &&
                        has_ground(&parser);
    if (!parsed)
        source_free(source);
    return parsed;
}

static void draw_in(const char *path, const struct track_source *source, struct source_point *start,
                    struct warnings *warnings)
{
    const vec2 given = start->at;
    if (arena_move_start_inside(source, &start->at))
        error_at(warnings_add(warnings), path, start->line,
                 "%g %g is just outside the boundary, so the car starts at %g %g", given.x, given.y,
                 start->at.x, start->at.y);
}

bool track_file_read(const char *path, struct track_source *source, struct warnings *warnings,
                     struct error *error)
{
    struct buffer text = {0};
    *source = (struct track_source){0};
    const bool read = file_read(path, TRACK_FILE_MAX_BYTES, &text, error) &&
                      track_file_parse(path, text.data, text.size, source, warnings, error);
    buffer_free(&text);
    draw_in(path, source, &source->player, warnings);
    for (int i = 0; i < source->hunter_count; i++)
        draw_in(path, source, &source->hunters[i], warnings);
    return read;
}

bool track_file_build(const char *file, const struct track_source *source, struct track *track,
                      struct error *error)
{
    struct track_faults faults = {0};
    return track_build(track, source, &faults) ||
           error_at(error, file, faults.list[0].line, "%s", faults.list[0].text);
}

bool track_file_load_bytes(const char *file, const void *bytes, size_t size, struct track *track,
                           struct warnings *warnings, struct error *error)
{
    struct track_source source;
    const bool loaded = track_file_parse(file, bytes, size, &source, warnings, error) &&
                        track_file_build(file, &source, track, error);
    source_free(&source);
    return loaded;
}
