#include "driftty/track/track.h"

#include <stdlib.h>

#include "driftty/track/arena.h"
#include "driftty/track/tiles.h"
#include "track/circuit.h"
#include "track/placement.h"
#include "track/walls.h"

struct builder {
    bool (*build_ground)(struct track *track, struct track_faults *faults);
    bool (*set_starts)(struct track *track, struct track_faults *faults);
};

static const struct builder builders[TRACK_KINDS] = {
    [TRACK_TILES] = {tiles_build, placement_grid},
    [TRACK_CIRCUIT] = {circuit_build, placement_grid},
    [TRACK_ARENA] = {arena_build, arena_set_starts},
};

bool track_build(struct track *track, const struct track_source *source,
                 struct track_faults *faults)
{
    *track = (struct track){0};
    if (!source_validate(source, faults))
        return false;
    track->source = source_clone(source);
    const struct builder *builder = &builders[source->kind];
    const bool built = builder->build_ground(track, faults) && walls_build(track, faults) &&
                       builder->set_starts(track, faults) && placement_boxes(track, faults);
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
    spatial_grid_free(&track->strip_index);
    spatial_grid_free(&track->wall_index);
    spatial_grid_free(&track->obstacle_index);
    spatial_grid_free(&track->patch_index);
    *track = (struct track){0};
}
