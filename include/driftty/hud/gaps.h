/* How many seconds each car is behind the leader. */
#ifndef DRIFTTY_HUD_GAPS_H
#define DRIFTTY_HUD_GAPS_H

#include "driftty/game/world.h"

enum { GAPS_MARKS = 1024 };

/* When the first car passed each of a row of evenly spaced marks. Starts zeroed. */
struct gaps {
    bool started;
    int first, end;           /* the marks that are known, counted from the start line */
    double times[GAPS_MARKS]; /* a ring buffer */
    double distance, time;    /* the furthest that any car has been, and when */
};

void gaps_observe(struct gaps *gaps, const struct world *world);
/* The time since the first car passed where this one is. Where that was not observed, as after a
 * seek in a replay, it is estimated from the leader's mean speed. */
double gaps_seconds(const struct gaps *gaps, const struct world *world, int car, int leader);

#endif
