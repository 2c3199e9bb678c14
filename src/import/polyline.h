/* Measures, resamples and smooths a run of points in metres. */
#ifndef DRIFTTY_IMPORT_POLYLINE_H
#define DRIFTTY_IMPORT_POLYLINE_H

#include "driftty/base/geometry.h"

/* It owns its points, which are a list in the sense of base/memory.h. */
struct polyline {
    vec2 *points;
    int count;
    bool closed; /* the last point leads back to the first */
};

/* The index goes round a closed line, and stops at the ends of an open one. */
vec2 polyline_at(const struct polyline *line, int index);
/* The unit vector from `radius` points before that one to as many after it. */
vec2 polyline_direction(const struct polyline *line, int index, int radius);
double polyline_length(const struct polyline *line);
struct box polyline_bounds(const struct polyline *line);

struct polyline polyline_clone(const struct polyline *line);
void polyline_add(struct polyline *line, vec2 point);
/* Keeps `count` points from `first` on, going round if it is closed. */
void polyline_keep(struct polyline *line, int first, int count);
/* Spaces the points evenly, about that far apart, from the first. Returns the exact step. */
double polyline_resample(struct polyline *line, double step);
/* Replaces each point with a weighted mean of those within `radius` points of it. */
void polyline_smooth(struct polyline *line, int radius);

#endif
