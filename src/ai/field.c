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

struct field *field_new(const struct world *world, enum difficulty difficulty)
{
    struct field *field = MEMORY_NEW(struct field, 1);
    struct paddock *paddock = &field->paddock;
    course_build(&paddock->course, world->track, &skill_levels[difficulty],
                 modes[world->rules.mode].ranking == RANK_BY_DRIFT);
    traffic_init(&paddock->traffic, &paddock->course);
    paddock->gains = gains_of(&world->track->source);
    for (int car = 0; car < world->car_count; car++) {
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
    course_free(&field->paddock.course);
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
