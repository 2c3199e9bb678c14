/* The trees, boats and buildings beside the track. Where they stand depends only on the seed. */
#ifndef DRIFTTY_CHASE_ROADSIDE_H
#define DRIFTTY_CHASE_ROADSIDE_H

#include "chase/projection.h"

enum { ROADSIDE_CACHE_SIDE = 48 };

struct roadside_thing;

/* The ground is divided into square plots, each with at most one thing. */
struct roadside_plot {
    bool known;
    int x, y;
    const struct roadside_thing *thing; /* or null */
    vec2 at, facing;
    double size;
};

/* The first three are given, and the rest starts zeroed. */
struct roadside {
    const struct track *track;
    enum landscape landscape;
    uint64_t seed;
    struct roadside_plot cache[ROADSIDE_CACHE_SIDE][ROADSIDE_CACHE_SIDE];
};

/* Leaves out what stands between the camera and `subject`. */
void roadside_draw(struct roadside *roadside, const struct projection *projection, vec2 subject);

#endif
