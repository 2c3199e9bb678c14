/* Gives a built road its ground: hills for it to lie on, or ground that follows its nodes. */
#include "track/build.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

/* Under a deck the ground falls away from both ends, down to the height of the lowest road. */
#define BANK_SLOPE 0.4
/* Counted as further off by this much, a deck gives way to any road on the ground. */
#define DECK_PENALTY_M 1000.0

enum { LONGEST_BANK_GATES = 100 };

static double ground_under(const struct track *track, int index, double lowest)
{
    const struct gate *gate = &track->gates[index];
    int gates = 0;
    while (gates < LONGEST_BANK_GATES && track_gate(track, index + gates)->deck &&
           track_gate(track, index - gates - 1)->deck)
        gates++;
    return real_max(gate->height - gates * SPLINE_STEP_M * BANK_SLOPE,
                    real_min(lowest, gate->height - BRIDGE_CLEARANCE_M));
}

/* Each height of the table that is under the road, or next to it, follows the nearest gate. */
static void follow_road(struct track *track)
{
    struct ground *ground = &track->ground;
    float *wanted = MEMORY_NEW(float, ground->side * ground->side);
    float *weights = MEMORY_NEW(float, ground->side * ground->side);
    double lowest = track->gates[0].height;
    for (int i = 0; i < track->gate_count; i++)
        lowest = real_min(lowest, track->gates[i].height);
    for (int i = 0; i < track->gate_count; i++) {
        const struct gate *gate = &track->gates[i];
        const double height = ground_under(track, i, lowest);
        const double range = (gate->half_width + track->source.runoff) * ground->per_metre + 1;
        const struct box area = box_around(vec_scale(gate->centre, ground->per_metre), range);
        for (int y = int_floor(area.min.y); y <= area.max.y; y++) {
            for (int x = int_floor(area.min.x); x <= area.max.x; x++) {
                const vec2 gap = vec_step(gate->centre, vec(x, y), -1 / ground->per_metre);
                const int at = int_wrap(y, ground->side) * ground->side + int_wrap(x, ground->side);
                const double weight = 1 / (1 + vec_length(gap) + gate->deck * DECK_PENALTY_M);
                if (vec_length(gap) * ground->per_metre > range || weight <= weights[at])
                    continue;
                weights[at] = (float)weight;
                wanted[at] = (float)(height - gate->slope * vec_dot(gap, gate->direction));
            }
        }
    }
    ground_fit(ground, wanted, weights);
    free(wanted);
    free(weights);
}

void heights_build(struct track *track)
{
    const struct track_source *source = &track->source;
    if (track->has_node_heights) {
        const vec2 size = vec_sub(track->bounds.max, track->bounds.min);
        track->ground = ground_make(source->hills, vec(0, 0), real_max(size.x, size.y));
        follow_road(track);
    } else if (source_has_heights(source)) {
        /* A track of tiles is the same wherever its picture starts, so its hills move with it. */
        track->ground =
            ground_make(source->hills, track->tile_count ? track->waypoints[0].at : vec(0, 0), 0);
        for (int i = 0; i < track->gate_count; i++) {
            struct gate *gate = &track->gates[i];
            gate->height = ground_height(&track->ground, gate->centre);
            gate->slope = vec_dot(ground_slope(&track->ground, gate->centre), gate->direction);
        }
    }
}
