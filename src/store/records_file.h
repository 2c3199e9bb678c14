/* One track's records in memory, and as the text of their file. */
#ifndef DRIFTTY_STORE_RECORDS_FILE_H
#define DRIFTTY_STORE_RECORDS_FILE_H

#include "driftty/store/records.h"

enum records_file_state { RECORDS_FILE_WHOLE, RECORDS_FILE_DAMAGED, RECORDS_FILE_NEWER };

/* Null when there is none. */
struct record_table *track_records_find(const struct track_records *stored,
                                        const struct record_category *category);
/* Returns the rank that the entry took, or 0. */
int track_records_enter(struct track_records *stored, const struct record_category *category,
                        const struct record_entry *entry);
void track_records_free(struct track_records *stored);

/* Fills empty records, all but their digest. Of a damaged file it keeps what is beyond doubt, and
 * of a newer format nothing; `error` then says what is wrong, under the name `path`. */
enum records_file_state records_file_parse(struct track_records *stored, const struct buffer *file,
                                           const char *path, struct error *error);
void records_file_write(const struct track_records *stored, struct buffer *out);

#endif
