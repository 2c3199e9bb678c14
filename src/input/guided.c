#include "input/seat.h"

/* What a press adds to the target, and how far that may lead the car when the road does not shape
 * the turn. */
#define NOTCH_RAD (22.5 * TRIG_DEGREE)
#define LEAD_RAD (35 * TRIG_DEGREE)
/* From a standstill against a wall, a notch would only grind along it. */
#define OFF_WALL_RAD (90 * TRIG_DEGREE)
#define TAP_S 0.25
#define SETTLED_RAD (0.1 * TRIG_DEGREE)

/* The road shapes a turn unless the car is already well past its direction. */
#define PAST_ROAD_RAD (50 * TRIG_DEGREE)
#define SHARPEST_RAD (90 * TRIG_DEGREE)
/* A road that veers this far to one side counts as a bend, and as a full bend. */
#define BEND_RAD (4 * TRIG_DEGREE)
#define FULL_BEND_RAD (14 * TRIG_DEGREE)

/* A press this long before a bend is for that bend. An early one turns a notch first. */
#define EARLIEST_S 1.9
/* A press sooner than this before its bend is a plain notch for a while, so the car turns in early.
 * The wait for the road grows to its longest over a span of earliness. */
#define EARLY_S 1.0
#define EARLY_SPAN_S 0.1
#define EARLY_WAIT_S 0.5
#define EARLY_LEAST_MPS 25.0 /* a slower car is about to go this fast */
/* After a crash from this far over its top speed, a car has only plain notches for a while.
 * Otherwise a boost into a wall would gain more than it lost. */
#define OVERSPEED_FRACTION 1.3
#define CRASH_WAIT_S 1.0
/* A turn begins for its bend, whatever the road before it does, once the bend is within this
 * fraction of the way to the far road. */
#define BEND_NEAR_FRACTION 0.3
/* How far a car in its bend may be steered back past the road's direction. */
#define STEER_BACK_RAD (4 * TRIG_DEGREE)
/* A car looks sideways when it heads this far past the road. */
#define SIDEWAYS_RAD (15 * TRIG_DEGREE)
/* A car that heads within this angle of the road runs along it. A notch is more. */
#define ALONG_ROAD_RAD (12 * TRIG_DEGREE)
/* The range of the road's course between bends, in half widths. */
#define COURSE_RANGE 0.5
/* A restart gets a car through a bend that begins within this distance. */
#define RESTART_BEND_M 15.0

/* A press that the road asks less of than this is a plain notch, unless it comes this soon after
 * the end of the bend that it was meant for. */
#define LEAST_ROAD_TURN_RAD (3 * TRIG_DEGREE)
#define LATE_S 0.6

/* When turns keep starting that the road did not ask for, it is a poor guide to what the player
 * means, and it waits for a second press. Otherwise both keys by turns would drive a fair lap. */
#define STRAYS_FOR_SECOND_PRESS 1.8
#define STRAYS_MOST 3.0
#define STRAYS_FADE_PER_S 0.12

#define BLOCKED_MPS 4.0
#define CRAWL_MPS 8.0

#define EXTRA_TURN_RAD (14 * TRIG_DEGREE)
#define EXTRA_TURN_MOST_RAD (35 * TRIG_DEGREE)
#define EXTRA_TURN_FADE_RADPS (15 * TRIG_DEGREE)
/* A handbrake that rotates the car needs little help. */
#define ROTATED_TURN_RAD (7 * TRIG_DEGREE)
/* A flick starts with this much extra turn. It needs a drift chain of this many points, which a
 * corner builds and a swerve does not. */
#define FLICK_CHAIN_POINTS 100.0
#define FLICK_RAD (18 * TRIG_DEGREE)

/* A turn takes this long to run out after its key, or longer to finish a corner that it is in. Then
 * it lines up with the road, if that is near. */
#define RUN_OUT_S 0.4
#define RUN_OUT_IN_BEND_S 0.8
#define LINE_UP_RAD (20 * TRIG_DEGREE)
/* The longest that a key is taken to be down after another has ended its repeats. */
#define INTERRUPTED_S 3.0
/* A player who keeps on this long with no bend to take means it, wall or no wall. */
#define INSIST_S 1.2

enum { UPDATE_TICKS = TICKS_PER_SECOND / 20, LONG_CHAIN_MULTIPLIER = 4 };
#define UPDATE_S (UPDATE_TICKS * TICK_S)

static double turn_to(const struct guided *guided, const struct seat_car *car, double heading)
{
    return guided->side * trig_wrap(heading - car->heading);
}

/* Down, and for longer than a tap. */
static bool is_held(const struct button *key)
{
    return button_is_down(key) && (key->repeating || key->quiet > TAP_S);
}

/* The turn that the player is taken to want: round a bend, or back along a straight. */
static double wanted_turn(const struct guided *guided, const struct road_ahead *ahead)
{
    const vec2 way = vec_sub(ahead->far.centre, ahead->settle);
    const double for_bend = guided->side * trig_between(ahead->near.direction, way) +
                            (ahead->bend > 0 ? guided->extra_turn : 0);
    const double bent = real_min(fabs(ahead->bend) / FULL_BEND_RAD, 1);
    return ahead->road + real_lerp(real_max(for_bend, guided->extra_turn), for_bend, bent);
}

static bool is_blocked(const struct seat_car *car)
{
    return car->state->wall_ticks && car->speed < BLOCKED_MPS;
}

static bool has_road(const struct seat_car *car)
{
    return car->track->gate_count > 0 && !car->state->reversing;
}

/* The one that the car is in, or else the next. */
static struct corner next_bend(const struct seat_car *car)
{
    return corner_after(car->track, car->gate);
}

/* The one after the last that had a press. */
static struct corner following_bend(const struct guided *guided, const struct seat_car *car)
{
    return corner_after(car->track, guided->bend.end_gate);
}

static bool is_within(struct corner bend, const struct seat_car *car)
{
    return car->distance > bend.entry && car->distance < bend.exit;
}

static void count_stray(struct guided *guided)
{
    guided->strays = real_min(guided->strays + 1, STRAYS_MOST);
}

/* Whether the car has yet to leave the last bend that had a press. */
static bool is_before_exit(const struct guided *guided, const struct seat_car *car)
{
    return guided->bend.side && car->distance < guided->bend.exit;
}

/* Whether the turn has a bend of its own, which the car has yet to leave. */
static bool is_in_bend(const struct guided *guided, const struct seat_car *car)
{
    return guided->has_bend && is_before_exit(guided, car);
}

/* Whether enough of that bend is left that a press against it cannot be to straighten up. */
static bool has_bend_left(const struct guided *guided, const struct road_ahead *ahead)
{
    return guided->bend.side && ahead->distance + ahead->horizon / 2 < guided->bend.exit;
}

/* Whether a press to that side would be in time for the bend, and not too soon. */
static bool is_pressed_for(struct corner bend, int side, const struct road_ahead *ahead,
                           const struct seat_car *car)
{
    const double earliest = car->distance + car->speed * EARLIEST_S;
    return bend.side == side && bend.entry < real_max(ahead->distance + ahead->horizon, earliest);
}

/* Takes a press to be for the first bend that has had none, if that is near and to its side.
 * Returns whether the road must steer from now on. */
static bool choose_bend(struct guided *guided, const struct road_ahead *ahead,
                        const struct seat_car *car)
{
    const bool in_last = is_before_exit(guided, car);
    const struct corner next = in_last ? following_bend(guided, car) : next_bend(car);
    if (is_pressed_for(next, guided->side, ahead, car))
        guided->bend = next;
    guided->has_bend |= guided->bend.side == guided->side && is_before_exit(guided, car);
    return is_in_bend(guided, car) &&
           (in_last || guided->bend.entry < ahead->distance + BEND_NEAR_FRACTION * ahead->horizon);
}

/* False if the road does not shape this press. */
static bool press_on_road(struct guided *guided, const struct seat_car *car)
{
    if (!has_road(car))
        return false;
    const struct road_ahead ahead = lookahead_road(car, guided->side);
    const bool for_bend =
        guided->strays <= STRAYS_FOR_SECOND_PRESS && choose_bend(guided, &ahead, car);
    const bool asked = for_bend || ahead.bend > BEND_RAD ||
                       real_min(ahead.road, wanted_turn(guided, &ahead)) >= LEAST_ROAD_TURN_RAD;
    if (guided->on_road) {
        guided->extra_turn = real_min(guided->extra_turn + EXTRA_TURN_RAD, EXTRA_TURN_MOST_RAD);
        return asked || guided->insisted < LATE_S || car->drift->chain >= FLICK_CHAIN_POINTS;
    }
    guided->exit = car->heading + guided->side * real_min(ahead.road, SHARPEST_RAD);
    guided->insisted = 0;
    return guided->early_wait == 0 && guided->crash_wait == 0 &&
           (for_bend || (asked && ahead.road + 2 * real_max(ahead.bend, 0) >= -PAST_ROAD_RAD));
}

static void press_freely(struct guided *guided, const struct seat_car *car)
{
    const double turn = turn_to(guided, car, guided->target);
    const bool cancels = turn < -NOTCH_RAD / 4;
    const double next = cancels ? 0 : real_min(turn + NOTCH_RAD, real_max(turn, LEAD_RAD));
    guided->target = car->heading + guided->side * next;
}

/* With a chain at stake, a press that no bend explains is meant to link the next slide. Otherwise
 * it counts as a stray. So does one that cancels a bend, and one against a bend in a long chain, or
 * the chain would never end. */
static void classify_turn(struct guided *guided, const struct seat_car *car, bool asked)
{
    const struct road_ahead ahead = lookahead_road(car, guided->side);
    const int multiplier = drift_multiplier(car->drift);
    const bool against = !asked && multiplier >= LONG_CHAIN_MULTIPLIER && ahead.bend < -BEND_RAD;
    const bool slight = !asked || (ahead.bend <= BEND_RAD && ahead.road < FLICK_RAD);
    if (slight && !against && !guided->needs_second_press &&
        car->drift->chain >= FLICK_CHAIN_POINTS) {
        guided->on_road = true;
        guided->extra_turn = FLICK_RAD;
        guided->early_wait = 0;
    }
    const bool unexplained = !guided->has_bend && (!asked || has_bend_left(guided, &ahead));
    if (against || (unexplained && multiplier == 1))
        count_stray(guided);
}

static double early_wait(const struct guided *guided, const struct seat_car *car)
{
    const double due_in =
        (guided->bend.entry - car->distance) / real_max(car->speed, EARLY_LEAST_MPS);
    const bool timed = guided->has_bend && car->model->traits.has_corner_grades;
    return timed ? EARLY_WAIT_S * real_clamp((due_in - EARLY_S) / EARLY_SPAN_S, 0, 1) : 0;
}

static void begin_turn(struct guided *guided, const struct seat_car *car, int side)
{
    const bool in_last = is_within(guided->bend, car);
    *guided = (struct guided){
        .steering = true,
        .target = guided->steering ? guided->target : car->heading,
        .strays = guided->strays,
        .bend = guided->bend,
        .overspeed = guided->overspeed,
        .crash_wait = guided->crash_wait,
        .side = side,
        .needs_second_press = guided->strays > STRAYS_FOR_SECOND_PRESS && car->speed > CRAWL_MPS,
    };
    const bool asked = press_on_road(guided, car);
    guided->early_wait = early_wait(guided, car);
    const bool early = guided->early_wait > 0;
    guided->on_road = asked && !early && !guided->needs_second_press;
    /* An early press between bends may be a flick. */
    if (has_road(car) && !(early && in_last))
        classify_turn(guided, car, asked && !early);
}

/* Someone who sees the car sideways in a bend steers against the slide, and still means to take
 * the bend. Only a second such press cancels it. */
static bool is_countersteer(const struct guided *guided, const struct seat_car *car, int side)
{
    if (guided->side != -side || guided->countersteered || !is_in_bend(guided, car))
        return false;
    const struct road_ahead ahead = lookahead_road(car, side);
    const struct corner next = following_bend(guided, car);
    return ahead.road > SIDEWAYS_RAD && is_within(guided->bend, car) &&
           has_bend_left(guided, &ahead) && !is_pressed_for(next, side, &ahead, car);
}

static void press(struct guided *guided, const struct seat_car *car, int side)
{
    if (is_countersteer(guided, car, side)) {
        guided->countersteered = true;
        guided->extra_turn = 0;
        return;
    }
    /* Someone who presses against a bend that has had no press is not watching the road. */
    const struct corner next = guided->bend.side ? following_bend(guided, car) : (struct corner){0};
    if (next.side == -side && is_within(next, car))
        count_stray(guided);
    if (guided->side == side) {
        guided->ticks = 0;
        guided->needs_second_press = false;
        guided->early_wait = 0;
        guided->on_road = press_on_road(guided, car);
    } else {
        begin_turn(guided, car, side);
    }
    if (!guided->on_road && is_blocked(car) && !car->state->reversing)
        guided->target = car->heading + side * OFF_WALL_RAD;
    else if (!guided->on_road || is_blocked(car))
        press_freely(guided, car);
}

/* The road before a bend may curve either way. Within it the car may be steered back a little, but
 * not into a bend that follows. */
static double least_turn_in_bend(const struct guided *guided, const struct road_ahead *ahead,
                                 const struct seat_car *car)
{
    if (ahead->distance < guided->bend.entry)
        return -SHARPEST_RAD;
    const vec2 road =
        track_spot_at(car->track, real_min(ahead->distance, guided->bend.exit)).direction;
    return guided->side * trig_between(car->state->facing, road) - STEER_BACK_RAD;
}

static void aim_clear_of_walls(struct guided *guided, double least, double wanted,
                               const struct seat_car *car)
{
    const struct turn_range range = {guided->side, least, wanted, SHARPEST_RAD, 0};
    guided->target = car->heading + guided->side * lookahead_best_turn(car, range);
}

static void shape_turn(struct guided *guided, const struct road_ahead *ahead,
                       const struct seat_car *car)
{
    const double exit =
        real_min(real_max(turn_to(guided, car, guided->exit), ahead->road), SHARPEST_RAD);
    const double before = turn_to(guided, car, guided->target);
    const bool crawling = car->speed < CRAWL_MPS;
    /* A slow car may be working round something, so nothing is taken back from its turn. */
    double least = crawling ? before : real_min(before, exit);
    if (!crawling && is_in_bend(guided, car))
        least = real_min(least, least_turn_in_bend(guided, ahead, car));
    const double turn = real_clamp(wanted_turn(guided, ahead), least, SHARPEST_RAD);
    guided->exit = car->heading + guided->side * exit;
    /* A car that is coming off a wall, or turning round, has nothing to gain by holding back. */
    if (ahead->road < SHARPEST_RAD && !crawling)
        aim_clear_of_walls(guided, real_min(least, 0), turn, car);
    else
        guided->target = car->heading + guided->side * turn;
}

static void follow_road_until(struct guided *guided, struct corner bend)
{
    guided->follows_road = true;
    guided->next_entry = bend.side ? bend.entry : (double)INFINITY;
}

/* A car that runs along the road follows it, and goes straight on where a bend begins. */
static void steer_between_bends(struct guided *guided, const struct seat_car *car)
{
    const struct road_ahead ahead = lookahead_road(car, 1);
    const double turn = guided->steering ? trig_wrap(guided->target - car->heading) : 0;
    if (!guided->follows_road && car->speed > CRAWL_MPS && fabs(ahead.road - turn) < ALONG_ROAD_RAD)
        follow_road_until(guided, next_bend(car));
    const double left = guided->next_entry - car->distance;
    guided->follows_road &= left > 0;
    if (!guided->follows_road)
        return;
    const double distance = real_min(ahead.distance, guided->next_entry - ahead.near.half_width);
    const double wanted =
        trig_between(car->state->facing, corner_road_course(car->track, distance, COURSE_RANGE));
    const struct turn_range range = {1, -SHARPEST_RAD, wanted, SHARPEST_RAD, left};
    guided->target = car->heading + lookahead_best_turn(car, range);
    guided->steering = true;
}

void guided_restart(struct guided *guided, const struct seat_car *car)
{
    if (!has_road(car))
        return;
    const struct corner bend = next_bend(car);
    const bool near = bend.entry < car->distance + RESTART_BEND_M;
    follow_road_until(guided, near ? corner_after(car->track, bend.end_gate) : bend);
}

static void end_turn(struct guided *guided, const struct seat_car *car)
{
    if (guided->has_bend)
        follow_road_until(guided, next_bend(car));
    if (guided->side * trig_wrap(guided->exit - guided->target) < LINE_UP_RAD)
        guided->target = guided->exit;
    guided->side = 0;
}

static void update_road_turn(struct guided *guided, const struct button *key,
                             const struct seat_car *car)
{
    const struct road_ahead ahead = lookahead_road(car, guided->side);
    const bool in_bend = is_in_bend(guided, car);
    const bool bending = in_bend || ahead.bend > BEND_RAD || ahead.road > LINE_UP_RAD;
    const bool maybe_held = key->interrupted && bending && key->quiet < INTERRUPTED_S;
    const bool kept_up = button_may_be_down(key) || maybe_held;
    const bool crawling = car->speed < CRAWL_MPS;
    guided->after = kept_up || crawling ? 0 : guided->after + UPDATE_S;
    guided->insisted = bending || crawling ? 0 : guided->insisted + (kept_up ? UPDATE_S : 0);
    if (!is_held(key))
        guided->extra_turn = real_approach(guided->extra_turn, 0, EXTRA_TURN_FADE_RADPS * UPDATE_S);
    if (car_is_rotated(car->state))
        guided->extra_turn = real_max(guided->extra_turn, ROTATED_TURN_RAD);
    else if (car->state->command.buttons & COMMAND_HANDBRAKE)
        guided->extra_turn = EXTRA_TURN_MOST_RAD;

    if (is_held(key) && is_blocked(car) && ahead.road > -LEAD_RAD)
        press_freely(guided, car);

    shape_turn(guided, &ahead, car);
    const double run_out = bending ? RUN_OUT_IN_BEND_S : RUN_OUT_S;
    if (guided->after >= run_out && ahead.road < SHARPEST_RAD && !in_bend)
        end_turn(guided, car);
    else if (guided->insisted >= INSIST_S && button_is_down(key))
        guided->on_road = false;
}

/* The road takes over a turn that a bend catches up with, or that brings the car right round. */
static void update_free_turn(struct guided *guided, const struct button *key,
                             const struct seat_car *car)
{
    const bool handbrake = car->state->command.buttons & COMMAND_HANDBRAKE;
    if ((is_held(key) || handbrake) && turn_to(guided, car, guided->target) < LEAD_RAD)
        guided->target = car->heading + guided->side * LEAD_RAD;
    guided->early_wait = real_approach(guided->early_wait, 0, UPDATE_S);
    if (guided->crash_wait > 0)
        return;
    if (guided->early_wait > 0 && has_road(car))
        aim_clear_of_walls(guided, -SHARPEST_RAD, turn_to(guided, car, guided->target), car);
    else if (!button_may_be_down(key) && guided->has_bend)
        guided->on_road = true;
    else if (!button_may_be_down(key))
        guided->side = 0;
    else if (is_held(key) || !guided->needs_second_press)
        guided->on_road = press_on_road(guided, car);
}

static void continue_turn(struct guided *guided, const struct button *key,
                          const struct seat_car *car)
{
    if (guided->on_road && car->state->reversing)
        *guided = (struct guided){0};
    else if (guided->ticks++ % UPDATE_TICKS == 0)
        (guided->on_road ? update_road_turn : update_free_turn)(guided, key, car);
}

static void check_crash(struct guided *guided, const struct seat_car *car)
{
    const double top_fraction = car->speed / car->model->top;
    guided->crash_wait = real_approach(guided->crash_wait, 0, TICK_S);
    if (guided->overspeed && car->state->wall_ticks && top_fraction < 1) {
        guided->on_road = false;
        guided->crash_wait = CRASH_WAIT_S;
        guided->target = car->heading;
    }
    guided->overspeed = top_fraction > OVERSPEED_FRACTION;
}

int8_t guided_step(struct guided *guided, const struct button buttons[DRIVING_ACTIONS],
                   const struct seat_car *car)
{
    for (int side = -1; side <= 1; side += 2) {
        const struct button *key = &buttons[side < 0 ? ACTION_LEFT : ACTION_RIGHT];
        /* A key that is still down takes up its turn again after a spin or a rescue. */
        const int presses = key->presses ? key->presses : !guided->side && button_is_down(key);
        for (int i = 0; i < presses; i++)
            press(guided, car, side);
    }
    check_crash(guided, car);
    guided->strays = real_approach(guided->strays, 0, STRAYS_FADE_PER_S * TICK_S);
    if (guided->side)
        continue_turn(guided, &buttons[guided->side < 0 ? ACTION_LEFT : ACTION_RIGHT], car);
    else if (has_road(car) && car->world->tick % UPDATE_TICKS == 0)
        steer_between_bends(guided, car);

    const double error = trig_wrap(guided->target - car->heading);
    if (!guided->side && fabs(error) < SETTLED_RAD && fabs(car->state->wheel) < NOTCH_RAD / 4)
        guided->steering = false;
    return (int8_t)(guided->steering ? seat_car_steer(car, error) : 0);
}
