#include "track/build.h"

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

#define POLE_GAP_M 6.0
#define SLOT_GAP_M 5.5
#define SLOT_CLEARANCE_M 2.4
#define GRID_MAX_M 600.0
#define LANE_FRACTION 0.42
#define LANE_MAX_M 5.5
#define BOX_ROW_GAP_M 260.0
/* Where a row is in its part of the lap. */
#define BOX_ROW_FRACTION 0.45
#define BOX_GAP_M 5.5

enum { MOST_IN_ROW = 5 };

static vec2 beside(struct track_spot spot, double offset)
{
    return vec_step(spot.centre, vec_right(spot.direction), offset);
}

/* In a tight corner, a point beside the centre line can fall on another car, over the line, or
 * beside another part of the corner. */
static bool slot_fits(const struct track *track, int filled, vec2 at, struct track_spot spot)
{
    for (int i = 0; i < filled; i++)
        if (vec_distance(track->grid[i].at, at) < 2 * SLOT_CLEARANCE_M)
            return false;
    int gate = spot.gate - track->gate_count;
    return track_follow(track, &gate, at) < -SLOT_CLEARANCE_M &&
           vec_dot(track_gate(track, gate)->forward, spot.direction) > 0 &&
           track_encloses(track, at) && track_disc_fits(track, at, SLOT_CLEARANCE_M);
}

static bool set_grid(struct track *track, struct track_faults *faults)
{
    int filled = 0;
    for (int row = 0; filled < TRACK_GRID_SLOTS; row++) {
        const double back = POLE_GAP_M + row * SLOT_GAP_M;
        if (back > real_min(track->length - POLE_GAP_M, GRID_MAX_M))
            return fault_add(faults, track->source.line, track->gates[0].centre,
                             "there is no room for a grid of %d cars; clear or lengthen the road "
                             "before the finish",
                             TRACK_GRID_SLOTS);
        const struct track_spot spot = track_spot_at(track, -back);
        const double lane = real_min(spot.half_width * LANE_FRACTION, LANE_MAX_M);
        const vec2 at = beside(spot, row % 2 ? -lane : lane);
        if (slot_fits(track, filled, at, spot))
            track->grid[filled++] = (struct pose){at, trig_angle(spot.direction)};
    }
    return true;
}

static void add_box_rows(struct track *track)
{
    const int rows =
        int_clamp(int_round(track->length / BOX_ROW_GAP_M), 1, SOURCE_BOXES / MOST_IN_ROW);
    for (int row = 0; row < rows; row++) {
        const struct track_spot spot =
            track_spot_at(track, track->length * (row + BOX_ROW_FRACTION) / rows);
        const int count = int_clamp(int_floor(2 * spot.half_width / BOX_GAP_M), 2, MOST_IN_ROW);
        for (int i = 0; i < count; i++) {
            const vec2 at = beside(spot, (i - (count - 1) / 2.0) * BOX_GAP_M);
            if (!track_in_obstacle(track, at))
                *LIST_PUSH(track->boxes, track->box_count) = at;
        }
    }
}

static bool set_boxes(struct track *track, struct track_faults *faults)
{
    bool valid = true;
    for (int i = 0; i < track->source.box_count; i++) {
        const struct source_point *box = &track->source.boxes[i];
        const char *where = track_placement_fault(track, box->at);
        if (where)
            valid = fault_add(faults, box->line, box->at,
                              "the box at %g %g is %s; put it where a car can reach it", box->at.x,
                              box->at.y, where);
        *LIST_PUSH(track->boxes, track->box_count) = box->at;
    }
    if (track->box_count == 0 && track->gate_count > 0)
        add_box_rows(track);
    return valid;
}

struct builder {
    bool (*build_ground)(struct track *track, struct track_faults *faults);
    bool (*set_starts)(struct track *track, struct track_faults *faults);
};

static const struct builder builders[TRACK_KINDS] = {
    [TRACK_TILES] = {tiles_build, set_grid},
    [TRACK_CIRCUIT] = {circuit_build, set_grid},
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
                       builder->set_starts(track, faults) && set_boxes(track, faults);
    if (!built)
        track_free(track);
    return built;
}
