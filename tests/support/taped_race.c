#include "support/taped_race.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/store/catalog.h"
#include "driftty/track/bubble.h"

static bool build_from_seed(struct track *track, uint64_t seed)
{
    struct bubble_plan plan = BUBBLE_DEFAULTS;
    plan.seed = seed;
    struct track_source source = bubble_source(&plan);
    const bool built = track_build(track, &source, NULL);
    source_free(&source);
    return built;
}

struct taped_race *taped_race_new(const char *track, struct rules rules)
{
    struct taped_race *taped = MEMORY_NEW(struct taped_race, 1);
    if (track ? !catalog_load_shipped(track, &taped->track, NULL)
              : !build_from_seed(&taped->track, rules.seed))
        abort();
    const struct race_plan plan = {rules, DIFFICULTY_NORMAL, {"Ada"}};
    taped->race = race_new(&taped->track, &plan);
    taped->recording = recording_new(taped->race);
    return taped;
}

void taped_race_free(struct taped_race *taped)
{
    recording_free(taped->recording);
    race_free(taped->race);
    track_free(&taped->track);
    free(taped);
}

void taped_race_step(struct taped_race *taped, const struct command *players)
{
    race_step(taped->race, players);
    recording_add(taped->recording);
}

const struct replay *taped_race_run(struct taped_race *taped, int tick)
{
    while (taped->race->world.tick < tick && !taped->race->world.over)
        taped_race_step(taped, NULL);
    return recording_finish(taped->recording);
}
