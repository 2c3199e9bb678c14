/* Chooses the level of detail that the link can carry at a playable frame rate. It gives detail up
 * quickly and takes it back slowly, the more slowly the more often that has failed. It is pure. */
#ifndef DRIFTTY_TERM_GOVERNOR_H
#define DRIFTTY_TERM_GOVERNOR_H

#include "driftty/term/pacer.h"
#include "driftty/term/status.h"

/* Starts zeroed. */
struct governor {
    enum term_detail detail;
    bool slow; /* the link is what limits the frame rate, or detail has been dropped */

    double window_start, busy_seconds; /* deliveries are judged a window at a time */
    int frames;
    int bad_windows;
    bool was_crowded;
    double good_seconds, cleared_seconds;
    double rate_at_drop;
    double raised_at, extra_patience;
    bool settling; /* this window holds the repaint that a change of detail brought */
};

/* `rate` is the pacer's. */
void governor_record(struct governor *governor, double now, struct pacer_delivery delivery,
                     double rate);

#endif
