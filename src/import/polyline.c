/* Measures, resamples and smooths a run of points in metres. */
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "import/stages.h"

enum { FEWEST_STEPS = 3 };

vec2 polyline_at(const struct polyline *line, int index)
{
    return line->points[line->closed ? int_wrap(index, line->count)
                                     : int_clamp(index, 0, line->count - 1)];
}

vec2 polyline_direction(const struct polyline *line, int index, int radius)
{
    return vec_unit(vec_sub(polyline_at(line, index + radius), polyline_at(line, index - radius)));
}

static double step_after(const struct polyline *line, int index)
{
    return vec_distance(polyline_at(line, index), polyline_at(line, index + 1));
}

double polyline_length(const struct polyline *line)
{
    double length = 0;
    for (int i = 0; i < line->count; i++)
        length += step_after(line, i);
    return length;
}

struct box polyline_bounds(const struct polyline *line)
{
    return polygon_bounds((struct polygon){line->points, line->count});
}

struct polyline polyline_clone(const struct polyline *line)
{
    return (struct polyline){LIST_CLONE(line->points, line->count), line->count, line->closed};
}

void polyline_add(struct polyline *line, vec2 point)
{
    *LIST_PUSH(line->points, line->count) = point;
}

static void replace(struct polyline *line, struct polyline with)
{
    free(line->points);
    line->points = with.points;
    line->count = with.count;
}

void polyline_keep(struct polyline *line, int first, int count)
{
    struct polyline kept = {0};
    for (int i = 0; i < count; i++)
        polyline_add(&kept, polyline_at(line, first + i));
    replace(line, kept);
}

double polyline_resample(struct polyline *line, double step)
{
    const double length = polyline_length(line);
    const int steps = int_max(FEWEST_STEPS, int_round(length / step));
    struct polyline even = {0};
    int from = 0;
    double passed = 0;
    for (int i = 0; i < steps + !line->closed; i++) {
        const double distance = length * i / steps;
        while (from < line->count - 1 && passed + step_after(line, from) < distance)
            passed += step_after(line, from++);
        const double piece = step_after(line, from);
        polyline_add(&even, vec_lerp(polyline_at(line, from), polyline_at(line, from + 1),
                                     piece > 0 ? (distance - passed) / piece : 0));
    }
    replace(line, even);
    return length / steps;
}

void polyline_smooth(struct polyline *line, int radius)
{
    struct polyline smooth = {0};
    for (int i = 0; i < line->count; i++) {
        vec2 sum = {0, 0};
        for (int offset = -radius; offset <= radius; offset++)
            sum = vec_step(sum, polyline_at(line, i + offset), radius + 1 - abs(offset));
        polyline_add(&smooth, vec_scale(sum, 1.0 / ((radius + 1) * (radius + 1))));
    }
    replace(line, smooth);
}
