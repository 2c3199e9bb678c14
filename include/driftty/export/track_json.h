/* Tracks as JSON, for `dump`, `sim` and `tracks`. */
#ifndef DRIFTTY_EXPORT_TRACK_JSON_H
#define DRIFTTY_EXPORT_TRACK_JSON_H

#include "driftty/export/json.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/catalog.h"

/* Appends the setup's track as one object and a newline. A bubble track need not be built, which
 * makes it fast: for one of those `track` may be left zeroed. */
void track_json(const struct race_setup *setup, const struct track *track, struct buffer *out);
/* Adds the fields that identify the track, together with the seed. */
void track_json_origin(const struct race_setup *setup, const struct track *track,
                       struct json *json);
/* Adds the fields of an entry that is not broken to the open object. */
void track_json_entry_fields(const struct catalog_entry *entry, struct json *json);

#endif
