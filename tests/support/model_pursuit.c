#include "support/model_pursuit.h"

#include "driftty/track/track.h"
#include "support/model_hands.h"
#include "support/pursuit_rig.h"
#include "view/layers.h"

#define FAIR_WARNING_S 1.0
#define WALL_LOOKAHEAD_S 0.9
#define WALL_LOOKAHEAD_MIN_M 12.0
/* Against 1 for each radian away from where it wants to go. */
#define WALL_COST 5.0
#define TURN_COST 0.4
#define FIRE_WITHIN_RAD (30 * TRIG_DEGREE)
#define FIRE_WITHIN_M 45.0
#define MASH_S 0.1
#define CRAWL_MPS 4.0

/* The pane of an 80x24 window. */
enum { PANE_WIDTH = 60, PANE_HEIGHT = 22, BEARINGS = 16 };

struct trial_run {
    struct hands players[RULES_MAX_PLAYERS];
    struct follow_camera follow_camera; /* the first player's camera */
    vec2 pace;
    double in_view[WORLD_CARS]; /* seconds for which the first player has had each car in view */
    struct pursuit_tally *tally;
};

static double wall_risk(const struct track *track, const struct observation *seen, double bearing)
{
    const vec2 way = trig_direction(bearing);
    const double range = WALL_LOOKAHEAD_MIN_M + vec_length(seen->velocity) * WALL_LOOKAHEAD_S;
    double clear = 1;
    for (int side = -1; side <= 1; side += 2) {
        const vec2 from =
            vec_step(seen->position, vec_right(way), side * 0.9 * seen->model->radius);
        clear = real_min(clear,
                         track_ray(track, 0, (struct segment){from, vec_step(from, way, range)}));
    }
    return 1 - clear;
}

/* Toward the hunter, which the map shows wherever it is; or with an empty gun, across its path. */
static double wanted_bearing(const struct observation *seen, bool armed)
{
    if (!seen->has_hunter)
        return seen->heading;
    const double toward = trig_angle(vec_sub(seen->hunter, seen->position));
    const double aside = trig_wrap(seen->heading - toward) < 0 ? -TRIG_PI / 2 : TRIG_PI / 2;
    return armed ? toward : toward + aside;
}

static double pick_bearing(const struct track *track, const struct observation *seen, double wanted)
{
    double best = wanted;
    double least = INFINITY;
    for (int i = 0; i < BEARINGS; i++) {
        const double bearing = wanted + i * TRIG_TURN / BEARINGS;
        double cost = fabs(trig_wrap(bearing - wanted)) +
                      TURN_COST * fabs(trig_wrap(bearing - seen->heading));
        if (cost < least)
            cost += WALL_COST * wall_risk(track, seen, bearing);
        if (cost < least) {
            least = cost;
            best = bearing;
        }
    }
    return best;
}

static void press_fire(struct hands *hands, const struct observation *seen, double now)
{
    const vec2 gap = vec_sub(seen->hunter, seen->position);
    const bool ahead = seen->has_hunter && vec_length(gap) < FIRE_WITHIN_M &&
                       fabs(trig_wrap(trig_angle(gap) - seen->heading)) < FIRE_WITHIN_RAD;
    const double since = now - hands->down_at[ACTION_USE];
    hands_key(hands, ACTION_USE,
              hands->down[ACTION_USE] ? since < MASH_S : ahead && since > 2 * MASH_S);
}

void model_pursuit_play(struct hands *hands, const struct world *world)
{
    struct observation seen;
    if (!hands_observe(hands, &seen))
        return;
    const bool armed = world->pursuit.players[hands->car].shots > 0;
    const double bearing =
        pick_bearing(world->track, &seen, wanted_bearing(&seen, armed)) + hands->aim_error;
    if (controls_steering(hands->rig->controls, hands->car) == STEERING_POINT) {
        hands_point(hands, bearing);
    } else {
        hands_key(hands, ACTION_THROTTLE, true);
        hands_choose_side(hands, &seen, bearing);
        hands_steer(hands);
    }
    press_fire(hands, &seen, world_time(world));
}

static bool was_ambushed(const struct trial_run *trial_run, const struct world *world)
{
    for (int car = world->rules.players; car < world->car_count; car++) {
        const double gap = vec_distance(world->bodies[car].position, world->bodies[0].position);
        if (world_has(world, car) && gap < 3 * world->bodies[0].radius &&
            trial_run->in_view[car] < FAIR_WARNING_S)
            return true;
    }
    return false;
}

static void count_event(struct trial_run *trial_run, const struct world *world,
                        const struct event *event)
{
    struct pursuit_tally *tally = trial_run->tally;
    const int wave = int_clamp(world->pursuit.wave, 1, TALLY_WAVES) - 1;
    tally->waves[wave].played += event->kind == EVENT_WAVE;
    tally->shots += event->kind == EVENT_SHOT_FIRED;
    tally->kills += event->kind == EVENT_HUNTER_DESTROYED;
    if (event->kind == EVENT_RELOADED) {
        tally->reloads++;
        /* A gun finds only its first shot by itself. */
        tally->drift_reloads += event->value > 1 || drift_is_sliding(&world->cars[event->car],
                                                                     &world->bodies[event->car]);
    } else if (event->kind == EVENT_LIFE_LOST) {
        tally->waves[wave].lives_lost++;
        tally->ambushes += wave < 3 && event->car == 0 && was_ambushed(trial_run, world);
    }
}

/* Returns whether any hunter is in view. */
static bool watch_hunters(struct trial_run *trial_run, const struct world *world)
{
    trial_run->pace = follow_camera_smooth(trial_run->pace, world->bodies[0].velocity, TICK_S);
    follow_camera_update(
        &trial_run->follow_camera,
        &(struct follow_camera_goal){.at = world->bodies[0].position,
                                     .velocity = trial_run->pace,
                                     .top_speed = world->cars[0].model->top,
                                     .scale = follow_camera_scale(PANE_WIDTH, PANE_HEIGHT, false),
                                     .width = PANE_WIDTH,
                                     .height = PANE_HEIGHT});
    const struct box view = camera_bounds(&trial_run->follow_camera.camera);
    bool any = false;
    for (int car = world->rules.players; car < world->car_count; car++) {
        const bool seen = world_has(world, car) && box_contains(view, world->bodies[car].position);
        trial_run->in_view[car] = seen ? trial_run->in_view[car] + TICK_S : 0;
        any |= seen;
    }
    return any;
}

static void count_step(struct trial_run *trial_run, const struct rig *rig)
{
    const struct world *world = &rig->world;
    struct pursuit_tally *tally = trial_run->tally;
    const bool any_in_view = watch_hunters(trial_run, world);
    for (int i = 0; i < rig->events.count; i++)
        count_event(trial_run, world, &rig->events.list[i]);
    if (world->pursuit.wave == 0)
        return;
    tally->waves[int_min(world->pursuit.wave, TALLY_WAVES) - 1].seconds += TICK_S;
    tally->seconds += TICK_S;
    tally->idle += any_in_view ? 0 : TICK_S;
    tally->stuck += pursuit_alive(world, 0) && world_speed(world, 0) < CRAWL_MPS ? TICK_S : 0;
}

void model_pursuit(const struct model_trial *trial, const struct track *track, uint64_t seed,
                   int waves, struct pursuit_tally *tally)
{
    const int count = int_max(trial->players, 1);
    struct race_plan plan = {.rules.players = count};
    rules_set_car(&plan.rules, trial->car);
    struct rig *rig = rig_race(track, &plan, trial->steering, trial->habit.terminal);
    const struct world *world = &rig->world;
    rig->hunters = hunters_new(world, DIFFICULTY_NORMAL);
    struct trial_run trial_run = {.tally = tally};
    for (int car = 0; car < count; car++)
        trial_run.players[car] = hands_make(&trial->habit, rig, car, seed);
    while (!world->over && world->pursuit.cleared < waves) {
        for (int car = 0; car < count; car++)
            model_pursuit_play(&trial_run.players[car], world);
        rig_step(rig);
        count_step(&trial_run, rig);
    }
    tally->games++;
    tally->cleared += world->pursuit.cleared;
    tally->cleared_three += world->pursuit.cleared >= 3;
    tally->wall_hits += world->cars[0].wall_hits;
    rig_free(rig);
}

struct pursuit_tally model_pursuit_seeds(const struct model_trial *trial, int seeds, int waves)
{
    struct pursuit_tally tally = {0};
    for (uint64_t seed = 1; seed <= (uint64_t)seeds; seed++) {
        struct track track;
        rig_generated_arena(&track, seed);
        model_pursuit(trial, &track, seed, waves, &tally);
        track_free(&track);
    }
    return tally;
}
