#include "driftty/race/awards.h"

#include <stdio.h>

#include "driftty/race/race.h"

static const int points_by_place[RULES_MAX_CARS] = {15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1};

static bool has_finisher(const struct world *world)
{
    for (int car = 0; car < world->car_count; car++)
        if (world->progress[car].car_state == CAR_FINISHED)
            return true;
    return false;
}

static bool earns_points(const struct world *world, int car)
{
    if (world->progress[car].car_state == CAR_FINISHED)
        return true;
    if (modes[world->rules.mode].ranking == RANK_BY_DRIFT)
        return world->drifts[car].score > 0;
    if (modes[world->rules.mode].has_knockouts)
        return world->progress[car].furthest > 0;
    return world->progress[car].laps > 0 && !has_finisher(world);
}

void cup_score(struct cup *cup, const struct world *world)
{
    cup->cars = world->car_count;
    for (int car = 0; car < cup->cars; car++)
        cup->points[cup->rounds][car] =
            earns_points(world, car) ? points_by_place[world->progress[car].place - 1] : 0;
    cup->rounds++;
}

int cup_total(const struct cup *cup, int car)
{
    int total = 0;
    for (int round = 0; round < cup->rounds; round++)
        total += cup->points[round][car];
    return total;
}

static bool is_ahead(const struct cup *cup, int a, int b)
{
    int lead = cup_total(cup, a) - cup_total(cup, b);
    for (int round = cup->rounds - 1; lead == 0 && round >= 0; round--)
        lead = cup->points[round][a] - cup->points[round][b];
    return lead != 0 ? lead > 0 : a < b;
}

int cup_place(const struct cup *cup, int car)
{
    int place = 1;
    for (int other = 0; other < cup->cars; other++)
        place += is_ahead(cup, other, car);
    return place;
}

int cup_car_in_place(const struct cup *cup, int place)
{
    int car = 0;
    while (car < cup->cars - 1 && cup_place(cup, car) != place)
        car++;
    return car;
}

#define STEP_RATIO 1.03

const char *const medal_names[MEDALS] = {"none", "bronze", "silver", "gold"};

/* Movers, or speeds that the author gives, can hold a better rival to a worse one's time. */
static void put_in_order(struct targets *medals)
{
    for (int better = MEDAL_GOLD; better > MEDAL_BRONZE; better--) {
        for (int worse = MEDAL_BRONZE; worse < better; worse++) {
            const double lap = medals->values[worse];
            if (lap > 0 && lap < medals->values[better]) {
                medals->values[worse] = medals->values[better];
                medals->values[better] = lap;
            }
        }
    }
}

struct targets medals_for_track(const struct track *track, enum car_kind car)
{
    static const enum difficulty setters[MEDALS] = {
        [MEDAL_BRONZE] = DIFFICULTY_NORMAL, DIFFICULTY_HARD, DIFFICULTY_EXPERT};
    struct targets medals = {.measure = MEASURE_TIME};
    for (int medal = MEDAL_BRONZE; medal < MEDALS && track->source.kind != TRACK_ARENA; medal++) {
        struct race *race = race_new_alone(track, car, setters[medal], RACE_FLYING_LAPS);
        while (!race->world.over)
            race_step(race, NULL);
        medals.values[medal] = laps_best_time(&race->world.progress[0]);
        race_free(race);
    }
    put_in_order(&medals);
    return medals;
}

/* The steps are counted back from the medal, so they are the same whatever lap comes before. */
double medals_next_lap(const struct targets *medals, double lap)
{
    const int next = (int)medals_award(medals, lap) + 1;
    double target = next < MEDALS ? medals->values[next] : 0;
    while (target > 0 && target * STEP_RATIO < lap)
        target *= STEP_RATIO;
    return target;
}

static bool counts_up(const struct targets *targets)
{
    return targets->measure == MEASURE_DRIFT || targets->measure == MEASURE_WAVES;
}

static enum medal medal_for(const struct targets *targets, double result)
{
    for (int medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--)
        if (counts_up(targets) ? result >= targets->values[medal]
                               : result <= targets->values[medal])
            return (enum medal)medal;
    return MEDAL_NONE;
}

enum medal medals_award(const struct targets *medals, double lap)
{
    return lap > 0 ? medal_for(medals, lap) : MEDAL_NONE;
}

enum medal targets_award(const struct targets *targets, const struct world *world)
{
    const struct progress *own = &world->progress[0], *rival = &world->progress[1];
    const double results[] = {
        [MEASURE_TIME] = own->lap_began,
        [MEASURE_PLACE] = own->place,
        [MEASURE_GAP] = own->place == 1 ? 0 : own->lap_began - rival->lap_began,
        [MEASURE_DRIFT] = world->drifts[0].score,
        [MEASURE_WAVES] = world->pursuit.cleared,
    };
    const bool has_result = counts_up(targets) || own->car_state == CAR_FINISHED ||
                            (targets->measure == MEASURE_PLACE && own->car_state == CAR_OUT);
    return has_result ? medal_for(targets, results[targets->measure]) : MEDAL_NONE;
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
