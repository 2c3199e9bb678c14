/* Chooses the level of detail that the link can carry at a playable frame rate. It gives detail up
 * quickly and takes it back slowly, the more slowly the more often that has failed. It is pure. */
#ifndef DRIFTTY_TERM_ADAPTIVE_DETAIL_H
#define DRIFTTY_TERM_ADAPTIVE_DETAIL_H

#include "driftty/term/status.h"
#include "term/pacer.h"

/* Starts zeroed. */
struct adaptive_detail {
    enum term_detail detail;
    bool slow; /* the link is what limits the frame rate, or detail has been dropped */

    double window_start, busy_seconds; /* deliveries are judged a window at a time */
    int frames;
    int bad_windows;
    bool was_congested;
    double good_seconds, cleared_seconds;
    double rate_at_drop;
    double raised_at, extra_wait;
    bool settling; /* this window holds the repaint that a change of detail brought */
};

/* `rate` is the pacer's. */
void adaptive_detail_record(struct adaptive_detail *self, double now,
                            struct pacer_delivery delivery, double rate);

#endif
