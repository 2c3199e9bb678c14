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
    struct pacer_query queries[PACER_MAX_QUERIES]; /* those not yet answered, oldest first */
    int count;
    double round_trip;
    double measure_at, extra_gap;
    double answered_at;
    double recent_bytes, recent_seconds; /* fading sums, whose ratio is the rate */
};

/* Forgets what is in flight. */
void pacer_clear(struct pacer *pacer, double now);
/* False if there is no space to record the query, which must then not be sent. */
bool pacer_asked(struct pacer *pacer, double now, size_t bytes, bool ends_frame);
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

    struct delivery_window {
        double start, busy_seconds;
        int frames;
    } window; /* deliveries are judged a window at a time */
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

enum { RATE_PACER_FRAMES = 128 };

/* Paces frames by a rate of bytes, where a query cannot follow each of them. Inside tmux or screen
 * a reply passes for typing, and may spoil a prefix key or land in another pane. So only one query
 * is out at a time, and seldom; how late its reply comes corrects the rate. It starts zeroed, but
 * for the limit. */
struct rate_pacer {
    double limit; /* bytes a second, whatever is measured; may be INFINITY, and may change */
    double rate;  /* that the link is taken to carry; 0 before any reply */
    double proven_rate, unproven_bytes; /* what it has carried, and what was sent beyond that */
    double growth;  /* the fraction by which that rises when a reply is on time */
    double idle_at; /* when the link will have carried all that was sent */
    double round_trip, least_round_trip;

    /* The latest frames, in a ring buffer. The counts are of all that were ever sent. */
    struct rate_pacer_frame {
        double sent_at, bytes;
    } frames[RATE_PACER_FRAMES];
    long sent, sent_at_query, delivered;
    double delivered_at;

    double asked_at, ask_after, grow_after;
    bool held_back, was_held_back; /* by the rate: since the last query, and before it */
    bool unable;                   /* the last query could not be sent */
    int replies_owed;
    int other_clients; /* each attached terminal replies, and the slowest sets the pace */
    int losses;        /* of queries, in a row */
    bool after_loss;   /* a reply has ended those, and no query has been sent since */
};

/* Returns how long the link was busy for this frame, as far as a limit shows. */
double rate_pacer_sent(struct rate_pacer *pacer, double now, size_t bytes);
/* When the next frame may go; INFINITY if that takes a reply, or its loss. */
double rate_pacer_ready_at(const struct rate_pacer *pacer, double now);
/* Bytes a second; INFINITY while no limit shows. */
double rate_pacer_rate(const struct rate_pacer *pacer);

/* Whether to send a query ahead of the next frame. Then call one of the next two. */
bool rate_pacer_wants_query(const struct rate_pacer *pacer, double now);
void rate_pacer_asked(struct rate_pacer *pacer, double now);
void rate_pacer_cannot_ask(struct rate_pacer *pacer, double now);
void rate_pacer_answered(struct rate_pacer *pacer, double now);
/* When a reply that has not come counts as lost; INFINITY when none is owed. */
double rate_pacer_lost_at(const struct rate_pacer *pacer);
/* Gives up on a reply whose time is out. True if a link that had been answering has stopped. */
bool rate_pacer_check_loss(struct rate_pacer *pacer, double now);
/* After losses no query is sent until this is called, for a key, which shows that replies would
 * come here too. */
void rate_pacer_heard_key(struct rate_pacer *pacer);
/* Whether the last query had its reply. */
bool rate_pacer_has_replies(const struct rate_pacer *pacer);

#endif
