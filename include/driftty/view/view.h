/* The picture of one race: it watches the world step by step, and draws it into any grid.
 *
 * A replay shows a world rebuilt from samples, so this is all that is read of one:
 *
 *     track, rules, tick, car_count, box_returns, puddles, shots[].kind
 *     bodies[]    kind, position, velocity
 *     cars[]      model, facing, reversing, surface, command.brake; and of boost_ticks, oil_ticks,
 *                 spin_ticks and ghost_ticks only whether they are 0
 *     progress[]  standing, distance, place, wrong_way_ticks, laps, lap_times, lap_began, and
 *                 furthest for a car that is out
 *     drifts[]    score, chain, heat
 *     slots[]     item, and whether roulette_ticks is 0
 *     pursuit     wave, hunters_left, fighters[], arrivals[]
 */
#ifndef DRIFTTY_VIEW_VIEW_H
#define DRIFTTY_VIEW_VIEW_H

#include "driftty/game/roster.h"
#include "driftty/view/camera.h"
#include "driftty/view/options.h"

enum { VIEW_PANES = 2 };

/* What to show in one frame. The first three are needed; of the rest, a null is left out. */
struct view_scene {
    const struct world *world;
    const struct roster *roster;
    const struct view_options *options;
    enum view_detail link_detail; /* the most that the link carries; auto is no limit */

    int follow[VIEW_PANES]; /* the car in each pane */
    bool split;             /* two panes, left and right */
    bool hud;

    /* Each player races a ghost that began the lap with them, so these go by the car. */
    const struct pose *ghosts[RULES_MAX_PLAYERS];
    const double *ghost_gaps[RULES_MAX_PLAYERS]; /* seconds behind the ghost; negative when ahead */
    const char *caption;                         /* such as "seed 12345" */
    const char *hints;                           /* the bottom line; see base/hints.h */
    int fps;
};

struct view;

/* The track must outlive the view. The seed picks the scenery. */
struct view *view_new(const struct track *track, uint64_t seed);
void view_free(struct view *view);

/* Call after every step. It moves the cameras and feeds skid marks, particles and call-outs. */
void view_observe(struct view *view, const struct world *world, const struct events *events);
/* Forgets all that was observed, for a restart or a seek. */
void view_reset(struct view *view);
/* Fills the grid, of any size. Time is the world's, so a paused race draws the same cells. */
void view_draw(struct view *view, const struct grid *grid, const struct view_scene *scene);

/* These four go by the last frame drawn, and cells are those of its grid. The point is worked out
 * for any cell, inside the pane or not; a pane that was not drawn stands for the first. */
struct rect view_pane(const struct view *view, int pane); /* where its road lay */
vec2 view_point(const struct view *view, int pane, int x, int y);
/* False when the point is out of the pane's sight. */
bool view_cell(const struct view *view, int pane, vec2 point, struct cell_index *cell);
/* Draws lines over the open ground of every pane, under the cars and the HUD's text. */
void view_overlay(const struct view *view, const struct grid *grid, const struct segment *segments,
                  int count, uint8_t color);

#endif
