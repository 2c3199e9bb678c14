#include "driftty/track/track.h"

#include <stdlib.h>

#include "driftty/track/arena.h"
#include "driftty/track/circuit.h"
#include "driftty/track/layout.h"
#include "driftty/track/tiles.h"
#include "driftty/track/validate.h"
#include "driftty/track/walls.h"

struct builder {
    bool (*lay_ground)(struct track *track, struct track_faults *faults);
    bool (*place_starts)(struct track *track, struct track_faults *faults);
};

static const struct builder builders[TRACK_KINDS] = {
    [TRACK_TILES] = {tiles_lay, layout_grid},
    [TRACK_CIRCUIT] = {circuit_lay, layout_grid},
    [TRACK_ARENA] = {arena_lay, arena_place_starts},
};

bool track_build(struct track *track, const struct track_source *source,
                 struct track_faults *faults)
{
    *track = (struct track){0};
    if (!validate_source(source, faults))
        return false;
    track->source = source_clone(source);
    const struct builder *builder = &builders[source->kind];
    const bool built = builder->lay_ground(track, faults) && walls_raise(track, faults) &&
                       builder->place_starts(track, faults) && layout_boxes(track, faults);
    if (!built)
        track_free(track);
    return built;
}

void track_free(struct track *track)
{
    source_free(&track->source);
    free(track->tiles);
    free(track->waypoints);
    free(track->gates);
    free(track->walls);
    free(track->obstacles);
    free(track->patches);
    free(track->patch_surfaces);
    free(track->boxes);
    buckets_free(&track->strip_index);
    buckets_free(&track->wall_index);
    buckets_free(&track->obstacle_index);
    buckets_free(&track->patch_index);
    *track = (struct track){0};
}
