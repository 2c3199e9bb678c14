#include "ai/pursuit_autopilot.h"

#include "driftty/game/gun.h"
#include "driftty/track/query.h"

#define FIRE_WITHIN_M 42.0
/* A hunter this near and this far off the nose cannot be turned on in time. */
#define TOO_NEAR_M 20.0
#define TOO_WIDE_COSINE 0.5
#define ESCAPE_M 55.0
#define WALL_CLEARANCE_M 10.0
/* An escape that turns this far makes the car slide, and so reloads the gun. */
#define DRIFT_TURN_RAD (60 * TRIG_DEGREE)
/* What an escape is worth, in metres of open ground. */
#define TURN_COST_M_PER_RAD 14.0
#define SAME_WAY_WORTH_M 12.0
#define THREAT_M 30.0
#define THREAT_COST 2.5
#define TOP_MPS 29.0
#define CORNER_MPS 22.0

enum { ESCAPES = 16 };

static int nearest_hunter(const struct world *world, vec2 point, double *distance)
{
    int nearest = NO_CAR;
    *distance = INFINITY;
    for (int car = world->rules.players; car < world->car_count; car++) {
        const double gap = vec_distance(world->bodies[car].position, point);
        if (world_has(world, car) && gap < *distance) {
            *distance = gap;
            nearest = car;
        }
    }
    return nearest;
}

static double escape_worth(const struct path_driver *path_driver, const struct world *world,
                           int player, struct segment way)
{
    const vec2 range = vec_sub(way.b, way.a);
    const double turn = fabs(trig_between(world->cars[player].facing, range));
    const bool full = world->pursuit.players[player].shots == PURSUIT_MAGAZINE;
    double threat_gap;
    nearest_hunter(world, vec_lerp(way.a, way.b, 0.5), &threat_gap);
    return vec_length(range) - TURN_COST_M_PER_RAD * fabs(turn - (full ? 0 : DRIFT_TURN_RAD)) -
           THREAT_COST * real_max(THREAT_M - threat_gap, 0) +
           SAME_WAY_WORTH_M * vec_dot(vec_unit(range), vec_unit(vec_sub(path_driver->goal, way.a)));
}

static vec2 pick_escape(const struct path_driver *path_driver, const struct world *world,
                        int player)
{
    const vec2 from = world->bodies[player].position;
    vec2 best = from;
    double best_worth = -INFINITY;
    for (int i = 0; i < ESCAPES; i++) {
        const vec2 direction = trig_direction(i * TRIG_TURN / ESCAPES);
        const struct segment look = {from, vec_step(from, direction, ESCAPE_M)};
        const double gate_range = ESCAPE_M * track_ray(world->track, look) - WALL_CLEARANCE_M;
        const struct segment way = {from, vec_step(from, direction, gate_range)};
        const double worth =
            gate_range > 0 ? escape_worth(path_driver, world, player, way) : best_worth;
        if (worth > best_worth) {
            best_worth = worth;
            best = way.b;
        }
    }
    return best;
}

static void plan(struct path_driver *path_driver, struct nav_finder *finder,
                 const struct world *world, int player)
{
    const vec2 from = world->bodies[player].position;
    double distance;
    const int hunter = nearest_hunter(world, from, &distance);
    if (hunter != NO_CAR && world->pursuit.players[player].shots > 0) {
        const vec2 at = world->bodies[hunter].position;
        const double ahead = vec_dot(world->cars[player].facing, vec_unit(vec_sub(at, from)));
        if ((distance > TOO_NEAR_M || ahead > TOO_WIDE_COSINE) &&
            path_driver_plan(path_driver, finder, from, at))
            return;
    }
    path_driver_plan(path_driver, finder, from, pick_escape(path_driver, world, player));
}

struct command pursuit_autopilot(struct path_driver *path_driver, struct nav_finder *finder,
                                 const struct world *world, int player, bool replan)
{
    if (replan)
        plan(path_driver, finder, world, player);
    const struct driving_style daring = {TOP_MPS, CORNER_MPS,
                                         world->cars[player].model->wheel_lock};
    struct command command = path_driver_drive(path_driver, world, player, daring);
    const int target = gun_target(world, player);
    if (target != NO_CAR && vec_distance(world->bodies[target].position,
                                         world->bodies[player].position) < FIRE_WITHIN_M)
        command.buttons |= COMMAND_USE;
    return command;
}
