/* The picture of one race: it watches the world step by step, and draws it into any grid. */
#ifndef DRIFTTY_VIEW_VIEW_H
#define DRIFTTY_VIEW_VIEW_H

#include "driftty/draw/camera.h"
#include "driftty/draw/scene.h"

struct view;

/* The track must outlive the view. The seed picks the scenery. */
struct view *view_new(const struct track *track, uint64_t seed);
void view_free(struct view *view);

/* Call after every step. It moves the cameras and feeds skid marks, particles and notices. */
void view_observe(struct view *view, const struct world *world, const struct events *events);
/* Forgets all that was observed, for a restart or a seek. */
void view_reset(struct view *view);
/* Fills the grid, of any size. Time is the world's, so a paused race draws the same cells. */
void view_draw(struct view *view, const struct grid *grid, const struct view_scene *scene);

/* These four refer to the last frame drawn, and cells are those of its grid. The point is worked
 * out for any cell, inside the pane or not; a pane that was not drawn stands for the first. */
struct rect view_pane(const struct view *view, int pane); /* where its road was drawn */
/* Radians by which the picture is turned from north up. */
double view_turned(const struct view *view, int pane);
vec2 view_point(const struct view *view, int pane, int x, int y);
/* False when the point is out of the pane's sight. */
bool view_cell(const struct view *view, int pane, vec2 point, struct cell_index *cell);
/* Draws lines over the open ground of every pane, under the cars and the HUD's text. */
void view_overlay(const struct view *view, const struct grid *grid, const struct segment *segments,
                  int count, uint8_t color);

#endif
