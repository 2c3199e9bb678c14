#include "driftty/store/track_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/ini.h"
#include "driftty/track/track.h"
#include "store/container.h"
#include "store/track_keys.h"

enum { SECTION_WORD_SIZE = 32, ADVICE_SIZE = 160 };

/* Where a section and its keys were last seen; 0 for not yet. */
struct section_lines {
    int line;
    int key_lines[TRACK_SECTION_KEYS];
};

struct parser {
    struct track_reader reader;
    struct error *error;
    const struct track_section *section; /* null in an unknown one, and before the first */
    struct section_lines seen[TRACK_SECTIONS];
};

static bool fail(const struct parser *parser, const struct ini_entry *entry)
{
    return error_at(parser->error, parser->reader.file, entry->line, "%s",
                    parser->reader.cause.text);
}

static struct section_lines *lines_of(struct parser *parser)
{
    return &parser->seen[parser->section - track_sections];
}

/* The index of the name; or -1, after a warning that says what might have been meant. */
static int look_up(const struct parser *parser, int line, const char *what, const char *word,
                   const char *const *names, int count)
{
    const int found = text_find(word, names, count);
    struct error *warning = found < 0 ? warnings_add(parser->reader.warnings) : NULL;
    if (!warning)
        return found;
    const int close = text_closest(word, names, count);
    char advice[ADVICE_SIZE];
    text_list(advice, sizeof advice, names, count);
    if (close >= 0)
        error_at(warning, parser->reader.file, line,
                 "unknown %s \"%.40s\" is ignored; did you mean %s?", what, word, names[close]);
    else
        error_at(warning, parser->reader.file, line, "unknown %s \"%.40s\" is ignored; expected %s",
                 what, word, advice);
    return -1;
}

bool track_file_knows(const char *heading, const char *key)
{
    char word[SECTION_WORD_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(heading, " "), heading);
    for (int i = 0; i < TRACK_SECTIONS; i++) {
        const struct track_section *section = &track_sections[i];
        for (int k = 0; k < TRACK_SECTION_KEYS && section->keys[k].name; k++)
            if (text_same(word, section->name) &&
                (!key[0] || text_same(key, section->keys[k].name)))
                return true;
    }
    return false;
}

static bool close_section(struct parser *parser)
{
    for (int i = 0; parser->section && i < TRACK_SECTION_KEYS; i++) {
        const struct track_key *key = &parser->section->keys[i];
        if ((key->rules & KEY_NEEDED) && !lines_of(parser)->key_lines[i])
            return error_at(parser->error, parser->reader.file, lines_of(parser)->line,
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
    parser->seen[index] = (struct section_lines){.line = entry->line};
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
    int *last_line = &lines_of(parser)->key_lines[index];
    if (*last_line && !(keys[index].rules & KEY_REPEATS))
        error_at(warnings_add(parser->reader.warnings), parser->reader.file, entry->line,
                 "%s was already given on line %d; this one counts", names[index], *last_line);
    *last_line = entry->line;
    return keys[index].read(&parser->reader) || fail(parser, entry);
}

static bool take_entry(void *context, const struct ini_entry *entry)
{
    struct parser *parser = context;
    parser->reader.entry = entry;
    if (entry->kind == INI_FAULT)
        return error_at(parser->error, parser->reader.file, entry->line, "%s", entry->value);
    if (entry->kind == INI_SECTION)
        return close_section(parser) && open_section(parser, entry);
    if (parser->section)
        return take_pair(parser, entry);
    if (!entry->section[0])
        error_at(warnings_add(parser->reader.warnings), parser->reader.file, entry->line,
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
           error_at(parser->error, parser->reader.file, 1,
                    "there is no track here; it needs a [tiles], [road] or [arena] section");
}

bool track_file_parse(const char *file, const void *bytes, size_t size, struct track_source *source,
                      struct warnings *warnings, struct error *error)
{
    *source = (struct track_source){0};
    if (size > TRACK_FILE_MAX_BYTES)
        return error_at(error, file, 0, "the track is too large; the limit is %d bytes",
                        TRACK_FILE_MAX_BYTES);
    struct parser parser = {.reader = {.file = file, .warnings = warnings, .source = source},
                            .error = error};
    const bool parsed = ini_read(bytes, size, take_format, &parser) &&
                        ini_read(bytes, size, take_entry, &parser) && close_section(&parser) &&
                        has_ground(&parser);
    track_keys_warn_of_comma(&parser.reader);
    if (!parsed)
        source_free(source);
    return parsed;
}

static void move_start_inside(const char *path, const struct track_source *source,
                              struct source_point *start, struct warnings *warnings)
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
    if (container_advice(&text))
        error_at(error, path, 0, "%s", container_advice(&text));
    buffer_free(&text);
    move_start_inside(path, source, &source->player, warnings);
    for (int i = 0; i < source->hunter_count; i++)
        move_start_inside(path, source, &source->hunters[i], warnings);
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

static void add_text(struct buffer *out, const char *key, const char *text)
{
    if (!text[0])
        return;
    buffer_printf(out, "%s = ", key);
    ini_add_value(out, text);
    buffer_add_char(out, '\n');
}

static void start_numbers(struct buffer *out, const char *key, const double *numbers, int count)
{
    buffer_printf(out, "%s =", key);
    for (int i = 0; i < count; i++)
        buffer_printf(out, " %s", number_real(numbers[i]).text);
}

static void add_real(struct buffer *out, const char *key, double value)
{
    start_numbers(out, key, &value, 1);
    buffer_add_char(out, '\n');
}

static void add_position(struct buffer *out, const char *key, vec2 at)
{
    start_numbers(out, key, (const double[]){at.x, at.y}, 2);
    buffer_add_char(out, '\n');
}

/* A heading has no quoting, so a name loses what would end it. */
static void add_heading(struct buffer *out, const char *kind, const char *name)
{
    char clean[SOURCE_NAME_SIZE];
    text_clean(clean, sizeof clean, name, SOURCE_NAME_SIZE);
    for (char *bracket = strchr(clean, ']'); bracket; bracket = strchr(bracket, ']'))
        *bracket = ')';
    buffer_printf(out, "\n[%s%s%s]\n", kind, clean[0] ? " " : "", clean);
}

static void add_picture(struct buffer *out, const struct track_source *source, struct box bounds)
{
    const int width = (int)(bounds.max.x - bounds.min.x) + 1;
    const int height = (int)(bounds.max.y - bounds.min.y) + 1;
    char *picture = memory_new((size_t)height, (size_t)width);
    memset(picture, ' ', (size_t)width * (size_t)height);
    for (int i = 0; i < source->tile_count; i++) {
        const struct source_tile *tile = &source->tiles[i];
        picture[(tile->y - (int)bounds.min.y) * width + tile->x - (int)bounds.min.x] = tile->glyph;
    }
    for (int row = 0; row < height; row++)
        buffer_printf(out, "row = \"%.*s\"\n", width, &picture[row * width]);
    free(picture);
}

static void add_tiles(struct buffer *out, const struct track_source *source)
{
    const struct box bounds = source_tile_bounds(source);
    add_heading(out, "tiles", "");
    add_real(out, "size", source->tile_size);
    if (bounds.min.x != 0 || bounds.min.y != 0)
        add_position(out, "origin", bounds.min);
    if (source->tile_count > 0)
        add_picture(out, source, bounds);
}

static void add_road(struct buffer *out, const struct track_source *source)
{
    const bool heights = source_has_node_heights(source);
    add_heading(out, "road", "");
    add_real(out, "runoff", source->runoff);
    buffer_add_text(out, TRACK_FILE_NODE_COMMENT "\n");
    for (int i = 0; i < source->node_count; i++) {
        const struct source_node *node = &source->nodes[i];
        const double numbers[] = {node->at.x, node->at.y, node->width, node->speed_kmh};
        start_numbers(out, "node", numbers, COUNT_OF(numbers) - (node->speed_kmh == 0));
        if (heights)
            buffer_printf(out, " height %s", number_real(node->height).text);
        buffer_add_text(out, node->bridge ? " bridge\n" : "\n");
    }
}

static void add_arena(struct buffer *out, const struct track_source *source)
{
    add_heading(out, "arena", "");
    for (int i = 0; i < source->boundary_count; i++)
        add_position(out, "point", source->boundary[i]);
    add_position(out, "player", source->player.at);
    for (int i = 0; i < source->hunter_count; i++)
        add_position(out, "hunter", source->hunters[i].at);
}

static void add_shape(struct buffer *out, const struct source_shape *shape)
{
    add_heading(out, shape_kind_names[shape->kind], shape->name);
    if (shape->kind == SHAPE_SURFACE)
        add_text(out, "type", surface_names[shape->surface]);
    for (int i = 0; i < shape->point_count; i++)
        add_position(out, "point", shape->points[i]);
}

static void add_mover(struct buffer *out, const struct source_mover *mover)
{
    add_heading(out, "mover", mover->name);
    add_position(out, "from", mover->from);
    add_position(out, "to", mover->to);
    add_real(out, "radius", mover->radius);
    add_real(out, "period", mover->period);
}

static void add_landmark(struct buffer *out, const struct source_landmark *landmark)
{
    buffer_printf(out, "landmark = %s %s %s %s %s\n", landmark_names[landmark->kind],
                  number_real(landmark->at.x).text, number_real(landmark->at.y).text,
                  number_real(landmark->heading).text, number_real(landmark->size).text);
}

void track_file_write(const struct track_source *source, struct buffer *out)
{
    static void (*const add_ground[TRACK_KINDS])(struct buffer *, const struct track_source *) = {
        [TRACK_TILES] = add_tiles, [TRACK_CIRCUIT] = add_road, [TRACK_ARENA] = add_arena};
    buffer_printf(out, "[track]\nformat = %d\n",
                  source_has_heights(source) ? TRACK_FILE_FORMAT : 1);
    add_text(out, "name", source->title);
    add_text(out, "about", source->about);
    if (source->landscape != LANDSCAPE_ANY)
        add_text(out, "landscape", landscape_names[source->landscape]);
    if (source->laps)
        add_real(out, "laps", source->laps);
    if (source_has_heights(source) && source->hills)
        buffer_printf(out, "hills = %d\n", source->hills);
    add_ground[source->kind](out, source);
    for (int i = 0; i < source->shape_count; i++)
        add_shape(out, &source->shapes[i]);
    for (int i = 0; i < source->mover_count; i++)
        add_mover(out, &source->movers[i]);
    if (source->box_count > 0)
        add_heading(out, "items", "");
    for (int i = 0; i < source->box_count; i++)
        add_position(out, "box", source->boxes[i].at);
    if (source->landmark_count > 0)
        add_heading(out, "scenery", "");
    for (int i = 0; i < source->landmark_count; i++)
        add_landmark(out, &source->landmarks[i]);
    if (source->has_gains) {
        add_heading(out, "ai", "");
        add_real(out, "kp", source->gains.kp);
        add_real(out, "ki", source->gains.ki);
        add_real(out, "kd", source->gains.kd);
    }
}
