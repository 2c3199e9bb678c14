#include "driftty/export/records_print.h"

#include <stdio.h>

#include "driftty/base/number.h"
#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/export/json.h"

enum { TIME_DECIMALS = 3 };

static const char *heading(const struct record_category *category)
{
    static const char *const headings[RECORD_KINDS] = {"Best lap", "Race time", "Drift score",
                                                       "Pursuit"};
    if (category->kind == RECORD_TIME && !modes[category->mode].has_rivals)
        return modes[category->mode].label;
    if (category->kind == RECORD_DRIFT && modes[category->mode].ranking != RANK_BY_DRIFT)
        return "Drift in a race";
    return headings[category->kind];
}

static bool has_opponents(const struct record_category *category)
{
    return category->kind == RECORD_PURSUIT || category->cars > 1;
}

struct record_labels records_print_labels(const struct track_records *stored)
{
    struct buffer list = {0};
    for (int i = 0; i < stored->label_count; i++)
        buffer_printf(&list, "%s%s", i > 0 ? " = " : "", stored->labels[i]);
    struct record_labels labels;
    text_copy(labels.text, sizeof labels.text, list.size > 0 ? list.data : stored->track.label);
    buffer_free(&list);
    return labels;
}

struct record_text records_print_title(const struct record_category *category, bool name_classic)
{
    struct buffer details = {0};
    if (category->car != CAR_CLASSIC || name_classic)
        buffer_printf(&details, ", %s", car_names[category->car]);
    if (category->laps > 0)
        buffer_printf(&details, ", %d lap%s", category->laps, category->laps == 1 ? "" : "s");
    if (category->cars > 1)
        buffer_printf(&details, ", %d %s", category->cars, category->mixed ? "mixed" : "cars");
    if (has_opponents(category))
        buffer_printf(&details, ", %s", difficulty_names[category->difficulty]);
    if (category->items)
        buffer_add_text(&details, ", items");
    if (category->rules_version != RULES_VERSION)
        buffer_printf(&details, ", rules version %d", category->rules_version);
    if (details.size > 0)
        details.data[0] = ':';

    struct record_text title;
    snprintf(title.text, sizeof title.text, "%s%s", heading(category), buffer_text(&details));
    buffer_free(&details);
    return title;
}

struct record_text records_print_value(enum record_kind kind, const struct record_entry *entry)
{
    struct record_text out;
    const struct number_text number =
        record_is_time(kind) ? number_time(entry->value) : number_grouped(int_round(entry->value));
    if (kind == RECORD_PURSUIT)
        snprintf(out.text, sizeof out.text, "%s (wave %d)", number.text, entry->wave);
    else
        snprintf(out.text, sizeof out.text, "%s", number.text);
    return out;
}

/* Scripts read these titles, and expect no car in those of the classic. */
void records_print_text(const struct track_records *stored, struct buffer *out)
{
    buffer_printf(out, "%s\n", records_print_labels(stored).text);
    for (int t = 0; t < stored->table_count; t++) {
        const struct record_table *table = &stored->tables[t];
        const int value_width = table->category.kind == RECORD_PURSUIT ? 17 : 9;
        buffer_printf(out, "  %s\n", records_print_title(&table->category, false).text);
        for (int i = 0; i < table->count; i++) {
            const struct record_entry *entry = &table->entries[i];
            buffer_printf(out, "  %4d %*s  %s%*s  %s  %s\n", i + 1, value_width,
                          records_print_value(table->category.kind, entry).text, entry->name,
                          int_max(NAME_WIDTH - text_width(entry->name), 0), "", entry->date.text,
                          entry->steering);
        }
    }
}

static void add_entry(struct json *json, enum record_kind kind, const struct record_entry *entry)
{
    json_open_object(json, NULL);
    json_add_rounded(json, record_is_time(kind) ? "time" : "score", entry->value, TIME_DECIMALS);
    if (kind == RECORD_PURSUIT)
        json_add_int(json, "wave", entry->wave);
    json_add_string(json, "name", entry->name);
    json_add_string(json, "date", entry->date.text);
    json_add_string(json, "steering", entry->steering);
    json_close(json);
}

static void add_table(struct json *json, const struct record_table *table)
{
    const struct record_category *category = &table->category;
    json_open_object(json, NULL);
    json_add_string(json, "kind", record_kind_names[category->kind]);
    json_add_int(json, "rules", category->rules_version);
    json_add_bool(json, "items", category->items);
    if (category->kind != RECORD_LAP) {
        json_add_string(json, "mode", mode_names[category->mode]);
        if (category->kind != RECORD_PURSUIT)
            json_add_int(json, "laps", category->laps);
        json_add_int(json, "cars", category->cars);
        json_add_string(json, "difficulty",
                        has_opponents(category) ? difficulty_names[category->difficulty] : NULL);
    }
    json_open_array(json, "entries");
    for (int i = 0; i < table->count; i++)
        add_entry(json, category->kind, &table->entries[i]);
    json_close(json);
    json_add_string(json, "car", car_names[category->car]);
    if (category->kind != RECORD_LAP)
        json_add_bool(json, "mixed", category->mixed);
    json_close(json);
}

void records_print_json(const struct track_records *stored, struct buffer *out)
{
    struct json json = json_start(out);
    json_add_int(&json, "format", JSON_FORMAT);
    json_add_string(&json, "title", stored->track.label);
    json_add_digest(&json, "digest", stored->track.digest);
    json_open_array(&json, "tables");
    for (int i = 0; i < stored->table_count; i++)
        add_table(&json, &stored->tables[i]);
    json_close(&json);
    json_open_array(&json, "titles");
    for (int i = 0; i < stored->label_count; i++)
        json_add_string(&json, NULL, stored->labels[i]);
    json_finish(&json);
}
