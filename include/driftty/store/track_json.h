/* Tracks as JSON, for `dump`, `sim` and `tracks`. */
#ifndef DRIFTTY_STORE_TRACK_JSON_H
#define DRIFTTY_STORE_TRACK_JSON_H

#include "driftty/base/buffer.h"
#include "driftty/store/catalog.h"
#include "driftty/store/meeting.h"

/* Appends the meeting's track as one object and a newline. A bubble track need not be built, which
 * makes it fast: for one of those `track` may be left zeroed. */
void track_json(const struct meeting *meeting, const struct track *track, struct buffer *out);
/* Appends the fields, each after a comma, that say with the seed which track it is. */
void track_json_origin(const struct meeting *meeting, const struct track *track,
                       struct buffer *out);
/* Appends a sound entry's fields without the braces, so that the caller can add more. */
void track_json_entry_fields(const struct catalog_entry *entry, struct buffer *out);

#endif
