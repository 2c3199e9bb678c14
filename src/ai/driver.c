#include "ai/driver.h"

#include "ai/item_use.h"
#include "driftty/track/query.h"

#define FORM_SPREAD 0.035
#define MOOD_SPREAD 0.03
#define WHIM_SPREAD 0.12
#define SHORTEST_MOOD_S 3.0
#define LONGEST_MOOD_S 7.0
#define COOL_DOWN_SHARE 0.8
#define COOL_DOWN_MPS 22.0
/* Against the clock, it aims this far above the average speed that would just do. */
#define HURRY 1.3
/* A driver with another rival on its tail for long enough makes a mistake: it runs wide and slow.
 * Without that, equals on a narrow road would stay in line all race. Players must find a way by. */
#define TAIL_M 16.0
#define CRACKS_PER_S 0.06
#define MISTAKE_S 3.0
#define MISTAKE_SHARE 0.65
/* On a road narrower than this, drivers pass closer. Both are half widths. */
#define WIDE_ROAD_M 12.0
#define NARROW_ROAD_M 6.0
#define LEAST_CLEARANCE_SHARE 0.2

enum { DRIVER_STREAM = 100, PLAN_TICKS = 4 * THINK_TICKS };
#define PLAN_S (PLAN_TICKS * TICK_S)

void driver_init(struct driver *driver, const struct world *world, int car)
{
    *driver = (struct driver){
        .car = car,
        .personality = skill_personality(car - world->rules.players),
        .rng = rng_make(world->rules.seed, DRIVER_STREAM + (uint64_t)car),
    };
    driver->form = 1 + rng_between(&driver->rng, -FORM_SPREAD, FORM_SPREAD);
}

/* Forgets any plan, and takes the lane that the car is in. */
static void find_own_lane(struct driver *driver, const struct lanes *lanes,
                          const struct world *world)
{
    driver->plan.lane = lanes_lane_of(lanes, lanes_position_of(lanes, world, driver->car),
                                      world->bodies[driver->car].position);
    driver->plan.goal = driver->plan.lane;
    driver->plan.sidestep = 0;
    driver->plan.cap = skill_limit.top;
    driver->steering = (struct steering_memory){0};
}

void driver_take_over(struct driver *driver, const struct shared *shared, const struct world *world)
{
    find_own_lane(driver, &shared->courses[driver->car], world);
    driver->recovery = recovery_start(world, driver->car);
}

static void change_mood(struct driver *driver)
{
    driver->mood = 1 + rng_between(&driver->rng, -MOOD_SPREAD, MOOD_SPREAD);
    driver->whim = rng_between(&driver->rng, -WHIM_SPREAD, WHIM_SPREAD);
    driver->mood_left = rng_between(&driver->rng, SHORTEST_MOOD_S, LONGEST_MOOD_S);
}

static double speed_to_beat_clock(const struct world *world, int car)
{
    const double metres = world->rules.laps * world->track->length - world->progress[car].distance;
    return HURRY * metres / real_max(progress_time_limit(world) - world_time(world), 1);
}

static void set_pace(struct driver *driver, const struct skill *skill, const struct world *world)
{
    const struct car *state = &world->cars[driver->car];
    struct lane_plan *plan = &driver->plan;
    const double share =
        driver->form * driver->mood * (driver->mistake_left > 0 ? MISTAKE_SHARE : 1);
    plan->corners = share * driver->personality->corners;
    plan->top =
        real_min(share * driver->personality->straights * skill->limits.top, state->model->top + 1);
    plan->least = state->boost_ticks ? skill_limit.top : 0;
    if (world->progress[driver->car].car_state != CAR_RACING) {
        plan->corners *= COOL_DOWN_SHARE;
        plan->top = COOL_DOWN_MPS;
    } else if (modes[world->rules.mode].has_time_limit) {
        plan->least = real_max(plan->least, speed_to_beat_clock(world, driver->car));
    }
    if (state->oil_ticks)
        plan->top = plan->least = state->model->oiled_top;
}

static bool wants_item_used(struct driver *driver, const struct lanes *lanes,
                            const struct world *world)
{
    const struct slot *slot = &world->slots[driver->car];
    const bool ready = slot->item != ITEM_NONE && !slot->roulette_ticks;
    driver->item_held = ready ? driver->item_held + THINK_S : 0;
    return driver->item_held > lanes->skill->item_delay &&
           item_use_now(lanes, world, driver->car, &driver->plan,
                        driver->item_held > driver->personality->patience);
}

/* The rival that is just behind, or NO_CAR. */
static int find_pursuer(const struct world *world, int car)
{
    for (int other = world->rules.players; other < world->car_count; other++) {
        const double lead = world->progress[car].distance - world->progress[other].distance;
        if (lead > 0 && lead < TAIL_M && world->progress[other].car_state == CAR_RACING)
            return other;
    }
    return NO_CAR;
}

static void feel_pressure(struct driver *driver, const struct lanes *lanes,
                          const struct world *world)
{
    driver->mistake_left -= PLAN_S;
    const int pursuer =
        driver->car < world->rules.players ? NO_CAR : find_pursuer(world, driver->car);
    if (pursuer == NO_CAR || driver->mistake_left > -MISTAKE_S ||
        !rng_chance(&driver->rng, CRACKS_PER_S * PLAN_S))
        return;
    const double lane = lanes_lane_of(lanes, lanes_position_of(lanes, world, pursuer),
                                      world->bodies[pursuer].position);
    driver->mistake_left = MISTAKE_S;
    driver->mistake_lane = lane > driver->plan.lane ? -1 : 1;
}

static struct preference wish_of(const struct driver *driver, const struct world *world)
{
    const struct gate *gate = track_gate(world->track, world->progress[driver->car].gate);
    const double gate_range = (gate->half_width - NARROW_ROAD_M) / (WIDE_ROAD_M - NARROW_ROAD_M);
    const double usual = driver->personality->lane + driver->whim;
    return (struct preference){driver->mistake_left > 0 ? driver->mistake_lane : usual,
                               driver->personality->clearance *
                                   real_clamp(gate_range, LEAST_CLEARANCE_SHARE, 1)};
}

static struct command race(struct driver *driver, struct shared *shared, const struct world *world)
{
    const struct lanes *lanes = &shared->courses[driver->car];
    if (world->tick % PLAN_TICKS == 0) {
        feel_pressure(driver, lanes, world);
        traffic_plan(&shared->traffic, world, driver->car, wish_of(driver, world), &driver->plan);
    }
    traffic_announce(&shared->traffic, world, driver->car, &driver->plan);
    struct command command = steering_follow(&driver->steering, &shared->gains, lanes, world,
                                             driver->car, &driver->plan);
    if (wants_item_used(driver, lanes, world))
        command.buttons |= COMMAND_USE;
    return command;
}

struct command driver_think(struct driver *driver, struct shared *shared, const struct world *world)
{
    const struct lanes *lanes = &shared->courses[driver->car];
    struct command command = {.throttle = COMMAND_FULL_PEDAL};
    if (world->tick < COUNTDOWN_TICKS || world->cars[driver->car].spin_ticks)
        return command;
    driver->mood_left -= THINK_S;
    if (driver->mood_left <= 0)
        change_mood(driver);
    set_pace(driver, lanes->skill, world);
    if (!recovery_drive(&driver->recovery, &shared->recovery_mesh, lanes, world, driver->car,
                        &command))
        return race(driver, shared, world);
    find_own_lane(driver, lanes, world);
    return command;
}
