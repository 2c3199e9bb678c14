#include "driftty/input/guided.h"

#include "driftty/ai/heading.h"
#include "driftty/input/forecast.h"
#include "driftty/track/query.h"

/* Away from the road's guidance: what a press adds to the target, and how far that may lead. */
#define NOTCH_RAD (22.5 * TRIG_DEGREE)
#define LEAD_RAD (35 * TRIG_DEGREE)
#define SETTLED_RAD (0.1 * TRIG_DEGREE)

/* The road shapes a turn unless the car is slow, or already well past its direction. */
#define CRAWL_MPS 8.0
#define PAST_ROAD_RAD (50 * TRIG_DEGREE)
/* A car that faces nearly backwards may be turned round either way. */
#define TURN_ROUND_RAD (150 * TRIG_DEGREE)

/* How far ahead a turn aims, beyond where the slide will have carried the car. */
#define AIM_S 0.7
#define AIM_LEAST_M 10.0
#define AIM_MOST_WIDTHS 1.6
#define SLIDE_MOST_S 0.6
#define AIM_LANE_SHARE 0.5
#define AGAINST_RAD (20 * TRIG_DEGREE)
#define BEND_RAD (8 * TRIG_DEGREE)
#define SHARPEST_RAD (100 * TRIG_DEGREE)

#define LANE_M 6.0
#define LANE_MOST_SHARE 0.5 /* of the half width, for each press */
#define LANE_HELD_MPS 16.0
#define LANE_EDGE_M 4.5
#define LANE_CHANGE_S 0.3

#define BITE_RAD (10 * TRIG_DEGREE)
#define BITE_MOST_RAD (30 * TRIG_DEGREE)
#define BITE_FADE_RADPS (20 * TRIG_DEGREE)

/* A turn takes this long to run out after its key, and then lines up with a road that is near. */
#define RUN_OUT_S 0.4
#define LINE_UP_RAD (25 * TRIG_DEGREE)
/* The longest that a key is taken to be down after another has ended its repeats. */
#define INTERRUPTED_S 3.0
/* A player who keeps on this long with no bend to take means it, wall or no wall. */
#define INSIST_S 2.0

enum { THINK_TICKS = TICKS_PER_SECOND / 20 };

/* The road as it looks to a turn. Angles are from the car's heading, toward the turn's side. */
struct outlook {
    double speed;
    vec2 settle;            /* where the slide will have carried the car */
    struct track_spot near; /* the road there */
    struct track_spot far;  /* and where the turn aims */
    double road;            /* the angle of the near road */
    double bend;            /* how much further the far road has turned */
};

static double angle_to(const struct car *car, int side, double heading)
{
    return side * trig_wrap(heading - car->heading);
}

/* Side grip decays a slide at a fixed rate. So the point 1 / grip seconds along the velocity moves
 * exactly the way that the car faces, and can be steered as if there were no slide. */
static struct outlook look(const struct world *world, int car, int side)
{
    const struct track *track = world->track;
    const struct car *state = &world->cars[car];
    const struct body *body = &world->bodies[car];
    const double slide_time = real_min(1 / car_footings[state->surface].grip, SLIDE_MOST_S);
    struct outlook outlook = {
        .speed = world_speed(world, car),
        .settle = vec_step(body->position, body->velocity, slide_time),
    };
    int gate = world->progress[car].gate;
    track_follow(track, &gate, outlook.settle);
    outlook.near = track_spot_after(track, gate, outlook.settle);
    const double reach = real_clamp(outlook.speed * AIM_S, AIM_LEAST_M,
                                    AIM_MOST_WIDTHS * 2 * outlook.near.half_width);
    outlook.far = track_spot_at(track, outlook.near.distance + reach);
    outlook.road = side * trig_between(state->facing, outlook.near.direction);
    if (outlook.road < -TURN_ROUND_RAD)
        outlook.road += TRIG_TURN;
    outlook.bend = side * trig_between(outlook.near.direction, outlook.far.direction);
    return outlook;
}

static void move_lane(struct guided *guided, const struct outlook *outlook, double from, double by)
{
    const double edge = real_max(outlook->near.half_width - LANE_EDGE_M, 0);
    guided->lane = real_clamp(from + guided->side * by, -edge, edge);
}

static bool road_can_guide(const struct outlook *outlook, const struct car *car)
{
    const double ahead = outlook->road + real_max(outlook->bend, 0);
    return !car->reversing && ahead > (outlook->speed < CRAWL_MPS ? NOTCH_RAD : -PAST_ROAD_RAD);
}

static void press_on_road(struct guided *guided, const struct outlook *outlook,
                          const struct car *car, bool again)
{
    const int side = guided->side;
    double from = outlook->near.offset;
    if (again) {
        from = side * real_max(side * from, side * guided->lane);
        guided->bite = real_min(guided->bite + BITE_RAD, BITE_MOST_RAD);
    } else {
        /* A press against a bend must not be what takes the car round it. */
        const bool against = outlook->bend < -BEND_RAD && outlook->road < 0;
        guided->exit = against ? guided->target : car->heading + side * outlook->road;
    }
    move_lane(guided, outlook, from, real_min(LANE_M, LANE_MOST_SHARE * outlook->near.half_width));
}

static void turn_freely(struct guided *guided, const struct car *car, double by)
{
    const double turn = angle_to(car, guided->side, guided->target);
    /* A target on the other side is dropped, so the opposite key cancels a turn. */
    const double next = turn < -NOTCH_RAD / 2 && by == NOTCH_RAD
                            ? 0
                            : real_clamp(real_max(turn, 0) + by, turn, real_max(turn, LEAD_RAD));
    guided->target = car->heading + guided->side * next;
}

static void press(struct guided *guided, const struct world *world, int car, int side)
{
    const struct car *state = &world->cars[car];
    const bool again = guided->side == side && guided->on_road;
    if (guided->side != side)
        *guided = (struct guided){.steering = true,
                                  .target = guided->steering ? guided->target : state->heading,
                                  .side = side};
    guided->ticks = 0;
    guided->on_road = false;
    if (world->track->gate_count && guided->insisted < INSIST_S) {
        const struct outlook outlook = look(world, car, side);
        guided->on_road = road_can_guide(&outlook, state) || (again && outlook.speed > CRAWL_MPS);
        if (guided->on_road)
            press_on_road(guided, &outlook, state, again);
    }
    if (!guided->on_road)
        turn_freely(guided, state, NOTCH_RAD);
}

/* The turn that the player is taken to want: for the lane, or round the bend if that is more. */
static double wished_turn(const struct guided *guided, const struct outlook *outlook)
{
    const int side = guided->side;
    const double across = side * (guided->lane - outlook->near.offset);
    const double along = real_max(outlook->speed, CRAWL_MPS) * LANE_CHANGE_S;
    const double for_lane =
        real_clamp(across / along, 0, real_min(NOTCH_RAD + guided->bite, LEAD_RAD));

    const vec2 aim = vec_step(outlook->far.centre, vec_right(outlook->far.direction),
                              guided->lane * AIM_LANE_SHARE);
    const double for_bend =
        side * trig_between(outlook->near.direction, vec_sub(aim, outlook->settle));
    if (outlook->bend > BEND_RAD)
        return outlook->road + real_max(for_lane, for_bend + guided->bite);
    if (outlook->bend < -BEND_RAD)
        return outlook->road + real_min(for_lane, for_bend + AGAINST_RAD);
    return outlook->road + for_lane;
}

static void follow_road(struct guided *guided, const struct outlook *outlook,
                        const struct world *world, int car)
{
    const struct car *state = &world->cars[car];
    const int side = guided->side;
    const double exit =
        real_max(angle_to(state, side, guided->exit), real_min(outlook->road, SHARPEST_RAD));
    guided->exit = state->heading + side * exit;
    const struct turn_range range = {
        .side = side,
        .least = real_min(real_min(angle_to(state, side, guided->target), exit), SHARPEST_RAD),
        .wish = wished_turn(guided, outlook),
        .most = SHARPEST_RAD,
    };
    const bool turning_round = outlook->road > SHARPEST_RAD || outlook->speed < CRAWL_MPS;
    guided->target =
        state->heading + side * (turning_round ? real_clamp(range.wish, range.least, range.most)
                                               : forecast_best_turn(world, car, range));
}

static void end_turn(struct guided *guided, const struct car *car)
{
    const double short_by = guided->side * trig_wrap(guided->exit - guided->target);
    if (guided->on_road && short_by < LINE_UP_RAD)
        guided->target = guided->exit;
    (void)car;
    guided->side = 0;
}

static void think_on_road(struct guided *guided, const struct button *key,
                          const struct world *world, int car)
{
    const double seconds = THINK_TICKS * TICK_S;
    const struct outlook outlook = look(world, car, guided->side);
    const bool bending = outlook.bend > BEND_RAD || outlook.road > LINE_UP_RAD;
    const bool maybe_held = key->interrupted && bending && key->quiet < INTERRUPTED_S;
    guided->after = button_may_be_down(key) || maybe_held ? 0 : guided->after + seconds;
    guided->insisted = bending ? 0 : guided->insisted + (guided->after > 0 ? 0 : seconds);
    if (button_is_down(key) && key->repeating)
        move_lane(guided, &outlook, guided->lane, LANE_HELD_MPS * seconds);
    else
        guided->bite = real_approach(guided->bite, 0, BITE_FADE_RADPS * seconds);

    follow_road(guided, &outlook, world, car);
    if (guided->after >= RUN_OUT_S && outlook.road < SHARPEST_RAD)
        end_turn(guided, &world->cars[car]);
    else if (guided->insisted >= INSIST_S && button_is_down(key))
        guided->on_road = false;
}

static void carry_on(struct guided *guided, const struct button *key, const struct world *world,
                     int car)
{
    if (guided->on_road) {
        if (guided->ticks++ % THINK_TICKS == 0)
            think_on_road(guided, key, world, car);
    } else if (button_is_down(key)) {
        turn_freely(guided, &world->cars[car], LEAD_RAD);
    } else if (!button_may_be_down(key)) {
        guided->side = 0;
    }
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
    return guided->steering ? heading_steer(state, world_speed(world, car), error, 1) : 0;
}
