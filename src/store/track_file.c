#include "driftty/store/track_file.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "store/container.h"
#include "store/track_keys.h"

/* The index of the name; or -1, after a warning that says what might have been meant. */
static int look_up(const struct track_reader *reader, const char *what, const char *word,
                   const char *const *names, int count)
{
    const int found = text_find(word, names, count);
    struct error *warning = found < 0 ? warnings_add(reader->warnings) : NULL;
    if (!warning)
        return found;
    const int close = text_closest(word, names, count);
    char list[TRACK_LIST_SIZE];
    text_list(list, sizeof list, names, count);
    error_at(warning, reader->file, reader->entry->line,
             close >= 0 ? "unknown %s \"%.40s\" is ignored; did you mean %s?"
                        : "unknown %s \"%.40s\" is ignored; expected %s",
             what, word, close >= 0 ? names[close] : list);
    return -1;
}

static struct formatted_text first_word(const char *heading)
{
    return text_format("%.*s", (int)strcspn(heading, " "), heading);
}

bool track_file_knows(const char *heading, const char *key)
{
    const struct formatted_text word = first_word(heading);
    for (const struct track_section *section = track_sections;
         section < track_sections + TRACK_SECTIONS; section++)
        for (int k = 0; k < TRACK_SECTION_KEYS && section->keys[k].name; k++)
            if (text_same(word.text, section->name) &&
                (!key[0] || text_same(key, section->keys[k].name)))
                return true;
    return false;
}

static bool close_section(const struct track_reader *reader)
{
    for (int i = 0; reader->section && i < TRACK_SECTION_KEYS; i++) {
        const struct track_key *key = &reader->section->keys[i];
        const struct section_lines *seen = &reader->seen[reader->section - track_sections];
        if (key->needed && !seen->key_lines[i])
            return error_at(reader->error, reader->file, seen->line,
                            "this %s needs a line \"%s = x y\"", reader->section->name, key->name);
    }
    return true;
}

static bool open_section(struct track_reader *reader)
{
    const char *names[TRACK_SECTIONS];
    for (int i = 0; i < TRACK_SECTIONS; i++)
        names[i] = track_sections[i].name;
    const int index =
        look_up(reader, "section", first_word(reader->entry->section).text, names, TRACK_SECTIONS);
    reader->section = index < 0 ? NULL : &track_sections[index];
    reader->section_data = reader->source;
    /* A plain section that comes again carries on where it left off. */
    if (index < 0 || (!reader->section->named && reader->seen[index].line))
        return true;
    reader->seen[index] = (struct section_lines){.line = reader->entry->line};
    return !reader->section->open || reader->section->open(reader);
}

static bool take_pair(struct track_reader *reader)
{
    const struct track_key *keys = reader->section->keys;
    const char *names[TRACK_SECTION_KEYS];
    int count = 0;
    for (; count < TRACK_SECTION_KEYS && keys[count].name; count++)
        names[count] = keys[count].name;
    const int index = look_up(reader, "key", reader->entry->key, names, count);
    if (index < 0)
        return true;
    reader->key = &keys[index];
    int *last_line = &reader->seen[reader->section - track_sections].key_lines[index];
    if (*last_line && !reader->key->repeats)
        TRACK_WARN(reader, "%s was already given on line %d; this one counts", names[index],
                   *last_line);
    *last_line = reader->entry->line;
    return reader->key->read(reader);
}

static bool take_entry(void *context, const struct ini_entry *entry)
{
    struct track_reader *reader = context;
    reader->entry = entry;
    if (entry->kind == INI_FAULT)
        return TRACK_FAIL(reader, "%s", entry->value);
    if (entry->kind == INI_SECTION)
        return close_section(reader) && open_section(reader);
    if (reader->section)
        return take_pair(reader);
    if (!entry->section[0])
        TRACK_WARN(reader, "\"%.40s\" is ignored; it needs a heading above it, such as [track]",
                   entry->key);
    return true;
}

/* A newer format explains whatever else looks wrong, so it is sought first, wherever it stands. */
static bool take_format(void *context, const struct ini_entry *entry)
{
    struct track_reader *reader = context;
    reader->entry = entry;
    return !text_same(entry->section, "track") || !text_same(entry->key, "format") ||
           track_sections[0].keys[0].read(reader);
}

bool track_file_parse(const char *file, const void *bytes, size_t size, struct track_source *source,
                      struct warnings *warnings, struct error *error)
{
    *source = (struct track_source){0};
    if (size > TRACK_FILE_MAX_BYTES)
        return error_at(error, file, 0, "the track is too large; the limit is %d bytes",
                        TRACK_FILE_MAX_BYTES);
    struct track_reader reader = {
        .file = file, .warnings = warnings, .error = error, .source = source};
    bool parsed = ini_read(bytes, size, take_format, &reader) &&
                  ini_read(bytes, size, take_entry, &reader) && close_section(&reader);
    if (parsed && !source->line)
        parsed = error_at(error, file, 1,
                          "there is no track here; it needs a [tiles], [road] or [arena] section");
    track_keys_warn_of_comma(&reader);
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

static void add_real(struct buffer *out, const char *key, double value)
{
    buffer_printf(out, "%s = %s\n", key, number_real(value).text);
}

static void add_position(struct buffer *out, const char *key, vec2 at)
{
    buffer_printf(out, "%s = %s %s\n", key, number_real(at.x).text, number_real(at.y).text);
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

static void add_tiles(struct buffer *out, const struct track_source *source)
{
    const struct box bounds = source_tile_bounds(source);
    add_heading(out, "tiles", "");
    add_real(out, "size", source->tile_size);
    if (bounds.min.x != 0 || bounds.min.y != 0)
        add_position(out, "origin", bounds.min);
    const int width = (int)(bounds.max.x - bounds.min.x) + 1;
    const int height = (int)(bounds.max.y - bounds.min.y) + 1;
    char *picture = memory_new((size_t)height, (size_t)width);
    memset(picture, ' ', (size_t)width * (size_t)height);
    for (int i = 0; i < source->tile_count; i++) {
        const struct source_tile *tile = &source->tiles[i];
        picture[(tile->y - (int)bounds.min.y) * width + tile->x - (int)bounds.min.x] = tile->glyph;
    }
    for (int row = 0; row < height && source->tile_count > 0; row++)
        buffer_printf(out, "row = \"%.*s\"\n", width, &picture[row * width]);
    free(picture);
}

static void add_road(struct buffer *out, const struct track_source *source)
{
    const bool heights = source_has_node_heights(source);
    add_heading(out, "road", "");
    add_real(out, "runoff", source->runoff);
    buffer_add_text(out, TRACK_FILE_NODE_COMMENT "\n");
    for (int i = 0; i < source->node_count; i++) {
        const struct source_node *node = &source->nodes[i];
        buffer_printf(out, "node = %s %s %s", number_real(node->at.x).text,
                      number_real(node->at.y).text, number_real(node->width).text);
        if (node->speed_kmh != 0)
            buffer_printf(out, " %s", number_real(node->speed_kmh).text);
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
        ini_add_pair(out, "type", surface_names[shape->surface]);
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
    if (source->title[0])
        ini_add_pair(out, "name", source->title);
    if (source->about[0])
        ini_add_pair(out, "about", source->about);
    if (source->landscape != LANDSCAPE_ANY)
        ini_add_pair(out, "landscape", landscape_names[source->landscape]);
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
