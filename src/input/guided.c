#include "driftty/input/guided.h"

#include "driftty/ai/heading.h"
#include "driftty/input/forecast.h"

/* What a press adds to the target, and how far that may lead the car without the road's say. */
#define NOTCH_RAD (22.5 * TRIG_DEGREE)
#define LEAD_RAD (35 * TRIG_DEGREE)
#define TAP_S 0.25
#define SETTLED_RAD (0.1 * TRIG_DEGREE)

/* The road shapes a turn unless the car is already well past its direction. */
#define PAST_ROAD_RAD (50 * TRIG_DEGREE)
#define SHARPEST_RAD (90 * TRIG_DEGREE)
/* A road that strays this far to one side bends that way, and at this far it is all bend. */
#define BEND_RAD (4 * TRIG_DEGREE)
#define FULL_BEND_RAD (14 * TRIG_DEGREE)

/* What a press against a bend does, however bad for the car. Were it harmless, pressing both keys
 * by turns would drive a perfect lap. */
#define ASTRAY_RAD (16 * TRIG_DEGREE)
#define ASTRAY_AGAIN_RAD (5 * TRIG_DEGREE)

#define BLOCKED_MPS 4.0
#define CRAWL_MPS 8.0

#define LANE_M 6.0
#define LANE_MOST_SHARE 0.5 /* of the half width, for one press */
#define LANE_HELD_MPS 10.0
#define LANE_EDGE_M 5.0
#define LANE_CHANGE_S 0.28
/* How much of its lane a car keeps through a bend, and of a change that goes against one. */
#define LANE_IN_BEND_SHARE 0.3
#define LANE_AGAINST_SHARE 0.3
/* A car that points this far off the road, or is about to, is being straightened by a press. */
#define ASKEW_RAD (5 * TRIG_DEGREE)
#define SWING_S 0.08

#define BITE_RAD (6 * TRIG_DEGREE)
#define BITE_MOST_RAD (28 * TRIG_DEGREE)
#define BITE_FADE_RADPS (15 * TRIG_DEGREE)

/* A turn takes this long to run out after its key, or longer to finish a corner that it is in. Then
 * it lines up with the road, if that is near. */
#define RUN_OUT_S 0.4
#define RUN_OUT_IN_BEND_S 0.8
#define LINE_UP_RAD (20 * TRIG_DEGREE)
/* The longest that a key is taken to be down after another has ended its repeats. */
#define INTERRUPTED_S 3.0
/* A player who keeps on this long with no bend to take means it, wall or no wall. */
#define INSIST_S 2.2

enum { THINK_TICKS = TICKS_PER_SECOND / 20 };
#define THINK_S (THINK_TICKS * TICK_S)

static double turn_to(const struct guided *guided, const struct car *car, double heading)
{
    return guided->side * trig_wrap(heading - car->heading);
}

/* Down, and for longer than a tap. */
static bool is_held(const struct button *key)
{
    return button_is_down(key) && (key->repeating || key->quiet > TAP_S);
}

static void move_lane(struct guided *guided, const struct outlook *outlook, double from, double by)
{
    const double edge = real_max(outlook->near.half_width - LANE_EDGE_M, 0);
    guided->lane = real_clamp(from + guided->side * by, -edge, edge);
}

static void pick_lane(struct guided *guided, const struct outlook *outlook, const struct car *car)
{
    const int side = guided->side;
    const double lane = real_min(LANE_M, LANE_MOST_SHARE * outlook->near.half_width);
    const double here = outlook->near.offset;
    /* Whoever straightens a car does not want it sent off the other way. */
    if (outlook->road - side * car->wheel * SWING_S > ASKEW_RAD)
        move_lane(guided, outlook, here, real_clamp(-side * here / 2, 0, lane));
    else if (guided->on_road)
        move_lane(guided, outlook, side * real_max(side * here, side * guided->lane), lane);
    else
        move_lane(guided, outlook, here, lane);
}

/* The turn that the player is taken to want: to the lane on a straight, and round a bend. */
static double wished_turn(const struct guided *guided, const struct outlook *outlook)
{
    const int side = guided->side;
    const double across = side * (guided->lane - outlook->near.offset);
    const double along = real_max(outlook->speed, CRAWL_MPS) * LANE_CHANGE_S;
    const double for_lane =
        real_clamp(across / along, 0, real_min(NOTCH_RAD + guided->bite, LEAD_RAD));

    const vec2 aim = vec_step(outlook->far.centre, vec_right(outlook->far.direction),
                              guided->lane * LANE_IN_BEND_SHARE);
    const double for_bend =
        side * trig_between(outlook->near.direction, vec_sub(aim, outlook->settle)) +
        (outlook->bend > 0 ? guided->bite : for_lane * LANE_AGAINST_SHARE);
    const double bent = real_min(fabs(outlook->bend) / FULL_BEND_RAD, 1);
    return outlook->road + real_lerp(for_lane, for_bend, bent);
}

static bool is_blocked(const struct world *world, int car)
{
    return world->cars[car].wall_ticks && world_speed(world, car) < BLOCKED_MPS;
}

/* False if the road has nothing to say to this press. */
static bool press_on_road(struct guided *guided, const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    if (world->track->gate_count == 0 || state->reversing || guided->insisted >= INSIST_S)
        return false;
    const struct outlook outlook = forecast_outlook(world, car, guided->side);
    const double to_come = outlook.road + 2 * real_max(outlook.bend, 0);
    if (to_come < -PAST_ROAD_RAD && !guided->on_road)
        return false;

    pick_lane(guided, &outlook, state);
    const double stray = guided->on_road ? ASTRAY_AGAIN_RAD : ASTRAY_RAD;
    guided->astray = outlook.bend < -BEND_RAD && wished_turn(guided, &outlook) < 0;
    if (guided->astray)
        guided->exit = guided->target = state->heading + guided->side * stray;
    else if (guided->on_road)
        guided->bite = real_min(guided->bite + BITE_RAD, BITE_MOST_RAD);
    else
        guided->exit = state->heading + guided->side * real_min(outlook.road, SHARPEST_RAD);
    return true;
}

static void press_freely(struct guided *guided, const struct car *car)
{
    const double turn = turn_to(guided, car, guided->target);
    const bool cancels = turn < -NOTCH_RAD / 4;
    const double next = cancels ? 0 : real_min(turn + NOTCH_RAD, real_max(turn, LEAD_RAD));
    guided->target = car->heading + guided->side * next;
}

static void press(struct guided *guided, const struct world *world, int car, int side)
{
    const struct car *state = &world->cars[car];
    if (guided->side != side)
        *guided = (struct guided){.steering = true,
                                  .target = guided->steering ? guided->target : state->heading,
                                  .side = side};
    guided->ticks = 0;
    guided->on_road = press_on_road(guided, world, car);
    if (!guided->on_road || is_blocked(world, car))
        press_freely(guided, state);
}

static void follow_road(struct guided *guided, const struct outlook *outlook,
                        const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const double exit =
        real_min(real_max(turn_to(guided, state, guided->exit), outlook->road), SHARPEST_RAD);
    const double before = turn_to(guided, state, guided->target);
    const bool crawling = outlook->speed < CRAWL_MPS;
    /* A slow car may be working round something, so nothing is taken back from its turn. */
    const double least = crawling ? before : real_min(before, exit);
    double turn = real_clamp(wished_turn(guided, outlook), least, SHARPEST_RAD);
    const double safest = guided->astray && outlook->bend < 0 ? least : real_min(least, 0);
    /* A car that is coming off a wall, or turning round, has nothing to gain by holding back. */
    if (outlook->road < SHARPEST_RAD && !crawling)
        turn = forecast_best_turn(world, car,
                                  (struct turn_range){guided->side, safest, turn, SHARPEST_RAD});
    guided->exit = state->heading + guided->side * exit;
    guided->target = state->heading + guided->side * turn;
}

static void end_turn(struct guided *guided)
{
    if (guided->side * trig_wrap(guided->exit - guided->target) < LINE_UP_RAD)
        guided->target = guided->exit;
    guided->side = 0;
}

static void think_on_road(struct guided *guided, const struct button *key,
                          const struct world *world, int car)
{
    const struct outlook outlook = forecast_outlook(world, car, guided->side);
    const bool bending = outlook.bend > BEND_RAD || outlook.road > LINE_UP_RAD;
    const bool unheard = key->interrupted && bending && key->quiet < INTERRUPTED_S;
    const bool kept_up = button_may_be_down(key) || unheard;
    const bool crawling = outlook.speed < CRAWL_MPS;
    guided->after = kept_up || crawling ? 0 : guided->after + THINK_S;
    guided->insisted = bending || crawling ? 0 : guided->insisted + (kept_up ? THINK_S : 0);
    if (is_held(key))
        move_lane(guided, &outlook, guided->lane, LANE_HELD_MPS * THINK_S);
    else
        guided->bite = real_approach(guided->bite, 0, BITE_FADE_RADPS * THINK_S);
    if (world->cars[car].command.buttons & COMMAND_HANDBRAKE)
        guided->bite = BITE_MOST_RAD;

    if (is_held(key) && is_blocked(world, car) && outlook.road > -LEAD_RAD)
        press_freely(guided, &world->cars[car]);

    follow_road(guided, &outlook, world, car);
    const double run_out = bending ? RUN_OUT_IN_BEND_S : RUN_OUT_S;
    if (guided->after >= run_out && outlook.road < SHARPEST_RAD)
        end_turn(guided);
    else if (guided->insisted >= INSIST_S && button_is_down(key))
        guided->on_road = false;
}

/* A car that comes right round is handed back to the road. */
static void think_freely(struct guided *guided, const struct button *key, const struct world *world,
                         int car)
{
    if (is_held(key)) {
        guided->target = world->cars[car].heading + guided->side * LEAD_RAD;
        guided->on_road = press_on_road(guided, world, car);
    } else if (!button_may_be_down(key)) {
        guided->side = 0;
    }
}

static void carry_on(struct guided *guided, const struct button *key, const struct world *world,
                     int car)
{
    if (guided->on_road && world->cars[car].reversing)
        *guided = (struct guided){0};
    else if (guided->ticks++ % THINK_TICKS == 0)
        (guided->on_road ? think_on_road : think_freely)(guided, key, world, car);
}

int8_t guided_step(struct guided *guided, const struct button buttons[DRIVING_ACTIONS],
                   const struct world *world, int car)
{
    for (int side = -1; side <= 1; side += 2) {
        const struct button *key = &buttons[side < 0 ? ACTION_LEFT : ACTION_RIGHT];
        /* A key that is still down takes up its turn again after a spin or a rescue. */
        const int presses = key->presses ? key->presses : !guided->side && button_is_down(key);
        for (int i = 0; i < presses; i++)
            press(guided, world, car, side);
    }
    if (guided->side)
        carry_on(guided, &buttons[guided->side < 0 ? ACTION_LEFT : ACTION_RIGHT], world, car);

    const struct car *state = &world->cars[car];
    const double error = trig_wrap(guided->target - state->heading);
    if (!guided->side && fabs(error) < SETTLED_RAD && fabs(state->wheel) < NOTCH_RAD / 4)
        guided->steering = false;
    if (!guided->steering)
        return 0;
    return heading_steer(state, world_speed(world, car), error, 1);
}
