#include "store/records_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/os/date.h"
#include "driftty/store/ini.h"

/* Format 1 has no keys for the car, which is always the classic, and only one label. */
enum { RECORDS_FORMAT = 2 };

/* More than any time or score, and within an int. */
#define LARGEST_VALUE 2e9
/* Far above what one track gathers. Each costs a search of the tables. */
enum { MOST_ENTRIES = 20 * 1000 };

enum category_key {
    KEY_RULES,
    KEY_ITEMS,
    KEY_CAR,
    KEY_MODE,
    KEY_LAPS,
    KEY_CARS,
    KEY_DIFFICULTY,
    KEY_MIXED,
    CATEGORY_KEYS
};
/* A table of laps has only the keys before this one. */
enum { LAP_KEYS = KEY_MODE };

static const char *const key_names[CATEGORY_KEYS] = {"rules", "items", "car",        "mode",
                                                     "laps",  "cars",  "difficulty", "mixed"};

struct parser {
    struct track_records *stored;
    const char *path;
    struct error *error;
    int format, entries;
    bool damaged, ended;
    bool in_table; /* and nothing so far makes its category doubtful */
    struct record_category category;
    unsigned keys_seen;
};

static bool same_category(const struct record_category *a, const struct record_category *b)
{
    return a->kind == b->kind && a->rules_version == b->rules_version && a->mode == b->mode &&
           a->laps == b->laps && a->cars == b->cars && a->difficulty == b->difficulty &&
           a->items == b->items && a->car == b->car && a->mixed == b->mixed;
}

struct record_table *track_records_find(const struct track_records *stored,
                                        const struct record_category *category)
{
    for (int i = stored->table_count - 1; i >= 0; i--)
        if (same_category(&stored->tables[i].category, category))
            return &stored->tables[i];
    return NULL;
}

/* The present rules first, then by car and by kind, and otherwise in the order of being raced. */
static bool stays_above(const struct record_category *older, const struct record_category *added)
{
    if (older->rules_version != added->rules_version)
        return older->rules_version > added->rules_version;
    return older->car != added->car ? older->car < added->car : older->kind <= added->kind;
}

static struct record_table *add_table(struct track_records *stored,
                                      const struct record_category *category)
{
    struct record_table *table = LIST_PUSH(stored->tables, stored->table_count);
    for (; table > stored->tables && !stays_above(&table[-1].category, category); table--)
        table[0] = table[-1];
    *table = (struct record_table){.category = *category};
    return table;
}

static bool beats(enum record_kind kind, double value, double other)
{
    return record_is_time(kind) ? value < other : value > other;
}

int track_records_enter(struct track_records *stored, const struct record_category *category,
                        const struct record_entry *entry)
{
    struct record_table *table = track_records_find(stored, category);
    if (!table)
        table = add_table(stored, category);
    int at = table->count;
    while (at > 0 && beats(category->kind, entry->value, table->entries[at - 1].value))
        at--;
    if (at == RECORDS_KEPT)
        return 0;
    if (table->count < RECORDS_KEPT)
        (void)LIST_PUSH(table->entries, table->count);
    for (int i = table->count - 1; i > at; i--)
        table->entries[i] = table->entries[i - 1];
    table->entries[at] = *entry;
    return at + 1;
}

void track_records_free(struct track_records *stored)
{
    for (int i = 0; i < stored->table_count; i++)
        free(stored->tables[i].entries);
    free(stored->tables);
    stored->tables = NULL;
    stored->table_count = 0;
}

static bool parse_count(const char *text, int most, int *count)
{
    int value = 0;
    if (!number_parse_int(text, &value) || value < 0 || value > most)
        return false;
    *count = value;
    return true;
}

static bool parse_head(struct parser *parser, const char *key, const char *value)
{
    struct track_records *stored = parser->stored;
    if (text_same(key, "format"))
        return number_parse_int(value, &parser->format);
    if (text_same(key, "generated"))
        return number_parse_bool(value, &stored->track.generated);
    if (text_same(key, "results"))
        return parse_count(value, (int)LARGEST_VALUE, &stored->results);
    if (text_same(key, "date"))
        return date_parse(value, &stored->date);
    if (text_same(key, "label") && stored->label_count < RECORDS_MAX_LABELS) {
        text_clean(stored->labels[stored->label_count++], SOURCE_NAME_SIZE, value,
                   SOURCE_NAME_SIZE);
        return true;
    }
    if (text_same(key, "track"))
        text_clean(stored->track.label, sizeof stored->track.label, value, SOURCE_NAME_SIZE);
    return text_same(key, "track");
}

static bool parse_category_key(struct record_category *category, enum category_key key,
                               const char *value)
{
    if (key == KEY_RULES)
        return number_parse_int(value, &category->rules_version);
    if (key == KEY_ITEMS)
        return number_parse_bool(value, &category->items);
    if (key == KEY_MIXED)
        return number_parse_bool(value, &category->mixed);
    if (key == KEY_CAR) {
        const int car = text_find(value, car_names, CAR_MODELS);
        category->car = (enum car_kind)int_max(car, 0);
        return car >= 0;
    }
    if (key == KEY_LAPS)
        return parse_count(value, RULES_MAX_LAPS, &category->laps);
    if (key == KEY_CARS)
        return parse_count(value, RULES_MAX_CARS, &category->cars);
    const int index = key == KEY_MODE ? text_find(value, mode_names, MODES)
                                      : text_find(value, difficulty_names, DIFFICULTIES);
    if (index >= 0 && key == KEY_MODE)
        category->mode = (enum mode)index;
    else if (index >= 0)
        category->difficulty = (enum difficulty)index;
    return index >= 0;
}

static int key_count(enum record_kind kind)
{
    return kind == RECORD_LAP ? LAP_KEYS : CATEGORY_KEYS;
}

static bool has_every_key(const struct parser *parser)
{
    const unsigned optional = parser->format < 2 ? 1U << KEY_CAR | 1U << KEY_MIXED : 0;
    const unsigned wanted = (1U << key_count(parser->category.kind)) - 1;
    return (wanted & ~optional & ~parser->keys_seen) == 0;
}

/* VALUE WAVE DATE STEERING NAME */
static bool parse_entry(struct parser *parser, const char *text)
{
    char value[32], wave[16], date[16], steering[RECORD_WORD_SIZE];
    int name_at = 0;
    struct record_entry entry = {0};
    if (!has_every_key(parser) ||
        sscanf(text, "%31s %15s %15s %15s %n", value, wave, date, steering, &name_at) != 4 ||
        !number_parse_real(value, &entry.value) || entry.value <= 0 ||
        entry.value > LARGEST_VALUE || !parse_count(wave, (int)LARGEST_VALUE, &entry.wave) ||
        !date_parse(date, &entry.date))
        return false;
    text_clean(entry.steering, sizeof entry.steering, steering, RECORD_WORD_SIZE);
    text_clean(entry.name, sizeof entry.name, text + name_at, NAME_WIDTH);

    const struct record_table *table = track_records_find(parser->stored, &parser->category);
    const bool has_space = !table || table->count < RECORDS_KEPT;
    track_records_enter(parser->stored, &parser->category, &entry);
    return has_space;
}

/* A key that comes twice means that a heading was lost, and the entries below are another's. */
static bool parse_table_key(struct parser *parser, const char *key, const char *value)
{
    if (text_same(key, "entry"))
        return parse_entry(parser, value);
    const int index = text_find(key, key_names, key_count(parser->category.kind));
    if (index < 0)
        return false;
    parser->in_table = !(parser->keys_seen & 1U << index) &&
                       parse_category_key(&parser->category, (enum category_key)index, value);
    parser->keys_seen |= 1U << index;
    return parser->in_table;
}

static bool parse_heading(struct parser *parser, const char *section)
{
    const int kind = text_find(section, record_kind_names, RECORD_KINDS);
    parser->in_table = kind >= 0;
    parser->category = (struct record_category){.kind = (enum record_kind)int_max(kind, 0)};
    parser->keys_seen = 0;
    parser->ended = text_same(section, "end");
    return parser->in_table || parser->ended || text_same(section, "records");
}

static bool parse_line(void *context, const struct ini_entry *entry)
{
    struct parser *parser = context;
    bool valid = false;
    if (text_same(entry->key, "entry") && ++parser->entries > MOST_ENTRIES) {
        parser->damaged = true;
        return error_at(parser->error, parser->path, entry->line,
                        "there are too many entries; the limit is %d", MOST_ENTRIES);
    }
    if (entry->kind == INI_SECTION)
        valid = parse_heading(parser, entry->section);
    else if (entry->kind == INI_PAIR && text_same(entry->section, "records"))
        valid = parse_head(parser, entry->key, entry->value);
    else if (entry->kind == INI_PAIR && parser->in_table)
        valid = parse_table_key(parser, entry->key, entry->value);

    if (!valid && !parser->damaged)
        error_at(parser->error, parser->path, entry->line, "this line is damaged");
    parser->damaged = parser->damaged || !valid;
    return parser->format <= RECORDS_FORMAT;
}

enum records_file_state records_file_parse(struct track_records *stored, const struct buffer *file,
                                           const char *path, struct error *error)
{
    struct parser parser = {.stored = stored, .path = path, .error = error};
    ini_read(file->data, file->size, parse_line, &parser);
    if (stored->label_count == 0 && stored->track.label[0])
        text_copy(stored->labels[stored->label_count++], SOURCE_NAME_SIZE, stored->track.label);
    if (parser.format > RECORDS_FORMAT) {
        track_records_free(stored);
        error_at(error, path, 0, "is in format %d, from a newer driftty; this one reads format %d",
                 parser.format, RECORDS_FORMAT);
        return RECORDS_FILE_NEWER;
    }
    if (parser.damaged)
        return RECORDS_FILE_DAMAGED;
    if (parser.ended && parser.format > 0)
        return RECORDS_FILE_WHOLE;
    error_at(error, path, 0, "is damaged: its %s is missing", parser.ended ? "format" : "end");
    return RECORDS_FILE_DAMAGED;
}

static void write_table(const struct record_table *table, struct buffer *out)
{
    const struct record_category *category = &table->category;
    buffer_printf(out, "\n[%s]\nrules = %d\nitems = %s\ncar = %s\n",
                  record_kind_names[category->kind], category->rules_version,
                  category->items ? "on" : "off", car_names[category->car]);
    if (category->kind != RECORD_LAP)
        buffer_printf(out, "mode = %s\nlaps = %d\ncars = %d\ndifficulty = %s\nmixed = %s\n",
                      mode_names[category->mode], category->laps, category->cars,
                      difficulty_names[category->difficulty], category->mixed ? "on" : "off");
    struct buffer line = {0};
    for (int i = 0; i < table->count; i++) {
        const struct record_entry *entry = &table->entries[i];
        buffer_clear(&line);
        buffer_printf(&line, "%s %d %s %s %s", number_real(entry->value).text, entry->wave,
                      entry->date.text, entry->steering[0] ? entry->steering : "-", entry->name);
        buffer_add_text(out, "entry = ");
        ini_quote(out, buffer_text(&line));
        buffer_add_char(out, '\n');
    }
    buffer_free(&line);
}

void records_file_write(const struct track_records *stored, struct buffer *out)
{
    buffer_printf(out, "[records]\nformat = %d\ntrack = ", RECORDS_FORMAT);
    ini_quote(out, stored->track.label);
    for (int i = 0; i < stored->label_count && stored->label_count > 1; i++) {
        buffer_add_text(out, "\nlabel = ");
        ini_quote(out, stored->labels[i]);
    }
    buffer_printf(out, "\ngenerated = %s\nresults = %d\ndate = %s\n",
                  stored->track.generated ? "yes" : "no", stored->results, stored->date.text);
    for (int i = 0; i < stored->table_count; i++)
        write_table(&stored->tables[i], out);
    buffer_add_text(out, "\n[end]\n");
}
