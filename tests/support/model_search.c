#include "support/model_search.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/memory.h"
#include "driftty/game/drift.h"
#include "support/model_forecast.h"

/* The beam keeps one state of all that agree this nearly, so that it holds real alternatives. */
#define ALIKE_MPS 3.0
#define ALIKE_M 4.0
#define ALIKE_RAD (15 * TRIG_DEGREE)
#define ALIKE_CHARGE 0.2
#define ALIKE_WHEEL_RAD (45 * TRIG_DEGREE)
#define ROUGHLY_ALIKE_MPS 5.0
/* Any slower, and the brake would latch reverse. */
#define BRAKE_ABOVE_MPS 12.0

enum { PRESS_TICKS = TICKS_PER_SECOND / 6, DEFAULT_WIDTH = 12, NO_PRESS = -1 };

static const enum action CHOICES[] = {ACTION_NONE,  ACTION_LEFT,      ACTION_RIGHT,
                                      ACTION_BRAKE, ACTION_HANDBRAKE, ACTION_BOOST};

enum measure { ROUGHLY, CLOSELY, MEASURES };

/* The presses of all states form a tree. */
struct press {
    int tick;
    enum action action;
    int before; /* or NO_PRESS */
};

struct state {
    struct world world;
    struct controls *controls;
    int last_press;
    double score;
    uint64_t likeness[MEASURES];
};

struct beam {
    const struct model_search *search;
    struct bindings bindings;
    struct model_forecast *forecast;
    struct state **states; /* the first `count` are kept, and the rest are spare */
    int count, width, capacity;
    struct press *presses;
    int press_count;
};

static uint64_t likeness_of(const struct world *world, enum measure measure)
{
    const struct car *car = &world->cars[0];
    const struct body *body = &world->bodies[0];
    uint64_t hash = HASH_START;
    hash_int(&hash, car->boost.burning);
    if (measure == ROUGHLY) {
        hash_int(&hash, int_round(world_speed(world, 0) / ROUGHLY_ALIKE_MPS));
        return hash;
    }
    const struct track_spot spot =
        track_spot_after(world->track, world->progress[0].gate, body->position);
    const double parts[] = {body->velocity.x / ALIKE_MPS, body->velocity.y / ALIKE_MPS,
                            spot.offset / ALIKE_M,        car->heading / ALIKE_RAD,
                            car->wheel / ALIKE_WHEEL_RAD, car->boost.charge / ALIKE_CHARGE,
                            car->command.brake > 0,       car->command.steer != 0};
    for (int i = 0; i < COUNT_OF(parts); i++)
        hash_int(&hash, int_round(parts[i]));
    return hash;
}

static bool is_allowed(const struct model_search *search, const struct world *world,
                       enum action action)
{
    const struct car *car = &world->cars[0];
    if (action == ACTION_BOOST)
        return !search->no_boost && boost_is_ready(car);
    if (action == ACTION_HANDBRAKE)
        return !search->no_brakes && car->command.steer;
    if (action == ACTION_BRAKE)
        return !search->no_brakes && world_speed(world, 0) > BRAKE_ABOVE_MPS;
    return true;
}

static void press_key(struct beam *beam, struct state *state, enum action action)
{
    const struct key_event key = {.code = beam->bindings.of[0][action].codes[0]};
    controls_key(state->controls, &key, world_time(&state->world));
    *LIST_PUSH(beam->presses, beam->press_count) =
        (struct press){state->world.tick, action, state->last_press};
    state->last_press = beam->press_count - 1;
}

static void run(const struct beam *beam, struct state *state, int ticks)
{
    struct command commands[MAX_SEATS];
    struct events events;
    for (; ticks > 0 && !state->world.over; ticks--) {
        controls_step(state->controls, &state->world, commands);
        world_step(&state->world, commands, &events);
    }
    state->score = model_forecast_score(beam->forecast, &state->world, !beam->search->no_brakes);
    for (enum measure measure = 0; measure < MEASURES; measure++)
        state->likeness[measure] = likeness_of(&state->world, measure);
}

/* Gives each state a child for each key, and lets it go on without one itself. */
static void branch(struct beam *beam)
{
    const int parents = beam->count;
    for (int i = 0; i < parents; i++) {
        struct state *parent = beam->states[i];
        for (int choice = 1; choice < COUNT_OF(CHOICES); choice++) {
            if (!is_allowed(beam->search, &parent->world, CHOICES[choice]))
                continue;
            struct state *child = beam->states[beam->count++];
            child->world = parent->world;
            child->last_press = parent->last_press;
            controls_copy(child->controls, parent->controls);
            press_key(beam, child, CHOICES[choice]);
            run(beam, child, PRESS_TICKS);
        }
        run(beam, parent, PRESS_TICKS);
    }
}

static int by_score(const void *a, const void *b)
{
    const struct state *first = *(struct state *const *)a;
    const struct state *second = *(struct state *const *)b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return first->last_press - second->last_press;
}

/* Moves the best state of each likeness, by that measure, to the kept ones, up to `most`. */
static int keep_unlike(struct beam *beam, int kept, int most, enum measure measure)
{
    struct state **states = beam->states;
    qsort((void *)(states + kept), (size_t)(beam->count - kept), sizeof(struct state *), by_score);
    for (int i = kept; i < beam->count && kept < most; i++) {
        int twin = 0;
        while (twin < kept && states[twin]->likeness[measure] != states[i]->likeness[measure])
            twin++;
        if (twin < kept)
            continue;
        struct state *state = states[i];
        states[i] = states[kept];
        states[kept++] = state;
    }
    return kept;
}

/* Half of the beam is for different speeds, or all of it would rush into the next wall. */
static void prune(struct beam *beam)
{
    const int kept = keep_unlike(beam, 0, beam->width / 2, ROUGHLY);
    beam->count = keep_unlike(beam, kept, beam->width, CLOSELY);
}

static struct model_result type_presses(const struct beam *beam, struct rig *rig,
                                        const struct model_watcher *watcher)
{
    int *order = NULL;
    int count = 0;
    for (int i = beam->states[0]->last_press; i != NO_PRESS; i = beam->presses[i].before)
        *LIST_PUSH(order, count) = i;
    const int lag = int_round(MODEL_LAG_S * TICKS_PER_SECOND);
    rig->keyboard.terminal.lag = (lag - 0.5) * TICK_S;
    struct model_result result = {0};
    while (!model_result_is_final(rig)) {
        if (count > 0 && beam->presses[order[count - 1]].tick == rig->world.tick + lag)
            rig_tap(rig, beam->bindings.of[0][beam->presses[order[--count]].action].codes[0]);
        model_result_step(&result, rig, watcher);
    }
    free(order);
    return result;
}

struct model_result model_search_run(const struct model_search *search, const struct track *track,
                                     const struct model_watcher *watcher)
{
    struct race_plan plan = {.rules = {.laps = search->laps, .cars = 1, .players = 1}};
    rules_set_car(&plan.rules, search->car);
    struct rig *rig = rig_race(track, &plan, STEERING_GUIDED, RIG_XTERM);
    struct beam beam = {search, rig->options.bindings,
                        model_forecast_new(track, &car_models[search->car], !search->no_boost),
                        .count = 1, .width = search->width ? search->width : DEFAULT_WIDTH};
    beam.capacity = beam.width * COUNT_OF(CHOICES);
    beam.states = MEMORY_NEW(struct state *, beam.capacity);
    for (int i = 0; i < beam.capacity; i++) {
        beam.states[i] = MEMORY_NEW(struct state, 1);
        *beam.states[i] =
            (struct state){rig->world, controls_new(&rig->options), .last_press = NO_PRESS};
    }
    controls_copy(beam.states[0]->controls, rig->controls);
    run(&beam, beam.states[0], COUNTDOWN_TICKS - PRESS_TICKS);
    press_key(&beam, beam.states[0], ACTION_THROTTLE);
    run(&beam, beam.states[0], PRESS_TICKS);
    while (!beam.states[0]->world.over &&
           world_time(&beam.states[0]->world) < laps_time_limit(&rig->world)) {
        branch(&beam);
        prune(&beam);
    }

    const struct model_result result = type_presses(&beam, rig, watcher);
    for (int i = 0; i < beam.capacity; i++) {
        controls_free(beam.states[i]->controls);
        free(beam.states[i]);
    }
    free((void *)beam.states);
    free(beam.presses);
    model_forecast_free(beam.forecast);
    rig_free(rig);
    return result;
}
