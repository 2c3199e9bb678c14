#include "support/link.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"

enum { PACKET_BYTES = 1400 };

void link_send(struct link *link, double now, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += PACKET_BYTES) {
        const size_t part = size - at < PACKET_BYTES ? size - at : PACKET_BYTES;
        link->idle_at = real_max(link->idle_at, now);
        if (link->bytes_per_second > 0)
            link->idle_at += (double)part / link->bytes_per_second;
        *LIST_PUSH(link->packets, link->count) =
            (struct packet){now, link->idle_at + link->delay, link->bytes.size, part};
        buffer_add(&link->bytes, bytes + at, part);
    }
}

double link_next_arrival(const struct link *link)
{
    return link->delivered < link->count ? link->packets[link->delivered].arrives_at : INFINITY;
}

void link_free(struct link *link)
{
    buffer_free(&link->bytes);
    free(link->packets);
    *link = (struct link){0};
}
