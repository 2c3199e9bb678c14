#include "ai/recovery.h"

#include "ai/steering.h"
#include "driftty/game/track_mesh.h"

#define PROGRESS_M 5.0
#define LOST_AFTER_S 5.0
#define RESCUE_AFTER_S 15.0
#define PINNED_MPS 1.2
#define BACK_OUT_AFTER_S 1.0
#define BACK_OUT_S 0.8
/* Cosines of the angle to the lane, past which a car is not following it. */
#define OFF_COURSE_TRAVEL 0.6
#define OFF_COURSE_FACING 0.1
#define OFF_COURSE_AT_REST 0.85
#define ROLLING_MPS 4.0
#define OFF_LANES_M 1.0
/* A little under the radius, so that a car which touches a wall can still see along it. */
#define FLANK_FRACTION 0.95
#define REJOIN_M 12.0
#define REJOIN_S 0.6
#define REJOIN_MPS 14.0
/* So far on that a lane which is merely the other way round an island is followed to its end. */
#define GOAL_M 200.0
#define GOAL_LAP_FRACTION 0.3
#define LOST_MPS 12.0
#define LOST_LOOKAHEAD_M 6.0
/* Where the way runs straight for this far, a lost car hurries. */
#define HURRY_LOOKAHEAD_M 32.0
#define HURRY_COSINE 0.97
#define HURRY_MPS 25.0

enum { UPDATES_PER_PLAN = 3 };

void recovery_mesh_free(struct recovery_mesh *recovery_mesh)
{
    nav_finder_free(recovery_mesh->finder);
    nav_mesh_free(&recovery_mesh->mesh);
}

struct recovery recovery_start(const struct world *world, int car)
{
    return (struct recovery){.last_progress = world->progress[car].distance, .shortest = HUGE_VAL};
}

static void watch_progress(struct recovery *recovery, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    recovery->stalled += THINK_S;
    if (world->progress[car].distance > recovery->last_progress + PROGRESS_M) {
        recovery->last_progress = world->progress[car].distance;
        recovery->shortest = HUGE_VAL;
        recovery->stalled = 0;
        recovery->stuck = false;
    }
    recovery->stuck |= recovery->stalled > LOST_AFTER_S;
    const bool pushing = state->command.throttle > COMMAND_FULL_PEDAL / 2;
    recovery->pinned =
        pushing && world_speed(world, car) < PINNED_MPS ? recovery->pinned + THINK_S : 0;
    if (recovery->pinned > BACK_OUT_AFTER_S)
        recovery->reverse_left = BACK_OUT_S;
}

static vec2 point_ahead(const struct lanes *lanes, struct line_position along, double lane,
                        double metres)
{
    return lanes_node(lanes, lanes_advance(lanes, along, lane, metres), lane).at;
}

static bool is_off_course(const struct world *world, int car, vec2 lane)
{
    const struct car *state = &world->cars[car];
    const double speed = world_speed(world, car);
    const double facing = vec_dot(state->facing, lane);
    if (speed < ROLLING_MPS)
        return state->reversing || facing < OFF_COURSE_AT_REST;
    return state->reversing || facing < OFF_COURSE_FACING ||
           vec_dot(world->bodies[car].velocity, lane) < OFF_COURSE_TRAVEL * speed;
}

/* The goal stays put while the car drives away from it round a wall, and moves on as it nears. */
static void plan_way_back(struct recovery *recovery, struct recovery_mesh *recovery_mesh,
                          const struct lanes *lanes, const struct world *world, int car)
{
    const vec2 position = world->bodies[car].position;
    recovery->updates_to_plan = UPDATES_PER_PLAN;
    recovery->aim = lanes_node(lanes, recovery->goal, 0).at;
    recovery->speed = LOST_MPS;
    if (!recovery_mesh->finder) {
        track_mesh_build(&recovery_mesh->mesh, world->track);
        recovery_mesh->finder = nav_finder_new(&recovery_mesh->mesh);
    }
    struct nav_path path;
    if (!nav_path_find(recovery_mesh->finder, position, recovery->aim, &path)) {
        /* The mesh has no way across a bridge, or under one. */
        if (world->track->bridge_count)
            recovery->aim = point_ahead(lanes, lanes_position_of(lanes, world, car), 0, REJOIN_M);
        return;
    }
    recovery->aim = nav_path_ahead(&path, position, LOST_LOOKAHEAD_M);
    const vec2 far = vec_sub(nav_path_ahead(&path, position, HURRY_LOOKAHEAD_M), position);
    if (vec_dot(far, world->cars[car].facing) > HURRY_COSINE * HURRY_LOOKAHEAD_M)
        recovery->speed = HURRY_MPS;
    if (path.length < recovery->shortest - PROGRESS_M) {
        recovery->shortest = path.length;
        recovery->stalled = 0;
    }
    if (path.length < HURRY_LOOKAHEAD_M)
        recovery->goal = lanes_advance(lanes, recovery->goal, 0, HURRY_LOOKAHEAD_M);
}

/* A car is lost from when it is out of the corridor with a wall between it and its lane, until it
 * has a clear way there; and whenever it is stuck. Sets the aim and speed of the way back to
 * the lane. */
static void update_aim(struct recovery *recovery, struct recovery_mesh *recovery_mesh,
                       const struct lanes *lanes, const struct world *world, int car, bool outside)
{
    const struct track *track = world->track;
    const vec2 position = world->bodies[car].position;
    const struct line_position along = lanes_position_of(lanes, world, car);
    const double range = real_max(REJOIN_M, world_speed(world, car) * REJOIN_S);
    const vec2 rejoin = point_ahead(lanes, along, lanes_lane_of(lanes, along, position), range);
    const double flank = FLANK_FRACTION * world->bodies[car].radius;
    const bool hidden = (outside || recovery->lost || recovery->reverse_left > 0) &&
                        corridor_is_obstructed(track) &&
                        !track_way_is_clear(track, world->progress[car].gate,
                                            (struct segment){position, rejoin}, flank);
    const bool lost = hidden || recovery->stuck;
    if (lost && !recovery->lost) {
        recovery->goal =
            lanes_advance(lanes, along, 0, real_min(GOAL_M, GOAL_LAP_FRACTION * track->length));
        recovery->updates_to_plan = 0;
    }
    recovery->lost = lost;
    if (!lost) {
        recovery->aim = rejoin;
        recovery->speed = REJOIN_MPS;
    } else if (--recovery->updates_to_plan <= 0) {
        plan_way_back(recovery, recovery_mesh, lanes, world, car);
    }
}

static struct command back_out(struct recovery *recovery, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const double error =
        trig_between(state->facing, vec_sub(recovery->aim, world->bodies[car].position));
    recovery->reverse_left -= THINK_S;
    return (struct command){
        .steer = car_steer_to_heading(state, world_speed(world, car), error, THINK_TICKS),
        .brake = COMMAND_FULL_PEDAL};
}

bool recovery_drive(struct recovery *recovery, struct recovery_mesh *recovery_mesh,
                    const struct lanes *lanes, const struct world *world, int car,
                    struct command *command)
{
    watch_progress(recovery, world, car);
    if (recovery->stalled > RESCUE_AFTER_S) {
        *recovery = recovery_start(world, car);
        *command = (struct command){.buttons = COMMAND_RESCUE};
        return true;
    }
    const int node = lanes_position_of(lanes, world, car).node;
    const bool outside = lanes_outside(lanes, world, car) > OFF_LANES_M;
    const bool off_course = recovery->reverse_left > 0 ||
                            is_off_course(world, car, lanes->lines[LINE_RACING][node].direction);
    if (outside || off_course || recovery->lost || recovery->stuck)
        update_aim(recovery, recovery_mesh, lanes, world, car, outside);
    if (!off_course && !recovery->lost)
        return false;
    *command = recovery->reverse_left > 0
                   ? back_out(recovery, world, car)
                   : steering_seek(world, car, recovery->aim, recovery->speed);
    return true;
}
