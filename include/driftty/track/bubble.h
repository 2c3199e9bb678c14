/* The seed and size of a generated loop of tiles, whose detours are called bubbles. */
#ifndef DRIFTTY_TRACK_BUBBLE_H
#define DRIFTTY_TRACK_BUBBLE_H

#include <stdint.h>

#include "driftty/track/tiles.h"

enum { BUBBLE_MIN_SIDE = 3, BUBBLE_MAX_SIDE = 30, BUBBLE_MAX_TILES = 8 * BUBBLE_MAX_SIDE };

struct bubble_plan {
    uint64_t seed;
    int width, height; /* in tiles */
    double detour;     /* the chance of a bubble */
    double tile_size;  /* metres */
};

#define BUBBLE_DEFAULTS                                         \
    {                                                           \
        .width = 7, .height = 7, .detour = 0.7, .tile_size = 30 \
    }

#endif
