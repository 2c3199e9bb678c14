/* One direction of a simulated link. Like an SSH server it takes bytes as fast as they come, and
 * delivers them at its own rate. */
#ifndef DRIFTTY_TESTS_LINK_H
#define DRIFTTY_TESTS_LINK_H

#include "driftty/base/buffer.h"

struct packet {
    double sent_at, arrives_at;
    size_t offset, size; /* within the link's bytes */
};

/* Starts zeroed, which is instant. The first two fields may change at any time. */
struct link {
    double bytes_per_second; /* 0 for no limit */
    double delay;            /* seconds, one way */

    struct buffer bytes;    /* all that was ever sent */
    struct packet *packets; /* likewise */
    int count, delivered;
    double idle_at;
};

void link_send(struct link *link, double now, const char *bytes, size_t size);
/* INFINITY when nothing is on its way. */
double link_next_arrival(const struct link *link);
void link_free(struct link *link);

#endif
