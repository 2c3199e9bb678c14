#include "input/seat.h"

#define AHEAD_S 0.8
#define AHEAD_LEAST_M 13.0
#define AHEAD_MOST_WIDTHS 1.6
#define SLIDE_MOST_S 0.6
/* A car that faces nearly backwards may be turned round either way. */
#define TURN_ROUND_RAD (140 * TRIG_DEGREE)

/* The clearance that a car should have beside it, beyond its own radius. */
#define MARGIN_M 3.0
#define MARGIN_MOST_FRACTION 0.25 /* of the half width */
/* A gap to a wall of less than this counts as a graze. */
#define GRAZE_M 1.0
/* A prediction step that crosses a thin wall begins or ends at least this near to it. */
#define THROUGH_M 1.9
/* Costs are in radians of departure from the wanted turn. */
#define COST_PER_M2 0.03
#define CRASH_COST 1.3
#define GRAZE_COST_PER_M 0.3
#define ROUGH_COST 0.1
#define OFF_ROAD_COST_PER_M 0.04
/* Each step counts for this fraction of the one before, since there is time to steer again. */
#define FIRST_WEIGHT 3.3
#define DISCOUNT 0.85
#define COARSE_RAD (10 * TRIG_DEGREE)

enum { STEP_TICKS = 9, STEP_PARTS = 3, STEPS = 11, HANDBRAKE_STEPS = 2, REFINEMENTS = 2 };
#define PART_S (STEP_TICKS * TICK_S / STEP_PARTS)

/* A copy of a car under full throttle, which is steered and given a cost once a prediction step. */
struct simulated_car {
    struct car car;
    struct body body;
    int gate;
    double road_end; /* the distance past which its edges cost nothing */
};

struct choice {
    double turn, cost;
};

/* Side grip decays a slide at a fixed rate. So the point 1 / grip seconds along the velocity moves
 * just the way that the car faces, and can be steered as if there were no slide. */
double lookahead_slide_time(const struct seat_car *car)
{
    return real_min(1 / car_grip(car->model, car->state->surface, car->speed), SLIDE_MOST_S);
}

struct road_ahead lookahead_road(const struct seat_car *car, int side)
{
    const struct track *track = car->track;
    struct road_ahead ahead = {
        .settle = vec_step(car->body->position, car->body->velocity, lookahead_slide_time(car))};
    int gate = car->gate;
    ahead.distance = track_follow(track, &gate, ahead.settle);
    ahead.near = track_spot_after(track, gate, ahead.settle);
    ahead.horizon = real_clamp(car->speed * AHEAD_S, AHEAD_LEAST_M,
                               AHEAD_MOST_WIDTHS * 2 * ahead.near.half_width);
    ahead.far = track_spot_at(track, ahead.near.distance + ahead.horizon);
    ahead.road = side * trig_between(car->state->facing, ahead.near.direction);
    if (ahead.road < -TURN_ROUND_RAD)
        ahead.road += TRIG_TURN;
    ahead.bend =
        side * trig_between(ahead.near.direction, vec_sub(ahead.far.centre, ahead.near.centre));
    return ahead;
}

static void predict_step(struct simulated_car *simulated, double target, bool handbrake)
{
    struct car *car = &simulated->car;
    struct body *body = &simulated->body;
    const double error = trig_wrap(target - car->heading);
    const struct command command = {
        .steer = car_steer_to_heading(car, vec_length(body->velocity), error, STEP_TICKS),
        .throttle = COMMAND_FULL_PEDAL,
        .buttons = handbrake ? COMMAND_HANDBRAKE : 0,
    };
    for (int part = 0; part < STEP_PARTS; part++) {
        car_apply(car, body, command, PART_S);
        body->position = vec_step(body->position, body->velocity, PART_S);
    }
}

/* The distance to the nearest obstacle or run of wall, up to `horizon`. */
static double obstacle_gap(const struct track *track, vec2 point, double horizon)
{
    if (track->wall_count == track->barrier_count)
        return horizon;
    struct spatial_search near =
        spatial_grid_search(&track->wall_index, box_around(point, horizon));
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near))
        if (i >= track->barrier_count)
            horizon = real_min(horizon, segment_distance(track->walls[i], point));
    return horizon;
}

/* The cost of the predicted position; INFINITY if it could not go on from there. */
static double position_cost(const struct track *track, struct simulated_car *simulated)
{
    const struct car_model *model = simulated->car.model;
    const vec2 at = simulated->body.position;
    const bool on_road = track_follow(track, &simulated->gate, at) <= simulated->road_end;
    const struct track_spot spot = track_spot_after(track, simulated->gate, at);
    const double wanted =
        model->radius + real_min(MARGIN_M, MARGIN_MOST_FRACTION * spot.half_width);
    const double to_edge = spot.half_width - (on_road ? fabs(spot.offset) : 0);
    const double to_obstacle =
        track_is_deck(track, simulated->gate) ? wanted : obstacle_gap(track, at, wanted);
    const double runoff = track->source.kind == TRACK_CIRCUIT ? track->source.runoff : 0;
    const double to_wall = real_min(to_edge + runoff, to_obstacle);
    if (to_wall < 0 || to_obstacle < THROUGH_M)
        return INFINITY;

    if (track->patch_count)
        simulated->car.surface = track_surface(track, simulated->gate, at);
    const bool rough = track->patch_count && car_is_slowed_by(model, simulated->car.surface);
    const double lack = wanted - real_clamp(to_edge, 0, to_obstacle);
    const double graze = real_max(model->radius + GRAZE_M - to_wall, 0);
    return COST_PER_M2 * lack * lack + OFF_ROAD_COST_PER_M * real_max(-to_edge, 0) +
           GRAZE_COST_PER_M * graze + (rough ? ROUGH_COST : 0);
}

/* Keeps the turn if it beats the best so far, and gives up on it as soon as it cannot. */
static void try_turn(const struct seat_car *car, struct turn_range range, double turn,
                     struct choice *best)
{
    if (turn < range.least || turn > range.most)
        return;
    const double road_end = range.within > 0 ? car->distance + range.within : (double)INFINITY;
    struct simulated_car simulated = {*car->state, *car->body, car->gate, road_end};
    const double target = simulated.car.heading + range.side * turn;
    double cost = fabs(turn - range.wanted);
    double here = 0;
    double weight = FIRST_WEIGHT;
    for (int i = 0; i < STEPS && cost < best->cost; i++) {
        if (isfinite(here)) {
            predict_step(&simulated, target, i < HANDBRAKE_STEPS && car_is_rotated(&simulated.car));
            here = position_cost(car->track, &simulated);
        }
        cost += weight * real_min(here, CRASH_COST);
        weight *= DISCOUNT;
    }
    if (cost < best->cost)
        *best = (struct choice){turn, cost};
}

double lookahead_best_turn(const struct seat_car *car, struct turn_range range)
{
    range.wanted = real_clamp(range.wanted, range.least, range.most);
    struct choice best = {range.wanted, INFINITY};
    try_turn(car, range, range.wanted, &best);
    for (int i = 1; i * COARSE_RAD < real_min(best.cost, range.most - range.least); i++) {
        try_turn(car, range, range.wanted - i * COARSE_RAD, &best);
        try_turn(car, range, range.wanted + i * COARSE_RAD, &best);
    }
    try_turn(car, range, range.least, &best);
    for (int i = 1; i <= REFINEMENTS; i++) {
        const double around = best.turn;
        const double step = COARSE_RAD / (1 << i);
        try_turn(car, range, around - step, &best);
        try_turn(car, range, around + step, &best);
    }
    return best.turn;
}
