/* A track's source as one run of bytes, in which a small edit changes few bytes. It is for memory
 * only, and leaves out the line numbers. */
#ifndef DRIFTTY_EDIT_SNAPSHOT_H
#define DRIFTTY_EDIT_SNAPSHOT_H

#include "driftty/base/buffer.h"
#include "driftty/track/source.h"

/* The caller frees both results. */
struct buffer snapshot_take(const struct track_source *source);
struct track_source snapshot_restore(const struct buffer *snapshot);
bool snapshot_same(const struct buffer *a, const struct buffer *b);

#endif
