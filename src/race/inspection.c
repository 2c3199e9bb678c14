#include "driftty/race/inspection.h"

#include <stddef.h>

#include "driftty/race/race.h"

enum { LAPS = 2 };

static bool judge_road(const struct world *world, double *seconds, struct track_faults *faults)
{
    const struct progress *progress = &world->progress[0];
    const vec2 at = world->bodies[0].position;
    *seconds = progress_best_lap(progress);
    return progress->standing == STANDING_FINISHED ||
           fault_add(faults, world->track->source.line, at,
                     "a rival could not get round: its time ran out near %.0f %.0f", at.x, at.y);
}

static bool judge_arena(const struct world *world, double *seconds, struct track_faults *faults)
{
    const struct track_source *source = &world->track->source;
    bool all = true;
    *seconds = 0;
    for (int i = 0; i < source->hunter_count; i++) {
        const struct source_point *hunter = &source->hunters[i];
        *seconds = real_max(*seconds, world->pursuit.reached[i]);
        if (world->pursuit.reached[i] == 0)
            all = fault_add(
                faults, hunter->line, hunter->at,
                "the hunter at %g %g cannot reach the player: open a way at least %g m wide",
                hunter->at.x, hunter->at.y, 2 * CAR_RADIUS_M + 1);
    }
    return all;
}

bool inspection_run(const struct track *track, double *seconds, struct track_faults *faults)
{
    const bool arena = track->source.kind == TRACK_ARENA;
    const struct race_plan plan = {
        .rules = {.laps = LAPS, .cars = 1, .parked = arena},
        .difficulty = DIFFICULTY_NORMAL,
    };
    struct race *race = race_new(track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    const bool playable = (arena ? judge_arena : judge_road)(&race->world, seconds, faults);
    race_free(race);
    return playable;
}
