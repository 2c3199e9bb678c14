#include "driftty/game/track_mesh.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

#define CORNER_MARGIN_M 1.5

enum { CORE_POINTS = 12 };

/* The ground that a mover never leaves is as solid as any obstacle. */
static struct polygon mover_core(const struct source_mover *mover, vec2 points[CORE_POINTS])
{
    const double radius = mover_core_radius(mover);
    for (int i = 0; i < CORE_POINTS; i++)
        points[i] =
            vec_step(mover_core_centre(mover), trig_direction(i * TRIG_TURN / CORE_POINTS), radius);
    return (struct polygon){points, radius > 0 ? CORE_POINTS : 0};
}

void track_mesh_build(struct nav_mesh *mesh, const struct track *track)
{
    const struct track_source *source = &track->source;
    vec2 cores[SOURCE_MOVERS][CORE_POINTS];
    struct polygon *solids = LIST_CLONE(track->obstacles, track->obstacle_count);
    int solid_count = track->obstacle_count;
    for (int i = 0; i < source->mover_count; i++)
        *LIST_PUSH(solids, solid_count) = mover_core(&source->movers[i], cores[i]);

    const int gates = track->gate_count;
    vec2 *barriers = MEMORY_NEW(vec2, 2 * gates);
    for (int i = 0; i < gates; i++) {
        barriers[i] = track->gates[i].left;
        barriers[gates + i] = track->gates[i].right;
    }
    /* An arena has no gates, and a road no boundary. */
    const struct polygon outlines[] = {{source->boundary, gates ? 0 : source->boundary_count},
                                       {barriers, gates},
                                       {barriers + gates, gates}};
    const struct nav_space space = {
        .rings = outlines,
        .ring_count = COUNT_OF(outlines),
        .obstacles = solids,
        .obstacle_count = solid_count,
        .walls = track->walls + track->barrier_count,
        .wall_count = track->wall_count - track->barrier_count,
        .radius = TRACK_CAR_WIDTH_M / 2,
        .margin = CORNER_MARGIN_M,
    };
    nav_mesh_build(mesh, &space);
    free(barriers);
    free(solids);
}
