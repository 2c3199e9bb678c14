#include "support/rivals.h"

#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "driftty/track/layout.h"
#include "support/suite.h"

#define BEND_RAD (80 * TRIG_DEGREE)
#define TURN_IN_M 10.0
#define DRIFT_DEGREES 30.0

static void add_car(struct rivals_tally *tally, const struct world *world, int car)
{
    const struct progress *progress = &world->progress[car];
    tally->starts++;
    tally->finishes += progress->car_state == CAR_FINISHED;
    tally->laps += progress->laps;
    for (int lap = 1; lap < progress->laps; lap++) {
        tally->flying_laps++;
        tally->flying_time += progress->lap_times[lap];
    }
    tally->wall_hits += world->cars[car].wall_hits;
    tally->car_hits += world->cars[car].car_hits;
    tally->rescues += world->cars[car].rescues;
    tally->drift_score += world->drifts[car].score;
    tally->wins[car] += progress->place == 1;
}

void rivals_race(const struct track *track, struct rules rules, enum difficulty difficulty,
                 struct rivals_tally *tally)
{
    struct race *race =
        race_new(track, &(struct race_plan){.rules = rules, .difficulty = difficulty});
    while (!race->world.over)
        race_step(race, NULL);
    for (int car = 0; car < race->world.car_count; car++)
        add_car(tally, &race->world, car);
    race_free(race);
}

struct rivals_tally rivals_race_seeds(struct rules rules, enum difficulty difficulty, int seeds)
{
    struct rivals_tally tally = {0};
    for (rules.seed = 1; rules.seed <= (uint64_t)seeds; rules.seed++) {
        struct track track = tracks_default(rules.seed);
        rivals_race(&track, rules, difficulty, &tally);
        track_free(&track);
    }
    return tally;
}

double rivals_mean_lap(const struct rivals_tally *tally)
{
    return tally->flying_time / tally->flying_laps;
}

double rivals_watch(const struct track *track, enum car_kind car, enum difficulty difficulty,
                    struct rivals_style *style)
{
    const struct race_plan plan = {{.laps = 3, .cars = 1, .models = {car}},
                                   .difficulty = difficulty};
    struct race *race = race_new(track, &plan);
    const struct world *world = &race->world;
    const struct body *body = &world->bodies[0];
    struct corner bend = corner_after(track, 0);
    double widest = 0;
    while (!world->over) {
        race_step(race, NULL);
        const struct gate *gate = track_gate(track, world->progress[0].gate);
        if (world->progress[0].distance < 0)
            continue;
        style->ticks++;
        style->handbrake_ticks += (race->commands[0].buttons & COMMAND_HANDBRAKE) != 0;
        style->offset += fabs(vec_cross(gate->direction, vec_sub(body->position, gate->centre)));
        const double slide = trig_between(body->velocity, world->cars[0].facing) / TRIG_DEGREE;
        if (world->progress[0].distance > bend.entry - TURN_IN_M)
            widest = real_max(widest, bend.side * slide);
        if (world->progress[0].distance < bend.exit)
            continue;
        style->bends += bend.turn > BEND_RAD;
        if (bend.turn > BEND_RAD && widest >= DRIFT_DEGREES) {
            style->drifted++;
            style->slide += widest;
        }
        widest = 0;
        bend = corner_after(track, bend.end_gate);
    }
    style->boosts += world->cars[0].boost.fired;
    style->wall_hits += world->cars[0].wall_hits;
    const double seconds = world_time(world);
    race_free(race);
    return seconds;
}

struct bubble_plan rivals_extreme_plan(int index)
{
    return (struct bubble_plan){
        .seed = (uint64_t)index,
        .width = index & 1 ? BUBBLE_MAX_SIDE : BUBBLE_MIN_SIDE,
        .height = index & 2 ? BUBBLE_MAX_SIDE : BUBBLE_MIN_SIDE,
        .detour = index & 4 ? 1 : 0,
        .tile_size = index & 8 ? TILE_MAX_SIZE_M : TILE_MIN_SIZE_M,
    };
}

struct track rivals_extreme_track(int index)
{
    return tracks_generate(rivals_extreme_plan(index));
}

struct track rivals_shipped_track(const char *name)
{
    struct track track;
    struct error error;
    ck_require(catalog_load_shipped(name, &track, &error), "%s", error.text);
    return track;
}

struct track rivals_straight_track(const char *sections)
{
    struct buffer text = {0};
    buffer_add_text(&text, "[track]\nformat = 1\n[road]\nrunoff = 0\n");
    static const vec2 nodes[] = {{0, 0},      {100, 0},   {200, 0},   {300, 0},
                                 {380, 0},    {440, 60},  {380, 120}, {150, 120},
                                 {-100, 120}, {-160, 60}, {-100, 0}};
    for (int i = 0; i < COUNT_OF(nodes); i++)
        buffer_printf(&text, "node = %g %g 27\n", nodes[i].x, nodes[i].y);
    buffer_add_text(&text, sections);
    struct track track;
    struct error error;
    const bool built = track_file_load_bytes("strip", text.data, text.size, &track, NULL, &error);
    buffer_free(&text);
    ck_require(built, "%s", error.text);
    return track;
}

struct race *rivals_start_race(const struct track *track, struct rules rules)
{
    rules.laps = 9;
    struct race *race =
        race_new(track, &(struct race_plan){.rules = rules, .difficulty = DIFFICULTY_NORMAL});
    /* The drivers have not been asked yet, so they will take over wherever their cars are put. */
    tracks_start_world(&race->world, track, rules);
    return race;
}

int rivals_run(struct race *race, double seconds, enum event_kind kind)
{
    const struct command idle[RULES_MAX_PLAYERS] = {{0}};
    int seen = 0;
    for (int step = int_round(seconds * TICKS_PER_SECOND); step > 0; step--) {
        race_step(race, idle);
        for (int i = 0; i < race->events.count; i++)
            seen += race->events.list[i].kind == kind;
    }
    return seen;
}
