/* A track as JSON, as an SVG picture, and as plain text. */
#ifndef DRIFTTY_EXPORT_TRACK_EXPORT_H
#define DRIFTTY_EXPORT_TRACK_EXPORT_H

#include "driftty/base/grid.h"
#include "driftty/export/json.h"
#include "driftty/session/race_setup.h"
#include "driftty/store/catalog.h"

/* A flat bubble track need not be built, which makes it fast. */
bool track_json_needs_track(const struct race_setup *setup);
/* Appends the setup's track as one JSON object and a newline. One that is not needed may be left
 * zeroed. */
void track_json(const struct race_setup *setup, const struct track *track, struct buffer *out);
/* Adds the fields that identify the track, together with the seed. */
void track_json_origin(const struct race_setup *setup, const struct track *track,
                       struct json *json);
/* Adds the fields of an entry that is not broken to the open object. */
void track_json_entry_fields(const struct catalog_entry *entry, struct json *json);

/* Appends a whole SVG document, one unit to the metre. The racing line is a closed loop, and may
 * have no points. */
void svg_track(const struct track *track, const vec2 *line, int line_count, struct buffer *out);

/* A track of tiles as a plan of its walls. Resizes the grid to hold it. False, with nothing drawn,
 * for a track that this cannot show: one that is not just tiles, or is far larger than a window. */
bool floor_plan_draw(struct grid *grid, const struct track *track);

#endif
