#include "driftty/ai/rivals.h"

#include <stdlib.h>

#include "ai/driver.h"
#include "driftty/base/memory.h"

struct entrant {
    struct driver driver;
    struct command held;
    int next_tick; /* if it is asked at any other, someone else has had the wheel */
};

struct rivals {
    struct shared shared;
    struct entrant entrants[RULES_MAX_CARS];
};

/* The first car whose course is for that model, or `before` if no earlier one's is. */
static int first_with(const struct lanes *courses, const struct car_model *model, int before)
{
    int car = 0;
    while (car < before && courses[car].model != model)
        car++;
    return car;
}

struct rivals *rivals_new(const struct world *world, enum difficulty difficulty)
{
    struct rivals *rivals = MEMORY_NEW(struct rivals, 1);
    struct shared *shared = &rivals->shared;
    traffic_init(&shared->traffic, world->track, shared->courses);
    shared->gains = gains_of(&world->track->source);
    for (int car = 0; car < world->car_count; car++) {
        const struct car_model *model = world->cars[car].model;
        const int first = first_with(shared->courses, model, car);
        if (first < car)
            shared->courses[car] = shared->courses[first];
        else
            lanes_build(&shared->courses[car], world->track, model, &skill_levels[difficulty],
                        modes[world->rules.mode].ranking == RANK_BY_DRIFT);
        driver_init(&rivals->entrants[car].driver, world, car);
        rivals->entrants[car].next_tick = -1;
    }
    return rivals;
}

void rivals_free(struct rivals *rivals)
{
    if (!rivals)
        return;
    recovery_mesh_free(&rivals->shared.recovery_mesh);
    traffic_free(&rivals->shared.traffic);
    struct lanes *courses = rivals->shared.courses;
    for (int car = RULES_MAX_CARS - 1; car >= 0; car--)
        if (first_with(courses, courses[car].model, car) == car)
            lanes_free(&courses[car]);
    free(rivals);
}

struct command rivals_drive(struct rivals *rivals, const struct world *world, int car)
{
    struct entrant *entrant = &rivals->entrants[car];
    const bool taking_over = world->tick != entrant->next_tick;
    if (taking_over)
        driver_take_over(&entrant->driver, &rivals->shared, world);
    if (taking_over || world->tick % THINK_TICKS == 0)
        entrant->held = driver_think(&entrant->driver, &rivals->shared, world);
    entrant->next_tick = world->tick + 1;
    return entrant->held;
}

void rivals_set_gains(struct rivals *rivals, struct gains gains)
{
    rivals->shared.gains = gains;
}
