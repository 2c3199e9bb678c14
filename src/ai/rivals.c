#include "driftty/ai/rivals.h"

#include <stdlib.h>

#include "ai/item_use.h"
#include "ai/recovery.h"
#include "ai/steering.h"
#include "ai/traffic.h"
#include "driftty/base/memory.h"
#include "driftty/game/roster.h"
#include "driftty/track/track.h"

#define RACE_PACE_SPREAD 0.035
#define PACE_NOISE_SPREAD 0.03
#define LANE_NOISE_SPREAD 0.12
#define SHORTEST_NOISE_S 3.0
#define LONGEST_NOISE_S 7.0
#define COOL_DOWN_SHARE 0.8
#define COOL_DOWN_MPS 22.0
/* Against the clock, it aims this far above the average speed that would just finish in time. */
#define CLOCK_SPEED_MARGIN 1.3
/* A driver with another rival on its tail for long enough makes a mistake: it runs wide and slow.
 * Without that, equals on a narrow road would stay in line all race. Players must find a way by. */
#define PRESSURE_M 16.0
#define MISTAKES_PER_S 0.06
#define MISTAKE_S 3.0
#define MISTAKE_SHARE 0.65
/* On a road narrower than this, drivers pass closer. Both are half widths. */
#define WIDE_ROAD_M 12.0
#define NARROW_ROAD_M 6.0
#define LEAST_CLEARANCE_SHARE 0.2

enum { DRIVER_RNG_STREAM = 100 };

/* The same in every race. Speeds are shares of the level's. */
struct personality {
    double straights, corners;
    double lane;           /* that it prefers, from -1 on the left to 1 */
    double clearance;      /* metres that it leaves beside another car */
    double item_hold_time; /* seconds that it saves an item for a good moment */
};

/* In the roster's order. What one gains on the straights, it gives back in the corners. */
static const struct personality personalities[ROSTER_RIVALS] = {
    {.straights = 1.00, .corners = 1.000, .lane = 0.00, .clearance = 1.4, .item_hold_time = 6},
    {.straights = 0.96, .corners = 1.025, .lane = -0.06, .clearance = 1.6, .item_hold_time = 9},
    {.straights = 1.05, .corners = 0.985, .lane = 0.06, .clearance = 1.0, .item_hold_time = 3},
    {.straights = 1.02, .corners = 0.990, .lane = -0.12, .clearance = 1.8, .item_hold_time = 5},
    {.straights = 0.95, .corners = 1.022, .lane = 0.09, .clearance = 1.2, .item_hold_time = 4},
    {.straights = 1.06, .corners = 0.980, .lane = -0.03, .clearance = 1.1, .item_hold_time = 2},
    {.straights = 0.98, .corners = 1.010, .lane = 0.12, .clearance = 1.9, .item_hold_time = 10},
    {.straights = 1.03, .corners = 0.985, .lane = -0.09, .clearance = 1.3, .item_hold_time = 8},
    {.straights = 0.97, .corners = 1.020, .lane = 0.03, .clearance = 1.0, .item_hold_time = 3},
    {.straights = 1.01, .corners = 0.995, .lane = 0.15, .clearance = 1.7, .item_hold_time = 7},
    {.straights = 1.04, .corners = 0.985, .lane = -0.15, .clearance = 1.5, .item_hold_time = 4},
    {.straights = 0.99, .corners = 1.005, .lane = 0.00, .clearance = 1.2, .item_hold_time = 12},
};

/* One computer driver. It reads the world, and gives a command as a player would. */
struct driver {
    int car;
    const struct personality *personality;
    struct rng rng;
    double race_pace;    /* its share of its usual speed, in this race */
    double pace_noise;   /* the same, for a few seconds */
    double lane_noise;   /* added to the lane that it prefers, for as long */
    double noise_left;   /* seconds */
    double mistake_left; /* seconds; below 0, since the last one ended */
    double mistake_lane;
    double item_held; /* seconds */
    struct lane_plan plan;
    struct steering_pid steering;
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

static void driver_init(struct driver *driver, const struct world *world, int car)
{
    *driver = (struct driver){
        .car = car,
        /* The autopilot drives a player's car with the first, which is neutral. */
        .personality = &personalities[int_clamp(car - world->rules.players, 0, ROSTER_RIVALS - 1)],
        .rng = rng_make(world->rules.seed, DRIVER_RNG_STREAM + (uint64_t)car),
        .next_tick = -1,
    };
    driver->race_pace = 1 + rng_between(&driver->rng, -RACE_PACE_SPREAD, RACE_PACE_SPREAD);
}

/* Forgets any plan, and takes the lane that the car is in. */
static void find_own_lane(struct driver *driver, const struct lanes *lanes,
                          const struct world *world)
{
    driver->plan.lane = lanes_lane_of_car(lanes, world, driver->car);
    driver->plan.goal = driver->plan.lane;
    driver->plan.sidestep = 0;
    driver->plan.cap = physical_limits.top;
    driver->steering = (struct steering_pid){0};
}

/* Starts driving, wherever the car is and whatever it is doing. */
static void driver_take_over(struct driver *driver, const struct rivals *rivals,
                             const struct world *world)
{
    find_own_lane(driver, &rivals->lanes[driver->car], world);
    driver->recovery = recovery_start(world, driver->car);
}

static void redraw_noise(struct driver *driver)
{
    driver->pace_noise = 1 + rng_between(&driver->rng, -PACE_NOISE_SPREAD, PACE_NOISE_SPREAD);
    driver->lane_noise = rng_between(&driver->rng, -LANE_NOISE_SPREAD, LANE_NOISE_SPREAD);
    driver->noise_left = rng_between(&driver->rng, SHORTEST_NOISE_S, LONGEST_NOISE_S);
}

static double speed_to_beat_clock(const struct world *world, int car)
{
    const double metres = world->rules.laps * world->track->length - world->progress[car].distance;
    return CLOCK_SPEED_MARGIN * metres / real_max(laps_time_limit(world) - world_time(world), 1);
}

static void set_pace(struct driver *driver, const struct skill *skill, const struct world *world)
{
    const struct car *state = &world->cars[driver->car];
    struct lane_plan *plan = &driver->plan;
    const double share =
        driver->race_pace * driver->pace_noise * (driver->mistake_left > 0 ? MISTAKE_SHARE : 1);
    plan->corners = share * driver->personality->corners;
    plan->top =
        real_min(share * driver->personality->straights * skill->limits.top, state->model->top + 1);
    plan->least = state->thunder_ticks ? physical_limits.top : 0;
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
                        driver->item_held > driver->personality->item_hold_time);
}

/* The rival that is just behind, or NO_CAR. */
static int find_pursuer(const struct world *world, int car)
{
    for (int other = world->rules.players; other < world->car_count; other++) {
        const double lead = world->progress[car].distance - world->progress[other].distance;
        if (lead > 0 && lead < PRESSURE_M && world->progress[other].car_state == CAR_RACING)
            return other;
    }
    return NO_CAR;
}

static void update_mistake(struct driver *driver, const struct lanes *lanes,
                           const struct world *world)
{
    driver->mistake_left -= PLAN_S;
    const int pursuer =
        driver->car < world->rules.players ? NO_CAR : find_pursuer(world, driver->car);
    if (pursuer == NO_CAR || driver->mistake_left > -MISTAKE_S ||
        !rng_chance(&driver->rng, MISTAKES_PER_S * PLAN_S))
        return;
    driver->mistake_left = MISTAKE_S;
    driver->mistake_lane = lanes_lane_of_car(lanes, world, pursuer) > driver->plan.lane ? -1 : 1;
}

static struct preference preference_of(const struct driver *driver, const struct world *world)
{
    const struct gate *gate = track_gate(world->track, world->progress[driver->car].gate);
    const double wideness = (gate->half_width - NARROW_ROAD_M) / (WIDE_ROAD_M - NARROW_ROAD_M);
    const double usual = driver->personality->lane + driver->lane_noise;
    return (struct preference){driver->mistake_left > 0 ? driver->mistake_lane : usual,
                               driver->personality->clearance *
                                   real_clamp(wideness, LEAST_CLEARANCE_SHARE, 1)};
}

static struct command drive_lane(struct driver *driver, struct rivals *rivals,
                                 const struct world *world)
{
    const struct lanes *lanes = &rivals->lanes[driver->car];
    if (world->tick % PLAN_TICKS == 0) {
        update_mistake(driver, lanes, world);
        traffic_plan(&rivals->traffic, world, driver->car, preference_of(driver, world),
                     &driver->plan);
    }
    traffic_announce(&rivals->traffic, world, driver->car, &driver->plan);
    struct command command = steering_follow(&driver->steering, &rivals->gains, lanes, world,
                                             driver->car, &driver->plan);
    if (wants_item_used(driver, lanes, world))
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
    driver->noise_left -= THINK_S;
    if (driver->noise_left <= 0)
        redraw_noise(driver);
    set_pace(driver, lanes->skill, world);
    if (!recovery_drive(&driver->recovery, &rivals->recovery_mesh, lanes, world, driver->car,
                        &command))
        return drive_lane(driver, rivals, world);
    find_own_lane(driver, lanes, world);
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
            lanes_build(&rivals->lanes[car], world->track, model, &difficulty_skills[difficulty],
                        modes[world->rules.mode].ranking == RANK_BY_DRIFT);
        driver_init(&rivals->drivers[car], world, car);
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
    if (taking_over)
        driver_take_over(driver, rivals, world);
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
