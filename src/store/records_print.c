/* Records as people and scripts read them. */
#include <stdio.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/store/json.h"
#include "driftty/store/records.h"

enum { TIME_DECIMALS = 3 };

static const char *heading(const struct record_terms *terms)
{
    static const char *const headings[RECORD_KINDS] = {"Best lap", "Race time", "Drift score",
                                                       "Pursuit"};
    if (terms->kind == RECORD_TIME && terms->mode == MODE_TRIAL)
        return "Time trial";
    if (terms->kind == RECORD_DRIFT && modes[terms->mode].ranking != RANK_BY_DRIFT)
        return "Drift in a race";
    return headings[terms->kind];
}

static bool has_opponents(const struct record_terms *terms)
{
    return terms->kind == RECORD_PURSUIT || terms->cars > 1;
}

struct record_text records_title(const struct record_terms *terms)
{
    struct buffer details = {0};
    if (terms->laps > 0)
        buffer_printf(&details, ", %d lap%s", terms->laps, terms->laps == 1 ? "" : "s");
    if (terms->cars > 1)
        buffer_printf(&details, ", %d cars", terms->cars);
    if (has_opponents(terms))
        buffer_printf(&details, ", %s", difficulty_names[terms->difficulty]);
    if (terms->items)
        buffer_add_text(&details, ", items");
    if (terms->rules_version != RULES_VERSION)
        buffer_printf(&details, ", rules version %d", terms->rules_version);
    if (details.size > 0)
        details.data[0] = ':';

    struct record_text title;
    snprintf(title.text, sizeof title.text, "%s%s", heading(terms), buffer_text(&details));
    buffer_free(&details);
    return title;
}

struct record_text records_value(enum record_kind kind, const struct record_entry *entry)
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

void records_print_text(const struct record_sheet *sheet, struct buffer *out)
{
    buffer_printf(out, "%s\n", sheet->track.label);
    for (int t = 0; t < sheet->table_count; t++) {
        const struct record_table *table = &sheet->tables[t];
        const int value_width = table->terms.kind == RECORD_PURSUIT ? 17 : 9;
        buffer_printf(out, "  %s\n", records_title(&table->terms).text);
        for (int i = 0; i < table->count; i++) {
            const struct record_entry *entry = &table->entries[i];
            buffer_printf(out, "  %4d %*s  %s%*s  %s  %s\n", i + 1, value_width,
                          records_value(table->terms.kind, entry).text, entry->name,
                          NAME_WIDTH - text_width(entry->name), "", entry->date.text,
                          entry->steering);
        }
    }
}

static void add_entry(struct buffer *out, enum record_kind kind, const struct record_entry *entry)
{
    json_rounded(out, record_is_time(kind) ? "{\"time\":" : "{\"score\":", entry->value,
                 TIME_DECIMALS);
    if (kind == RECORD_PURSUIT)
        json_int(out, ",\"wave\":", entry->wave);
    json_string(out, ",\"name\":", entry->name);
    json_string(out, ",\"date\":", entry->date.text);
    json_string(out, ",\"steering\":", entry->steering);
    buffer_add_char(out, '}');
}

static void add_table(struct buffer *out, const struct record_table *table)
{
    const struct record_terms *terms = &table->terms;
    json_string(out, "{\"kind\":", record_kind_names[terms->kind]);
    json_int(out, ",\"rules\":", terms->rules_version);
    json_bool(out, ",\"items\":", terms->items);
    if (terms->kind != RECORD_LAP) {
        json_string(out, ",\"mode\":", mode_names[terms->mode]);
        if (terms->kind != RECORD_PURSUIT)
            json_int(out, ",\"laps\":", terms->laps);
        json_int(out, ",\"cars\":", terms->cars);
        json_string(out, ",\"difficulty\":",
                    has_opponents(terms) ? difficulty_names[terms->difficulty] : NULL);
    }
    buffer_add_text(out, ",\"entries\":[");
    for (int i = 0; i < table->count; i++) {
        buffer_add_text(out, i > 0 ? "," : "");
        add_entry(out, terms->kind, &table->entries[i]);
    }
    buffer_add_text(out, "]}");
}

void records_print_json(const struct record_sheet *sheet, struct buffer *out)
{
    json_int(out, "{\"format\":", JSON_FORMAT);
    json_string(out, ",\"title\":", sheet->track.label);
    json_digest(out, ",\"digest\":", sheet->track.digest);
    buffer_add_text(out, ",\"tables\":[");
    for (int i = 0; i < sheet->table_count; i++) {
        buffer_add_text(out, i > 0 ? "," : "");
        add_table(out, &sheet->tables[i]);
    }
    buffer_add_text(out, "]}\n");
}
