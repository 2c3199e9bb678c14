#include "support/track_check.h"

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/store/track_file.h"
#include "driftty/track/track.h"
#include "support/suite.h"

#define ROUNDING_M 1e-4

static struct segment shortened(const struct gate *gate)
{
    return (struct segment){vec_lerp(gate->left, gate->right, 0.001),
                            vec_lerp(gate->left, gate->right, 0.999)};
}

static bool crosses_a_gate(const struct track *track, int index)
{
    const struct segment own = shortened(&track->gates[index]);
    struct spatial_search near = spatial_grid_search(&track->strip_index, segment_bounds(own));
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near)) {
        const struct segment other = shortened(&track->gates[i]);
        const bool parallel =
            fabs(vec_cross(track->gates[i].forward, track->gates[index].forward)) < 1e-9;
        if (!parallel && track_same_level(track, i, index) && segment_cross(own, other, NULL))
            return true;
    }
    return false;
}

static const char *check_strip(const struct track *track, int index)
{
    const struct gate *gate = &track->gates[index];
    const struct gate *next = track_gate(track, index + 1);
    const struct segment across = {gate->left, gate->right};
    if (vec_distance(segment_nearest(across, gate->centre), gate->centre) > ROUNDING_M)
        return "a centre is off its gate";
    if (vec_dot(gate->forward, gate->direction) <= 0)
        return "a gate faces backwards";
    if (!track_near_wall(track, index, gate->left, ROUNDING_M) ||
        !track_near_wall(track, index, gate->right, ROUNDING_M))
        return "a gate stops short of the barrier";
    if (crosses_a_gate(track, index))
        return "two gates cross";
    for (int lane = 1; lane < 10; lane += 4) {
        const vec2 point = vec_lerp(vec_lerp(gate->left, gate->right, lane / 10.0),
                                    vec_lerp(next->left, next->right, lane / 10.0), 0.5);
        struct track_spot spot;
        int followed = index + (lane == 1 ? -1 : 1);
        track_follow(track, &followed, point);
        if (!track_locate(track, point, &spot) || followed != index ||
            (spot.gate != index && track_same_level(track, spot.gate, index)))
            return "a point is not after its own gate";
    }
    return NULL;
}

static const char *check_slot(const struct track *track, int slot)
{
    const struct pose *pose = &track->grid[slot];
    const int gate = track_gate_of(track, track->grid_gates[slot], pose->at);
    const struct track_spot spot = track_spot_after(track, gate, pose->at);
    if (!track_encloses(track, pose->at) ||
        !track_disc_fits(track, gate, pose->at, TRACK_CAR_WIDTH_M / 2))
        return "a car starts in a wall";
    if (vec_dot(trig_direction(pose->heading), track->gates[spot.gate].forward) <= 0)
        return "a car starts facing backwards";
    if (track->length - spot.distance > 200)
        return "a car starts far from the line, or over it";
    for (int other = 0; other < slot; other++)
        if (vec_distance(track->grid[other].at, pose->at) < TRACK_CAR_WIDTH_M)
            return "two cars start on each other";
    return NULL;
}

const char *track_check_road(const struct track *track)
{
    const char *broken = NULL;
    for (int i = 0; !broken && i < track->gate_count; i++)
        broken = check_strip(track, i);
    for (int i = 0; !broken && i < TRACK_GRID_SLOTS; i++)
        broken = check_slot(track, i);
    return broken;
}

struct track_source track_check_random_circuit(struct rng *rng)
{
    struct track_source source = {.kind = TRACK_CIRCUIT, .runoff = 4 * rng_below(rng, 6)};
    const int count = 3 + rng_below(rng, 14);
    const double way = rng_chance(rng, 0.5) ? 1 : -1;
    const double size = rng_between(rng, 100, 300);
    for (int i = 0; i < count; i++) {
        const double angle = way * TRIG_TURN * (i + rng_between(rng, -0.3, 0.3)) / count;
        const vec2 at = vec_scale(trig_direction(angle), size * rng_between(rng, 0.35, 1));
        *LIST_PUSH(source.nodes, source.node_count) =
            (struct source_node){.at = at, .width = rng_between(rng, 10, 30)};
    }
    return source;
}

struct track_source track_check_ring(int nodes, double radius)
{
    struct track_source source = {.kind = TRACK_CIRCUIT, .runoff = ROAD_DEFAULT_RUNOFF_M};
    for (int i = 0; i < nodes; i++)
        *LIST_PUSH(source.nodes, source.node_count) = (struct source_node){
            .at = vec_scale(trig_direction(TRIG_TURN * i / nodes), radius),
            .width = ROAD_DEFAULT_WIDTH_M,
        };
    return source;
}

void track_check_load(struct track *track, const char *text)
{
    struct error error = {0};
    ck_assert_msg(track_file_load_bytes("t.track", text, strlen(text), track, NULL, &error), "%s",
                  error.text);
}

void track_check_refused(const char *text, const char *part)
{
    struct track track;
    struct error error = {0};
    ck_assert_msg(!track_file_load_bytes("t.track", text, strlen(text), &track, NULL, &error),
                  "accepted, but expected \"%s\"", part);
    ck_assert_contains(error.text, part);
}
