/* What a result earns: points in a cup, and medals. */
#ifndef DRIFTTY_RACE_AWARDS_H
#define DRIFTTY_RACE_AWARDS_H

#include "driftty/base/number.h"
#include "driftty/game/world.h"

enum { CUP_ROUNDS = 5 };

/* The points for each place, over five races with the same cars. Starts zeroed. */
struct cup {
    int rounds; /* that have been scored */
    int cars;
    int points[CUP_ROUNDS][RULES_MAX_CARS];
};

/* Scores a race that is over, or that a room has stopped. A car that did not finish gets nothing,
 * unless it has a score in a drift race, or has done a lap of a race that nobody finished. */
void cup_score(struct cup *cup, const struct world *world);
int cup_total(const struct cup *cup, int car);
/* From 1. Of two with the same total, the one that did better most recently is ahead. */
int cup_place(const struct cup *cup, int car);
int cup_car_in_place(const struct cup *cup, int place);

enum medal { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDALS };

/* "none", "bronze", "silver" and "gold" */
extern const char *const medal_names[MEDALS];

/* Each is of the first car. */
enum measure {
    MEASURE_TIME, /* seconds */
    MEASURE_PLACE,
    MEASURE_GAP,   /* seconds behind the only rival at the finish; 0 for a win */
    MEASURE_DRIFT, /* points */
    MEASURE_WAVES, /* cleared */
};

/* The results that earn each medal, in a contest or a time trial. */
struct targets {
    enum measure measure;
    double values[MEDALS]; /* none for MEDAL_NONE; a time of 0 is not on offer */
};

/* The lap times to beat in a time trial: the best of a normal, a hard and an expert rival, each
 * alone in that car for two laps. They are the same every time, and take some milliseconds for each
 * kilometre of road. An arena offers none. */
struct targets medals_for_track(const struct track *track, enum car_kind car);
/* The best medal that a lap earns. A time of 0 is no lap. */
enum medal medals_award(const struct targets *medals, double lap);
/* The lap to aim for after that one: the next medal's, or where that is far off a step toward it,
 * which is at most 3% faster. 0 when no medal is left. */
double medals_next_lap(const struct targets *medals, double lap);

/* Gold, silver and bronze for the first three. A place of 0 is none. */
static inline enum medal medals_for_place(int place)
{
    return place > 0 && place < MEDALS ? (enum medal)(MEDALS - place) : MEDAL_NONE;
}

/* Points and waves count as they come, and the rest at the end. */
enum medal targets_award(const struct targets *targets, const struct world *world);
/* The medal to aim for during the race: the next one up, or the best that is still possible. */
enum medal targets_aim(const struct targets *targets, const struct world *world);
/* Waves never run out, so their race ends with the gold. */
bool targets_end_race(const struct targets *targets, const struct world *world);

/* "21.50", "2nd", "within 2s", "12,000" or "3 waves": at most 9 cells. */
struct number_text targets_text(const struct targets *targets, enum medal medal);

#endif
