/* Whether to believe that a terminal reports key releases. Some offer a protocol and then send
 * plain keys, and a key that is believed to be down would stay down for ever. It is pure. */
#ifndef DRIFTTY_TERM_RELEASES_H
#define DRIFTTY_TERM_RELEASES_H

#include "driftty/term/key.h"

/* Starts zeroed, which believes nothing. */
struct releases {
    enum { RELEASES_UNKNOWN, RELEASES_PROMISED, RELEASES_MISSING, RELEASES_SEEN } state;
    int presses; /* since the promise */
    double last_key_at;
};

/* The terminal has shown that its protocol is in force. */
void releases_promise(struct releases *releases);
void releases_take_key(struct releases *releases, const struct key_event *key, double now);
/* When a promise lapses unless a key repeats or comes up; INFINITY for never. */
double releases_deadline(const struct releases *releases);
/* Lets an overdue promise lapse. One real release settles the matter for good. */
bool releases_believed(struct releases *releases, double now);

#endif
