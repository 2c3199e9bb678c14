/* One track's records in memory, and as the text of their file. */
#ifndef DRIFTTY_STORE_RECORDS_SHEET_H
#define DRIFTTY_STORE_RECORDS_SHEET_H

#include "driftty/store/records.h"

enum { RECORDS_FORMAT = 1 };

enum sheet_state { SHEET_SOUND, SHEET_DAMAGED, SHEET_NEWER };

/* Null when there is none. */
struct record_table *record_sheet_find(const struct record_sheet *sheet,
                                       const struct record_terms *terms);
/* Returns the rank that the entry took, or 0. */
int record_sheet_enter(struct record_sheet *sheet, const struct record_terms *terms,
                       const struct record_entry *entry);
void record_sheet_free(struct record_sheet *sheet);

/* Fills an empty sheet, all but its digest. Of a damaged file it keeps what is beyond doubt, and of
 * a newer format nothing; `error` then says what is wrong, under the name `path`. */
enum sheet_state record_sheet_parse(struct record_sheet *sheet, const struct buffer *file,
                                    const char *path, struct error *error);
void record_sheet_write(const struct record_sheet *sheet, struct buffer *out);

#endif
