#include "support/model_player.h"

#include "driftty/track/track.h"
#include "support/model_hands.h"
#include "support/tracks.h"

/* Someone who goes by the bends presses for one that is this far off, and this tight. */
#define BEND_AHEAD_S 0.85
#define TIMING_ERROR_S 0.15
#define BEND_PER_M (1 / 150.0)
/* It brakes for a corner that would need more sideways acceleration than this. */
#define CORNER_MPS2 60.0
#define SLOWEST_MPS 7.0

enum { LAPS = 2 };

#define XTERM                           \
    {                                   \
        .delay = 0.66, .interval = 0.04 \
    }

const struct model_habit model_tidy_habits[MODEL_TIDY_HABITS] = {
    {"holds 660/40", XTERM, .tap_gap = 0},
    {"holds 500/30", {.delay = 0.5, .interval = 0.03}, .tap_gap = 0},
    {"holds 250/33", {.delay = 0.25, .interval = 0.033}, .tap_gap = 0},
    {"holds 450/85", {.delay = 0.45, .interval = 0.085}, .tap_gap = 0},
    {"taps", XTERM, .tap_gap = 0.2},
};

const struct model_habit model_sloppy_habits[MODEL_SLOPPY_HABITS] = {
    {"turns late", XTERM, .earliness = -0.3, .no_brakes = true},
    {"turns early", XTERM, .earliness = 0.4, .no_brakes = true},
    {"a press a bend", XTERM, .tap_gap = 0.8, .tolerance = 0.3, .goes_by_bends = true,
     .no_brakes = true},
    {"mashes", XTERM, .tap_gap = 0.11, .no_brakes = true},
    {"taps seldom", XTERM, .tap_gap = 0.6, .no_brakes = true},
    {"holds for 2 s", XTERM, .least_hold = 2, .no_brakes = true},
    {"muddles keys", XTERM, .slips = 0.15, .no_brakes = true},
    {"forgets Up", XTERM, .no_throttle = true, .no_brakes = true},
};

struct model_trial model_practised_trial(enum car_kind car, enum steering steering)
{
    struct model_habit habit = {"practised", XTERM, .earliness = 0.3};
    if (steering == STEERING_HOLD) {
        habit.terminal.releases = true;
        habit.anticipation = 0.12;
        habit.slide = 0.6;
    }
    return (struct model_trial){habit, steering, .car = car};
}

struct model_habit model_blind_habit(int index, double period)
{
    static const char *const names[MODEL_BLIND_HABITS] = {"taps by turns",   "holds by turns",
                                                          "taps at random",  "holds at random",
                                                          "taps Right only", "holds Right only"};
    return (struct model_habit){names[index],
                                XTERM,
                                .tap_gap = index % 2 ? 0 : period,
                                .no_brakes = true,
                                .blindness = (enum model_blindness)(MODEL_BY_TURNS + index / 2),
                                .period = period};
}

static void choose_side(struct hands *player, const struct track *track,
                        const struct observation *seen, double bearing)
{
    const double error = hands_choose_side(player, seen, bearing);
    const double early = player->aim_error / HANDS_AIM_ERROR_RAD * TIMING_ERROR_S;
    const double ahead = seen->distance + vec_length(seen->velocity) * (BEND_AHEAD_S + early);
    const double bend = track->gates[track_spot_at(track, ahead).gate].curvature;
    if (player->habit->goes_by_bends && fabs(bend) > BEND_PER_M && fabs(error) < TRIG_PI / 3)
        player->side = bend < 0 ? -1 : 1;
}

static void guess_side(struct hands *player, double now)
{
    const enum model_blindness blindness = player->habit->blindness;
    if (now < player->next_guess)
        return;
    player->next_guess = now + player->habit->period;
    const bool left = blindness == MODEL_BY_TURNS
                          ? player->side > 0
                          : blindness == MODEL_AT_RANDOM && rng_chance(&player->rng, 0.5);
    player->side = left ? -1 : 1;
}

/* A wide road lets a corner be taken on a far larger radius than its centre line has. */
static bool too_fast(const struct track *track, const struct observation *seen)
{
    const double speed = vec_length(seen->velocity);
    const struct track_spot spot = track_spot_at(track, seen->distance + speed * 0.9);
    const double curvature = fabs(track->gates[spot.gate].curvature);
    const enum surface surface = track_surface(track, spot.gate, spot.centre);
    const double grip = car_agility(seen->model, seen->model->surfaces[surface].grip);
    return speed * speed * curvature > CORNER_MPS2 * grip * (1 + 2.5 * spot.half_width * curvature);
}

static void press_pedals(struct hands *player, const struct track *track,
                         const struct observation *seen)
{
    const struct model_habit *habit = player->habit;
    const bool brake = !habit->no_brakes && too_fast(track, seen);
    hands_key(player, ACTION_BRAKE, brake);
    /* Like most people it keeps a finger on the throttle, whether or not that is needed. */
    hands_key(player, ACTION_THROTTLE, !brake && !habit->no_throttle);
    hands_key(player, ACTION_RESCUE, hands_are_stuck(player, seen) && !habit->no_steering);
}

static void act(struct hands *player, const struct track *track, const struct observation *seen,
                double now)
{
    struct rig *rig = player->rig;
    const enum steering steering = controls_steering(rig->controls, player->car);
    const vec2 way = vec_sub(hands_aim_point(player, seen), seen->position);
    const double across = vec_cross(vec_unit(way), seen->velocity) * player->habit->slide;
    const double bearing =
        trig_angle(vec_step(way, vec_right(vec_unit(way)), -across)) + player->aim_error;
    if (steering == STEERING_POINT) {
        hands_point(player, bearing);
        return;
    }
    press_pedals(player, track, seen);
    if (now < 0 || player->habit->no_steering)
        return;
    if (steering == STEERING_MOUSE) {
        /* The camera carries the pointer along with the car. */
        model_send(&rig->keyboard, "\033[<35;40;12M", now);
        controls_set_pointer(rig->controls, vec_step(rig->world.bodies[player->car].position,
                                                     trig_direction(bearing), vec_length(way)));
        return;
    }
    if (player->habit->blindness == MODEL_SEES)
        choose_side(player, track, seen, bearing);
    else
        guess_side(player, now);
    hands_steer(player);
}

void model_play(struct hands *player, const struct world *world)
{
    struct observation seen;
    if (hands_observe(player, &seen))
        act(player, world->track, &seen, world_time(world));
}

static void add_result(struct model_tally *tally, const struct world *world, int car)
{
    const struct progress *progress = &world->progress[car];
    tally->starts++;
    tally->laps_begun += laps_current(world, car);
    tally->wall_hits += world->cars[car].wall_hits;
    tally->rescues += world->cars[car].rescues;
    tally->drift_score += world->drifts[car].score;
    if (progress->car_state != CAR_FINISHED)
        return;
    tally->finishes++;
    for (int lap = 1; lap < progress->laps; lap++) {
        tally->laps++;
        tally->lap_time += progress->lap_times[lap];
    }
}

void model_race(const struct model_trial *trial, const struct track *track, uint64_t seed,
                struct model_tally *tally)
{
    const int count = int_max(trial->players, 1);
    struct race_plan plan = {.rules = {.laps = LAPS, .cars = count, .players = count}};
    rules_set_car(&plan.rules, trial->car);
    struct rig *rig = rig_race(track, &plan, trial->steering, trial->habit.terminal);
    struct world *world = &rig->world;
    struct hands players[RULES_MAX_PLAYERS];
    for (int car = 0; car < count; car++)
        players[car] = hands_make(&trial->habit, rig, car, seed);
    while (!world->over && world_time(world) < LAPS * track->length / SLOWEST_MPS) {
        for (int car = 0; car < count; car++)
            model_play(&players[car], world);
        rig_step(rig);
        tally->best_multiplier =
            int_max(tally->best_multiplier, drift_multiplier(&world->drifts[0]));
    }
    for (int car = 0; car < count; car++)
        add_result(tally, world, car);
    rig_free(rig);
}

struct model_tally model_race_seeds(const struct model_trial *trial, int seeds, double tile_size)
{
    struct model_tally tally = {0};
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    if (tile_size > 0)
        plan.tile_size = tile_size;
    for (plan.seed = 1; plan.seed <= (uint64_t)seeds; plan.seed++) {
        struct track track = tracks_generate(plan);
        model_race(trial, &track, plan.seed, &tally);
        track_free(&track);
    }
    return tally;
}

double model_mean_lap(const struct model_tally *tally)
{
    return tally->laps ? tally->lap_time / tally->laps : INFINITY;
}

double model_hits_per_lap(const struct model_tally *tally)
{
    return (double)tally->wall_hits / tally->laps_begun;
}
