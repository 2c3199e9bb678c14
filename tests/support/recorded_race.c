#include "support/recorded_race.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/store/catalog.h"
#include "driftty/track/layout.h"
#include "driftty/track/track.h"

static bool build_from_seed(struct track *track, uint64_t seed)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = seed;
    struct track_source source = layout_source(LAYOUT_RING, &plan);
    const bool built = track_build(track, &source, NULL);
    source_free(&source);
    return built;
}

struct recorded_race *recorded_race_new(const char *track, struct rules rules)
{
    struct recorded_race *recorded = MEMORY_NEW(struct recorded_race, 1);
    if (track ? !catalog_load_shipped(track, &recorded->track, NULL)
              : !build_from_seed(&recorded->track, rules.seed))
        abort();
    const struct race_plan plan = {rules, DIFFICULTY_NORMAL, .names = {"Ada"}};
    recorded->race = race_new(&recorded->track, &plan);
    recorded->recording = recording_new(recorded->race);
    return recorded;
}

void recorded_race_free(struct recorded_race *recorded)
{
    recording_free(recorded->recording);
    race_free(recorded->race);
    track_free(&recorded->track);
    free(recorded);
}

void recorded_race_step(struct recorded_race *recorded, const struct command *players)
{
    race_step(recorded->race, players);
    recording_add(recorded->recording);
}

const struct replay *recorded_race_run(struct recorded_race *recorded, int tick)
{
    while (recorded->race->world.tick < tick && !recorded->race->world.over)
        recorded_race_step(recorded, NULL);
    return recording_finish(recorded->recording);
}
