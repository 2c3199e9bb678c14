/* An expert rival's racing line and speeds, for export. */
#ifndef DRIFTTY_AI_RACING_LINE_H
#define DRIFTTY_AI_RACING_LINE_H

#include "driftty/game/car.h"
#include "driftty/track/track.h"

struct racing_node {
    vec2 at;
    double speed; /* m/s on a flying lap */
};

/* A closed loop. Node i lies on the track's gate i, so an arena has none. */
struct racing_line {
    struct racing_node *nodes;
    int count;
};

/* Takes time in proportion to the track's length: about a millisecond a kilometre. */
struct racing_line racing_line_find(const struct track *track, const struct car_model *model);
void racing_line_free(struct racing_line *line);

#endif
