#include "driftty/ai/field.h"

#include <stdlib.h>

#include "driftty/ai/heading.h"
#include "driftty/base/memory.h"
#include "driftty/track/query.h"

enum { THINK_TICKS = TICKS_PER_SECOND / 30 };

struct field {
    double corner_speed;
    struct gains gains;
    struct command held[WORLD_CARS];
};

struct field *field_new(const struct world *world, enum difficulty difficulty)
{
    struct field *field = MEMORY_NEW(struct field, 1);
    field->corner_speed = 26 + 2.0 * difficulty + world->track->source.tile_size / 10;
    field->gains = gains_of(&world->track->source);
    return field;
}

void field_free(struct field *field)
{
    free(field);
}

struct command field_drive(struct field *field, const struct world *world, int car)
{
    if (world->tick % THINK_TICKS)
        return field->held[car];
    const double speed = world_speed(world, car);
    const double distance = world->progress[car].distance;
    const struct track_spot aim = track_spot_at(world->track, distance + 10 + speed * 0.7);
    const struct track_spot far = track_spot_at(world->track, distance + speed * 1.1);
    const struct car *state = &world->cars[car];
    const double error =
        trig_between(state->facing, vec_sub(aim.centre, world->bodies[car].position));
    const bool slow = vec_dot(far.direction, state->facing) < 0.8 && speed > field->corner_speed;
    field->held[car] = (struct command){
        .steer = heading_steer(state, speed, error, THINK_TICKS),
        .throttle = slow ? 0 : COMMAND_FULL_PEDAL,
        .brake = slow ? COMMAND_FULL_PEDAL : 0,
    };
    return field->held[car];
}

struct gains field_gains(const struct field *field)
{
    return field->gains;
}

void field_set_gains(struct field *field, struct gains gains)
{
    field->gains = gains;
}
