#include "driftty/ai/hunters.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/game/pursuit.h"
#include "driftty/game/track_mesh.h"
#include "driftty/track/track.h"

/* Skill runs from 0, in the first wave, to 1. */
#define SKILL_PER_WAVE 0.08
/* A hunter that has lasted a while gains skill, so that no chase goes round in circles. */
#define SKILL_GROWS_AFTER_S 12.0
#define SKILL_PER_S 0.04
#define PARKED_SKILL 0.6
/* The furthest that a hunter aims ahead of its target. */
#define LONGEST_LEAD_S 1.2
#define LEAD_PACE_MPS 30.0
/* Hunters hang back from a shielded player, or they would be waiting when the shield ends. */
#define HANG_BACK_M 30.0
#define HANG_BACK_MPS 4.0
/* Even a novice hurries while it is far off, and has slowed by the time that it is seen. */
#define IN_VIEW_M 50.0
#define HURRY_OVER_M 20.0
#define VETERAN_CORNER_MPS 17.0

/* The players' autopilot. */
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
#define AUTOPILOT_TOP_MPS 29.0
#define AUTOPILOT_CORNER_MPS 22.0

enum { ESCAPES = 16 };
enum { HUNTERS_RNG_STREAM = 700 };

static const struct driving_style novice = {14, 10, 50 * TRIG_DEGREE};
static const double base_skill[DIFFICULTIES] = {-0.15, 0, 0.25, 0.5};
/* Hunters take turns at these fractions of the lead, so that some chase and others cut off. */
static const double lead_fractions[] = {0.3, 1, 0.65};

struct hunters *hunters_new(const struct world *world, enum difficulty difficulty)
{
    struct hunters *hunters = MEMORY_NEW(struct hunters, 1);
    track_mesh_build(&hunters->mesh, world->track);
    hunters->finder = nav_finder_new(&hunters->mesh);
    hunters->difficulty = difficulty;
    for (int car = 0; car < WORLD_CARS; car++)
        hunters->path_drivers[car].rng =
            rng_make(world->rules.seed, HUNTERS_RNG_STREAM + (uint64_t)car);
    return hunters;
}

void hunters_free(struct hunters *hunters)
{
    if (!hunters)
        return;
    nav_finder_free(hunters->finder);
    nav_mesh_free(&hunters->mesh);
    free(hunters);
}

static double skill_now(const struct hunters *hunters, const struct world *world, int car)
{
    if (world->rules.parked)
        return PARKED_SKILL;
    const double gained =
        SKILL_PER_S * real_max(hunters->path_drivers[car].age - SKILL_GROWS_AFTER_S, 0);
    return real_min(
        base_skill[hunters->difficulty] + SKILL_PER_WAVE * (world->pursuit.wave - 1) + gained, 1);
}

static void plan_hunter(struct hunters *hunters, const struct world *world, int car, int target)
{
    struct path_driver *driver = &hunters->path_drivers[car];
    const vec2 from = world->bodies[car].position;
    const struct body *body = &world->bodies[target];
    const double lead =
        real_max(skill_now(hunters, world, car), 0) *
        lead_fractions[car % COUNT_OF(lead_fractions)] *
        real_min(vec_distance(from, body->position) / LEAD_PACE_MPS, LONGEST_LEAD_S);
    const vec2 ahead = vec_step(body->position, body->velocity, lead);
    const bool open = track_ray(world->track, (struct segment){body->position, ahead}) == 1;
    if (!open || !path_driver_plan(driver, hunters->finder, from, ahead))
        path_driver_plan(driver, hunters->finder, from, body->position);
}

static void hurry_into_view(struct driving_style *style, struct driving_style veteran,
                            double distance)
{
    const double far = real_clamp((distance - IN_VIEW_M) / HURRY_OVER_M, 0, 1);
    style->top_speed = real_lerp(style->top_speed, veteran.top_speed, far);
    style->corner_speed = real_lerp(style->corner_speed, veteran.corner_speed, far);
    style->lock = real_lerp(style->lock, veteran.lock, far);
}

static struct command drive_hunter(struct hunters *hunters, const struct world *world, int car,
                                   bool replan)
{
    struct path_driver *driver = &hunters->path_drivers[car];
    const int target = pursuit_nearest_player(world, world->bodies[car].position);
    driver->age += PATH_THINK_TICKS * TICK_S;
    if (target == NO_CAR)
        driver->path.count = 0;
    else if (replan)
        plan_hunter(hunters, world, car, target);

    const struct driving_style veteran = {PURSUIT_TOP_MPS, VETERAN_CORNER_MPS,
                                          world->cars[car].model->wheel_lock};
    const double skill = skill_now(hunters, world, car);
    struct driving_style style = {real_lerp(novice.top_speed, veteran.top_speed, skill),
                                  real_lerp(novice.corner_speed, veteran.corner_speed, skill),
                                  real_lerp(novice.lock, veteran.lock, skill)};
    if (target != NO_CAR)
        hurry_into_view(&style, veteran,
                        vec_distance(world->bodies[target].position, world->bodies[car].position));
    if (target != NO_CAR && world->pursuit.players[target].shield_ticks &&
        driver->path.length < HANG_BACK_M)
        style.top_speed = HANG_BACK_MPS;
    return path_driver_drive(driver, world, car, style);
}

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

static double escape_worth(const struct path_driver *driver, const struct world *world, int player,
                           struct segment way)
{
    const vec2 offset = vec_sub(way.b, way.a);
    const double turn = fabs(trig_between(world->cars[player].facing, offset));
    const bool full = world->pursuit.players[player].shots == PURSUIT_MAGAZINE;
    double threat_gap;
    nearest_hunter(world, vec_lerp(way.a, way.b, 0.5), &threat_gap);
    return vec_length(offset) - TURN_COST_M_PER_RAD * fabs(turn - (full ? 0 : DRIFT_TURN_RAD)) -
           THREAT_COST * real_max(THREAT_M - threat_gap, 0) +
           SAME_WAY_WORTH_M * vec_dot(vec_unit(offset), vec_unit(vec_sub(driver->goal, way.a)));
}

static vec2 pick_escape(const struct path_driver *driver, const struct world *world, int player)
{
    const vec2 from = world->bodies[player].position;
    vec2 best = from;
    double best_worth = -INFINITY;
    for (int i = 0; i < ESCAPES; i++) {
        const vec2 direction = trig_direction(i * TRIG_TURN / ESCAPES);
        const struct segment ray = {from, vec_step(from, direction, ESCAPE_M)};
        const double clear = ESCAPE_M * track_ray(world->track, ray) - WALL_CLEARANCE_M;
        const struct segment way = {from, vec_step(from, direction, clear)};
        const double worth = clear > 0 ? escape_worth(driver, world, player, way) : best_worth;
        if (worth > best_worth) {
            best_worth = worth;
            best = way.b;
        }
    }
    return best;
}

static void plan_autopilot(struct path_driver *driver, struct nav_finder *finder,
                           const struct world *world, int player)
{
    const vec2 from = world->bodies[player].position;
    double distance;
    const int hunter = nearest_hunter(world, from, &distance);
    if (hunter != NO_CAR && world->pursuit.players[player].shots > 0) {
        const vec2 at = world->bodies[hunter].position;
        const double ahead = vec_dot(world->cars[player].facing, vec_unit(vec_sub(at, from)));
        if ((distance > TOO_NEAR_M || ahead > TOO_WIDE_COSINE) &&
            path_driver_plan(driver, finder, from, at))
            return;
    }
    path_driver_plan(driver, finder, from, pick_escape(driver, world, player));
}

/* Drives a player's car: attacks while it has shots, and drifts away to reload. */
static struct command drive_autopilot(struct path_driver *driver, struct nav_finder *finder,
                                      const struct world *world, int player, bool replan)
{
    if (replan)
        plan_autopilot(driver, finder, world, player);
    const struct driving_style style = {AUTOPILOT_TOP_MPS, AUTOPILOT_CORNER_MPS,
                                        world->cars[player].model->wheel_lock};
    struct command command = path_driver_drive(driver, world, player, style);
    const int target = gun_target(world, player);
    if (target != NO_CAR && vec_distance(world->bodies[target].position,
                                         world->bodies[player].position) < FIRE_WITHIN_M)
        command.buttons |= COMMAND_USE;
    return command;
}

struct command hunters_drive(struct hunters *hunters, const struct world *world, int car)
{
    struct path_driver *driver = &hunters->path_drivers[car];
    const bool player = car < world->rules.players;
    /* Each car has its own phase, which spreads the searches over the steps. */
    const int phase = world->tick + car;
    const bool replan = phase % PATH_PLAN_TICKS == 0;
    if (!world_has(world, car) || (player && (world->rules.parked || !pursuit_alive(world, car)))) {
        driver->path.count = driver->backing_ticks = driver->slow_ticks = 0;
        driver->age = 0;
        driver->held = (struct command){0};
    } else if (phase % PATH_THINK_TICKS == 0) {
        driver->held = player ? drive_autopilot(driver, hunters->finder, world, car, replan)
                              : drive_hunter(hunters, world, car, replan);
    }
    return driver->held;
}
