/* Finds where a circuit's barriers stand.
 *
 * They keep the run-off's distance from the asphalt, with two exceptions. Where two stretches come
 * close, as the legs of a hairpin do, they share the ground between them and a barrier parts them.
 * Where a corner is so tight that the inner barrier would fold over itself, the fold is trimmed to
 * one point. */
#ifndef DRIFTTY_TRACK_BARRIERS_H
#define DRIFTTY_TRACK_BARRIERS_H

#include "driftty/track/spline.h"

enum side { SIDE_LEFT, SIDE_RIGHT, SIDES };

/* One side of the road at one sample. */
struct barrier_point {
    vec2 at;      /* on the barrier */
    double reach; /* from the centre line, before trimming */
    bool joined;  /* to the next post, in a trimmed fold */
};

/* -1 for the left and 1 for the right. */
static inline double side_sign(enum side side)
{
    return side == SIDE_LEFT ? -1 : 1;
}

/* Fills in a post for each sample on each side. Fails when the road meets itself. */
bool barriers_plan(const struct spline *spline, const struct track_source *source,
                   struct barrier_point *const posts[SIDES], struct track_faults *faults);

#endif
