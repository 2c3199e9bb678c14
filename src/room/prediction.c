#include "room/prediction.h"

#include <string.h>

#include "driftty/game/car.h"

/* What is left of a correction after a step: half is gone in 70 ms. */
#define CORRECTION_KEPT_FRACTION 0.92
/* A car that is further out, as after a rescue, is simply moved. */
#define CORRECTION_RANGE_M 12.0

/* An event from further past the picture than this is too old to show. */
enum { STALE_EVENT_TICKS = TICKS_PER_SECOND / 4 };
/* A predicted event that is not confirmed within this never happened. */
enum { EVENT_CONFIRMED_WITHIN_TICKS = TICKS_PER_SECOND / 2 };

/* What a driver must hear at once. The rest carry times, scores and verdicts, or happen to others,
 * and wait to be confirmed. */
static bool is_predicted(const struct prediction *prediction, const struct event *event)
{
    static const bool kinds[EVENT_KINDS] = {
        [EVENT_WALL_HIT] = true,    [EVENT_CAR_HIT] = true,     [EVENT_RESCUE] = true,
        [EVENT_PICK_UP] = true,     [EVENT_ITEM_USED] = true,   [EVENT_SHOT_FIRED] = true,
        [EVENT_BOOST_READY] = true, [EVENT_BOOST_FIRED] = true, [EVENT_CHAIN_UP] = true,
    };
    return event->kind == EVENT_COUNTDOWN ||
           (kinds[event->kind] && event->car == prediction->race->car);
}

static void give(struct prediction *prediction, const struct event *event, int tick)
{
    const struct room_race *race = prediction->race;
    if (!race->catching_up && tick <= race->predicted.tick + STALE_EVENT_TICKS)
        events_add(&prediction->waiting, event->kind, event->car, event->at, event->value);
}

/* A rollback may move an event to another tick, so events are told apart by counting them: the
 * third wall hit is given out once, whichever run of the race meets it first. */
static void count_event(struct prediction *prediction, int *counts, const struct event *event,
                        int tick)
{
    if (++counts[event->kind] <= prediction->given_counts[event->kind])
        return;
    prediction->given_counts[event->kind]++;
    prediction->given_at[event->kind] = tick;
    give(prediction, event, tick);
}

void prediction_confirm(struct prediction *prediction)
{
    const struct race *confirmed = prediction->race->session.race;
    const int tick = confirmed->world.tick;
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        if (tick > prediction->given_at[kind] + EVENT_CONFIRMED_WITHIN_TICKS)
            prediction->given_counts[kind] = prediction->confirmed_counts[kind];
    for (int i = 0; i < confirmed->events.count; i++) {
        const struct event *event = &confirmed->events.list[i];
        if (is_predicted(prediction, event))
            count_event(prediction, prediction->confirmed_counts, event, tick);
        else
            give(prediction, event, tick);
    }
}

/* A command's steer is a rate, so to repeat it would wind the wheel to its lock. */
static struct command guess_command(const struct car *confirmed, const struct car *predicted)
{
    struct command command = confirmed->command;
    command.buttons &= (uint8_t)~STEPS_PRESSES;
    if (command.steer)
        command.steer = car_steer_to_wheel(predicted, confirmed->wheel, 1);
    return command;
}

static void predict_step(struct prediction *prediction)
{
    struct room_race *race = prediction->race;
    struct world *world = &race->predicted;
    struct command commands[WORLD_CARS];
    for (int car = 0; car < world->car_count; car++)
        commands[car] = guess_command(&race->session.race->world.cars[car], &world->cars[car]);
    const struct command *own = command_queue_at(&prediction->own, world->tick);
    if (own)
        commands[race->car] = *own;
    struct events events;
    world_step(world, commands, &events);
    for (int i = 0; i < events.count; i++)
        if (is_predicted(prediction, &events.list[i]))
            count_event(prediction, prediction->predicted_counts, &events.list[i], world->tick);
}

static void show(const struct prediction *prediction)
{
    struct world *shown = &prediction->race->shown;
    *shown = prediction->race->predicted;
    for (int car = 0; car < shown->car_count; car++) {
        const struct correction *correction = &prediction->corrections[car];
        shown->bodies[car].position = vec_add(shown->bodies[car].position, correction->position);
        car_face(&shown->cars[car], shown->cars[car].heading + correction->heading);
    }
}

/* Keeps the car where it was last shown. */
static struct correction correction_of(const struct room_race *race, int car)
{
    const struct world *shown = &race->shown, *predicted = &race->predicted;
    const vec2 position = vec_sub(shown->bodies[car].position, predicted->bodies[car].position);
    if (shown->tick != predicted->tick || !world_has(shown, car) ||
        vec_length(position) > CORRECTION_RANGE_M)
        return (struct correction){0};
    return (struct correction){position,
                               trig_wrap(shown->cars[car].heading - predicted->cars[car].heading)};
}

void prediction_roll_back(struct prediction *prediction)
{
    struct room_race *race = prediction->race;
    const int tick = race->session.finished ? 0 : race->predicted.tick;
    race->predicted = race->session.race->world;
    memcpy(prediction->predicted_counts, prediction->confirmed_counts,
           sizeof prediction->predicted_counts);
    while (race->predicted.tick < tick)
        predict_step(prediction);
    for (int car = 0; car < race->predicted.car_count; car++)
        prediction->corrections[car] = correction_of(race, car);
    show(prediction);
}

void prediction_step(struct prediction *prediction, const struct command *command)
{
    struct room_race *race = prediction->race;
    if (command)
        command_queue_set(&prediction->own, race->predicted.tick, *command);
    if (!race->session.finished)
        predict_step(prediction);
    for (int car = 0; car < race->predicted.car_count; car++) {
        struct correction *correction = &prediction->corrections[car];
        correction->position = vec_scale(correction->position, CORRECTION_KEPT_FRACTION);
        correction->heading *= CORRECTION_KEPT_FRACTION;
    }
    show(prediction);
    race->events = prediction->waiting;
    prediction->waiting.count = 0;
}
