/* Pulls a string taut through a corridor, around discs that keep it clear of the corners. */
#ifndef DRIFTTY_NAV_FUNNEL_H
#define DRIFTTY_NAV_FUNNEL_H

#include "nav/search.h"

/* Something that the string bends around, or one of its ends. */
struct nav_corner {
    vec2 at;
    double offset;   /* how far to the right of the string it stands; negative on the left */
    int first, last; /* the doors that it is a post of */
};

struct nav_funnel {
    const struct nav_mesh *mesh;
    const struct nav_corridor *corridor;
    struct nav_corner *posts;
    int count, room;
};

/* The straight stretch of string between two posts. */
struct nav_leg {
    vec2 start, direction;
    double length;
};

void nav_funnel_init(struct nav_funnel *funnel, const struct nav_mesh *mesh);
void nav_funnel_free(struct nav_funnel *funnel);
/* Leaves the start, the bends and the goal in `posts`. */
void nav_funnel_pull(struct nav_funnel *funnel, const struct nav_corridor *corridor);
/* The leg from that post to the next. */
struct nav_leg nav_funnel_leg(const struct nav_funnel *funnel, int post);

#endif
