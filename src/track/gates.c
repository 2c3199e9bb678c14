#include "track/gates.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/track/query.h"

void gates_measure(struct track *track)
{
    struct box *boxes = MEMORY_NEW(struct box, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        struct gate *gate = &track->gates[i];
        const struct gate *next = track_gate(track, i + 1);
        const double length = vec_distance(gate->centre, next->centre);
        gate->forward = vec_right(vec_unit(vec_sub(gate->left, gate->right)));
        gate->distance = track->length;
        gate->curvature = trig_between(gate->direction, next->direction) / length;
        track->length += length;
        boxes[i] = segment_bounds((struct segment){gate->left, gate->right});
        boxes[i] = box_include(box_include(boxes[i], next->left), next->right);
    }
    spatial_grid_build(&track->strip_index, boxes, track->gate_count);
    free(boxes);
}
