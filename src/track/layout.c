#include "driftty/track/layout.h"

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/track/query.h"

#define POLE_GAP_M 6.0
#define SLOT_GAP_M 5.5
#define SLOT_ROOM_M 2.4
#define LANE_SHARE 0.42
#define LANE_MAX_M 5.5
#define BOX_ROW_GAP_M 260.0
#define BOX_GAP_M 5.5

static vec2 beside(struct track_spot spot, double offset)
{
    return vec_step(spot.centre, vec_right(spot.direction), offset);
}

bool layout_grid(struct track *track, struct track_faults *faults)
{
    int filled = 0;
    for (int row = 0; filled < TRACK_GRID_SLOTS; row++) {
        const double back = POLE_GAP_M + row * SLOT_GAP_M;
        if (back > track->length - POLE_GAP_M)
            return fault_add(faults, track->source.line, track->gates[0].centre,
                             "there is no room on the road for a grid of %d cars",
                             TRACK_GRID_SLOTS);
        const struct track_spot spot = track_spot_at(track, -back);
        const double lane = real_min(spot.half_width * LANE_SHARE, LANE_MAX_M);
        const vec2 at = beside(spot, row % 2 ? -lane : lane);
        if (track_has_room(track, at, SLOT_ROOM_M))
            track->grid[filled++] = (struct pose){at, trig_angle(spot.direction)};
    }
    return true;
}

void layout_boxes(struct track *track)
{
    for (int i = 0; i < track->source.box_count; i++)
        *LIST_PUSH(track->boxes, track->box_count) = track->source.boxes[i].at;
    if (track->box_count > 0 || track->gate_count == 0)
        return;

    enum { MOST_IN_ROW = 5 };
    const int rows =
        int_clamp(int_round(track->length / BOX_ROW_GAP_M), 1, SOURCE_BOXES / MOST_IN_ROW);
    for (int row = 0; row < rows; row++) {
        const struct track_spot spot = track_spot_at(track, track->length * (row + 0.45) / rows);
        const int count = int_clamp(int_floor(2 * spot.half_width / BOX_GAP_M), 2, MOST_IN_ROW);
        for (int i = 0; i < count; i++) {
            const vec2 at = beside(spot, (i - (count - 1) / 2.0) * BOX_GAP_M);
            if (!track_in_obstacle(track, at))
                *LIST_PUSH(track->boxes, track->box_count) = at;
        }
    }
}
