/* Tracks as JSON, for `dump` and `tracks`. */
#ifndef DRIFTTY_STORE_TRACK_JSON_H
#define DRIFTTY_STORE_TRACK_JSON_H

#include "driftty/base/buffer.h"
#include "driftty/store/catalog.h"
#include "driftty/track/bubble.h"

/* Each appends one object and a newline. The first builds no model, which makes it fast. */
void track_json_plan(const struct bubble_plan *plan, struct buffer *out);
void track_json_track(const struct track *track, const char *name, struct buffer *out);

/* Appends an entry's fields without the braces, so that the caller can add more. */
void track_json_entry_fields(const struct catalog_entry *entry, struct buffer *out);

#endif
