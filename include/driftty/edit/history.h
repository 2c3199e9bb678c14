/* Unlimited undo and redo. It knows nothing of the operations: a step holds only the bytes by which
 * two snapshots of the source differ. */
#ifndef DRIFTTY_EDIT_HISTORY_H
#define DRIFTTY_EDIT_HISTORY_H

#include "driftty/base/buffer.h"
#include "driftty/track/source.h"

/* A snapshot is a source as one run of bytes, in which a small edit changes few bytes. It is for
 * memory only, and leaves out the line numbers. The caller frees both results. */
struct buffer snapshot_take(const struct track_source *source);
struct track_source snapshot_restore(const struct buffer *snapshot);
bool snapshot_same(const struct buffer *a, const struct buffer *b);

/* Swapping its bytes with those of the snapshot undoes it, and swapping again redoes it. */
struct history_step {
    const char *what;
    size_t head, tail; /* bytes that it leaves alone at each end */
    char *bytes;
    size_t size;
};

struct history {
    struct buffer now; /* the snapshot as last recorded */
    struct history_step *steps;
    int count, done;
    bool open; /* the last step may still grow */
};

struct history history_new(const struct track_source *source);
void history_free(struct history *history);

/* Notes how the source has changed, if at all. Until history_end_step, changes with the same `what`
 * make one step. `what` must outlive the history. */
void history_record(struct history *history, const struct track_source *source, const char *what);
void history_end_step(struct history *history);
/* Takes back the step that is still open, if there is one, and forgets it. */
void history_abandon(struct history *history, struct track_source *source);

/* Both return the step's `what`, or null when there is no step. */
const char *history_undo(struct history *history, struct track_source *source);
const char *history_redo(struct history *history, struct track_source *source);

#endif
