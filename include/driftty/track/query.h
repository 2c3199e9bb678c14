/* Questions about a built track. None costs more on a larger one, save for a binary search. */
#ifndef DRIFTTY_TRACK_QUERY_H
#define DRIFTTY_TRACK_QUERY_H

#include "driftty/track/track.h"

/* Gates are counted on over the laps, and below zero before the start. */
static inline const struct gate *track_gate(const struct track *track, int count)
{
    return &track->gates[int_wrap(count, track->gate_count)];
}

/* Moves `gate` forwards or back, one at a time, until the point lies just after it. Returns the
 * point's distance from the start, counted over the laps like the gate. */
double track_follow(const struct track *track, int *gate, vec2 point);
/* The spot of a point that lies just after that gate. */
struct track_spot track_spot_after(const struct track *track, int gate, vec2 point);
/* The centre line at any distance, which wraps. */
struct track_spot track_spot_at(const struct track *track, double distance);
/* Finds the spot of a point with no gate to start from. False outside the barriers, and in an
 * arena. */
bool track_locate(const struct track *track, vec2 point, struct track_spot *spot);

/* What lies under a point that is just after that gate; an arena ignores the gate. */
enum surface track_surface(const struct track *track, int gate, vec2 point);
/* The share of the path, up to 1, that is free before the first wall or obstacle. */
double track_ray(const struct track *track, struct segment path);
/* Whether no wall cuts the way, or either line that runs `half_width` beside it. */
bool track_way_is_clear(const struct track *track, struct segment way, double half_width);
bool track_in_obstacle(const struct track *track, vec2 point);
/* Whether the point is between the barriers, or within an arena's boundary. */
bool track_encloses(const struct track *track, vec2 point);
/* Whether a disc touches a barrier, a wall or the edge of an obstacle. */
bool track_near_wall(const struct track *track, vec2 centre, double radius);
/* Whether a disc is clear of walls and obstacles, and of everywhere that a mover goes. */
bool track_has_room(const struct track *track, vec2 centre, double radius);

#endif
