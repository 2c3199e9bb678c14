#include "driftty/race/race.h"

#include <stddef.h>

#include "driftty/game/track_mesh.h"
#include "driftty/nav/path.h"
#include "driftty/track/track.h"

/* The second is a flying lap. */
enum { LAPS = 2 };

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
    if (!arena && track->wall_count == track->barrier_count)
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
        .rules = {.laps = LAPS, .cars = 1, .parked = arena},
        .difficulty = DIFFICULTY_NORMAL,
    };
    struct race *race = race_new(track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    const bool playable = (arena ? check_arena : check_road)(&race->world, seconds, faults);
    race_free(race);
    return playable;
}
