#include "store/track_keys.h"

#include <string.h>

#include "driftty/ai/rivals.h"
#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/track/tiles.h"

/* A word is cut only where it is already too long for a number or a name. */
enum { NO_BREAK_SPACE = 0xa0, WORD_SIZE = 128 };

static void *field(const struct track_reader *reader)
{
    return (char *)reader->section_data + reader->key->offset;
}

static bool bad_value(struct track_reader *reader, const char *wanted)
{
    return TRACK_FAIL(reader, "%s must be %s, not \"%.60s\"", reader->entry->key, wanted,
                      reader->entry->value);
}

static bool check_limit(struct track_reader *reader, int count, int limit, const char *what)
{
    return count < limit ||
           TRACK_FAIL(reader, "there are too many %s; the limit is %d", what, limit);
}

static bool is_blank(uint32_t character)
{
    return character == ' ' || character == '\t' || character == NO_BREAK_SPACE;
}

/* The hyphens, dashes and minus signs that word processors and web pages put for a "-". */
static bool is_dash(uint32_t character)
{
    return (character >= 0x2010 && character <= 0x2015) || character == 0x2212 ||
           character == 0xff0d;
}

/* Takes the next word off the text, as ASCII and without a comma at its end. False at the end. */
static bool take_word(const char **text, bool comma_separated, char word[WORD_SIZE])
{
    int size = 0;
    for (uint32_t character = text_next(text); character; character = text_next(text)) {
        if ((is_blank(character) || (comma_separated && character == ',')) && size > 0)
            break;
        if (!is_blank(character) && size < WORD_SIZE - 1)
            word[size++] = (char)(is_dash(character) ? '-' : character <= '~' ? character : '?');
    }
    word[size > 1 && word[size - 1] == ',' ? size - 1 : size] = '\0';
    return size > 0;
}

static bool has_blank(const char *text)
{
    return strpbrk(text, " \t") || strstr(text, "\u00a0");
}

/* Returns how many numbers there were, or -1. A comma inside a word is a decimal one, unless
 * nothing else separates the numbers. */
static int split_numbers(const char *text, double *numbers, int most)
{
    const bool comma_separated = !has_blank(text);
    char word[WORD_SIZE];
    int count = 0;
    while (count >= 0 && take_word(&text, comma_separated, word))
        count = count < most && number_parse_real(word, &numbers[count]) ? count + 1 : -1;
    return count;
}

static bool read_real(struct track_reader *reader)
{
    const struct track_key *key = reader->key;
    double *value = field(reader);
    return (number_parse_real(reader->entry->value, value) && *value >= key->low &&
            *value <= key->high) ||
           bad_value(reader,
                     text_format("a number from %g to %g%s", key->low, key->high, key->unit).text);
}

static bool read_choice(struct track_reader *reader)
{
    const int count = (int)reader->key->high + 1;
    int *choice = field(reader);
    char names[TRACK_LIST_SIZE];
    text_list(names, sizeof names, reader->key->choices, count);
    *choice = text_find(reader->entry->value, reader->key->choices, count);
    return *choice >= 0 || bad_value(reader, names);
}

static bool within_extent(struct track_reader *reader, vec2 at)
{
    return (fabs(at.x) <= SOURCE_EXTENT_M && fabs(at.y) <= SOURCE_EXTENT_M) ||
           TRACK_FAIL(reader, "%g %g is too far out; x and y must be from %g to %g", at.x, at.y,
                      -SOURCE_EXTENT_M, SOURCE_EXTENT_M);
}

static bool read_position(struct track_reader *reader, vec2 *at)
{
    double numbers[2];
    if (split_numbers(reader->entry->value, numbers, COUNT_OF(numbers)) != COUNT_OF(numbers))
        return bad_value(reader, "two finite numbers, x and y, with a blank between");
    *at = vec(numbers[0], numbers[1]);
    return within_extent(reader, *at);
}

static bool read_format(struct track_reader *reader)
{
    int format = 0;
    if (!number_parse_int(reader->entry->value, &format) || format < 1)
        return bad_value(reader, "1 or 2");
    reader->format = format;
    return format <= TRACK_FILE_FORMAT ||
           TRACK_FAIL(reader,
                      "format %d is newer than this driftty, which reads format %d; upgrade it",
                      format, TRACK_FILE_FORMAT);
}

static bool read_text(struct track_reader *reader)
{
    const struct ini_entry *entry = reader->entry;
    const int max_width = (int)reader->key->high;
    text_clean(field(reader), reader->key->size, entry->value, max_width);
    ini_warn_of_comment(entry, reader->file, reader->warnings);
    if (strlen(entry->value) >= reader->key->size || text_width(entry->value) > max_width)
        TRACK_WARN(reader, "%s is too long, and is cut after %d columns", entry->key,
                   text_width(field(reader)));
    return true;
}

static bool read_laps(struct track_reader *reader)
{
    int *laps = &reader->source->laps;
    return (number_parse_int(reader->entry->value, laps) && *laps >= 1 && *laps <= SOURCE_LAPS) ||
           bad_value(reader, "a whole number from 1 to 99");
}

static bool read_hills(struct track_reader *reader)
{
    int *hills = &reader->source->hills;
    if (!number_parse_int(reader->entry->value, hills) || *hills < 0 || *hills > SOURCE_HILLS)
        return bad_value(reader, "a whole number from 1 to 999999, or 0 for none");
    if (*hills != 0 && reader->format < 2)
        TRACK_WARN(reader, "add \"format = 2\", or driftty 1.1.0 will take this for a flat road");
    return true;
}

static bool open_ground(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    if (source->line)
        return TRACK_FAIL(
            reader, "a track has only one of [tiles], [road] and [arena], and line %d gave it",
            source->line);
    source->line = reader->entry->line;
    source->kind = (enum track_kind)reader->section->kind;
    source->tile_size = source->kind == TRACK_TILES ? TILE_DEFAULT_SIZE_M : 0;
    source->runoff = source->kind == TRACK_CIRCUIT ? ROAD_DEFAULT_RUNOFF_M : 0;
    return true;
}

static bool read_origin(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    vec2 origin = {0};
    if (!read_position(reader, &origin))
        return false;
    if (origin.x != floor(origin.x) || origin.y != floor(origin.y))
        return bad_value(reader, "two whole numbers of tiles");
    for (int i = 0; i < source->tile_count; i++) {
        source->tiles[i].x += (int)origin.x - source->origin_x;
        source->tiles[i].y += (int)origin.y - source->origin_y;
    }
    source->origin_x = (int)origin.x;
    source->origin_y = (int)origin.y;
    return true;
}

static bool read_row(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    const int row = reader->rows++;
    const char *text = reader->entry->value;
    for (int column = 0; *text; column++) {
        const char *start = text;
        const uint32_t character = text_next(&text);
        if (character == ' ' || character == NO_BREAK_SPACE)
            continue;
        if (character == '\t')
            return TRACK_FAIL(reader, "there is a tab at row %d, column %d; use spaces", row + 1,
                              column + 1);
        if (!strchr(TILE_GLYPHS, *start))
            return TRACK_FAIL(
                reader,
                "\"%.*s\" at row %d, column %d is no tile; use - | / \\ for road, one "
                "of > < ^ v for the finish, and spaces",
                (int)(text - start), start, row + 1, column + 1);
        if (!check_limit(reader, source->tile_count, SOURCE_TILES, "tiles"))
            return false;
        *LIST_PUSH(source->tiles, source->tile_count) = (struct source_tile){
            source->origin_x + column, source->origin_y + row, *start, reader->entry->line};
    }
    return true;
}

static void note_node_form(struct track_reader *reader, int numbers)
{
    const char *text = reader->entry->value;
    int commas = 0;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ','))
        commas += comma[1] >= '0' && comma[1] <= '9';
    struct node_forms *forms = &reader->node_forms;
    if (commas == 0 || !has_blank(text))
        forms->plain[numbers] = true;
    else if (commas > 1)
        forms->several_commas = true;
    else if (!forms->comma_lines[numbers])
        forms->comma_lines[numbers] = reader->entry->line;
}

/* It is doubtful where only nodes with a comma are that short, and nothing else in the file speaks
 * for decimal commas. A node is seldom meant to lack its width, but often its speed. */
static int doubtful_comma_line(const struct node_forms *forms)
{
    for (int count = 2; count < TRACK_NODE_NUMBERS && !forms->several_commas; count++)
        if (forms->comma_lines[count] && !forms->plain[count] && !forms->comma_lines[count + 1] &&
            (count == 2 || forms->plain[count + 1]))
            return forms->comma_lines[count];
    return 0;
}

void track_keys_warn_of_comma(const struct track_reader *reader)
{
    const int line = doubtful_comma_line(&reader->node_forms);
    for (int i = 0; line && i < reader->source->node_count; i++) {
        const struct source_node *node = &reader->source->nodes[i];
        if (node->line == line)
            error_at(warnings_add(reader->warnings), reader->file, line,
                     "this node is read as x %g, y %g, width %g, with a decimal comma; if the "
                     "comma separates two numbers, put a blank after it",
                     node->at.x, node->at.y, node->width);
    }
}

/* Takes "height H" and "bridge" out of a node's line, and appends the rest to `numbers`. */
static bool take_node_words(const char *text, struct source_node *node, struct buffer *numbers)
{
    const bool comma_separated = !has_blank(text);
    char word[WORD_SIZE];
    bool valid = true;
    for (const char *start = text; valid && take_word(&text, comma_separated, word); start = text) {
        if (text_same(word, "bridge"))
            node->bridge = true;
        else if (text_same(word, "height"))
            valid =
                take_word(&text, comma_separated, word) && number_parse_real(word, &node->height);
        else
            buffer_add(numbers, start, strnlen(start, (size_t)(text - start)));
    }
    return valid;
}

static bool read_node(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    const int count = source->node_count;
    const struct source_node before =
        count ? source->nodes[count - 1] : (struct source_node){.width = ROAD_DEFAULT_WIDTH_M};
    struct source_node node = {.line = reader->entry->line, .height = before.height};
    double numbers[] = {0, 0, before.width, 0};
    struct buffer text = {0};
    const int given = take_node_words(reader->entry->value, &node, &text)
                          ? split_numbers(buffer_text(&text), numbers, TRACK_NODE_NUMBERS)
                          : -1;
    buffer_free(&text);
    if (given < 2)
        return bad_value(reader, "finite numbers: x, y, width and, if you like, a speed in km/h, "
                                 "\"height\" with a number, and \"bridge\"");
    note_node_form(reader, given);
    node.at = vec(numbers[0], numbers[1]);
    node.width = numbers[2];
    node.speed_kmh = numbers[3];
    *LIST_PUSH(source->nodes, source->node_count) = node;
    return check_limit(reader, count, SOURCE_NODES, "nodes") && within_extent(reader, node.at);
}

static bool read_point(struct track_reader *reader, struct source_point *point)
{
    point->line = reader->entry->line;
    return read_position(reader, &point->at);
}

/* Of the arena's boundary or of a shape. */
static bool read_corner(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    struct source_shape *shape = reader->section_data;
    return check_limit(reader, reader->points++, SOURCE_POINTS, "points") &&
           read_position(reader, reader->section->named
                                     ? LIST_PUSH(shape->points, shape->point_count)
                                     : LIST_PUSH(source->boundary, source->boundary_count));
}

static bool read_player(struct track_reader *reader)
{
    return read_point(reader, &reader->source->player);
}

static bool read_hunter(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    return check_limit(reader, source->hunter_count, SOURCE_HUNTERS, "hunters") &&
           read_point(reader, LIST_PUSH(source->hunters, source->hunter_count));
}

/* It follows the first word of the heading. */
static void read_name(const struct track_reader *reader, char name[SOURCE_NAME_SIZE])
{
    const char *heading = reader->entry->section;
    text_clean(name, SOURCE_NAME_SIZE, heading + strcspn(heading, " "), SOURCE_NAME_SIZE);
}

static bool open_shape(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    if (!check_limit(reader, source->shape_count, SOURCE_SHAPES, "obstacles, walls and surfaces"))
        return false;
    struct source_shape *shape = reader->section_data =
        LIST_PUSH(source->shapes, source->shape_count);
    shape->kind = (enum shape_kind)reader->section->kind;
    shape->surface = shape->kind == SHAPE_SURFACE ? SURFACE_GRASS : SURFACE_ASPHALT;
    shape->line = reader->entry->line;
    read_name(reader, shape->name);
    return true;
}

static bool open_mover(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    if (!check_limit(reader, source->mover_count, SOURCE_MOVERS, "movers"))
        return false;
    struct source_mover *mover = reader->section_data =
        LIST_PUSH(source->movers, source->mover_count);
    mover->radius = MOVER_DEFAULT_RADIUS_M;
    mover->period = MOVER_DEFAULT_PERIOD_S;
    mover->line = reader->entry->line;
    read_name(reader, mover->name);
    return true;
}

static bool read_mover_end(struct track_reader *reader)
{
    return read_position(reader, field(reader));
}

static bool read_box(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    return check_limit(reader, source->box_count, SOURCE_BOXES, "boxes") &&
           read_point(reader, LIST_PUSH(source->boxes, source->box_count));
}

static bool read_landmark(struct track_reader *reader)
{
    struct track_source *source = reader->source;
    const char *text = reader->entry->value;
    char word[WORD_SIZE];
    take_word(&text, true, word);
    const int kind = text_find(word, landmark_names, LANDMARKS);
    char names[TRACK_LIST_SIZE];
    text_list(names, sizeof names, landmark_names, LANDMARKS);
    if (kind < 0)
        return TRACK_FAIL(reader, "there is no landmark \"%.40s\"; choose %s", word, names);
    if (!check_limit(reader, source->landmark_count, SOURCE_LANDMARKS, "landmarks"))
        return false;
    double numbers[] = {0, 0, 0, 1};
    if (split_numbers(text, numbers, COUNT_OF(numbers)) < 2 || fabs(numbers[2]) > 360 ||
        numbers[3] < LANDMARK_MIN_SIZE || numbers[3] > LANDMARK_MAX_SIZE)
        return bad_value(reader, "a kind, x, y and, if you like, a heading from -360 to 360 and "
                                 "a size from 0.5 to 4");
    const vec2 at = vec(numbers[0], numbers[1]);
    *LIST_PUSH(source->landmarks, source->landmark_count) =
        (struct source_landmark){(enum landmark)kind, at, numbers[2], numbers[3]};
    return within_extent(reader, at);
}

static bool read_gain(struct track_reader *reader)
{
    reader->source->gains = rivals_track_gains(reader->source);
    reader->source->has_gains = true;
    return read_real(reader);
}

#define FIELD(type, name) \
    .offset = offsetof(struct type, name), .size = sizeof(((struct type *)0)->name)
#define SOURCE(name) FIELD(track_source, name)
#define MOVER(name) FIELD(source_mover, name)

const struct track_section track_sections[TRACK_SECTIONS] = {
    {"track", .keys = {{"format", .read = read_format},
                       {"name", read_text, SOURCE(title), .high = SOURCE_TITLE_WIDTH},
                       {"about", read_text, SOURCE(about), .high = SOURCE_ABOUT_SIZE},
                       {"landscape", read_choice, SOURCE(landscape), .high = LANDSCAPES - 1,
                        .choices = landscape_names},
                       {"laps", .read = read_laps},
                       {"hills", .read = read_hills}}},
    {"tiles", open_ground, TRACK_TILES,
     .keys = {{"size", read_real, SOURCE(tile_size), TILE_MIN_SIZE_M, TILE_MAX_SIZE_M, " m"},
              {"origin", .read = read_origin},
              {"row", read_row, .repeats = true}}},
    {"road", open_ground, TRACK_CIRCUIT,
     .keys = {{"runoff", read_real, SOURCE(runoff), 0, ROAD_MAX_RUNOFF_M, " m"},
              {"node", read_node, .repeats = true}}},
    {"arena", open_ground, TRACK_ARENA,
     .keys = {{"point", read_corner, .repeats = true},
              {"player", read_player, .needed = true},
              {"hunter", read_hunter, .repeats = true}}},
    {"obstacle", open_shape, SHAPE_OBSTACLE, .named = true,
     .keys = {{"point", read_corner, .repeats = true}}},
    {"wall", open_shape, SHAPE_WALL, .named = true,
     .keys = {{"point", read_corner, .repeats = true}}},
    {"surface", open_shape, SHAPE_SURFACE, .named = true,
     .keys = {{"type", read_choice, FIELD(source_shape, surface), .high = SURFACES - 1,
               .choices = surface_names},
              {"point", read_corner, .repeats = true}}},
    {"mover", open_mover, .named = true,
     .keys = {{"from", read_mover_end, MOVER(from), .needed = true},
              {"to", read_mover_end, MOVER(to), .needed = true},
              {"radius", read_real, MOVER(radius), MOVER_MIN_RADIUS_M, MOVER_MAX_RADIUS_M, " m"},
              {"period", read_real, MOVER(period), MOVER_MIN_PERIOD_S, MOVER_MAX_PERIOD_S, " s"}}},
    {"items", .keys = {{"box", read_box, .repeats = true}}},
    {"scenery", .keys = {{"landmark", read_landmark, .repeats = true}}},
    {"ai", .keys = {{"kp", read_gain, SOURCE(gains.kp), 0, SOURCE_MAX_GAIN, ""},
                    {"ki", read_gain, SOURCE(gains.ki), 0, SOURCE_MAX_GAIN, ""},
                    {"kd", read_gain, SOURCE(gains.kd), 0, SOURCE_MAX_GAIN, ""}}},
};
