/* Finds one lap among a file's routes, which may be in pieces, noisy, or many laps long. */
#ifndef DRIFTTY_IMPORT_LAP_H
#define DRIFTTY_IMPORT_LAP_H

#include "import/polyline.h"
#include "import/routes.h"

struct lap {
    struct polyline line; /* closed, in real metres with y pointing south, in driving order */
    const char *name;     /* of its route */
    int laps;             /* that the route has */
    double left_out;      /* metres of the route that are part of no lap */
    double gap;           /* metres that had to be bridged */
    bool smoothed;        /* the route had GPS noise */
};

/* Of several, it takes the longest. The caller frees the line's points, also on failure. */
bool lap_find(struct lap *lap, struct routes *routes);

#endif
