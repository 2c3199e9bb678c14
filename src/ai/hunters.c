#include "driftty/ai/hunters.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/game/track_mesh.h"

#define LOOK_AHEAD_M 5.0
#define LOOK_AHEAD_S 0.5
#define NEAREST_AIM_M 1.5
#define AIM_SHORTENING 0.6
/* An aim is good when this much of the car, to each side, would get there untouched. */
#define FLANK_FRACTION 0.9
/* The nose turns past the aim by this fraction of the slide, which swings the car's velocity round.
 */
#define COUNTER_FRACTION 0.7
#define MOST_COUNTER_RAD (40 * TRIG_DEGREE)
/* At this speed a car turns in its own length. */
#define CRAWL_MPS 6.0
#define PLANNED_BRAKING_MPS2 11.0
#define BRAKE_ABOVE_MPS 1.5
#define BEND_RANGE_M 9.0
#define MOVER_CLEARANCE_M 1.2
#define MOVER_SAMPLE_S 0.15
#define STUCK_BELOW_MPS 1.5
#define BACKING_LOCK_RAD (60 * TRIG_DEGREE)

enum { BEND_SAMPLES = 6, MOVER_SAMPLES = 7 };
enum { STUCK_TICKS = TICKS_PER_SECOND, BACKING_TICKS = TICKS_PER_SECOND * 3 / 4 };

struct driving_style {
    double top_speed;    /* m/s */
    double corner_speed; /* m/s into a right angle */
    double lock;         /* radians of wheel that it uses at most, at speed */
};

static const struct command stop = {.buttons = COMMAND_HANDBRAKE};

static vec2 pick_aim(const struct path_driver *driver, const struct world *world, int car)
{
    const vec2 from = world->bodies[car].position;
    const double flank = FLANK_FRACTION * world->bodies[car].radius;
    double distance = LOOK_AHEAD_M + LOOK_AHEAD_S * world_speed(world, car);
    vec2 aim = nav_path_ahead(&driver->path, from, distance);
    while (distance > NEAREST_AIM_M &&
           !track_way_is_clear(world->track, 0, (struct segment){from, aim}, flank)) {
        distance *= AIM_SHORTENING;
        aim = nav_path_ahead(&driver->path, from, distance);
    }
    return aim;
}

/* Where the mover will be when the car runs into it, if it does so before reaching its goal. */
static bool predict_crash(const struct world *world, const struct source_mover *mover,
                          struct segment trip, double seconds, double radius, vec2 *centre)
{
    for (int i = 1; i <= MOVER_SAMPLES && (i - 1) * MOVER_SAMPLE_S < seconds; i++) {
        const vec2 car = vec_lerp(trip.a, trip.b, real_min(i * MOVER_SAMPLE_S / seconds, 1));
        *centre = mover_position(mover, world->tick * TICK_S + i * MOVER_SAMPLE_S);
        if (vec_distance(car, *centre) < mover->radius + radius)
            return true;
    }
    return false;
}

/* Passes the first mover in the way on the nearer side that is clear. */
static vec2 dodge_movers(const struct path_driver *driver, const struct world *world, int car,
                         vec2 aim)
{
    const struct track_source *source = &world->track->source;
    const vec2 from = world->bodies[car].position;
    const double radius = world->bodies[car].radius;
    const vec2 travel = vec_unit(vec_sub(aim, from));
    const double distance = vec_distance(from, driver->goal);
    const double seconds = distance / real_max(world_speed(world, car), CRAWL_MPS);
    const struct segment trip = {from, vec_step(from, travel, distance)};
    for (int i = 0; i < source->mover_count; i++) {
        vec2 centre;
        if (!predict_crash(world, &source->movers[i], trip, seconds, radius, &centre))
            continue;
        const vec2 toward = vec_unit(vec_sub(centre, from));
        const double clearance = source->movers[i].radius + (radius + MOVER_CLEARANCE_M);
        const double nearer = vec_cross(toward, travel) < 0 ? -clearance : clearance;
        for (int side = 1; side >= -1; side -= 2) {
            const vec2 beside = vec_step(centre, vec_right(toward), side * nearer);
            if (track_way_is_clear(world->track, 0, (struct segment){from, beside},
                                   FLANK_FRACTION * radius))
                return beside;
        }
    }
    return aim;
}

static double speed_for_turn(struct driving_style style, double angle)
{
    const double quarters = fabs(angle) / (TRIG_PI / 2);
    const double corner = real_min(style.corner_speed, style.top_speed);
    if (quarters < 1)
        return real_lerp(PURSUIT_TOP_MPS, corner, quarters);
    return real_lerp(corner, CRAWL_MPS, real_min(quarters - 1, 1));
}

/* The most from which it can still brake for each bend ahead. */
static double speed_for_path(const struct path_driver *driver, vec2 from, vec2 travel,
                             struct driving_style style)
{
    double speed = style.top_speed;
    vec2 last = from;
    for (int i = 0; i < BEND_SAMPLES && (i + 1) * BEND_RANGE_M < driver->path.length; i++) {
        const vec2 next = nav_path_ahead(&driver->path, from, (i + 1) * BEND_RANGE_M);
        const double there = speed_for_turn(style, trig_between(travel, vec_sub(next, last)));
        const double run_up = int_max(i - 1, 0) * BEND_RANGE_M;
        speed = real_min(speed, sqrt(there * there + 2 * PLANNED_BRAKING_MPS2 * run_up));
        last = next;
    }
    return speed;
}

static int8_t steer(const struct car *car, double speed, double error, struct driving_style style)
{
    if (speed > CRAWL_MPS + BRAKE_ABOVE_MPS && fabs(car->wheel) >= style.lock &&
        error * car->wheel > 0 && fabs(error) > style.lock / 4)
        return car_steer_to_wheel(car, error < 0 ? -style.lock : style.lock, PATH_THINK_TICKS);
    return car_steer_to_heading(car, speed, error, PATH_THINK_TICKS);
}

static struct command follow(const struct path_driver *driver, const struct world *world, int car,
                             struct driving_style style)
{
    const struct body *body = &world->bodies[car];
    const struct car *state = &world->cars[car];
    const double speed = world_speed(world, car);
    const vec2 aim = dodge_movers(driver, world, car, pick_aim(driver, world, car));
    const vec2 way = vec_sub(aim, body->position);
    const double off_nose = trig_between(state->facing, way);
    const double slide = speed > CRAWL_MPS ? trig_between(body->velocity, way) : 0;
    const double counter =
        real_clamp(COUNTER_FRACTION * slide, -MOST_COUNTER_RAD, MOST_COUNTER_RAD);

    const vec2 travel = speed > CRAWL_MPS ? body->velocity : state->facing;
    const double wanted = real_min(speed_for_path(driver, body->position, travel, style),
                                   speed_for_turn(style, off_nose));
    const bool too_fast = speed > wanted + BRAKE_ABOVE_MPS && !state->reversing;
    return (struct command){
        .steer = steer(state, speed, off_nose + counter, style),
        .throttle = speed < wanted || state->reversing ? COMMAND_FULL_PEDAL : 0,
        .brake = too_fast ? COMMAND_FULL_PEDAL : 0,
    };
}

/* Follows the path, or stops without one. Call it every PATH_THINK_TICKS. */
static struct command path_driver_drive(struct path_driver *driver, const struct world *world,
                                        int car, struct driving_style style)
{
    if (driver->path.count == 0 || world->cars[car].spin_ticks)
        return stop;
    if (driver->backing_ticks > 0) {
        driver->backing_ticks -= PATH_THINK_TICKS;
        return (struct command){
            .steer = car_steer_to_wheel(&world->cars[car], driver->backing_wheel, PATH_THINK_TICKS),
            .brake = COMMAND_FULL_PEDAL};
    }
    const bool slow = world_speed(world, car) < STUCK_BELOW_MPS && world_time(world) > 0;
    driver->slow_ticks = slow ? driver->slow_ticks + PATH_THINK_TICKS : 0;
    if (driver->slow_ticks >= STUCK_TICKS) {
        /* Each try has its own length and turn, so that no jam repeats for ever. */
        driver->slow_ticks = 0;
        driver->backing_ticks = BACKING_TICKS + rng_below(&driver->rng, BACKING_TICKS);
        driver->backing_wheel = rng_between(&driver->rng, -BACKING_LOCK_RAD, BACKING_LOCK_RAD);
    }
    return follow(driver, world, car, style);
}

/* False, and the path is empty, when there is no way. */
static bool plan_path(struct hunters *hunters, const struct world *world, int car, vec2 goal)
{
    struct path_driver *driver = &hunters->path_drivers[car];
    driver->goal = goal;
    return nav_path_find(hunters->finder, world->bodies[car].position, goal, &driver->path);
}

/* Skill runs from 0, in the first wave, to 1. */
#define SKILL_PER_WAVE 0.08
/* A hunter that has lasted a while gains skill, so that no chase goes round in circles. */
#define SKILL_GROWS_AFTER_S 12.0
#define SKILL_PER_S 0.04
/* Skill alone never catches a player who drives in tight circles. So a hunter of this age stops
 * for part of each period while it is near, and the player comes round to it. */
#define STOPS_AFTER_S 40.0
#define STOPS_WITHIN_M 15.0
enum { STOP_PERIOD_TICKS = 7 * TICKS_PER_SECOND, STOP_TICKS = 3 * TICKS_PER_SECOND };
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
    const vec2 from = world->bodies[car].position;
    const struct body *body = &world->bodies[target];
    const double lead =
        real_max(skill_now(hunters, world, car), 0) *
        lead_fractions[car % COUNT_OF(lead_fractions)] *
        real_min(vec_distance(from, body->position) / LEAD_PACE_MPS, LONGEST_LEAD_S);
    const vec2 ahead = vec_step(body->position, body->velocity, lead);
    const bool open = track_ray(world->track, 0, (struct segment){body->position, ahead}) == 1;
    if (!open || !plan_path(hunters, world, car, ahead))
        plan_path(hunters, world, car, body->position);
}

static struct driving_style blend(struct driving_style from, struct driving_style to,
                                  double fraction)
{
    return (struct driving_style){real_lerp(from.top_speed, to.top_speed, fraction),
                                  real_lerp(from.corner_speed, to.corner_speed, fraction),
                                  real_lerp(from.lock, to.lock, fraction)};
}

static struct command drive_hunter(struct hunters *hunters, const struct world *world, int car,
                                   bool replan)
{
    struct path_driver *driver = &hunters->path_drivers[car];
    const int target = pursuit_nearest_player(world, world->bodies[car].position);
    driver->age += PATH_THINK_TICKS * TICK_S;
    if (target == NO_CAR) {
        driver->path.count = 0;
        return stop;
    }
    if (replan)
        plan_hunter(hunters, world, car, target);

    const struct driving_style veteran = {PURSUIT_TOP_MPS, VETERAN_CORNER_MPS,
                                          world->cars[car].model->wheel_lock};
    const double distance =
        vec_distance(world->bodies[target].position, world->bodies[car].position);
    const double hurry = real_clamp((distance - IN_VIEW_M) / HURRY_OVER_M, 0, 1);
    struct driving_style style =
        blend(blend(novice, veteran, skill_now(hunters, world, car)), veteran, hurry);
    if (!world->rules.parked && driver->age > STOPS_AFTER_S &&
        driver->path.length < STOPS_WITHIN_M && world->tick % STOP_PERIOD_TICKS < STOP_TICKS)
        style.top_speed = 0;
    if (world->pursuit.players[target].shield_ticks && driver->path.length < HANG_BACK_M)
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
        const double clear = ESCAPE_M * track_ray(world->track, 0, ray) - WALL_CLEARANCE_M;
        const struct segment way = {from, vec_step(from, direction, clear)};
        const double worth = clear > 0 ? escape_worth(driver, world, player, way) : best_worth;
        if (worth > best_worth) {
            best_worth = worth;
            best = way.b;
        }
    }
    return best;
}

static void plan_autopilot(struct hunters *hunters, const struct world *world, int player)
{
    const vec2 from = world->bodies[player].position;
    double distance;
    const int hunter = nearest_hunter(world, from, &distance);
    if (hunter != NO_CAR && world->pursuit.players[player].shots > 0) {
        const vec2 at = world->bodies[hunter].position;
        const double ahead = vec_dot(world->cars[player].facing, vec_unit(vec_sub(at, from)));
        if ((distance > TOO_NEAR_M || ahead > TOO_WIDE_COSINE) &&
            plan_path(hunters, world, player, at))
            return;
    }
    plan_path(hunters, world, player, pick_escape(&hunters->path_drivers[player], world, player));
}

/* Drives a player's car: attacks while it has shots, and drifts away to reload. */
static struct command drive_autopilot(struct hunters *hunters, const struct world *world,
                                      int player, bool replan)
{
    if (replan)
        plan_autopilot(hunters, world, player);
    const struct driving_style style = {AUTOPILOT_TOP_MPS, AUTOPILOT_CORNER_MPS,
                                        world->cars[player].model->wheel_lock};
    struct command command =
        path_driver_drive(&hunters->path_drivers[player], world, player, style);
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
        driver->held = player ? drive_autopilot(hunters, world, car, replan)
                              : drive_hunter(hunters, world, car, replan);
    }
    return driver->held;
}
