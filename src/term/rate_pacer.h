/* Paces frames by a rate of bytes, where a query cannot follow each of them. Inside tmux or screen
 * a reply passes for typing, and may spoil a prefix key or land in another pane. So only one query
 * is out at a time, and seldom; how late its reply comes corrects the rate. It is pure. Times are
 * in seconds. */
#ifndef DRIFTTY_TERM_RATE_PACER_H
#define DRIFTTY_TERM_RATE_PACER_H

#include <stdbool.h>
#include <stddef.h>

enum { RATE_PACER_FRAMES = 128 };

struct rate_pacer_frame {
    double sent_at, bytes;
};

/* Starts zeroed, but for the limit. */
struct rate_pacer {
    double limit; /* bytes a second, whatever is measured; may be INFINITY, and may change */
    double rate;  /* that the link is taken to carry; 0 before any reply */
    double proven_rate, unproven_bytes; /* what it has carried, and what was sent beyond that */
    double growth;  /* the fraction by which that rises when a reply is on time */
    double idle_at; /* when the link will have carried all that was sent */
    double round_trip, least_round_trip;

    /* The latest frames, in a ring buffer. The counts are of all that were ever sent. */
    struct rate_pacer_frame frames[RATE_PACER_FRAMES];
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
