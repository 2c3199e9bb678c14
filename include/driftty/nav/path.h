/* Paths across a navigation mesh: finding one, and following it. */
#ifndef DRIFTTY_NAV_PATH_H
#define DRIFTTY_NAV_PATH_H

#include "driftty/nav/mesh.h"

enum { NAV_PATH_POINTS = 96 };

/* A plain value. Of a path with more bends than fit, it holds the beginning. */
struct nav_path {
    vec2 points[NAV_PATH_POINTS];
    int count;
    double length; /* of the whole path */
};

/* Working memory for searches on one mesh, which must outlive it and not move in memory. Any number
 * of agents can take turns with one finder. */
struct nav_finder;

struct nav_finder *nav_finder_new(const struct nav_mesh *mesh);
/* Accepts null. */
void nav_finder_free(struct nav_finder *finder);

/* A short path that keeps the mesh's radius clear of walls, though either end may be nearer to one.
 * False, with an empty path, when an end is not walkable or no gap is wide enough. Allocates
 * nothing. */
bool nav_path_find(struct nav_finder *finder, vec2 from, vec2 to, struct nav_path *path);

/* The point `distance` further along than the nearest one to `from`, or the last. The path must
 * not be empty. */
vec2 nav_path_ahead(const struct nav_path *path, vec2 from, double distance);

#endif
