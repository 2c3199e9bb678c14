#include "track/build.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

/* More gates than anything crosses in one move; it ends the walk for a point far off the road. */
enum { FOLLOW_LIMIT = 64 };

void track_measure_gates(struct track *track)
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
}

void track_free(struct track *track)
{
    source_free(&track->source);
    ground_free(&track->ground);
    free(track->tiles);
    free(track->waypoints);
    free(track->gates);
    free(track->walls);
    free(track->obstacles);
    free(track->patches);
    free(track->patch_surfaces);
    free(track->boxes);
    free(track->box_gates);
    free(track->wall_levels);
    spatial_grid_free(&track->strip_index);
    spatial_grid_free(&track->wall_index);
    spatial_grid_free(&track->obstacle_index);
    spatial_grid_free(&track->patch_index);
    *track = (struct track){0};
}

static double ahead_of(const struct gate *gate, vec2 point)
{
    return vec_dot(vec_sub(point, gate->left), gate->forward);
}

static double strip_length(const struct track *track, int index)
{
    const double end =
        index + 1 < track->gate_count ? track->gates[index + 1].distance : track->length;
    return end - track->gates[index].distance;
}

static const struct gate *gate_after(const struct track *track, int index)
{
    return &track->gates[index + 1 < track->gate_count ? index + 1 : 0];
}

static double fraction_after(const struct track *track, int index, vec2 point)
{
    const double past = ahead_of(&track->gates[index], point);
    const double to_go = -ahead_of(gate_after(track, index), point);
    return past <= 0 ? 0 : to_go <= 0 ? 1 : past / (past + to_go);
}

static struct track_spot spot_between(const struct track *track, int index, double fraction)
{
    const struct gate *gate = &track->gates[index];
    const struct gate *next = gate_after(track, index);
    return (struct track_spot){
        .gate = index,
        .distance = gate->distance + fraction * strip_length(track, index),
        .centre = vec_lerp(gate->centre, next->centre, fraction),
        .direction = vec_unit(vec_lerp(gate->direction, next->direction, fraction)),
        .half_width = real_lerp(gate->half_width, next->half_width, fraction),
    };
}

double track_follow(const struct track *track, int *gate, vec2 point)
{
    int index = int_wrap(*gate, track->gate_count);
    for (int moves = 0; moves < FOLLOW_LIMIT; moves++) {
        if (ahead_of(&track->gates[index], point) < 0)
            --*gate;
        else if (ahead_of(gate_after(track, index), point) >= 0)
            ++*gate;
        else
            break;
        index = int_wrap(*gate, track->gate_count);
    }
    const int laps = (*gate - index) / track->gate_count;
    return laps * track->length + track->gates[index].distance +
           fraction_after(track, index, point) * strip_length(track, index);
}

int track_gate_of(const struct track *track, int near, vec2 point)
{
    if (track->gate_count == 0)
        return 0;
    track_follow(track, &near, point);
    return int_wrap(near, track->gate_count);
}

struct track_spot track_spot_after(const struct track *track, int gate, vec2 point)
{
    const int index = int_wrap(gate, track->gate_count);
    struct track_spot spot = spot_between(track, index, fraction_after(track, index, point));
    spot.offset = vec_cross(spot.direction, vec_sub(point, spot.centre));
    return spot;
}

struct track_spot track_spot_at(const struct track *track, double distance)
{
    distance -= track->length * floor(distance / track->length);
    int low = 0;
    int high = track->gate_count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (track->gates[middle].distance <= distance)
            low = middle;
        else
            high = middle - 1;
    }
    return spot_between(track, low,
                        (distance - track->gates[low].distance) / strip_length(track, low));
}

bool track_locate(const struct track *track, vec2 point, struct track_spot *spot)
{
    bool found = false;
    FOR_EACH_NEAR (i, &track->strip_index, box_around(point, 0)) {
        const struct gate *gate = &track->gates[i];
        const struct gate *next = gate_after(track, i);
        const vec2 corners[] = {gate->left, next->left, next->right, gate->right};
        if (!polygon_contains((struct polygon){corners, COUNT_OF(corners)}, point) ||
            (found && gate->height < track->gates[spot->gate].height))
            continue;
        *spot = track_spot_after(track, i, point);
        found = true;
        if (!gate->level.under)
            break;
    }
    return found;
}

double track_height(const struct track *track, int gate, vec2 point)
{
    if (!track->has_node_heights)
        return ground_height(&track->ground, point);
    const int index = int_wrap(gate, track->gate_count);
    return real_lerp(track->gates[index].height, gate_after(track, index)->height,
                     fraction_after(track, index, point));
}

vec2 track_slope(const struct track *track, int gate, vec2 point)
{
    if (!track->has_node_heights)
        return ground_slope(&track->ground, point);
    const int index = int_wrap(gate, track->gate_count);
    const struct gate *before = &track->gates[index];
    const struct gate *after = gate_after(track, index);
    return vec_lerp(vec_scale(before->direction, before->slope),
                    vec_scale(after->direction, after->slope), fraction_after(track, index, point));
}

/* The last of the polygons that holds the point, or -1. */
static int topmost(const struct spatial_grid *index, const struct polygon *polygons, vec2 point)
{
    int top = -1;
    FOR_EACH_NEAR (i, index, box_around(point, 0))
        if (i > top && polygon_contains(polygons[i], point))
            top = i;
    return top;
}

static double right_of(vec2 from, vec2 to, vec2 point)
{
    return vec_cross(vec_sub(to, from), vec_sub(point, from));
}

enum surface track_surface(const struct track *track, int gate, vec2 point)
{
    const int patch = track->patch_count ? topmost(&track->patch_index, track->patches, point) : -1;
    if (patch >= 0 && !track_is_deck(track, gate))
        return track->patch_surfaces[patch];
    if (track->source.kind != TRACK_CIRCUIT)
        return SURFACE_ASPHALT;
    const int index = int_wrap(gate, track->gate_count);
    const struct gate *before = &track->gates[index];
    const struct gate *after = gate_after(track, index);
    const bool off = right_of(before->left_edge, after->left_edge, point) < 0 ||
                     right_of(before->right_edge, after->right_edge, point) > 0;
    return off ? SURFACE_GRASS : SURFACE_ASPHALT;
}

double track_ray(const struct track *track, int gate, struct segment path)
{
    const struct level level = track_level(track, gate);
    double free_fraction = 1;
    FOR_EACH_NEAR (i, &track->wall_index, segment_bounds(path)) {
        double fraction = 1;
        if (segment_cross(path, track->walls[i], &fraction) &&
            levels_meet(level, track->wall_levels[i]))
            free_fraction = real_min(free_fraction, fraction);
    }
    return free_fraction;
}

bool track_way_is_clear(const struct track *track, int gate, struct segment way, double half_width)
{
    const vec2 across = vec_right(vec_unit(vec_sub(way.b, way.a)));
    for (int side = -1; side <= 1; side++) {
        const vec2 shift = vec_scale(across, side * half_width);
        if (track_ray(track, gate, (struct segment){vec_add(way.a, shift), vec_add(way.b, shift)}) <
            1)
            return false;
    }
    return true;
}

bool track_in_obstacle(const struct track *track, vec2 point)
{
    return topmost(&track->obstacle_index, track->obstacles, point) >= 0;
}

bool track_encloses(const struct track *track, vec2 point)
{
    const struct track_source *source = &track->source;
    struct track_spot spot;
    if (source->kind == TRACK_ARENA)
        return polygon_contains((struct polygon){source->boundary, source->boundary_count}, point);
    return track_locate(track, point, &spot);
}

bool track_near_wall(const struct track *track, int gate, vec2 centre, double radius)
{
    FOR_EACH_NEAR (i, &track->wall_index, box_around(centre, radius))
        if (segment_distance(track->walls[i], centre) < radius &&
            levels_meet(track_level(track, gate), track->wall_levels[i]))
            return true;
    return false;
}

bool track_disc_fits(const struct track *track, int gate, vec2 centre, double radius)
{
    if (track_near_wall(track, gate, centre, radius))
        return false;
    if (track_is_deck(track, gate))
        return true;
    for (int i = 0; i < track->source.mover_count; i++) {
        const struct source_mover *mover = &track->source.movers[i];
        if (segment_distance((struct segment){mover->from, mover->to}, centre) <
            radius + mover->radius)
            return false;
    }
    return !track_in_obstacle(track, centre);
}

const char *track_placement_fault(const struct track *track, vec2 point)
{
    if (track_in_obstacle(track, point))
        return "inside an obstacle";
    if (track_encloses(track, point))
        return NULL;
    return track->source.kind == TRACK_ARENA ? "outside the boundary" : "beyond the barriers";
}
