/* Finds a road's corners, and grades how a player times each one. */
#ifndef DRIFTTY_GAME_CORNER_H
#define DRIFTTY_GAME_CORNER_H

#include "driftty/game/event.h"
#include "driftty/track/track.h"

struct world;

enum corner_grade { CORNER_EARLY, CORNER_PERFECT, CORNER_LATE, CORNER_GRADES };

/* A run of road that bends one way. Gates are counted as track_gate counts, and distances over
 * all laps. */
struct corner {
    int side; /* -1 for left, 1 for right; 0 for none */
    int end_gate;
    double entry, exit; /* metres */
    double turn;        /* radians, never negative */
};

/* One car's way through the corner that it is in, or else the next. */
struct cornering {
    struct corner corner;
    double sharpness; /* of its opening, from 0 to 1 */
    bool steering;    /* toward the corner's side, in the last step */
    bool turned_in;   /* it has begun to steer for this corner */
    bool entered, too_slow, graded;
    enum corner_grade timing;
};

/* The way that the road runs at that distance, over `range` half widths before and after. That
 * leaves out the wiggles which a driver cuts. */
vec2 corner_road_course(const struct track *track, double distance, double range);
/* The first corner from that gate on, or none if a whole lap has none. */
struct corner corner_after(const struct track *track, int gate);
/* Whether the road turns to that side where the car is, or is about to. */
bool corner_turns(const struct world *world, int car, int side);

/* The grades of a player's first laps, in order. One that was too slow for a grade is
 * CORNER_GRADES. */
enum { CORNER_LOG_LAPS = 3, CORNER_LOG_PER_LAP = 24 };
struct corner_log {
    uint8_t grades[CORNER_LOG_LAPS][CORNER_LOG_PER_LAP];
    uint8_t counts[CORNER_LOG_LAPS];
};

void corner_update(struct world *world, int car, struct events *events);
/* The car hit a wall. `normal` points from the wall to the car. */
void corner_wall_hit(struct world *world, int car, vec2 normal, struct events *events);

#endif
