/* The heights of a file are noisy, and its hills are too gentle to see from a car. Only their shape
 * is kept. */
#include <stdlib.h>

#include "driftty/track/ground.h"
#include "import/stages.h"

enum { STEPS = 256, MOST_SEARCHED = 40000, SMOOTHING_NODES = 4 };

#define LEAST_RANGE_M 3.0
/* A route that runs across the lap counts as this much further away, as one under a bridge does. */
#define ACROSS_M 30.0
/* The slopes are scaled to this root mean square, unless one would then be too steep. */
#define USUAL_SLOPE 0.14
#define STEEPEST_SLOPE 0.3

/* The height of the nearest piece of route that runs the same way. */
static double height_at(const struct routes *routes, vec2 at, vec2 way)
{
    const int stride = 1 + routes->height_count / MOST_SEARCHED;
    double least = HUGE_VAL, height = 0;
    for (int i = stride; i < routes->height_count; i += stride) {
        const struct route_height *a = &routes->heights[i - stride], *b = &routes->heights[i];
        const vec2 nearest = segment_nearest((struct segment){a->at, b->at}, at);
        const double across = fabs(vec_cross(way, vec_unit(vec_sub(b->at, a->at))));
        const double cost = vec_distance(at, nearest) + ACROSS_M * across;
        const double length = vec_distance(a->at, b->at);
        if (a->route == b->route && length > 0 && cost < least) {
            least = cost;
            height = real_lerp(a->metres, b->metres, vec_distance(a->at, nearest) / length);
        }
    }
    return height;
}

struct polyline heights_of_lap(const struct routes *routes, const struct lap *lap)
{
    struct polyline heights = {.closed = true}, line = polyline_clone(&lap->line);
    polyline_resample(&line, polyline_length(&line) / STEPS);
    for (int i = 0; i < line.count; i++)
        polyline_add(&heights,
                     vec(height_at(routes, line.points[i], polyline_direction(&line, i, 1)), 0));
    free(line.points);
    polyline_smooth(&heights, 1);
    const struct box range = polyline_bounds(&heights);
    if (range.max.x - range.min.x < LEAST_RANGE_M)
        heights.count = 0;
    return heights;
}

static double scale_that_shows(const struct polyline *heights, double node_gap)
{
    double squares = 0, steepest = 0;
    for (int i = 0; i < heights->count; i++) {
        const double slope = (polyline_at(heights, i + 1).x - heights->points[i].x) / node_gap;
        squares += slope * slope / heights->count;
        steepest = real_max(steepest, fabs(slope));
    }
    return steepest > 0 ? real_min(USUAL_SLOPE / sqrt(squares), STEEPEST_SLOPE / steepest) : 0;
}

void heights_apply(const struct polyline *heights, double start, int gentleness,
                   struct track_source *source)
{
    const int count = source->node_count;
    struct ground hills = heights->count ? (struct ground){0} : ground_make(1, vec(0, 0), 0);
    struct polyline own = {.closed = true};
    for (int i = 0; i < count; i++) {
        const double step = (start + (double)i / count) * heights->count;
        polyline_add(&own, heights->count ? vec_lerp(polyline_at(heights, int_floor(step)),
                                                     polyline_at(heights, int_floor(step) + 1),
                                                     step - floor(step))
                                          : vec(ground_height(&hills, source->nodes[i].at), 0));
    }
    polyline_smooth(&own, SMOOTHING_NODES);
    const double lowest = polyline_bounds(&own).min.x;
    const double scale =
        scale_that_shows(&own, vec_distance(source->nodes[0].at, source->nodes[1].at)) / gentleness;
    for (int i = 0; i < count; i++)
        source->nodes[i].height = int_round(10 * scale * (own.points[i].x - lowest)) / 10.0;
    free(own.points);
    ground_free(&hills);
}
