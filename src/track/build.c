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

#define START_CLEARANCE_M (TRACK_CAR_WIDTH_M / 2)
#define NEAR_MISS_M 5.0
#define SIGHT_M 150.0
#define SIGHT_SPREAD_RAD (10 * TRIG_DEGREE)

enum { HEADINGS = 16 };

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
           track_encloses(track, at) && track_disc_fits(track, gate, at, SLOT_CLEARANCE_M);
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
        track->grid_gates[filled] = spot.gate;
        if (slot_fits(track, filled, at, spot))
            track->grid[filled++] = (struct pose){at, trig_angle(spot.direction)};
    }
    return true;
}

static void add_box(struct track *track, int gate, vec2 at)
{
    *LIST_PUSH(track->boxes, track->box_count) = at;
    track->box_gates[track->box_count - 1] = gate;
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
            if (track_is_deck(track, spot.gate) || !track_in_obstacle(track, at))
                add_box(track, spot.gate, at);
        }
    }
}

static bool set_boxes(struct track *track, struct track_faults *faults)
{
    track->box_gates = MEMORY_NEW(int, SOURCE_BOXES);
    bool valid = true;
    for (int i = 0; i < track->source.box_count; i++) {
        const struct source_point *box = &track->source.boxes[i];
        const char *where = track_placement_fault(track, box->at);
        if (where)
            valid = fault_add(faults, box->line, box->at,
                              "the box at %g %g is %s; put it where a car can reach it", box->at.x,
                              box->at.y, where);
        struct track_spot spot = {0};
        track_locate(track, box->at, &spot);
        add_box(track, spot.gate, box->at);
    }
    if (track->box_count == 0 && track->gate_count > 0)
        add_box_rows(track);
    return valid;
}

static bool check_start(const struct track *track, const struct source_point *start,
                        const char *who, struct track_faults *faults)
{
    const char *where = track_placement_fault(track, start->at);
    if (!where && track_near_wall(track, 0, start->at, START_CLEARANCE_M))
        where = "against a wall";
    for (int i = 0; !where && i < track->source.mover_count; i++) {
        const struct source_mover *mover = &track->source.movers[i];
        if (vec_distance(mover->from, start->at) < mover->radius + START_CLEARANCE_M)
            where = "inside a mover";
    }
    return !where || fault_add(faults, start->line, start->at,
                               "the %s at %g %g starts %s; a car needs %g m of room all round", who,
                               start->at.x, start->at.y, where, START_CLEARANCE_M);
}

/* The heading with the furthest view; a slit does not count. */
static struct pose face_open_space(const struct track *track, vec2 at)
{
    struct pose pose = {.at = at};
    double best = 0;
    for (int i = 0; i < HEADINGS; i++) {
        const double heading = trig_wrap(i * TRIG_TURN / HEADINGS);
        double seen = 1;
        for (int ray = -1; ray <= 1; ray++) {
            const vec2 end =
                vec_step(at, trig_direction(heading + ray * SIGHT_SPREAD_RAD), SIGHT_M);
            seen = real_min(seen, track_ray(track, 0, (struct segment){at, end}));
        }
        if (seen > best) {
            best = seen;
            pose.heading = heading;
        }
    }
    return pose;
}

/* Beside the first player if a car fits there, and in sight. In a space too small for two cars,
 * they start on one spot and push each other apart. */
static vec2 second_start(const struct track *track, struct pose first)
{
    static const double distances[] = {8, 5, 12, 18, 26};
    for (int attempt = 0; attempt < COUNT_OF(distances); attempt++) {
        for (int i = 0; i < HEADINGS; i++) {
            const int turn = HEADINGS / 4 + i / 2 + i % 2 * HEADINGS / 2;
            const vec2 way = trig_direction(first.heading + turn * TRIG_TURN / HEADINGS);
            const vec2 at = vec_step(first.at, way, distances[attempt]);
            if (track_ray(track, 0, (struct segment){first.at, at}) == 1 &&
                track_disc_fits(track, 0, at, START_CLEARANCE_M))
                return at;
        }
    }
    return first.at;
}

bool arena_move_start_inside(const struct track_source *source, vec2 *start)
{
    const struct polygon boundary = {source->boundary, source->boundary_count};
    if (boundary.count < 3 || polygon_contains(boundary, *start))
        return false;
    const vec2 edge = polygon_nearest(boundary, *start);
    const double outside = vec_distance(*start, edge);
    if (outside == 0 || outside > NEAR_MISS_M)
        return false;
    const vec2 inside = vec_lerp(*start, edge, 1 + TRACK_CAR_WIDTH_M / outside);
    const vec2 whole = vec(int_round(inside.x), int_round(inside.y));
    if (!polygon_contains(boundary, whole) ||
        vec_distance(whole, polygon_nearest(boundary, whole)) <= START_CLEARANCE_M)
        return false;
    *start = whole;
    return true;
}

/* An arena is a boundary with no road in it. */
static bool arena_build(struct track *track, struct track_faults *faults)
{
    const struct track_source *source = &track->source;
    const struct polygon boundary = {source->boundary, source->boundary_count};
    for (int i = 0; i < boundary.count; i++) {
        const struct segment edge = polygon_edge(boundary, i);
        track->length += vec_distance(edge.a, edge.b);
    }
    if (boundary.count >= 3 && track->length > 0)
        return true;
    return fault_add(faults, source->line, source->player.at,
                     "an arena's boundary needs at least 3 different points");
}

/* Needs the walls. Whether the hunters can reach the player is for the navigation mesh to say. */
static bool arena_set_starts(struct track *track, struct track_faults *faults)
{
    const struct track_source *source = &track->source;
    bool valid = check_start(track, &source->player, "player", faults);
    for (int i = 0; i < source->hunter_count; i++)
        valid = check_start(track, &source->hunters[i], "hunter", faults) && valid;
    if (source->hunter_count == 0)
        valid = fault_add(faults, source->line, source->player.at,
                          "an arena needs at least one hunter");
    if (!valid)
        return false;
    track->grid[0] = face_open_space(track, source->player.at);
    track->grid[1] = face_open_space(track, second_start(track, track->grid[0]));
    return true;
}

bool track_build(struct track *track, const struct track_source *source,
                 struct track_faults *faults)
{
    static bool (*const builders[TRACK_KINDS])(struct track *, struct track_faults *) = {
        [TRACK_TILES] = tiles_build, [TRACK_CIRCUIT] = circuit_build, [TRACK_ARENA] = arena_build};
    *track = (struct track){0};
    if (!source_validate(source, faults))
        return false;
    track->source = source_clone(source);
    const bool built =
        builders[source->kind](track, faults) && walls_build(track, faults) &&
        (source->kind == TRACK_ARENA ? arena_set_starts(track, faults) : set_grid(track, faults)) &&
        set_boxes(track, faults);
    if (built)
        ground_build(track);
    else
        track_free(track);
    return built;
}
