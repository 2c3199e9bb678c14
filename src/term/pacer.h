/* Decides when the link can take another frame. A write that does not block proves nothing, since
 * an SSH server buffers megabytes; so output is followed by a query, and the times of the answers
 * give the round trip, the rate and the backlog. It is pure. Times are in seconds. */
#ifndef DRIFTTY_TERM_PACER_H
#define DRIFTTY_TERM_PACER_H

#include <stddef.h>

#include "driftty/term/status.h"

enum { PACER_MAX_QUERIES = 256 };

struct pacer_query {
    double sent_at;
    double bytes; /* written since the query before; 0 for one that measures the round trip */
    bool ends_frame;
};

/* What an answer showed to have arrived. */
struct pacer_delivery {
    double seconds; /* for which it kept the link busy */
    bool ends_frame;
};

/* Starts zeroed. */
struct pacer {
    struct pacer_query queries[PACER_MAX_QUERIES]; /* a ring buffer of those not yet answered */
    int first, count;
    double round_trip;
    double measure_at, extra_gap;
    double answered_at;
    double recent_bytes, recent_seconds; /* fading sums, whose ratio is the rate */
};

/* Forgets what is in flight. */
void pacer_clear(struct pacer *pacer, double now);
/* Whether there is space to record another query. */
bool pacer_can_ask(const struct pacer *pacer);
void pacer_asked(struct pacer *pacer, double now, size_t bytes, bool ends_frame);
struct pacer_delivery pacer_answered(struct pacer *pacer, double now);

/* Whether to send a query alone in place of the next frame, to measure the round trip afresh. */
bool pacer_wants_measure(const struct pacer *pacer, double now);
/* When the next frame may go; INFINITY if that takes another answer. */
double pacer_ready_at(const struct pacer *pacer, double now);
/* Since when an answer has been owed; INFINITY when none is. */
double pacer_owed_since(const struct pacer *pacer);
/* The bytes that the next answer will show to have arrived. */
double pacer_owed_bytes(const struct pacer *pacer);
/* Bytes a second; 0 when no limit has shown. */
double pacer_rate(const struct pacer *pacer);

/* Chooses the level of detail that the link can carry at a playable frame rate. It gives detail up
 * quickly and takes it back slowly, the more slowly the more often that has failed. Starts zeroed.
 */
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
