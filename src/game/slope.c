#include "driftty/game/world.h"

/* A crest is felt over this much of the way ahead. */
#define CREST_M 10.0
/* A slower car is taken to go the way that it faces. */
#define TRAVELLING_MPS 0.5

double slope_crest(const struct track *track, int gate, vec2 at, vec2 way)
{
    if (!track_has_heights(track))
        return 0;
    const vec2 here = track_slope(track, gate, at);
    const vec2 ahead = vec_step(at, way, CREST_M);
    gate = track_gate_of(track, gate, ahead);
    return vec_dot(vec_sub(here, track_slope(track, gate, ahead)), way) / CREST_M;
}

void slope_update(struct world *world, int car)
{
    const struct track *track = world->track;
    if (!track_has_heights(track))
        return;
    struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const int gate = world->progress[car].gate;
    const double speed = world_speed(world, car);
    const vec2 way = speed > TRAVELLING_MPS ? vec_unit(body->velocity) : state->facing;
    state->slope = vec_dot(track_slope(track, gate, body->position), way);
    state->lightness = car_lightness(slope_crest(track, gate, body->position, way), speed);
}
