#include "driftty/race/race.h"

#include <stdlib.h>

#include "driftty/ai/hunters.h"
#include "driftty/ai/rivals.h"
#include "driftty/base/memory.h"
#include "driftty/game/track_mesh.h"
#include "driftty/nav/path.h"

void race_plan_normalise(struct race_plan *plan, enum track_kind kind)
{
    struct rules *rules = &plan->rules;
    if (modes[rules->mode].in_arena != (kind == TRACK_ARENA))
        rules->mode = kind == TRACK_ARENA ? MODE_PURSUIT : MODE_RACE;
    if (!modes[rules->mode].has_rivals) {
        rules->cars = 1;
        rules->items = false;
        plan->mixed = false;
    }
    if (modes[rules->mode].has_hunters)
        rules->players = int_clamp(rules->players, 1, PURSUIT_MAX_PLAYERS);
    if (modes[rules->mode].has_knockouts) {
        rules->laps = RULES_MAX_LAPS;
        rules->cars = int_max(rules->cars, 2);
    }
    rules->cars = int_max(rules->cars, rules->players);
    for (int car = rules->players; plan->mixed && car < rules->cars; car++)
        rules->models[car] =
            roster_rivals[field_rival(&rules->field, car - rules->players)].favourite;
    if (!roster_character(rules, rules->players))
        rules->field = (struct field){0};
}

struct race *race_new(const struct track *track, const struct race_plan *plan)
{
    struct race *race = MEMORY_NEW(struct race, 1);
    race->plan = *plan;
    race_plan_normalise(&race->plan, track->source.kind);
    world_start(&race->world, track, &race->plan.rules);
    roster_fill(&race->roster, &race->plan.rules, plan->names);
    if (modes[race->plan.rules.mode].has_hunters)
        race->hunters = hunters_new(&race->world, plan->difficulty);
    else
        race->rivals = rivals_new(&race->world, plan->difficulty);
    return race;
}

struct race *race_new_alone(const struct track *track, enum car_kind car,
                            enum difficulty difficulty, int laps)
{
    const struct rules rules = {.mode = MODE_TRIAL, .laps = laps, .cars = 1, .models = {car}};
    return race_new(track, &(struct race_plan){.rules = rules, .difficulty = difficulty});
}

void race_free(struct race *race)
{
    if (!race)
        return;
    rivals_free(race->rivals);
    hunters_free(race->hunters);
    free(race);
}

void race_step(struct race *race, const struct command *players)
{
    for (int car = 0; car < race->world.car_count; car++) {
        const bool human =
            car < race->plan.rules.players && race->world.progress[car].car_state == CAR_RACING;
        if (human && players && !race->autopilot[car]) {
            race->commands[car] = players[car];
        } else {
            race->commands[car] = race->hunters ? hunters_drive(race->hunters, &race->world, car)
                                                : rivals_drive(race->rivals, &race->world, car);
            race->assisted |= human;
        }
    }
    world_step(&race->world, race->commands, &race->events);
}

bool race_players_done(const struct race *race)
{
    for (int car = 0; car < race->plan.rules.players; car++)
        if (race->world.progress[car].car_state == CAR_RACING)
            return false;
    return true;
}

int race_car_in_place(const struct race *race, int place)
{
    for (int car = 0; car < race->world.car_count; car++)
        if (race->world.progress[car].place == place)
            return car;
    return 0;
}

static bool hunters_have_routes(const struct track_source *source, struct nav_finder *finder,
                                struct track_faults *faults)
{
    bool all = true;
    for (int i = 0; i < source->hunter_count; i++) {
        const struct source_point *hunter = &source->hunters[i];
        struct nav_path path;
        if (!nav_path_find(finder, hunter->at, source->player.at, &path))
            all = fault_add(
                faults, hunter->line, hunter->at,
                "the hunter at %g %g cannot reach the player: open a way at least %g m wide",
                hunter->at.x, hunter->at.y, TRACK_CAR_WIDTH_M + 1);
    }
    return all;
}

/* Any part of the gate may be built over, so every metre of it is tried. */
static bool reaches_gate(struct nav_finder *finder, vec2 from, const struct gate *gate)
{
    const int metres = int_round(vec_distance(gate->left, gate->right));
    struct nav_path path;
    for (int i = 1; i < metres; i++)
        if (nav_path_find(finder, from, vec_lerp(gate->left, gate->right, (double)i / metres),
                          &path))
            return true;
    return false;
}

static int line_of_nearest_solid(const struct track_source *source, vec2 at)
{
    int line = source->line;
    double least = (double)INFINITY;
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        const struct polygon outline = {shape->points, shape->point_count};
        const double distance = vec_distance(at, polygon_nearest(outline, at));
        if (shape->kind != SHAPE_SURFACE && distance < least) {
            least = distance;
            line = shape->line;
        }
    }
    return line;
}

static bool grid_has_routes(const struct track *track, struct nav_finder *finder,
                            struct track_faults *faults)
{
    for (int i = 0; i < TRACK_GRID_SLOTS; i++) {
        const vec2 at = track->grid[i].at;
        if (!reaches_gate(finder, at, track_gate(track, track->gate_count / 2)))
            return fault_add(faults, line_of_nearest_solid(&track->source, at), at,
                             "the road is blocked: this pens in the starting grid near %d %d; "
                             "leave a gap of at least %g m",
                             int_round(at.x), int_round(at.y), TRACK_CAR_WIDTH_M);
    }
    return true;
}

bool playability_check_routes(const struct track *track, struct track_faults *faults)
{
    const struct track_source *source = &track->source;
    const bool arena = source->kind == TRACK_ARENA;
    /* A mesh is flat, so it would find a road blocked by its own bridge. */
    if (!arena && (track->wall_count == track->barrier_count || track->has_node_heights))
        return true;
    struct nav_mesh mesh;
    track_mesh_build(&mesh, track);
    bool open = !arena;
    if (mesh.triangle_count > 0) {
        struct nav_finder *finder = nav_finder_new(&mesh);
        open = arena ? hunters_have_routes(source, finder, faults)
                     : grid_has_routes(track, finder, faults);
        nav_finder_free(finder);
    } else if (arena) {
        fault_add(faults, source->line, source->player.at,
                  "the walls are too tangled for hunters to find a way; use fewer or shorter ones");
    }
    nav_mesh_free(&mesh);
    return open;
}

static bool check_road(const struct world *world, double *seconds, struct track_faults *faults)
{
    const struct progress *progress = &world->progress[0];
    const vec2 at = world->bodies[0].position;
    *seconds = laps_best_time(progress);
    return progress->car_state == CAR_FINISHED ||
           fault_add(faults, world->track->source.line, at,
                     "a rival could not get round: its time ran out near %d %d", int_round(at.x),
                     int_round(at.y));
}

static bool check_arena(const struct world *world, double *seconds, struct track_faults *faults)
{
    const struct track_source *source = &world->track->source;
    bool all = true;
    *seconds = 0;
    for (int i = 0; i < source->hunter_count; i++) {
        const struct source_point *hunter = &source->hunters[i];
        *seconds = real_max(*seconds, world->pursuit.reached[i]);
        if (world->pursuit.reached[i] == 0)
            all = fault_add(faults, hunter->line, hunter->at,
                            "the hunter at %g %g did not reach the player in %.0f s: its way is "
                            "too long or too tight",
                            hunter->at.x, hunter->at.y, world_time(world));
    }
    return all;
}

bool playability_check(const struct track *track, double *seconds, struct track_faults *faults)
{
    if (!playability_check_routes(track, faults))
        return false;
    const bool arena = track->source.kind == TRACK_ARENA;
    const struct race_plan plan = {
        .rules = {.laps = RACE_FLYING_LAPS, .cars = 1, .parked = arena},
        .difficulty = DIFFICULTY_NORMAL,
    };
    struct race *race = race_new(track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    const bool playable = (arena ? check_arena : check_road)(&race->world, seconds, faults);
    race_free(race);
    return playable;
}
