#include "driftty/ai/field.h"

#include <stdlib.h>

#include "driftty/ai/driver.h"
#include "driftty/base/memory.h"

struct entrant {
    struct driver driver;
    struct command held;
    int next_tick; /* if it is asked at any other, someone else has had the wheel */
};

struct field {
    struct paddock paddock;
    struct entrant entrants[RULES_MAX_CARS];
};

/* The first car whose course is for that model, or `before` if no earlier one's is. */
static int first_with(const struct course *courses, const struct car_model *model, int before)
{
    int car = 0;
    while (car < before && courses[car].model != model)
        car++;
    return car;
}

struct field *field_new(const struct world *world, enum difficulty difficulty)
{
    struct field *field = MEMORY_NEW(struct field, 1);
    struct paddock *paddock = &field->paddock;
    traffic_init(&paddock->traffic, world->track, paddock->courses);
    paddock->gains = gains_of(&world->track->source);
    for (int car = 0; car < world->car_count; car++) {
        const struct car_model *model = world->cars[car].model;
        const int first = first_with(paddock->courses, model, car);
        if (first < car)
            paddock->courses[car] = paddock->courses[first];
        else
            course_build(&paddock->courses[car], world->track, model, &skill_levels[difficulty],
                         modes[world->rules.mode].ranking == RANK_BY_DRIFT);
        driver_init(&field->entrants[car].driver, world, car);
        field->entrants[car].next_tick = -1;
    }
    return field;
}

void field_free(struct field *field)
{
    if (!field)
        return;
    atlas_free(&field->paddock.atlas);
    traffic_free(&field->paddock.traffic);
    struct course *courses = field->paddock.courses;
    for (int car = RULES_MAX_CARS - 1; car >= 0; car--)
        if (first_with(courses, courses[car].model, car) == car)
            course_free(&courses[car]);
    free(field);
}

struct command field_drive(struct field *field, const struct world *world, int car)
{
    struct entrant *entrant = &field->entrants[car];
    const bool taking_over = world->tick != entrant->next_tick;
    if (taking_over)
        driver_take_over(&entrant->driver, &field->paddock, world);
    if (taking_over || world->tick % THINK_TICKS == 0)
        entrant->held = driver_think(&entrant->driver, &field->paddock, world);
    entrant->next_tick = world->tick + 1;
    return entrant->held;
}

void field_set_gains(struct field *field, struct gains gains)
{
    field->paddock.gains = gains;
}
