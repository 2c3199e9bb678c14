/* The road of a source as strips to draw, whether or not the source builds. */
#ifndef DRIFTTY_EDIT_SKETCH_H
#define DRIFTTY_EDIT_SKETCH_H

#include "driftty/track/track.h"

/* A line across the road. Each pair is left, then right. */
struct sketch_rib {
    vec2 centre, direction;
    vec2 edges[2], barriers[2];
};

struct sketch_strip {
    struct sketch_rib from, to;
};

struct sketch {
    struct sketch_strip *strips;
    int count;
    bool directed; /* the strips run in driving order */
    bool has_finish;
    struct sketch_rib finish;
    struct box bounds; /* of everything in the source, and not only the road */
    bool empty;        /* then the bounds are room to draw in */
};

/* `built` is that source's track, or null. It is the truer, having its corners trimmed. */
struct sketch sketch_make(const struct track_source *source, const struct track *built);
void sketch_free(struct sketch *sketch);

#endif
