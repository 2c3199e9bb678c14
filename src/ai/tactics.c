#include "ai/tactics.h"

#include "driftty/game/roster.h"

/* A named rival's pace for a race is its form. Any other driver's is drawn at random. */
#define RACE_PACE_SPREAD 0.035
#define FORM_SPREAD 0.06
/* In a field with one to beat: its form, and the best of the others'. */
#define TOP_RIVAL_FORM 1.0
#define OTHER_RIVALS_FORM (-0.4)
#define PACE_NOISE_SPREAD 0.03
#define LANE_NOISE_SPREAD 0.12
#define SHORTEST_NOISE_S 3.0
#define LONGEST_NOISE_S 7.0
#define COASTING_MPS 1.5
#define COOL_DOWN_FRACTION 0.8
#define COOL_DOWN_MPS 22.0
/* Against the clock, it aims this far above the average speed that would just finish in time. */
#define CLOCK_SPEED_MARGIN 1.3

/* A driver pushes when a player is ahead and eases off when one is behind: not at all within the
 * first distance, and as far as its level does from the second. */
#define EFFORT_FROM_M 10.0
#define EFFORT_FULL_M 60.0
/* Where the drift score decides, it goes by the lead in points. */
#define POINTS_PER_M 50.0

/* A driver with another on its tail for long enough makes a mistake: it runs wide and slow. Without
 * that, equals on a narrow road would stay in line all race. */
#define PRESSURE_M 16.0
#define MISTAKES_PER_S 0.06
/* A player's pressure builds: each second of it adds this to the rate. */
#define MISTAKES_PER_S2 0.05
#define MISTAKE_S 3.0
#define MISTAKE_FRACTION 0.65

/* It blocks with one move, which it then keeps to, and never once the pursuer is beside it. */
#define BLOCK_FROM_M 30.0
#define BLOCK_UNTIL_M 7.0
#define BLOCK_S 1.5
#define WIDEST_BLOCK_LANE 0.6
#define CHASE_M 45.0
#define PASS_M 18.0
/* It dives for a bend that is this far ahead, and at least this tight. */
#define DIVE_AHEAD_S 0.7
#define DIVE_RADIUS_M 120.0

/* On a road narrower than this, drivers pass closer. Both are half widths. */
#define WIDE_ROAD_M 12.0
#define NARROW_ROAD_M 6.0
#define LEAST_CLEARANCE_FRACTION 0.2

enum { DRIVER_RNG_STREAM = 100 };

/* Both tables are in the roster's order. What one gains on the straights, it gives back in the
 * corners. */
static const struct personality unnamed[ROSTER_RIVALS] = {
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

/* Each row is what the roster says of that rival. */
/* clang-format off */
static const struct personality characters[ROSTER_RIVALS] = {
    {1.00, 1.00,  0.00, 1.0, 6,  .block = 1,    .tow = 0.5, .dive = 0.2},
    {0.96, 1.08, -0.03, 1.4, 9,  .block = 0.3,  .tow = 0.5, .dive = 0.2, .calm = 0.5},
    {1.01, 0.99,  0.03, -0.6, 3, .block = 0.5,  .tow = 0.7, .dive = 0.4},
    {1.00, 1.00, -0.06, 1.2, 5,  .block = 0.3,  .tow = 0.5, .dive = 0.2, .stamina = 0.1},
    {0.99, 1.00,  0.04, 0.8, 4,  .block = 0.3,  .tow = 1,   .saves_boost = true},
    {1.05, 0.90, -0.02, 0.9, 2,  .block = 0.5,  .tow = 0.5, .calm = -0.5},
    {1.00, 1.00,  0.06, 1.2, 10, .block = 0.3,  .tow = 0.5, .dive = 0.2, .stamina = -0.1},
    {1.00, 1.00, -0.04, 0.7, 8,  .block = 0.3,  .tow = 0.5, .dive = 0.9},
    {1.00, 1.00,  0.02, 1.0, 3,  .block = 0.3,  .tow = 0.5, .dive = 0.2, .erratic = 0.07},
    {0.99, 1.01,  0.07, 1.9, 7,  .block = -0.6, .tow = 0.3, .calm = 1},
    {1.02, 1.02, -0.07, 1.1, 4,  .block = 0.3,  .tow = 0.7, .dive = 0.4, .calm = -2},
    {1.00, 1.00,  0.00, 1.0, 12, .block = -1,   .tow = 0.5, .dive = 0.2},
};
/* clang-format on */

static const struct personality neutral = {
    .straights = 1, .corners = 1, .clearance = 1.2, .item_hold_time = 6, .tow = 0.5};

/* The autopilot's is neutral, and so is that of a rival who is alone. */
static const struct personality *personality_of(const struct rules *rules, int car)
{
    const int rival = car - rules->players;
    if (!car_models[rules->models[car]].traits.has_named_rivals)
        return &unnamed[rival < 0 ? 0 : rival];
    return rival < 0 || rules->cars == 1 ? &neutral
                                         : &characters[field_rival(&rules->field, rival)];
}

/* From -1 to 1, evenly over the rivals, so that every field has a quick one and a slow one. */
static double form_of(const struct rules *rules, int car)
{
    const bool has_top = rules->field.has_top_rival;
    const int rivals = rules->cars - rules->players - has_top;
    if (roster_is_top_rival(rules, car))
        return TOP_RIVAL_FORM;
    if (car < rules->players || rivals == 1)
        return 0;
    const int rank = (int)((rules->seed + (uint64_t)car) % (uint64_t)rivals);
    return (1 + (has_top ? OTHER_RIVALS_FORM : 1.0)) * rank / (rivals - 1) - 1;
}

struct tactics tactics_start(const struct world *world, int car)
{
    struct tactics tactics = {
        .car = car,
        .personality = personality_of(&world->rules, car),
        .rng = rng_make(world->rules.seed, DRIVER_RNG_STREAM + (uint64_t)car),
        .effort = 1,
        .ahead = NO_CAR,
    };
    tactics.race_pace = 1 + (world->cars[car].model->traits.has_named_rivals
                                 ? FORM_SPREAD * form_of(&world->rules, car)
                                 : rng_between(&tactics.rng, -RACE_PACE_SPREAD, RACE_PACE_SPREAD));
    return tactics;
}

static double speed_to_beat_clock(const struct world *world, int car)
{
    const double to_go = world->rules.laps * world->track->length - world->progress[car].distance;
    return CLOCK_SPEED_MARGIN * to_go / real_max(laps_time_limit(world) - world_time(world), 1);
}

/* Metres, over all laps. */
static double lead_over(const struct world *world, int car, int other)
{
    return world->progress[car].distance - world->progress[other].distance;
}

static bool wants_boost(const struct tactics *tactics, const struct skill *skill,
                        const struct world *world)
{
    const struct car *state = &world->cars[tactics->car];
    if (!boost_is_ready(state) || state->oil_ticks || tactics->mistake_left > 0)
        return false;
    if (tactics->ahead != NO_CAR && lead_over(world, tactics->ahead, tactics->car) < PASS_M)
        return true;
    const bool saving = tactics->personality->saves_boost && tactics->ahead != NO_CAR;
    return state->boost.charge >= (saving ? 1 : skill->boost_charge);
}

/* Nobody brakes away the speed that a boost or a slipstream has left. */
static double top_with_boost(const struct car *car, double speed, double top)
{
    const double fraction = (car->boost.burning ? car->model->boost.top_fraction : 1) +
                            car->slipstream * CAR_SLIPSTREAM_TOP_FRACTION;
    return real_max(top * fraction,
                    speed + (speed > car->model->top * fraction ? COASTING_MPS : -COASTING_MPS));
}

void tactics_set_pace(struct tactics *tactics, const struct skill *skill, const struct world *world,
                      struct lane_plan *plan)
{
    const struct car *state = &world->cars[tactics->car];
    const struct personality *personality = tactics->personality;
    tactics->noise_left -= THINK_S;
    if (tactics->noise_left <= 0) {
        const double spread = PACE_NOISE_SPREAD + personality->erratic;
        tactics->pace_noise = 1 + rng_between(&tactics->rng, -spread, spread);
        tactics->lane_noise = rng_between(&tactics->rng, -LANE_NOISE_SPREAD, LANE_NOISE_SPREAD);
        tactics->noise_left = rng_between(&tactics->rng, SHORTEST_NOISE_S, LONGEST_NOISE_S);
    }
    const double fraction = tactics->race_pace * tactics->pace_noise * tactics->effort *
                            (tactics->mistake_left > 0 ? MISTAKE_FRACTION : 1);
    plan->corners = fraction * personality->corners;
    plan->top =
        real_min(fraction * personality->straights * skill->limits.top, state->model->top + 1);
    plan->top *= car_top_fraction(state->slope);
    plan->boost_top = real_min(plan->top, state->model->top) * state->model->boost.top_fraction;
    if (state->model->traits.has_boost || state->model->traits.takes_slipstream)
        plan->top = top_with_boost(state, world_speed(world, tactics->car), plan->top);
    plan->boost = wants_boost(tactics, skill, world);
    plan->least = state->thunder_ticks ? skill->physical.top : 0;
    if (world->progress[tactics->car].car_state != CAR_RACING) {
        plan->corners *= COOL_DOWN_FRACTION;
        plan->top = COOL_DOWN_MPS;
    } else if (modes[world->rules.mode].has_time_limit) {
        plan->least = real_max(plan->least, speed_to_beat_clock(world, tactics->car));
    }
    if (state->oil_ticks)
        plan->top = plan->least = state->model->oiled_top;
}

/* A racing car from `first` on that is up to `range` behind, or ahead if that is negative: the
 * nearest player, or else the first rival. NO_CAR if there is none. */
static int find_within(const struct world *world, int car, int first, double range)
{
    int found = NO_CAR;
    double nearest = 1;
    for (int other = first; other < world->car_count; other++) {
        if (found != NO_CAR && other >= world->rules.players)
            break;
        const double fraction = lead_over(world, car, other) / range;
        if (fraction > 0 && fraction < nearest && world->progress[other].car_state == CAR_RACING) {
            found = other;
            nearest = fraction;
        }
    }
    return found;
}

static bool is_player(const struct world *world, int car)
{
    return car != NO_CAR && car < world->rules.players;
}

static double points_of(const struct world *world, int car)
{
    return world->drifts[car].score + world->drifts[car].chain;
}

/* From -1, when it is far behind the nearest player, to 1. */
static double lead_over_players(const struct world *world, int car)
{
    const bool by_score = modes[world->rules.mode].ranking == RANK_BY_DRIFT;
    double nearest = 0;
    bool found = false;
    for (int player = 0; player < world->rules.players; player++) {
        if (modes[world->rules.mode].has_knockouts && world->progress[player].car_state == CAR_OUT)
            continue;
        const double lead = by_score
                                ? (points_of(world, car) - points_of(world, player)) / POINTS_PER_M
                                : lead_over(world, car, player);
        if (!found || fabs(lead) < fabs(nearest))
            nearest = lead;
        found = true;
    }
    return real_clamp(real_approach(nearest, 0, EFFORT_FROM_M) / (EFFORT_FULL_M - EFFORT_FROM_M),
                      -1, 1);
}

static void update_mistake(struct tactics *tactics, const struct lanes *lanes,
                           const struct world *world, double lane)
{
    const int players = world->rules.players;
    const int first = world->cars[tactics->car].model->traits.has_named_rivals ? 0 : players;
    const int pursuer = find_within(world, tactics->car, first, PRESSURE_M);
    const bool by_player = is_player(world, pursuer);
    tactics->mistake_left -= PLAN_S;
    tactics->pressed = real_max(0, tactics->pressed + (by_player ? PLAN_S : -PLAN_S));
    const double rate =
        (MISTAKES_PER_S + MISTAKES_PER_S2 * tactics->pressed) * (1 - tactics->personality->calm);
    if (pursuer == NO_CAR || tactics->mistake_left > -MISTAKE_S ||
        !rng_chance(&tactics->rng, rate * lanes->skill.mistakes * PLAN_S))
        return;
    tactics->mistake_left = MISTAKE_S;
    tactics->mistake_lane = lanes_lane_of_car(lanes, world, pursuer) > lane ? -1 : 1;
    tactics->pressed = 0;
}

/* Whether the pursuer is beside it, or is a player while another has just got its nose ahead. */
static bool is_too_late_to_block(const struct world *world, int car, int pursuer)
{
    return lead_over(world, car, pursuer) < BLOCK_UNTIL_M ||
           (is_player(world, pursuer) &&
            is_player(world, find_within(world, car, 0, -BLOCK_UNTIL_M)));
}

static void update_block(struct tactics *tactics, const struct lanes *lanes,
                         const struct world *world)
{
    const double block = tactics->personality->block;
    const int pursuer = find_within(world, tactics->car, 0, BLOCK_FROM_M);
    tactics->block_left -= PLAN_S;
    if (block == 0 || pursuer == NO_CAR || is_too_late_to_block(world, tactics->car, pursuer)) {
        tactics->block_left = 0;
    } else if (tactics->block_left <= 0) {
        const double lane = lanes_lane_of_car(lanes, world, pursuer);
        const double away = lane < 0 ? WIDEST_BLOCK_LANE : -WIDEST_BLOCK_LANE;
        tactics->block_lane = block > 0
                                  ? block * real_clamp(lane, -WIDEST_BLOCK_LANE, WIDEST_BLOCK_LANE)
                                  : -block * away;
        tactics->block_left = BLOCK_S;
    }
}

/* Behind the car ahead until it is close, and then inside it. The traffic finds the way past. */
static double attacking_lane(const struct tactics *tactics, const struct lanes *lanes,
                             const struct world *world, double usual)
{
    const int car = tactics->car;
    const struct personality *personality = tactics->personality;
    const struct line_position ahead = lanes_advance(lanes, lanes_position_of(lanes, world, car), 0,
                                                     world_speed(world, car) * DIVE_AHEAD_S);
    const double bend = lanes_node(lanes, ahead, 0).curvature * DIVE_RADIUS_M;
    if (fabs(bend) < 1)
        return real_lerp(usual, lanes_lane_of_car(lanes, world, tactics->ahead), personality->tow);
    if (lead_over(world, tactics->ahead, car) < PASS_M)
        return real_lerp(usual, bend < 0 ? -1 : 1, personality->dive);
    return usual;
}

struct preference tactics_update(struct tactics *tactics, const struct lanes *lanes,
                                 const struct world *world, const struct lane_plan *plan)
{
    const struct personality *personality = tactics->personality;
    const struct gate *gate = track_gate(world->track, world->progress[tactics->car].gate);
    const double wideness = (gate->half_width - NARROW_ROAD_M) / (WIDE_ROAD_M - NARROW_ROAD_M);
    struct preference preference = {
        .lane = personality->lane + tactics->lane_noise,
        .clearance = personality->clearance * real_clamp(wideness, LEAST_CLEARANCE_FRACTION, 1),
    };
    if (tactics->car >= world->rules.players) {
        const double to_go = real_clamp(laps_fraction_left(world, tactics->car), 0, 1);
        tactics->effort = 1 + personality->stamina * (0.5 - to_go) -
                          lanes->skill.effort * lead_over_players(world, tactics->car);
        update_mistake(tactics, lanes, world, plan->lane);
        update_block(tactics, lanes, world);
    }
    if (personality->tow > 0)
        tactics->ahead = find_within(world, tactics->car, 0, -CHASE_M);
    if (tactics->mistake_left > 0) {
        preference.lane = tactics->mistake_lane;
    } else if (tactics->block_left > 0) {
        preference.lane = tactics->block_lane;
        preference.blocking = personality->block > 0;
    } else if (tactics->ahead != NO_CAR) {
        preference.lane = attacking_lane(tactics, lanes, world, preference.lane);
    }
    return preference;
}
