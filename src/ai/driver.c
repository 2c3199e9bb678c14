#include "driftty/ai/driver.h"

#include "driftty/ai/tactics.h"

#define FORM_SPREAD 0.035
#define MOOD_SPREAD 0.03
#define WHIM_SPREAD 0.12
#define SHORTEST_MOOD_S 3.0
#define LONGEST_MOOD_S 7.0
#define COOL_DOWN_SHARE 0.8
#define COOL_DOWN_MPS 22.0
/* Against the clock, it aims this far above the average speed that would just do. */
#define HURRY 1.3

enum { DRIVER_STREAM = 100, PLAN_TICKS = 4 * THINK_TICKS };

void driver_init(struct driver *driver, const struct world *world, int car)
{
    *driver = (struct driver){
        .car = car,
        .character = skill_character(car - world->rules.players),
        .rng = rng_make(world->rules.seed, DRIVER_STREAM + (uint64_t)car),
    };
    driver->form = 1 + rng_between(&driver->rng, -FORM_SPREAD, FORM_SPREAD);
}

/* Forgets any plan, and takes the lane that the car is in. */
static void find_own_lane(struct driver *driver, const struct course *course,
                          const struct world *world)
{
    driver->intent.lane = course_lane_of(course, course_place_of(course, world, driver->car),
                                         world->bodies[driver->car].position);
    driver->intent.goal = driver->intent.lane;
    driver->intent.sidestep = 0;
    driver->intent.cap = skill_limit.top;
    driver->steering = (struct steering){0};
}

void driver_take_over(struct driver *driver, const struct paddock *paddock,
                      const struct world *world)
{
    find_own_lane(driver, &paddock->course, world);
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
    struct intent *intent = &driver->intent;
    const double share = driver->form * driver->mood;
    intent->corners = share * driver->character->corners;
    intent->top =
        real_min(share * driver->character->straights * skill->nerve.top, CAR_TOP_MPS + 1);
    intent->least = state->boost_ticks ? skill_limit.top : 0;
    if (world->progress[driver->car].standing != STANDING_RACING) {
        intent->corners *= COOL_DOWN_SHARE;
        intent->top = COOL_DOWN_MPS;
    } else if (world->rules.mode == MODE_DRIFT) {
        intent->least = real_max(intent->least, speed_to_beat_clock(world, driver->car));
    }
    if (state->oil_ticks)
        intent->top = intent->least = CAR_TOP_MPS / 2;
}

static bool wants_item_used(struct driver *driver, const struct course *course,
                            const struct world *world)
{
    const struct slot *slot = &world->slots[driver->car];
    const bool ready = slot->item != ITEM_NONE && !slot->roulette_ticks;
    driver->item_held = ready ? driver->item_held + THINK_S : 0;
    return driver->item_held > course->skill->item_delay &&
           tactics_use_item(course, world, driver->car, &driver->intent,
                            driver->item_held > driver->character->patience);
}

static struct command race(struct driver *driver, struct paddock *paddock,
                           const struct world *world)
{
    if (world->tick % PLAN_TICKS == 0) {
        const struct wish wish = {driver->character->lane + driver->whim, driver->character->berth};
        traffic_plan(&paddock->traffic, world, driver->car, wish, &driver->intent);
    }
    traffic_announce(&paddock->traffic, world, driver->car, &driver->intent);
    struct command command = steering_follow(&driver->steering, &paddock->gains, &paddock->course,
                                             world, driver->car, &driver->intent);
    if (wants_item_used(driver, &paddock->course, world))
        command.buttons |= COMMAND_USE;
    return command;
}

struct command driver_think(struct driver *driver, struct paddock *paddock,
                            const struct world *world)
{
    struct command command = {.throttle = COMMAND_FULL_PEDAL};
    if (world->tick < COUNTDOWN_TICKS || world->cars[driver->car].spin_ticks)
        return command;
    driver->mood_left -= THINK_S;
    if (driver->mood_left <= 0)
        change_mood(driver);
    set_pace(driver, paddock->course.skill, world);
    if (!recovery_drive(&driver->recovery, &paddock->atlas, &paddock->course, world, driver->car,
                        &command))
        return race(driver, paddock, world);
    find_own_lane(driver, &paddock->course, world);
    return command;
}
