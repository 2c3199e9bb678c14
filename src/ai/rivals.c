#include "driftty/ai/rivals.h"

#include <stdlib.h>

#include "ai/recovery.h"
#include "ai/steering.h"
#include "ai/tactics.h"
#include "driftty/base/memory.h"

/* One computer driver. It reads the world, and gives a command as a player would. */
struct driver {
    int car;
    struct tactics tactics;
    double item_held; /* seconds */
    struct lane_plan plan;
    double steering_integral;
    struct recovery recovery;
    struct command held;
    int next_tick; /* if it is called at any other, someone else has been driving */
};

struct rivals {
    struct lanes lanes[RULES_MAX_CARS]; /* by car; those of one model share their lines */
    struct traffic traffic;
    struct recovery_mesh recovery_mesh;
    struct gains gains;
    struct driver drivers[RULES_MAX_CARS];
};

/* Forgets any plan, and takes the lane that the car is in. */
static void find_own_lane(struct driver *driver, const struct lanes *lanes,
                          const struct world *world)
{
    driver->plan.lane = lanes_lane_of_car(lanes, world, driver->car);
    driver->plan.goal = driver->plan.lane;
    driver->plan.sidestep = 0;
    driver->plan.cap = lanes->skill.physical.top;
    driver->steering_integral = 0;
}

static struct command drive_lane(struct driver *driver, struct rivals *rivals,
                                 const struct world *world)
{
    const struct lanes *lanes = &rivals->lanes[driver->car];
    if (world->tick % PLAN_TICKS == 0) {
        const struct preference preference =
            tactics_update(&driver->tactics, lanes, world, &driver->plan);
        traffic_plan(&rivals->traffic, world, driver->car, preference, &driver->plan);
    }
    traffic_announce(&rivals->traffic, world, driver->car, &driver->plan);
    struct command command = steering_follow(&driver->steering_integral, &rivals->gains, lanes,
                                             world, driver->car, &driver->plan);
    const struct slot *slot = &world->slots[driver->car];
    const bool ready = slot->item != ITEM_NONE && !slot->roulette_ticks;
    driver->item_held = ready ? driver->item_held + THINK_S : 0;
    const bool impatient = driver->item_held > driver->tactics.personality->item_hold_time;
    if (driver->item_held > lanes->skill.item_delay &&
        item_use_now(lanes, world, driver->car, &driver->plan, impatient))
        command.buttons |= COMMAND_USE;
    return command;
}

/* The command for the next THINK_TICKS steps. */
static struct command driver_think(struct driver *driver, struct rivals *rivals,
                                   const struct world *world)
{
    const struct lanes *lanes = &rivals->lanes[driver->car];
    struct command command = {.throttle = COMMAND_FULL_PEDAL};
    if (world->tick < COUNTDOWN_TICKS || world->cars[driver->car].spin_ticks)
        return command;
    tactics_set_pace(&driver->tactics, &lanes->skill, world, &driver->plan);
    if (!recovery_drive(&driver->recovery, &rivals->recovery_mesh, lanes, world, driver->car,
                        &command))
        return drive_lane(driver, rivals, world);
    find_own_lane(driver, lanes, world);
    steering_stop_boost(&world->cars[driver->car], &command);
    return command;
}

/* The first car whose lanes are for that model, or `before` if no earlier one's are. */
static int first_with(const struct lanes *lanes, const struct car_model *model, int before)
{
    int car = 0;
    while (car < before && lanes[car].model != model)
        car++;
    return car;
}

struct rivals *rivals_new(const struct world *world, enum difficulty difficulty)
{
    struct rivals *rivals = MEMORY_NEW(struct rivals, 1);
    traffic_init(&rivals->traffic, world->track, rivals->lanes);
    rivals->gains = rivals_track_gains(&world->track->source);
    for (int car = 0; car < world->car_count; car++) {
        const struct car_model *model = world->cars[car].model;
        const int first = first_with(rivals->lanes, model, car);
        if (first < car)
            rivals->lanes[car] = rivals->lanes[first];
        else
            lanes_build(&rivals->lanes[car], world->track, model, difficulty,
                        modes[world->rules.mode].ranking == RANK_BY_DRIFT);
        rivals->drivers[car] = (struct driver){car, tactics_start(world, car), .next_tick = -1};
    }
    return rivals;
}

void rivals_free(struct rivals *rivals)
{
    if (!rivals)
        return;
    recovery_mesh_free(&rivals->recovery_mesh);
    traffic_free(&rivals->traffic);
    struct lanes *lanes = rivals->lanes;
    for (int car = RULES_MAX_CARS - 1; car >= 0; car--)
        if (first_with(lanes, lanes[car].model, car) == car)
            lanes_free(&lanes[car]);
    free(rivals);
}

struct command rivals_drive(struct rivals *rivals, const struct world *world, int car)
{
    struct driver *driver = &rivals->drivers[car];
    const bool taking_over = world->tick != driver->next_tick;
    if (taking_over) {
        find_own_lane(driver, &rivals->lanes[car], world);
        driver->recovery = recovery_start(world, car);
    }
    if (taking_over || world->tick % THINK_TICKS == 0)
        driver->held = driver_think(driver, rivals, world);
    driver->next_tick = world->tick + 1;
    return driver->held;
}

struct gains rivals_track_gains(const struct track_source *source)
{
    const struct gains defaults = {RIVALS_DEFAULT_KP, RIVALS_DEFAULT_KI, RIVALS_DEFAULT_KD};
    return source->has_gains ? source->gains : defaults;
}

void rivals_set_gains(struct rivals *rivals, struct gains gains)
{
    rivals->gains = gains;
}

vec2 *racing_line_find(const struct track *track, const struct car_model *model)
{
    if (track->gate_count == 0)
        return NULL;
    struct lanes lanes;
    lanes_build(&lanes, track, model, DIFFICULTY_EXPERT, false);
    vec2 *points = MEMORY_NEW(vec2, track->gate_count);
    for (int i = 0; i < track->gate_count; i++)
        points[i] = lanes.lines[LINE_RACING][i].at;
    lanes_free(&lanes);
    return points;
}
