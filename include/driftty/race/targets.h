/* The results that earn each medal in a contest, and how a race is measured against them. */
#ifndef DRIFTTY_RACE_TARGETS_H
#define DRIFTTY_RACE_TARGETS_H

#include "driftty/base/number.h"
#include "driftty/race/awards.h"

/* Each is of the first car. */
enum measure {
    MEASURE_TIME, /* seconds */
    MEASURE_PLACE,
    MEASURE_GAP,   /* seconds behind the only rival at the finish; 0 for a win */
    MEASURE_DRIFT, /* points */
    MEASURE_WAVES, /* cleared */
};

struct targets {
    enum measure measure;
    double values[MEDALS]; /* none for MEDAL_NONE */
};

static inline struct targets targets_of_laps(const struct medals *medals)
{
    const double *laps = medals->lap;
    return (struct targets){MEASURE_TIME,
                            {0, laps[MEDAL_BRONZE], laps[MEDAL_SILVER], laps[MEDAL_GOLD]}};
}

/* False while there is no result. Points and waves count as they come, and the rest at the end. */
bool targets_measure(const struct targets *targets, const struct world *world, double *result);
enum medal targets_award(const struct targets *targets, const struct world *world);
/* The medal to aim for during the race: the next one up, or the best that is still possible. */
enum medal targets_aim(const struct targets *targets, const struct world *world);
/* Waves never run out, so their race ends with the gold. */
bool targets_end_race(const struct targets *targets, const struct world *world);

/* "21.50", "2nd", "within 2s", "12,000" or "3 waves": at most 9 cells. */
struct number_text targets_text(const struct targets *targets, enum medal medal);

#endif
