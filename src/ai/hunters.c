#include "driftty/ai/hunters.h"

#include <stdlib.h>

#include "ai/pursuit_autopilot.h"
#include "driftty/base/memory.h"
#include "driftty/game/track_mesh.h"
#include "driftty/track/query.h"

/* Skill runs from 0, in the first wave, to 1. */
#define SKILL_PER_WAVE 0.08
/* A hunter that has lasted a while grows bolder, so that no chase goes round in circles. */
#define PATIENCE_S 12.0
#define SKILL_PER_S 0.04
#define PARKED_SKILL 0.6
/* The furthest that a hunter aims ahead of its prey. */
#define LONGEST_LEAD_S 1.2
#define LEAD_PACE_MPS 30.0
/* Hunters hang back from a shielded player, or they would be waiting when the shield ends. */
#define HANG_BACK_M 30.0
#define HANG_BACK_MPS 4.0
/* Even a novice hurries while it is far off, and has slowed by the time that it is seen. */
#define IN_VIEW_M 50.0
#define HURRY_OVER_M 20.0
#define VETERAN_CORNER_MPS 17.0

enum { HUNTERS_STREAM = 700 };

static const struct driving_style novice = {14, 10, 50 * TRIG_DEGREE};
static const double head_start[DIFFICULTIES] = {-0.15, 0, 0.25, 0.5};
/* Hunters take turns at these shares of the lead, so that some chase and others cut off. */
static const double lead_shares[] = {0.3, 1, 0.65};

struct hunters *hunters_new(const struct world *world, enum difficulty difficulty)
{
    struct hunters *hunters = MEMORY_NEW(struct hunters, 1);
    track_mesh_build(&hunters->mesh, world->track);
    hunters->finder = nav_finder_new(&hunters->mesh);
    hunters->difficulty = difficulty;
    for (int car = 0; car < WORLD_CARS; car++)
        hunters->path_drivers[car].rng =
            rng_make(world->rules.seed, HUNTERS_STREAM + (uint64_t)car);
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
    const double bolder = SKILL_PER_S * real_max(hunters->path_drivers[car].hunted - PATIENCE_S, 0);
    return real_min(
        head_start[hunters->difficulty] + SKILL_PER_WAVE * (world->pursuit.wave - 1) + bolder, 1);
}

static void plan_chase(struct hunters *hunters, const struct world *world, int car, int prey)
{
    struct path_driver *path_driver = &hunters->path_drivers[car];
    const vec2 from = world->bodies[car].position;
    const struct body *target = &world->bodies[prey];
    const double lead =
        real_max(skill_now(hunters, world, car), 0) * lead_shares[car % COUNT_OF(lead_shares)] *
        real_min(vec_distance(from, target->position) / LEAD_PACE_MPS, LONGEST_LEAD_S);
    const vec2 ahead = vec_step(target->position, target->velocity, lead);
    const bool open = track_ray(world->track, (struct segment){target->position, ahead}) == 1;
    if (!open || !path_driver_plan(path_driver, hunters->finder, from, ahead))
        path_driver_plan(path_driver, hunters->finder, from, target->position);
}

static void hurry_into_view(struct driving_style *style, struct driving_style veteran,
                            double distance)
{
    const double far = real_clamp((distance - IN_VIEW_M) / HURRY_OVER_M, 0, 1);
    style->top_speed = real_lerp(style->top_speed, veteran.top_speed, far);
    style->corner_speed = real_lerp(style->corner_speed, veteran.corner_speed, far);
    style->lock = real_lerp(style->lock, veteran.lock, far);
}

static struct command chase(struct hunters *hunters, const struct world *world, int car,
                            bool replan)
{
    struct path_driver *path_driver = &hunters->path_drivers[car];
    const int prey = pursuit_nearest_player(world, world->bodies[car].position);
    path_driver->hunted += PATH_THINK_TICKS * TICK_S;
    if (prey == NO_CAR)
        path_driver->path.count = 0;
    else if (replan)
        plan_chase(hunters, world, car, prey);

    const struct driving_style veteran = {PURSUIT_TOP_MPS, VETERAN_CORNER_MPS,
                                          world->cars[car].model->wheel_lock};
    const double skill = skill_now(hunters, world, car);
    struct driving_style style = {real_lerp(novice.top_speed, veteran.top_speed, skill),
                                  real_lerp(novice.corner_speed, veteran.corner_speed, skill),
                                  real_lerp(novice.lock, veteran.lock, skill)};
    if (prey != NO_CAR)
        hurry_into_view(&style, veteran,
                        vec_distance(world->bodies[prey].position, world->bodies[car].position));
    if (prey != NO_CAR && world->pursuit.players[prey].shield_ticks &&
        path_driver->path.length < HANG_BACK_M)
        style.top_speed = HANG_BACK_MPS;
    return path_driver_drive(path_driver, world, car, style);
}

struct command hunters_drive(struct hunters *hunters, const struct world *world, int car)
{
    struct path_driver *path_driver = &hunters->path_drivers[car];
    const bool player = car < world->rules.players;
    /* Each car has its own beat, which spreads the searches over the steps. */
    const int beat = world->tick + car;
    const bool replan = beat % PATH_PLAN_TICKS == 0;
    if (!world_has(world, car) || (player && (world->rules.parked || !pursuit_alive(world, car)))) {
        path_driver->path.count = path_driver->backing_ticks = path_driver->slow_ticks = 0;
        path_driver->hunted = 0;
        path_driver->held = (struct command){0};
    } else if (beat % PATH_THINK_TICKS == 0) {
        path_driver->held =
            player ? pursuit_autopilot(path_driver, hunters->finder, world, car, replan)
                   : chase(hunters, world, car, replan);
    }
    return path_driver->held;
}
