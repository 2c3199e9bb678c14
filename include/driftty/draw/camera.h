/* Which part of the world a grid shows. The world is divided into cells twice as tall as wide, and
 * a camera looks at a whole number of them, so still objects never flicker. North is up. */
#ifndef DRIFTTY_DRAW_CAMERA_H
#define DRIFTTY_DRAW_CAMERA_H

#include "driftty/base/geometry.h"
#include "driftty/base/grid.h"

enum { CAMERA_ASPECT = 2 };

struct camera {
    double scale;       /* metres a column */
    struct rect area;   /* in the world's cells; cell 0, 0 has its top left corner at the origin */
    bool half_row_down; /* shifted half a row south, which half blocks can show */
};

/* A column and a row of a grid. */
struct cell_index {
    int x, y;
};

struct camera camera_centred(vec2 centre, double scale, int width, int height);
/* The closest view that holds the whole box. */
struct camera camera_fitted(struct box box, int width, int height);

/* In columns and rows from the grid's top left corner, fractions included. */
vec2 camera_project(const struct camera *camera, vec2 point);
/* The cell that holds a point. It may be off the grid. */
struct cell_index camera_cell(const struct camera *camera, vec2 point);
/* The same, with y in half rows. */
struct cell_index camera_pixel(const struct camera *camera, vec2 point);
/* The point at the middle of a cell. */
vec2 camera_point(const struct camera *camera, int x, int y);
/* The same, with y in half rows. */
vec2 camera_pixel_point(const struct camera *camera, int x, int y);
struct box camera_bounds(const struct camera *camera);

#endif
