#include "support/model_racer.h"

#include "driftty/game/drift.h"
#include "support/model_hands.h"

/* No hand presses two keys closer together than this, or one pedal twice. */
#define BETWEEN_KEYS_S 0.06
#define PEDAL_AGAIN_S 0.35
#define WEAVE_S 0.45

/* The skilled player judges a road by its course over this many half widths each way. Its limits
 * are for this width and grip, and grow with the square root of each. */
#define COURSE_RANGE 2.5
#define USUAL_HALF_WIDTH_M 13.5
#define USUAL_GRIP 1.6
/* It brakes when its speed times the road's turn, from so soon and for so far, passes a limit. */
#define BRAKE_FROM_S 0.45
#define BRAKE_SPAN_M 56.0
#define BRAKE_LIMIT_MPS 75.0
#define BRAKE_BOOSTING_FRACTION 0.76
/* It pulls the handbrake just after turning in, where the road would turn it faster than this. */
#define HANDBRAKE_AFTER_S 0.1
#define HANDBRAKE_RADPS 1.5
/* It fires when it has some charge, the road is straight for as far as that will carry it, and the
 * car is on its way there. */
#define BOOST_CHARGE 0.38
#define BOOST_FROM_S 0.27
#define BOOST_SPAN_M 63.0
#define BOOST_SPAN_MPS 21.0
#define BOOST_TURN_DEGREES 33.0
#define BOOST_COURSE_DEGREES 56.0
/* It steers away from a wall that it would meet this soon. */
#define DODGE_S 1.35
#define DODGE_AGAIN_S 1.05

#define SKILLED_LEAD_S 1.0
#define SKILLED_AGAIN_S 0.9
#define SKILLED_LAST_S 0.67
#define SKILLED_ASTRAY_DEGREES 33.0
#define SKILLED_ASTRAY_S 1.4

enum { ROAD_SAMPLES = 6 };

/* Times ahead are counted from what the player sees, which is a quarter of a second before its key
 * arrives. */
struct timing {
    double lead;     /* it presses for a bend that is so many seconds ahead */
    double again;    /* and again after so long, */
    double last;     /* unless the bend ends within this time */
    double astray;   /* radians from the road at which it corrects its course, */
    double patience; /* once so long has passed since it last steered */
};

const char *const model_skill_names[MODEL_SKILLS] = {"lazy", "skilled"};

/* It turns in early, allows for the slide, and lets that slow the car in place of the brake. */
static const struct model_habit held_habit = {
    .terminal = {.delay = 0.66, .interval = 0.04, .releases = true},
    .earliness = 0.5,
    .anticipation = 0.12,
    .slide = 0.9,
    .no_brakes = true,
};

struct player {
    const struct model_racer *racer;
    struct timing timing;
    const struct track *track;
    struct hands hands;
    struct observation seen;
    double now, speed;
    struct corner last, next;       /* the bends that it has pressed for, and has yet to */
    double jitter[DRIVING_ACTIONS]; /* seconds by which each key's next press will be late */
    double key_at, steered_at;
    bool handbrake_due;
};

/* The lazy player's lead is the one that is fastest in the classic. */
static struct timing timing_of(const struct model_racer *racer)
{
    struct timing timing = {0.9, 0.8, 0.9, 30 * TRIG_DEGREE, 0.8};
    if (racer->skill == MODEL_SKILLED)
        timing = (struct timing){SKILLED_LEAD_S, SKILLED_AGAIN_S, SKILLED_LAST_S,
                                 SKILLED_ASTRAY_DEGREES * TRIG_DEGREE, SKILLED_ASTRAY_S};
    timing.lead -= racer->lateness;
    timing.last -= racer->lateness;
    return timing;
}

static void tap(struct player *player, enum action action)
{
    hands_key(&player->hands, action, true);
    hands_key(&player->hands, action, false);
    player->jitter[action] = hands_draw_error(&player->hands, MODEL_JITTER_S);
    player->key_at = player->now;
}

static enum action key_for(int side)
{
    return side < 0 ? ACTION_LEFT : ACTION_RIGHT;
}

static void steer(struct player *player, int side)
{
    tap(player, key_for(side));
    player->hands.last_side = side;
    player->steered_at = player->now;
}

/* Where it believes that it will be in so many seconds, when it times that key. */
static double distance_in(const struct player *player, double seconds, enum action action)
{
    return player->seen.distance + player->speed * (seconds - player->jitter[action]);
}

/* The side to press for a bend, or 0. */
static int side_for_bend(struct player *player)
{
    const struct timing *timing = &player->timing;
    if (distance_in(player, timing->lead, key_for(player->next.side)) >= player->next.entry) {
        player->last = player->next;
        player->next = corner_after(player->track, player->last.end_gate);
        player->handbrake_due = true;
        return player->last.side;
    }
    const bool lasts =
        distance_in(player, timing->last, key_for(player->last.side)) < player->last.exit;
    return lasts && player->now - player->steered_at >= timing->again ? player->last.side : 0;
}

/* From that way to the road ahead, as it judges it. */
static double angle_to_road(const struct player *player, vec2 way)
{
    const vec2 road =
        vec_sub(hands_aim_point(&player->hands, &player->seen), player->seen.position);
    return trig_wrap(trig_between(way, road) + player->hands.aim_error);
}

/* The side to press for any other reason, or 0. */
static int side_for_course(const struct player *player)
{
    const struct observation *seen = &player->seen;
    const double quiet = player->now - player->steered_at;
    if (quiet >= player->timing.patience) {
        const double error = angle_to_road(player, trig_direction(seen->heading));
        if (fabs(error) > player->timing.astray)
            return error < 0 ? -1 : 1;
    }
    const struct segment path = {seen->position, vec_step(seen->position, seen->velocity, DODGE_S)};
    if (player->racer->skill == MODEL_SKILLED && quiet >= DODGE_AGAIN_S &&
        !track_way_is_clear(player->track, track_spot_at(player->track, seen->distance).gate, path,
                            seen->model->radius))
        return angle_to_road(player, seen->velocity) < 0 ? -1 : 1;
    if (player->racer->weaves && quiet >= WEAVE_S && seen->distance > player->last.exit)
        return player->hands.last_side < 0 ? 1 : -1;
    return 0;
}

/* The furthest that the road turns over that span, as it would feel at the usual width and grip. */
static double road_turn(const struct player *player, double from, double span)
{
    const struct track *track = player->track;
    const vec2 first = corner_road_course(track, from, COURSE_RANGE);
    double turn = 0;
    for (int i = 1; i <= ROAD_SAMPLES; i++) {
        const vec2 course = corner_road_course(track, from + span * i / ROAD_SAMPLES, COURSE_RANGE);
        turn = real_max(turn, fabs(trig_between(first, course)));
    }
    const struct track_spot spot = track_spot_at(track, from + span / 2);
    const double grip =
        car_grip(player->seen.model, track_surface(track, spot.gate, spot.centre), player->speed);
    return turn * sqrt(USUAL_HALF_WIDTH_M / spot.half_width * USUAL_GRIP / grip);
}

static bool wants_brake(const struct player *player)
{
    const double from = distance_in(player, BRAKE_FROM_S, ACTION_BRAKE);
    return player->speed * road_turn(player, from, BRAKE_SPAN_M) >
           BRAKE_LIMIT_MPS * (player->seen.boost.burning ? BRAKE_BOOSTING_FRACTION : 1);
}

static bool wants_handbrake(struct player *player)
{
    const struct corner *bend = &player->last;
    if (!player->handbrake_due ||
        player->now - player->steered_at < HANDBRAKE_AFTER_S + player->jitter[ACTION_HANDBRAKE])
        return false;
    player->handbrake_due = false;
    return player->speed * bend->turn > HANDBRAKE_RADPS * (bend->exit - bend->entry);
}

static bool wants_boost(const struct player *player)
{
    const struct boost *boost = &player->seen.boost;
    if (boost->burning || boost->charge < real_max(BOOST_CHARGE, BOOST_READY_CHARGE))
        return false;
    const double from = distance_in(player, BOOST_FROM_S, ACTION_BOOST);
    const double span =
        BOOST_SPAN_M + BOOST_SPAN_MPS * boost->charge * player->seen.model->boost.burn_time;
    const vec2 course = corner_road_course(player->track, from + BOOST_SPAN_MPS, COURSE_RANGE);
    return road_turn(player, from, span) < BOOST_TURN_DEGREES * TRIG_DEGREE &&
           fabs(trig_between(player->seen.velocity, course)) < BOOST_COURSE_DEGREES * TRIG_DEGREE;
}

static bool can_press_again(const struct player *player, enum action action)
{
    return player->now - player->hands.down_at[action] > PEDAL_AGAIN_S;
}

static enum action choose_pedal(struct player *player)
{
    if (player->racer->boosts_blindly && player->seen.boost.charge == 1)
        return ACTION_BOOST;
    if (player->racer->skill != MODEL_SKILLED)
        return ACTION_NONE;
    if (player->seen.reversing)
        return can_press_again(player, ACTION_THROTTLE) ? ACTION_THROTTLE : ACTION_NONE;
    if (can_press_again(player, ACTION_BRAKE) && wants_brake(player))
        return ACTION_BRAKE;
    if (wants_handbrake(player))
        return ACTION_HANDBRAKE;
    return can_press_again(player, ACTION_BOOST) && wants_boost(player) ? ACTION_BOOST
                                                                        : ACTION_NONE;
}

static void act(struct player *player)
{
    if (player->hands.down_at[ACTION_THROTTLE] == 0)
        tap(player, ACTION_THROTTLE);
    if (player->now < 0 || player->now - player->key_at < BETWEEN_KEYS_S)
        return;
    int side = side_for_bend(player);
    if (!side)
        side = side_for_course(player);
    if (side) {
        steer(player, side);
        return;
    }
    const enum action action =
        hands_are_stuck(&player->hands, &player->seen) ? ACTION_RESCUE : choose_pedal(player);
    if (action != ACTION_NONE)
        tap(player, action);
}

/* model_play makes the same observation, so this only looks at it first. */
static void act_with_held_keys(struct player *player, const struct world *world)
{
    player->seen = player->hands.seen[world->tick % HANDS_REACTION_TICKS];
    player->now = world_time(world);
    player->speed = vec_length(player->seen.velocity);
    model_play(&player->hands, world);
    if (player->now > 0 && can_press_again(player, ACTION_BOOST) && wants_boost(player))
        tap(player, ACTION_BOOST);
}

static bool has_rival_near(const struct world *world)
{
    for (int car = 1; car < world->car_count; car++)
        if (fabs(world->progress[car].distance - world->progress[0].distance) < MODEL_NEAR_M)
            return true;
    return false;
}

bool model_result_is_final(const struct rig *rig)
{
    const struct world *world = &rig->world;
    const bool done = modes[world->rules.mode].ranking == RANK_BY_DRIFT
                          ? world->over
                          : world->progress[0].car_state != CAR_RACING;
    return done || world_time(world) > laps_time_limit(world);
}

void model_result_step(struct model_result *result, struct rig *rig,
                       const struct model_watcher *watcher)
{
    const struct world *world = &rig->world;
    const struct progress *progress = &world->progress[0];
    const bool racing = progress->car_state == CAR_RACING;
    rig_step(rig);
    result->place = progress->place;
    if (!racing)
        return;
    result->finished = progress->car_state == CAR_FINISHED;
    result->time = result->finished ? progress->lap_began : world_time(world);
    result->best_lap = laps_best_time(progress);
    result->drift_score = world->drifts[0].score;
    result->wall_hits = world->cars[0].wall_hits;
    result->rescues = world->cars[0].rescues;
    result->boosts = world->cars[0].boost.fired;
    if (world_time(world) > 0 && has_rival_near(world))
        result->near_time += TICK_S;
    if (watcher)
        watcher->watch(watcher->context, rig);
}

struct model_result model_racer_run(const struct model_racer *racer, const struct track *track,
                                    const struct race_plan *plan,
                                    const struct model_watcher *watcher)
{
    struct model_habit habit = {.terminal = RIG_XTERM};
    habit.terminal.lag = MODEL_LAG_S;
    const enum steering steering = racer->holds_keys ? STEERING_HOLD : STEERING_GUIDED;
    if (racer->holds_keys)
        habit = held_habit;
    struct rig *rig = rig_race(track, plan, steering, habit.terminal);
    struct player player = {racer, timing_of(racer), track,
                            hands_make(&habit, rig, 0, plan->rules.seed),
                            .next = corner_after(track, rig->world.progress[0].gate)};
    for (int action = 0; action < DRIVING_ACTIONS; action++)
        player.jitter[action] = hands_draw_error(&player.hands, MODEL_JITTER_S);
    struct model_result result = {0};
    while (!model_result_is_final(rig)) {
        if (racer->holds_keys) {
            act_with_held_keys(&player, &rig->world);
        } else if (hands_observe(&player.hands, &player.seen)) {
            player.now = world_time(&rig->world);
            player.speed = vec_length(player.seen.velocity);
            act(&player);
        }
        model_result_step(&result, rig, watcher);
    }
    rig_free(rig);
    return result;
}
