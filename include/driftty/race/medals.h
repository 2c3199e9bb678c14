/* The lap times to beat in a time trial, set by rivals who really drive them. */
#ifndef DRIFTTY_RACE_MEDALS_H
#define DRIFTTY_RACE_MEDALS_H

#include "driftty/game/car_model.h"
#include "driftty/track/track.h"

enum medal { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDALS };

/* "none", "bronze", "silver" and "gold" */
extern const char *const medal_names[MEDALS];

struct medals {
    double lap[MEDALS]; /* seconds; 0 for a medal that is not on offer, and for MEDAL_NONE */
};

/* The best laps of a normal, a hard and an expert rival, each alone in that car for two laps. They
 * are the same every time, and take some milliseconds for each kilometre of road. An arena offers
 * none. */
struct medals medals_for_track(const struct track *track, enum car_kind car);
/* The best medal that a lap earns. A time of 0 is no lap. */
enum medal medals_award(const struct medals *medals, double lap);

/* Gold, silver and bronze for the first three. A place of 0 is none. */
static inline enum medal medals_for_place(int place)
{
    return place > 0 && place < MEDALS ? (enum medal)(MEDALS - place) : MEDAL_NONE;
}

#endif
