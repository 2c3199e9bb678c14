#include "driftty/race/targets.h"

#include <stdio.h>

static bool counts_up(const struct targets *targets)
{
    return targets->measure == MEASURE_DRIFT || targets->measure == MEASURE_WAVES;
}

bool targets_measure(const struct targets *targets, const struct world *world, double *result)
{
    const struct progress *own = &world->progress[0], *rival = &world->progress[1];
    const double results[] = {
        [MEASURE_TIME] = own->lap_began,
        [MEASURE_PLACE] = own->place,
        [MEASURE_GAP] = own->place == 1 ? 0 : own->lap_began - rival->lap_began,
        [MEASURE_DRIFT] = world->drifts[0].score,
        [MEASURE_WAVES] = world->pursuit.cleared,
    };
    *result = results[targets->measure];
    return counts_up(targets) || own->car_state == CAR_FINISHED ||
           (targets->measure == MEASURE_PLACE && own->car_state == CAR_OUT);
}

static enum medal medal_for(const struct targets *targets, double result)
{
    for (int medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--)
        if (counts_up(targets) ? result >= targets->values[medal]
                               : result <= targets->values[medal])
            return (enum medal)medal;
    return MEDAL_NONE;
}

enum medal targets_award(const struct targets *targets, const struct world *world)
{
    double result;
    return targets_measure(targets, world, &result) ? medal_for(targets, result) : MEDAL_NONE;
}

enum medal targets_aim(const struct targets *targets, const struct world *world)
{
    if (counts_up(targets))
        return (enum medal)int_min((int)targets_award(targets, world) + 1, MEDAL_GOLD);
    if (world->progress[0].car_state != CAR_RACING)
        return MEDAL_NONE;
    return targets->measure == MEASURE_TIME ? medal_for(targets, world_time(world)) : MEDAL_GOLD;
}

bool targets_end_race(const struct targets *targets, const struct world *world)
{
    return targets->measure == MEASURE_WAVES && targets_award(targets, world) == MEDAL_GOLD;
}

struct number_text targets_text(const struct targets *targets, enum medal medal)
{
    const int whole = int_round(targets->values[medal]);
    struct number_text text = number_grouped(whole);
    if (targets->measure == MEASURE_TIME)
        text = number_time(targets->values[medal]);
    else if (targets->measure == MEASURE_PLACE)
        text = number_ordinal(whole);
    else if (targets->measure == MEASURE_WAVES)
        snprintf(text.text, sizeof text.text, "%d wave%s", whole, whole == 1 ? "" : "s");
    else if (targets->measure == MEASURE_GAP)
        snprintf(text.text, sizeof text.text, whole ? "within %ds" : "win", whole);
    return text;
}
