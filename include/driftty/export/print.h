/* A race's result and a track's records, as people and scripts read them. */
#ifndef DRIFTTY_EXPORT_PRINT_H
#define DRIFTTY_EXPORT_PRINT_H

#include "driftty/base/text.h"
#include "driftty/race/awards.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/records.h"

/* A race that is over, with its cars listed by place. `cup` counts only in a cup, and has this race
 * scored. Both it and `setup` are null for a replay, which holds neither. */
void result_print_json(const struct race_setup *setup, const struct race *race,
                       const struct cup *cup, struct buffer *out);
void result_print_text(const struct race_setup *setup, const struct race *race,
                       const struct cup *cup, struct buffer *out);

struct record_labels {
    char text[RECORDS_MAX_LABELS * (SOURCE_NAME_SIZE + sizeof " = ")];
};

/* "Harbour", or "seed 2 = seed 7" */
struct record_labels records_print_labels(const struct track_records *stored);
/* "Race time: 3 laps, 5 cars, normal" */
struct formatted_text records_print_title(const struct record_category *category,
                                          bool name_classic);
/* "17.85", "2,130" or "4,200 (wave 5)" */
struct formatted_text records_print_value(enum record_kind kind, const struct record_entry *entry);
/* Append a track's records: as plain tables, or as one line of JSON. */
void records_print_text(const struct track_records *stored, struct buffer *out);
void records_print_json(const struct track_records *stored, struct buffer *out);

#endif
