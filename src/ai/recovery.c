#include "driftty/ai/recovery.h"

#include "driftty/ai/heading.h"
#include "driftty/ai/steering.h"
#include "driftty/game/track_mesh.h"
#include "driftty/track/query.h"

#define MILESTONE_M 5.0
#define RESCUE_AFTER_S 15.0
#define PINNED_MPS 1.2
#define BACK_OUT_AFTER_S 1.0
#define BACK_OUT_S 0.8
/* Cosines of the angle to the lane, past which a car is not following it. */
#define ASTRAY_TRAVEL 0.6
#define ASTRAY_FACING 0.1
#define ROLLING_MPS 4.0
#define OFF_COURSE_M 1.0
#define REJOIN_M 12.0
#define REJOIN_MPS 14.0
#define GOAL_M 30.0
#define LOST_MPS 13.0
#define LOST_LOOK_M 6.0

enum { THOUGHTS_PER_PLAN = 3 };

void atlas_free(struct atlas *atlas)
{
    nav_finder_free(atlas->finder);
    nav_mesh_free(&atlas->mesh);
}

struct recovery recovery_start(const struct world *world, int car)
{
    return (struct recovery){.milestone = world->progress[car].distance};
}

static void watch_progress(struct recovery *recovery, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    recovery->stalled += THINK_S;
    if (world->progress[car].distance > recovery->milestone + MILESTONE_M) {
        recovery->milestone = world->progress[car].distance;
        recovery->stalled = 0;
    }
    const bool pushing = state->command.throttle > COMMAND_FULL_PEDAL / 2;
    recovery->pinned =
        pushing && world_speed(world, car) < PINNED_MPS ? recovery->pinned + THINK_S : 0;
    if (recovery->pinned > BACK_OUT_AFTER_S)
        recovery->backing = BACK_OUT_S;
}

static vec2 point_ahead(const struct course *course, struct place place, double lane, double metres)
{
    return course_node(course, course_advance(course, place, lane, metres), lane).at;
}

/* Whether the whole width of a car can go straight there. */
static bool in_plain_sight(const struct track *track, vec2 from, vec2 to)
{
    const vec2 across = vec_right(vec_unit(vec_sub(to, from)));
    for (int side = -1; side <= 1; side++) {
        const vec2 shift = vec_scale(across, side * CAR_RADIUS_M * 0.95);
        if (track_ray(track, (struct segment){vec_add(from, shift), vec_add(to, shift)}) < 1)
            return false;
    }
    return true;
}

static bool is_astray(const struct course *course, const struct world *world, int car,
                      struct place place)
{
    const vec2 lane = course->lines[LINE_RACING][place.node].direction;
    const struct car *state = &world->cars[car];
    const double speed = world_speed(world, car);
    return state->reversing || speed < ROLLING_MPS ||
           vec_dot(state->facing, lane) < ASTRAY_FACING ||
           vec_dot(world->bodies[car].velocity, lane) < ASTRAY_TRAVEL * speed;
}

/* The goal stays put while the car drives away from it round a wall, and moves on as it nears. */
static void plan_way_back(struct recovery *recovery, struct atlas *atlas,
                          const struct course *course, const struct world *world, int car)
{
    const vec2 position = world->bodies[car].position;
    if (!atlas->finder) {
        track_mesh_build(&atlas->mesh, world->track);
        atlas->finder = nav_finder_new(&atlas->mesh);
    }
    struct nav_path path;
    const vec2 goal = course_node(course, recovery->goal, 0).at;
    const bool found = nav_path_find(atlas->finder, position, goal, &path);
    recovery->aim = found ? nav_path_ahead(&path, position, LOST_LOOK_M) : goal;
    recovery->thoughts_to_plan = THOUGHTS_PER_PLAN;
    if (found && path.length < REJOIN_M)
        recovery->goal = course_advance(course, recovery->goal, 0, REJOIN_M);
}

static struct command back_out(const struct world *world, int car, vec2 aim)
{
    const struct car *state = &world->cars[car];
    const double error = trig_between(state->facing, vec_sub(aim, world->bodies[car].position));
    return (struct command){.steer =
                                heading_steer(state, world_speed(world, car), error, THINK_TICKS),
                            .brake = COMMAND_FULL_PEDAL};
}

bool recovery_drive(struct recovery *recovery, struct atlas *atlas, const struct course *course,
                    const struct world *world, int car, struct command *command)
{
    watch_progress(recovery, world, car);
    if (recovery->stalled > RESCUE_AFTER_S) {
        *recovery = recovery_start(world, car);
        *command = (struct command){.buttons = COMMAND_RESCUE};
        return true;
    }
    const vec2 position = world->bodies[car].position;
    const struct place place = course_place_of(course, world, car);
    const bool outside = course_outside(course, world, car) > OFF_COURSE_M;
    const bool astray = is_astray(course, world, car, place) || recovery->backing > 0;
    if (!outside && !astray) {
        recovery->lost = false;
        return false;
    }
    const double reach =
        outside && !astray ? real_max(REJOIN_M, world_speed(world, car) * 0.6) : REJOIN_M;
    vec2 aim = point_ahead(course, place, course_lane_of(course, place, position), reach);
    if (!recovery->lost && outside && corridor_is_obstructed(world->track) &&
        !in_plain_sight(world->track, position, aim)) {
        recovery->lost = true;
        recovery->goal = course_advance(course, place, 0, GOAL_M);
        recovery->thoughts_to_plan = 0;
    }
    if (recovery->lost) {
        if (--recovery->thoughts_to_plan <= 0)
            plan_way_back(recovery, atlas, course, world, car);
        aim = recovery->aim;
    }
    if (recovery->backing > 0) {
        recovery->backing -= THINK_S;
        *command = back_out(world, car, aim);
        return true;
    }
    *command = steering_seek(world, car, aim, recovery->lost ? LOST_MPS : REJOIN_MPS);
    return astray || recovery->lost;
}
