#include "driftty/race/cup.h"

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
