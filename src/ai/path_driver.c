#include "driftty/ai/hunters.h"

#include "driftty/game/car.h"
#include "driftty/track/track.h"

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

static vec2 pick_aim(const struct path_driver *driver, const struct world *world, int car)
{
    const vec2 from = world->bodies[car].position;
    const double flank = FLANK_FRACTION * world->bodies[car].radius;
    double distance = LOOK_AHEAD_M + LOOK_AHEAD_S * world_speed(world, car);
    vec2 aim = nav_path_ahead(&driver->path, from, distance);
    while (distance > NEAREST_AIM_M &&
           !track_way_is_clear(world->track, (struct segment){from, aim}, flank)) {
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
            if (track_way_is_clear(world->track, (struct segment){from, beside},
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

/* Each try lasts a different time and turns a different way, so that no jam repeats for ever. */
static void check_stuck(struct path_driver *driver, const struct world *world, int car)
{
    const bool slow = world_speed(world, car) < STUCK_BELOW_MPS && world_time(world) > 0;
    driver->slow_ticks = slow ? driver->slow_ticks + PATH_THINK_TICKS : 0;
    if (driver->slow_ticks < STUCK_TICKS)
        return;
    driver->slow_ticks = 0;
    driver->backing_ticks = BACKING_TICKS + rng_below(&driver->rng, BACKING_TICKS);
    driver->backing_wheel = rng_between(&driver->rng, -BACKING_LOCK_RAD, BACKING_LOCK_RAD);
}

struct command path_driver_drive(struct path_driver *driver, const struct world *world, int car,
                                 struct driving_style style)
{
    if (driver->path.count == 0 || world->cars[car].spin_ticks)
        return (struct command){.buttons = COMMAND_HANDBRAKE};
    if (driver->backing_ticks > 0) {
        driver->backing_ticks -= PATH_THINK_TICKS;
        return (struct command){
            .steer = car_steer_to_wheel(&world->cars[car], driver->backing_wheel, PATH_THINK_TICKS),
            .brake = COMMAND_FULL_PEDAL};
    }
    check_stuck(driver, world, car);
    return follow(driver, world, car, style);
}

bool path_driver_plan(struct path_driver *driver, struct nav_finder *finder, vec2 from, vec2 goal)
{
    driver->goal = goal;
    return nav_path_find(finder, from, goal, &driver->path);
}
