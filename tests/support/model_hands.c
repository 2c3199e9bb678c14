#include "support/model_hands.h"

#define LOOKAHEAD_S 1.1
#define LOOKAHEAD_MIN_M 14.0
#define LOOKAHEAD_MAX_WIDTHS 2.4
#define STUCK_MPS 3.0
#define STUCK_S 3.0
/* It presses a key at one error and lets go at a smaller one. */
#define PRESS_RAD (14 * TRIG_DEGREE)
#define RELEASE_RAD (5 * TRIG_DEGREE)
#define TAP_S 0.06
/* A key that seems to have had no effect for this long is pressed afresh. */
#define NO_EFFECT_S 1.0
#define SLIP_S 0.2
#define WEAVE_S 0.45
#define READY_S (-0.5)
#define OCTANT_RAD (TRIG_TURN / 8)
/* No hand changes its compass keys faster than this. */
#define POINT_AGAIN_S 0.2

enum { AIM_ERROR_TICKS = TICKS_PER_SECOND / 4, DECIDE_TICKS = 2, PLAYER_STREAM = 40 };

static double race_time(const struct hands *hands)
{
    return world_time(&hands->rig->world);
}

struct hands hands_make(const struct model_habit *habit, struct rig *rig, int car, uint64_t seed)
{
    return (struct hands){
        .habit = habit,
        .rig = rig,
        .car = car,
        .keys = rig->options.bindings.of[rig->world.rules.players == 1 ? 1 : car],
        .rng = rng_make(seed, PLAYER_STREAM + (uint64_t)car),
        .octant = -1,
    };
}

static struct observation observe(const struct world *world, int car)
{
    struct observation observation = {
        .model = world->cars[car].model,
        .position = world->bodies[car].position,
        .velocity = world->bodies[car].velocity,
        .heading = world->cars[car].heading,
        .wheel = world->cars[car].wheel,
        .reversing = world->cars[car].reversing,
        .boost = world->cars[car].boost,
        .distance = world->progress[car].distance,
    };
    double nearest = INFINITY;
    for (int other = world->rules.players; other < world->car_count; other++) {
        const double distance = vec_distance(world->bodies[other].position, observation.position);
        if (world_has(world, other) && distance < nearest) {
            nearest = distance;
            observation.has_hunter = true;
            observation.hunter = world->bodies[other].position;
        }
    }
    return observation;
}

/* The sum of three even draws is nearly normal. */
double hands_draw_error(struct hands *hands, double deviation)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += rng_between(&hands->rng, -deviation, deviation);
    return sum;
}

bool hands_observe(struct hands *hands, struct observation *seen)
{
    const struct world *world = &hands->rig->world;
    struct observation *slot = &hands->seen[world->tick % HANDS_REACTION_TICKS];
    *seen = *slot;
    *slot = observe(world, hands->car);
    if (world->tick % AIM_ERROR_TICKS == 0)
        hands->aim_error = hands_draw_error(hands, HANDS_AIM_ERROR_RAD);
    return race_time(hands) >= READY_S && world->tick % DECIDE_TICKS == 0;
}

void hands_key(struct hands *hands, enum action action, bool down)
{
    if (down == hands->down[action])
        return;
    hands->down[action] = down;
    if (down)
        hands->down_at[action] = race_time(hands);
    (down ? rig_down : rig_up)(hands->rig, hands->keys[action].codes[0]);
}

vec2 hands_aim_point(const struct hands *hands, const struct observation *seen)
{
    const struct track *track = hands->rig->world.track;
    static const double lanes[] = {0, 0.35, -0.35, 0.7, -0.7};
    const double most = LOOKAHEAD_MAX_WIDTHS * 2 * track_spot_at(track, seen->distance).half_width;
    const double range =
        real_clamp(vec_length(seen->velocity) * LOOKAHEAD_S, LOOKAHEAD_MIN_M, most) *
        (1 + hands->habit->earliness / LOOKAHEAD_S);
    const struct track_spot spot = track_spot_at(track, seen->distance + range);
    for (int i = 0; i < COUNT_OF(lanes) && track->wall_count > track->barrier_count; i++) {
        const vec2 at =
            vec_step(spot.centre, vec_right(spot.direction), lanes[i] * spot.half_width);
        const vec2 beside = vec_scale(vec_right(vec_unit(vec_sub(at, seen->position))), 2.5);
        if (track_ray(track, spot.gate, (struct segment){vec_add(seen->position, beside), at}) ==
                1 &&
            track_ray(track, spot.gate, (struct segment){vec_sub(seen->position, beside), at}) == 1)
            return at;
    }
    return spot.centre;
}

bool hands_are_stuck(struct hands *hands, const struct observation *seen)
{
    const bool moving = vec_length(seen->velocity) > STUCK_MPS;
    const bool stuck = !moving && race_time(hands) > hands->moving_at + STUCK_S;
    if (moving || stuck)
        hands->moving_at = race_time(hands);
    return stuck;
}

double hands_choose_side(struct hands *hands, const struct observation *seen, double bearing)
{
    const struct model_habit *habit = hands->habit;
    const double error = trig_wrap(bearing - seen->heading) - seen->wheel * habit->anticipation;
    const int before = hands->side;
    if (fabs(error) > PRESS_RAD + habit->tolerance)
        hands->side = error < 0 ? -1 : 1;
    else if (error * hands->side < RELEASE_RAD)
        hands->side = 0;
    if (hands->side && !before && rng_chance(&hands->rng, habit->slips))
        hands->slip_until = race_time(hands) + SLIP_S;
    return error;
}

static double next_tap(struct hands *hands)
{
    if (hands->habit->blindness != MODEL_SEES)
        return hands->next_guess;
    return race_time(hands) + hands->habit->tap_gap * rng_between(&hands->rng, 0.8, 1.2);
}

void hands_steer(struct hands *hands)
{
    const struct model_habit *habit = hands->habit;
    const double now = race_time(hands);
    int wanted = now < hands->slip_until ? -hands->side : hands->side;
    if (habit->drifts && !wanted && now > hands->slid_at + WEAVE_S) {
        wanted = -hands->last_side;
        hands->slid_at = now;
    }
    for (int side = -1; side <= 1; side += 2) {
        const enum action key = side < 0 ? ACTION_LEFT : ACTION_RIGHT;
        const double held = now - hands->down_at[key];
        if (hands->down[key]) {
            const bool lingers = wanted != -side && held < habit->least_hold;
            const bool dead = hands->rig->keyboard.repeating != hands->keys[key].codes[0] &&
                              !habit->terminal.releases && held > NO_EFFECT_S;
            const bool keeps = habit->tap_gap == 0 && (wanted == side || lingers) && !dead;
            hands_key(hands, key, keeps || held < TAP_S);
        } else if (wanted == side && (now >= hands->next_tap || side != hands->last_side)) {
            hands_key(hands, key, true);
            hands->next_tap = next_tap(hands);
            hands->last_side = side;
            hands->slid_at = now;
        }
    }
}

void hands_point(struct hands *hands, double bearing)
{
    const int nearest = int_wrap(int_round(bearing / OCTANT_RAD), 8);
    if (race_time(hands) < hands->next_tap + (nearest == hands->octant ? NO_EFFECT_S : 0))
        return;
    hands->octant = nearest;
    hands->next_tap = race_time(hands) + POINT_AGAIN_S;
    const vec2 way = trig_direction(nearest * OCTANT_RAD);
    const double parts[] = {-way.y, way.y, -way.x, way.x};
    const bool taps = hands->habit->tap_gap > 0;
    for (int key = 0; key < COUNT_OF(parts); key++) {
        hands_key(hands, (enum action)key, false);
        hands_key(hands, (enum action)key, parts[key] > 0.5);
        if (taps)
            hands_key(hands, (enum action)key, false);
    }
}
