/* The one model that every kind of track is built into. It never changes once built. No query costs
 * more on a larger track, save for a binary search.
 *
 * A road is a loop of strips, each the quadrilateral between two gates. Gates reach from barrier to
 * barrier, and those on one level never cross. So a drivable point lies after exactly one gate,
 * except at a bridge. A query that takes a gate answers for the level of that gate. An arena has
 * no gates, and ignores it. */
#ifndef DRIFTTY_TRACK_TRACK_H
#define DRIFTTY_TRACK_TRACK_H

#include <stddef.h>

#include "driftty/base/level.h"
#include "driftty/base/spatial_grid.h"
#include "driftty/track/ground.h"
#include "driftty/track/source.h"

enum { TRACK_GRID_SLOTS = 12, TRACK_BRIDGES = 64 };
/* The width of the widest car: a narrower gap is no way through. */
#define TRACK_CAR_WIDTH_M 4.2
/* Obstacles, walls, patches and movers stand on the ground, and every deck passes over them. */
#define TRACK_GROUND_LEVEL ((struct level){.under = 1})

struct gate {
    vec2 centre, direction; /* on the road's centre line */
    vec2 left, right;       /* the ends, on the barriers */
    vec2 forward;           /* square to the gate itself, which fans out in a trimmed corner */
    double half_width;      /* of the asphalt */
    double distance;        /* from the finish, along the centre line */
    double curvature;       /* 1 / metres up to the next gate; positive turns right */
    double speed;           /* m/s that the author gives the rivals, or 0 */
    double height;          /* of the centre */
    double slope;           /* metres gained in a metre, along the centre line */
    bool deck;              /* the strip after it is a bridge's, with open air below */
    struct level level;
    /* Where the asphalt ends on the gate. Joined up they outline it, with no fold in a corner. */
    vec2 left_edge, right_edge;
};

/* Where the centre line crosses itself. */
struct bridge {
    vec2 at;
    int over, under;  /* gates */
    double clearance; /* the least, where asphalt lies over asphalt */
};

struct waypoint {
    vec2 at;
    bool corner;
    int gate;
};

struct pose {
    vec2 at;
    double heading;
};

/* A position on the road. */
struct track_spot {
    int gate;               /* the one before it, from 0 to gate_count - 1 */
    double distance;        /* from the finish, within one lap */
    vec2 centre, direction; /* of the centre line there */
    double offset;          /* metres to the right of the centre line */
    double half_width;
};

struct track {
    struct track_source source; /* its own copy; also holds the movers and an arena's starts */
    struct box bounds;
    double length;        /* of a lap, or round an arena */
    struct ground ground; /* meets the road everywhere but under a deck */

    struct tile *tiles; /* of a tile track, in driving order from the finish */
    int tile_count;
    struct waypoint *waypoints; /* tile centres or spline nodes, in driving order */
    int waypoint_count;
    struct gate *gates; /* a few metres apart; the first is the finish line */
    int gate_count;
    bool has_node_heights;
    struct bridge bridges[TRACK_BRIDGES];
    int bridge_count;
    struct spatial_grid strip_index; /* item i lies between gate i and the next */

    /* Barriers or the boundary first, then wall shapes, then the edges of obstacles. None has zero
     * length. */
    struct segment *walls;
    struct level *wall_levels;
    int wall_count, barrier_count;
    struct spatial_grid wall_index;
    struct polygon *obstacles;
    int obstacle_count;
    struct spatial_grid obstacle_index;
    struct polygon *patches; /* where two overlap, the later one is on top */
    enum surface *patch_surfaces;
    int patch_count;
    struct spatial_grid patch_index;

    vec2 *boxes; /* the author's, or rows generated for a road that has none */
    int *box_gates;
    int box_count;
    struct pose grid[TRACK_GRID_SLOTS]; /* pole first; an arena has the two players' starts */
    int grid_gates[TRACK_GRID_SLOTS];
};

/* Builds the road or arena, the walls, the starts and the item boxes. On failure there is at least
 * one fault, and nothing to free. */
bool track_build(struct track *track, const struct track_source *source,
                 struct track_faults *faults);
void track_free(struct track *track);

/* Gates are counted on over the laps, and below zero before the start. */
static inline const struct gate *track_gate(const struct track *track, int count)
{
    return &track->gates[int_wrap(count, track->gate_count)];
}

static inline struct level track_level(const struct track *track, int gate)
{
    return track->has_node_heights ? track_gate(track, gate)->level : (struct level){0};
}

static inline bool track_same_level(const struct track *track, int gate, int other)
{
    return levels_meet(track_level(track, gate), track_level(track, other));
}

static inline bool track_is_deck(const struct track *track, int gate)
{
    return track->has_node_heights && track_gate(track, gate)->deck;
}

/* Moves `gate` forwards or back, one at a time, until the point lies just after it. Returns the
 * point's distance from the start, counted over the laps like the gate. */
double track_follow(const struct track *track, int *gate, vec2 point);
/* The gate that this would find from `near`, within one lap; 0 in an arena. */
int track_gate_of(const struct track *track, int near, vec2 point);
/* The spot of a point that lies just after that gate. */
struct track_spot track_spot_after(const struct track *track, int gate, vec2 point);
/* The centre line at any distance, which wraps. */
struct track_spot track_spot_at(const struct track *track, double distance);
/* Finds the spot of a point with no gate to start from. At a bridge it is on the highest level.
 * False outside the barriers, and in an arena. */
bool track_locate(const struct track *track, vec2 point, struct track_spot *spot);

static inline bool track_has_heights(const struct track *track)
{
    return track->ground.heights != NULL;
}

/* The height of the road at a point in the strip after that gate, or near it; 0 on a flat track. It
 * goes on smoothly past the barriers. */
double track_height(const struct track *track, int gate, vec2 point);
/* Its slope there, in the sense of ground_slope. */
vec2 track_slope(const struct track *track, int gate, vec2 point);

/* What lies under a point that is just after that gate. */
enum surface track_surface(const struct track *track, int gate, vec2 point);
/* The fraction of the path, up to 1, that is free before the first wall or obstacle. */
double track_ray(const struct track *track, int gate, struct segment path);
/* Whether no wall cuts the way, or either line that runs `half_width` beside it. */
bool track_way_is_clear(const struct track *track, int gate, struct segment way, double half_width);
bool track_in_obstacle(const struct track *track, vec2 point);
/* Whether the point is between the barriers, or within an arena's boundary. */
bool track_encloses(const struct track *track, vec2 point);
/* Whether a disc touches a barrier, a wall or the edge of an obstacle. */
bool track_near_wall(const struct track *track, int gate, vec2 centre, double radius);
/* Whether a disc is clear of walls and obstacles, and of everywhere that a mover goes. */
bool track_disc_fits(const struct track *track, int gate, vec2 centre, double radius);
/* Why nothing can be put there, as in "inside an obstacle"; or null. */
const char *track_placement_fault(const struct track *track, vec2 point);

#endif
