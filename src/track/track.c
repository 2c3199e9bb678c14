#include "driftty/track/track.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/track/layout.h"
#include "driftty/track/query.h"
#include "driftty/track/tiles.h"

static void measure_gates(struct track *track)
{
    struct box *boxes = MEMORY_NEW(struct box, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        struct gate *gate = &track->gates[i];
        const struct gate *next = track_gate(track, i + 1);
        const double span = vec_distance(gate->centre, next->centre);
        gate->forward = vec_right(vec_unit(vec_sub(gate->left, gate->right)));
        gate->distance = track->length;
        gate->curvature = trig_between(gate->direction, next->direction) / span;
        track->length += span;
        boxes[i] = segment_bounds((struct segment){gate->left, gate->right});
        boxes[i] = box_include(box_include(boxes[i], next->left), next->right);
    }
    buckets_build(&track->strip_index, boxes, track->gate_count);
    free(boxes);
}

static void add_wall(struct track *track, vec2 a, vec2 b)
{
    *LIST_PUSH(track->walls, track->wall_count) = (struct segment){a, b};
}

static void raise_walls(struct track *track)
{
    for (int i = 0; i < track->gate_count; i++)
        add_wall(track, track->gates[i].left, track_gate(track, i + 1)->left);
    for (int i = 0; i < track->gate_count; i++)
        add_wall(track, track->gates[i].right, track_gate(track, i + 1)->right);
    track->barrier_count = track->wall_count;
    buckets_build_segments(&track->wall_index, track->walls, track->wall_count);
    track->bounds = segment_bounds(track->walls[0]);
    for (int i = 0; i < track->wall_count; i++)
        track->bounds = box_include(track->bounds, track->walls[i].b);
}

bool track_build(struct track *track, const struct track_source *source,
                 struct track_faults *faults)
{
    *track = (struct track){.source = source_clone(source)};
    bool built = tiles_lay(track, faults);
    if (built) {
        measure_gates(track);
        raise_walls(track);
        layout_boxes(track);
        built = layout_grid(track, faults);
    }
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
