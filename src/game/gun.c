#include "driftty/game/pursuit.h"

#include "driftty/game/world.h"

#define SHOT_RADIUS_M 1.4
/* Keys steer in steps, so a shot along the heading bends this far toward a hunter in plain view. */
#define ASSIST_RAD (12 * TRIG_DEGREE)
#define ASSIST_RANGE_M 60.0
#define DRIFT_RELOAD_S 0.7
/* An empty gun reloads one shot without a drift, so that there is always a way to fight. */
#define EMPTY_RELOAD_S 2.5
/* A slide this wide counts as a drift at any speed, so that a tight doughnut reloads too. */
#define WIDE_SLIDE_MPS 4.0

enum { BETWEEN_SHOTS_TICKS = TICKS_PER_SECOND / 4, CHAIN_TICKS = 3 * TICKS_PER_SECOND };

/* From the player to where a shot would meet the hunter, if it keeps its velocity. */
static vec2 intercept(const struct world *world, int player, int hunter)
{
    const struct body *body = &world->bodies[hunter];
    const vec2 gap = vec_sub(body->position, world->bodies[player].position);
    const vec2 rough = vec_step(gap, body->velocity, vec_length(gap) / GUN_SHOT_MPS);
    return vec_step(gap, body->velocity, vec_length(rough) / GUN_SHOT_MPS);
}

static double bend_toward(const struct world *world, int player, int hunter)
{
    return trig_between(world->cars[player].facing, intercept(world, player, hunter));
}

int gun_target(const struct world *world, int player)
{
    const vec2 from = world->bodies[player].position;
    int target = NO_CAR;
    double nearest = ASSIST_RANGE_M;
    for (int car = world->rules.players; car < world->car_count; car++) {
        const vec2 at = world->bodies[car].position;
        const double distance = vec_distance(from, at);
        if (!world_has(world, car) || distance >= nearest)
            continue;
        const double range = world->cars[car].model->radius + SHOT_RADIUS_M;
        const double half_width = trig_angle(vec(distance, range));
        if (fabs(bend_toward(world, player, car)) < ASSIST_RAD + half_width &&
            track_ray(world->track, 0, (struct segment){from, at}) == 1) {
            nearest = distance;
            target = car;
        }
    }
    return target;
}

static double line_of_fire(const struct world *world, int player, struct command command)
{
    if (command.buttons & COMMAND_AIM)
        return command.aim * TRIG_TURN / COMMAND_AIM_STEPS;
    const int target = gun_target(world, player);
    const double bend = target == NO_CAR ? 0 : bend_toward(world, player, target);
    return world->cars[player].heading + real_clamp(bend, -ASSIST_RAD, ASSIST_RAD);
}

void gun_fire(struct world *world, int player, struct command command, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[player];
    if (state->shots == 0 || state->gun_ticks)
        return;
    const struct body bullet = {
        .position = world->bodies[player].position,
        .velocity = vec_scale(trig_direction(line_of_fire(world, player, command)), GUN_SHOT_MPS),
        .radius = SHOT_RADIUS_M,
        .restitution = 1,
    };
    if (world_add_shot(world, (struct shot){.kind = SHOT_BULLET, .owner = player}, &bullet) < 0)
        return;
    state->shots--;
    state->gun_ticks = BETWEEN_SHOTS_TICKS;
    events_add(events, EVENT_SHOT_FIRED, player, bullet.position, 0);
}

void gun_update(struct world *world, int player, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[player];
    const struct body *body = &world->bodies[player];
    state->gun_ticks -= state->gun_ticks > 0;
    const struct car *car = &world->cars[player];
    const bool sliding = drift_is_sliding(car, body) || fabs(car_slide(car, body)) > WIDE_SLIDE_MPS;
    /* A chain's timer is paused while the car is sideways. */
    if (state->chain_ticks && !sliding && --state->chain_ticks == 0)
        state->chain = 0;

    if (state->shots < PURSUIT_MAGAZINE && sliding)
        state->reload += TICK_S / DRIFT_RELOAD_S;
    else if (state->shots == 0)
        state->reload += TICK_S / EMPTY_RELOAD_S;
    if (state->reload >= 1) {
        state->reload = 0;
        events_add(events, EVENT_RELOADED, player, body->position, ++state->shots);
    }
}

static void destroy(struct world *world, const struct shot *shot, int hunter, struct events *events)
{
    struct pursuit_player *state = &world->pursuit.players[shot->owner];
    state->chain = int_min(state->chain + 1, GUN_LONGEST_CHAIN);
    state->chain_ticks = CHAIN_TICKS;
    const int points = GUN_KILL_POINTS * state->chain * (1 + shot->bounces);
    state->score += points;
    state->kills++;
    pursuit_remove_hunter(world, hunter);
    events_add(events, EVENT_HUNTER_DESTROYED, shot->owner, world->bodies[hunter].position, points);
}

void gun_shot_hit(struct world *world, int shot, int other, const struct contact *contact,
                  struct events *events)
{
    struct body *body = &world->bodies[shot];
    struct shot *bullet = &world->shots[shot - WORLD_FIRST_SHOT];
    if (other != SPACE_WALL && other < WORLD_CARS) {
        body->kind = BODY_ABSENT;
        if (world_has(world, other) && !world->over)
            destroy(world, bullet, other, events);
    } else if (contact->speed > 0 && bullet->bounces == GUN_BOUNCES) {
        body->kind = BODY_ABSENT;
    } else if (contact->speed > 0) {
        /* A mover would otherwise add or take speed. */
        body->velocity = vec_scale(vec_unit(body->velocity), GUN_SHOT_MPS);
        bullet->bounces++;
        events_add(events, EVENT_SHOT_BOUNCED, bullet->owner, contact->point, 0);
    }
}
