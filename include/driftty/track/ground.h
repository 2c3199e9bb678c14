/* The height of the ground at every point of the plane: a square table of heights, which repeats.
 * A zeroed ground is flat. Heights are metres, and may be below zero. */
#ifndef DRIFTTY_TRACK_GROUND_H
#define DRIFTTY_TRACK_GROUND_H

#include "driftty/base/vec.h"

struct ground {
    float *heights;   /* `side` rows of `side` each; null where the ground is flat */
    int side;         /* a power of two */
    vec2 origin;      /* of the first height */
    double per_metre; /* heights in a metre of a row */
    double lowest, highest;
};

/* Rolling hills with 300 to 500 m from crest to crest, which the number picks; or a plain, for 0.
 * It does not repeat within `extent` metres. */
struct ground ground_make(int hills, vec2 origin, double extent);
void ground_free(struct ground *ground);

static inline double ground_height(const struct ground *ground, vec2 point)
{
    if (!ground->heights)
        return 0;
    const vec2 at = vec_scale(vec_sub(point, ground->origin), ground->per_metre);
    const int x = int_floor(at.x), y = int_floor(at.y);
    const unsigned side = (unsigned)ground->side, mask = side - 1;
    const unsigned west = (unsigned)x & mask, east = (west + 1) & mask;
    const float *north = &ground->heights[((unsigned)y & mask) * side];
    const float *south = &ground->heights[((unsigned)(y + 1) & mask) * side];
    return real_lerp(real_lerp(north[west], north[east], at.x - x),
                     real_lerp(south[west], south[east], at.x - x), at.y - y);
}

/* Points uphill, and is as long as the metres gained in a metre. It changes smoothly. */
vec2 ground_slope(const struct ground *ground, vec2 point);

#endif
