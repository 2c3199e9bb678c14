/* Makes a real lap into a circuit whose road fits, moving it as little as it can. */
#ifndef DRIFTTY_IMPORT_ROAD_H
#define DRIFTTY_IMPORT_ROAD_H

#include "driftty/track/source.h"
#include "import/polyline.h"

struct road_plan {
    double length, width;
    bool keeps_scale; /* so the lap may grow a little as it is pushed apart */
};

/* What had to be changed. */
struct road_changes {
    double length;
    int crossings;   /* that became two bends */
    double reversed; /* metres that are therefore driven the other way */
    bool pushed;     /* stretches were too close for the road's width */
    bool finish_moved;
};

/* The lap is closed. False when the road does not fit in that length; then there is nothing to
 * free. Otherwise a rival has driven round it. */
bool road_fit(const struct polyline *lap, struct road_plan plan, struct track_source *source,
              struct road_changes *changes);

#endif
