/* Times a car through the sectors of each lap, against its best. A sector is a quarter of the
 * lap's length, and a split is the time into the lap at which a sector ends. */
#ifndef DRIFTTY_GAME_SPLITS_H
#define DRIFTTY_GAME_SPLITS_H

#include "driftty/game/world.h"

enum { SECTORS = 4 };

/* Seconds, and 0 where there is no time yet. */
struct best_sectors {
    double splits[SECTORS];  /* of the best lap */
    double sectors[SECTORS]; /* each from whichever lap had the best */
};

/* Starts zeroed with each race, but for `best`. */
struct splits {
    struct best_sectors best;
    double lap[SECTORS]; /* the splits of the lap being driven */
    int passed;          /* sectors, over all laps */
    double distance;     /* in the last step */

    /* The latest split. Its gap is to the best lap as it then stood, or 0 without one. */
    int tick;
    double time, gap;
    bool best_sector;
};

/* Call after every step of a race on a road. */
void splits_update(struct splits *splits, const struct world *world, int car);
void best_sectors_merge(struct best_sectors *best, const struct best_sectors *other);
/* The ideal lap, which the best sectors add up to. 0 until each has a time. */
double best_sectors_sum(const struct best_sectors *best);

#endif
