/* Track files, as driftty-track(5) describes them: from text to a source, and back. */
#ifndef DRIFTTY_STORE_TRACK_FILE_H
#define DRIFTTY_STORE_TRACK_FILE_H

#include "driftty/base/buffer.h"
#include "driftty/track/track.h"

#define TRACK_FILE_EXTENSION ".track"
/* The one comment that track_file_write makes. */
#define TRACK_FILE_NODE_COMMENT "; x, y, width, and optionally the rivals' speed in km/h"

/* Format 2 added heights. A track with none is written in format 1. */
enum { TRACK_FILE_FORMAT = 2, TRACK_FILE_MAX_BYTES = 1 << 20 };

/* Reads what the text says, and leaves it to track_build whether that can be driven, so that
 * unfinished work reads back. `file` names the text in messages. `warnings` may be null.
 * On failure there is nothing to free. */
bool track_file_parse(const char *file, const void *bytes, size_t size, struct track_source *source,
                      struct warnings *warnings, struct error *error);
/* The same from a file, which a person may have written: see arena_move_start_inside. */
bool track_file_read(const char *path, struct track_source *source, struct warnings *warnings,
                     struct error *error);

/* Whether the reader takes that key under that heading. An empty key asks about the heading. */
bool track_file_knows(const char *heading, const char *key);

/* Appends a file that reads back as the same source, bit for bit, but for its line numbers and
 * the order of its tiles. */
void track_file_write(const struct track_source *source, struct buffer *out);

/* Builds a source that came from `file`, and gives the first fault as FILE:LINE: cause. */
bool track_file_build(const char *file, const struct track_source *source, struct track *track,
                      struct error *error);
/* Parses and builds. On failure there is nothing to free. */
bool track_file_load_bytes(const char *file, const void *bytes, size_t size, struct track *track,
                           struct warnings *warnings, struct error *error);

#endif
