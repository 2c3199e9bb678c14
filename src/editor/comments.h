/* Keeps a track file's comments while it is edited, each beside what it was written about. The
 * texts are here. What each is about is among the source's anchors, where edits and undo move it.
 */
#ifndef DRIFTTY_EDITOR_COMMENTS_H
#define DRIFTTY_EDITOR_COMMENTS_H

#include "driftty/base/buffer.h"
#include "driftty/track/source.h"

/* Starts zeroed. A comment has the index of its anchor. */
struct comments {
    struct comment *list;
    int count;
};

/* Takes them from the file that the source was read from, and gives the source their anchors.
 * An unknown key or section becomes a comment. */
struct comments comments_read(const void *bytes, size_t size, struct track_source *source);
void comments_free(struct comments *comments);
/* Appends the source as a track file, with them. Those of a deleted part are left out, and those of
 * any other line that is gone end its section, or else the file. */
void comments_write_track(const struct comments *comments, const struct track_source *source,
                          struct buffer *out);

#endif
