/* The side bar's table: the leaderboard with each car's gap to the leader, a lone driver's laps, or
 * a pursuit's score. */
#ifndef DRIFTTY_HUD_LEADERBOARD_H
#define DRIFTTY_HUD_LEADERBOARD_H

#include "driftty/draw/scene.h"

enum { GAPS_MARKS = 1024 };

/* When the first car passed each of a row of evenly spaced marks. Starts zeroed. */
struct gaps {
    bool started;
    int first, end;           /* the marks that are known, counted from the start line */
    double times[GAPS_MARKS]; /* a ring buffer */
    double distance, time;    /* the furthest that any car has been, and when */
};

void gaps_observe(struct gaps *gaps, const struct world *world);
/* The time since the first car passed where this one is. Where that was not observed, as after a
 * seek in a replay, it is estimated from the leader's mean speed. */
double gaps_seconds(const struct gaps *gaps, const struct world *world, int car, int leader);

/* One row of a ranking: a car, or a mark that stands for several. */
struct leaderboard_row {
    int rank;   /* from 0 */
    int hidden; /* the cars from that rank on that the mark stands for; 0 in a car's row */
};

struct leaderboard_rows {
    struct leaderboard_row list[WORLD_CARS];
    int count;
};

void leaderboard_draw(const struct grid *grid, const struct view_scene *scene,
                      const struct gaps *gaps);
/* Whether a leaderboard of that width has the drift scores. */
bool leaderboard_shows_drift(const struct view_scene *scene, int width);
/* Fits a ranking of `count` cars into so many rows. They go to the ranks that are followed, the
 * leader, a mark for each gap, and then the neighbours. */
struct leaderboard_rows leaderboard_fit(const bool *followed, int count, int most_rows);
void leaderboard_draw_gap(const struct grid *grid, int x, int y, struct pen pen, int hidden);

#endif
