/* Generates a rectangular loop of tiles with bubbles, which are detours that bulge outward. The
 * track that a seed gives never changes. */
#ifndef DRIFTTY_TRACK_BUBBLE_H
#define DRIFTTY_TRACK_BUBBLE_H

#include <stdint.h>

#include "driftty/track/tiles.h"

enum { BUBBLE_MIN_SIDE = 3, BUBBLE_MAX_SIDE = 30, BUBBLE_MAX_TILES = 8 * BUBBLE_MAX_SIDE };

struct bubble_plan {
    uint64_t seed;
    int width, height; /* in tiles */
    double detour;     /* the chance of a bubble, rolled for each row */
    double tile_size;  /* metres */
};

#define BUBBLE_DEFAULTS                                         \
    {                                                           \
        .width = 7, .height = 7, .detour = 0.7, .tile_size = 30 \
    }

/* The tiles in driving order from the finish. Returns their number. */
int bubble_generate(const struct bubble_plan *plan, struct tile tiles[BUBBLE_MAX_TILES]);
/* The same track, ready to build or edit. The caller frees it. */
struct track_source bubble_source(const struct bubble_plan *plan);

#endif
