#include "track/build.h"

#include "driftty/base/trig.h"

#define START_CLEARANCE_M (TRACK_CAR_WIDTH_M / 2)
#define NEAR_MISS_M 5.0
#define SIGHT_M 150.0
#define SIGHT_SPREAD_RAD (10 * TRIG_DEGREE)

enum { HEADINGS = 16 };

static bool check_start(const struct track *track, const struct source_point *start,
                        const char *who, struct track_faults *faults)
{
    const char *where = track_placement_fault(track, start->at);
    if (!where && track_near_wall(track, start->at, START_CLEARANCE_M))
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

/* How far a car can see that way, as a fraction of SIGHT_M; a slit does not count. */
static double sight_ahead(const struct track *track, vec2 from, double heading)
{
    double least = 1;
    for (int ray = -1; ray <= 1; ray++) {
        const vec2 way = trig_direction(heading + ray * SIGHT_SPREAD_RAD);
        least =
            real_min(least, track_ray(track, (struct segment){from, vec_step(from, way, SIGHT_M)}));
    }
    return least;
}

static struct pose face_open_space(const struct track *track, vec2 at)
{
    struct pose pose = {.at = at};
    double best = 0;
    for (int i = 0; i < HEADINGS; i++) {
        const double heading = trig_wrap(i * TRIG_TURN / HEADINGS);
        const double seen = sight_ahead(track, at, heading);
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
            if (track_ray(track, (struct segment){first.at, at}) == 1 &&
                track_disc_fits(track, at, START_CLEARANCE_M))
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

bool arena_build(struct track *track, struct track_faults *faults)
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

bool arena_set_starts(struct track *track, struct track_faults *faults)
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
