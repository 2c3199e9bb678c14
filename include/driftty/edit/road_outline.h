/* The road of a source as strips to draw, whether or not the source builds. */
#ifndef DRIFTTY_EDIT_ROAD_OUTLINE_H
#define DRIFTTY_EDIT_ROAD_OUTLINE_H

#include "driftty/track/track.h"

/* A line across the road. Each pair is left, then right. */
struct cross_section {
    vec2 centre, direction;
    vec2 edges[2], barriers[2];
    double height;
    bool deck;
};

struct road_outline_strip {
    struct cross_section from, to;
};

struct road_outline {
    struct road_outline_strip *strips;
    int count;
    bool directed; /* the strips run in driving order */
    bool has_finish;
    struct cross_section finish;
    struct box bounds; /* of everything in the source, and not only the road */
    bool empty;        /* then the bounds are a default area to draw in */
};

/* `built` is that source's track, or null. It gives a more exact outline, with trimmed corners. */
struct road_outline road_outline_make(const struct track_source *source, const struct track *built);
void road_outline_free(struct road_outline *outline);

#endif
