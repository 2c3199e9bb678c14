#include "driftty/game/knockout.h"

#include "driftty/game/world.h"

int knockout_time(int cars_out)
{
    return KNOCKOUT_FIRST_S + (cars_out - 1) * KNOCKOUT_EVERY_S;
}

int knockout_cars_left(const struct world *world)
{
    int left = 0;
    for (int car = 0; car < world->car_count; car++)
        left += world->progress[car].car_state != CAR_OUT;
    return left;
}

static int ticks_left(const struct world *world)
{
    const int cars_out = world->car_count - knockout_cars_left(world);
    return COUNTDOWN_TICKS + knockout_time(cars_out + 1) * TICKS_PER_SECOND - world->tick;
}

int knockout_seconds_left(const struct world *world)
{
    const int ticks = int_min(ticks_left(world), KNOCKOUT_FIRST_S * TICKS_PER_SECOND);
    return (int_max(ticks, 1) + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

int knockout_last_car(const struct world *world)
{
    if (!modes[world->rules.mode].has_knockouts || world->tick <= COUNTDOWN_TICKS)
        return NO_CAR;
    const int left = knockout_cars_left(world);
    for (int car = 0; car < world->car_count; car++)
        if (world->progress[car].place == left && world->progress[car].car_state == CAR_RACING)
            return car;
    return NO_CAR;
}

static void end_race_of(struct world *world, int car, enum car_state car_state,
                        struct events *events)
{
    world->progress[car].lap_began = world_time(world);
    laps_retire(world, car, car_state, events);
}

void knockout_update(struct world *world, struct events *events)
{
    const int last = knockout_last_car(world);
    const int ticks = ticks_left(world), seconds = knockout_seconds_left(world);
    if (last == NO_CAR)
        return;
    if (ticks > 0) {
        if (seconds <= KNOCKOUT_WARNING_S && ticks % TICKS_PER_SECOND == 0)
            events_add(events, EVENT_KNOCKOUT_WARNING, last, world->bodies[last].position, seconds);
        return;
    }
    end_race_of(world, last, CAR_OUT, events);
    const int winner = knockout_cars_left(world) == 1 ? knockout_last_car(world) : NO_CAR;
    if (winner != NO_CAR) {
        end_race_of(world, winner, CAR_FINISHED, events);
        world->over = true;
    }
}
