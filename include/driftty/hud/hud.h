/* What is drawn around a race and over it: the panels, and then the notices and arrows. */
#ifndef DRIFTTY_HUD_HUD_H
#define DRIFTTY_HUD_HUD_H

#include "driftty/draw/scene.h"
#include "driftty/draw/viewport.h"

/* Where each panel goes in a window of any size. One that is left out has no height. */
struct panels {
    int panes;
    struct rect status[VIEW_PANES]; /* a line above each pane */
    struct rect world[VIEW_PANES];
    struct rect speedometer[VIEW_PANES]; /* a line under the pane, or in the side bar */
    struct rect boost[VIEW_PANES];       /* a line under the pane of a car that has one */
    struct rect side;                    /* the side bar, or the rule between two panes */
    struct rect map, leaderboard;
    struct rect hints;
};

struct panels panels_arrange(int width, int height, const struct view_scene *scene);

/* A cached picture of the track, with a mark for every car. Starts zeroed. */
struct minimap_pane {
    struct grid track, marked;
    struct camera camera;
    enum raster_glyphs glyphs;
    enum view_palette palette;
    int followed;
    int refresh; /* the refresh period in which the cars were last marked */
};

void minimap_pane_draw(struct minimap_pane *pane, const struct grid *grid,
                       const struct view_scene *scene);
void minimap_pane_free(struct minimap_pane *pane);

/* Place, lap, time and item, or lives and shots. On a narrow line the less important figures are
 * left out. The drift score is there if `with_drift`. */
void status_line_draw(const struct grid *grid, const struct view_scene *scene, int car,
                      bool with_drift);
/* The key hints, the caption and the frame rate. */
void status_line_draw_hints(const struct grid *grid, const struct view_scene *scene);

/* A car's gauges: the speedometer with its gear and slide meter, and the boost's charge. */
enum { SPEEDOMETER_SHORT_ROWS = 2, SPEEDOMETER_TALL_ROWS = 4 };

/* Adapts to a grid of one row, or of either of the heights above. */
void speedometer_draw(const struct grid *grid, const struct world *world, int car,
                      const struct view_options *options);

/* One row, with the charge, the key that fires it, and the slipstream. */
void boost_gauge_draw(const struct grid *grid, const struct view_scene *scene, int pane);

/* The side bar's table: the leaderboard with each car's gap to the leader, a lone driver's laps, or
 * a pursuit's score. */
enum { GAPS_MARKS = 1024 };

/* When the first car passed each of a row of evenly spaced marks. Starts zeroed. */
struct gaps {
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

/* Messages over the race: start lights, lap splits, drift chains, warnings and the finish. */
enum notice_slot { NOTICE_HEADLINE, NOTICE_DETAIL, NOTICE_CHAIN, NOTICE_GRADE, NOTICE_SLOTS };

struct notice {
    char text[48];
    uint8_t color;
    int end_tick;
};

/* Starts zeroed. Every car has its own, since any may be followed. */
struct notices {
    struct notice cars[WORLD_CARS][NOTICE_SLOTS];
    int perfect_corners[WORLD_CARS]; /* in a row */
};

void notices_observe(struct notices *notices, const struct world *world,
                     const struct events *events);
/* In a small pane the drift chain goes in a bottom corner, clear of the road ahead. */
void notices_draw(const struct notices *notices, const struct grid *grid,
                  const struct view_scene *scene, int pane);
/* The grade of the corner that the car has just taken. */
void notices_draw_grade(const struct notices *notices, const struct grid *grid,
                        const struct world *world, int car);

/* At the edge of an overhead pane of an arena, for hunters and the other player. */
void edge_arrows_draw(const struct viewport *viewport, const struct view_scene *scene, int car);

/* The arrow over the picture that shows the coming bend's side and sharpness, and lights up when it
 * is time to turn. */
enum bend_sharpness { BEND_GENTLE, BEND_SHARP, BEND_HAIRPIN, BEND_SHARPNESSES };
enum bend_arrow_state { BEND_ARROW_HIDDEN, BEND_ARROW_SHOWN, BEND_ARROW_LIT };

/* Starts zeroed. */
struct bend_arrow {
    enum bend_arrow_state state;
    struct corner bend; /* the first that the car has not entered */
    enum bend_sharpness sharpness;
    double from, until; /* the distances between which that holds */
};

/* It looks along the road only when the car has passed a bend's entry, or has jumped. */
void bend_arrow_update(struct bend_arrow *arrow, const struct world *world, int car);
/* On the bend's side of the pane's top. Under a lit arrow, a `prompt` that is not null replaces the
 * word for the sharpness. */
void bend_arrow_draw(const struct bend_arrow *arrow, const struct grid *grid, enum view_style style,
                     const char *prompt);

#endif
