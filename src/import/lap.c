/* Finds one lap in a line, which may be noisy, or many laps long. */
#include <stdint.h>
#include <stdlib.h>

#include "import/stages.h"

/* Noise makes most points swerve the other way from the one before, where a curve makes few. */
#define NOISY_SWERVE_FRACTION 0.55
/* Where the noise is larger than a step they do not, but then smoothing makes the line this many
 * times shorter. */
#define JAGGED_RATIO 1.15
#define MAX_NOISE_M 15.0
/* Noise is averaged over this many times its own size of road, each way. */
#define SMOOTHING_RANGE 7.0
enum { FEWEST_NOISY_POINTS = 40, MAX_SMOOTHING_POINTS = 60, SPEED_POINTS = 20 };
enum { JAGGED_POINTS = 3 };

/* Two passes are on the same road within this, or within this fraction of a small route's size. */
#define SAME_ROAD_M 10.0
#define SAME_ROAD_FRACTION 0.04
#define SAME_WAY_COSINE 0.7
/* The route is resampled at STEPS_NEAR steps to that distance. */
enum { STEPS_NEAR = 4, SHORTEST_LAP_STEPS = 40, SHORTEST_APPROACH_STEPS = 20 };
enum { MAX_STEPS = 400000, PROBES = 1000 };

/* A route has several laps when this fraction of one is driven again. A loop shorter than a
 * circuit, such as round a car park, must also make up a fair fraction of the route. */
#define REPEATED_FRACTION 0.3
#define SHORTEST_CIRCUIT_M 300.0
#define FAIR_FRACTION 0.25
#define SAME_LAP_FRACTION 0.03

/* The widest gap that is closed: a fraction of the length, or a fixed size if that is small. */
#define GAP_FRACTION 0.05
#define SMALL_GAP_M 50.0
#define LARGEST_GAP_FRACTION 0.15
/* A metre of invented road counts as this many of real road left out. */
#define GAP_COST 3.0

/* A route being searched, in even steps. */
struct search {
    struct polyline line;
    double step, near;
};

/* The points from `first` to `last` of the search's line. It is none unless last > first. */
struct loop {
    int first, last;
};

static int compare_reals(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Of the measure at up to PROBES of the points that have `margin` others on each side. */
static double median(const struct polyline *line, int margin,
                     double (*measure)(const struct polyline *line, int index))
{
    double values[PROBES];
    const int inner = line->count - 2 * margin, count = int_min(inner, PROBES);
    for (int i = 0; i < count; i++)
        values[i] = fabs(measure(line, margin + (int)((int64_t)i * inner / count)));
    qsort(values, (size_t)count, sizeof *values, compare_reals);
    return values[count / 2];
}

/* Metres to the right of the line through its neighbours. */
static double swerve(const struct polyline *line, int index)
{
    return vec_cross(polyline_direction(line, index, 1),
                     vec_sub(line->points[index], line->points[index - 1]));
}

/* Metres from one point to the next, measured over so many that noise adds little. */
static double spacing(const struct polyline *line, int index)
{
    return vec_distance(polyline_at(line, index), polyline_at(line, index + SPEED_POINTS)) /
           SPEED_POINTS;
}

/* Metres; 0 for a line that was drawn rather than recorded. */
static double noise_of(const struct polyline *line)
{
    if (line->count < FEWEST_NOISY_POINTS)
        return 0;
    int swerves = 0;
    for (int i = 2; i < line->count - 1; i++)
        swerves += swerve(line, i - 1) * swerve(line, i) < 0;
    const double noise = median(line, 1, swerve);
    return swerves > NOISY_SWERVE_FRACTION * line->count && noise < MAX_NOISE_M ? noise : 0;
}

/* The first step that comes back to this one's road, heading the same way; or 0. Since steps are
 * even, those that cannot yet be near are skipped. */
static int next_pass(const struct search *search, int from)
{
    const struct polyline *line = &search->line;
    const vec2 way = polyline_direction(line, from, STEPS_NEAR);
    for (int i = from + SHORTEST_LAP_STEPS; i < line->count;) {
        const vec2 offset = vec_sub(line->points[i], line->points[from]);
        const double beyond = vec_length(offset) - search->near;
        if (beyond < 0 && vec_dot(offset, way) > -search->step &&
            vec_dot(way, polyline_direction(line, i, STEPS_NEAR)) > SAME_WAY_COSINE)
            return i;
        i += int_max(1, int_floor(beyond / search->step));
    }
    return 0;
}

/* The first lap of the usual length, if the route goes round more than once. */
static struct loop repeated_loop(const struct search *search, int *laps)
{
    const int stride = 1 + search->line.count / PROBES;
    struct loop loops[PROBES] = {{0}};
    double lengths[PROBES] = {0};
    int count = 0;
    for (int i = 0; i < search->line.count; i += stride) {
        const int again = next_pass(search, i);
        loops[count] = (struct loop){i, again};
        lengths[count] = again - i;
        count += again > 0;
    }
    if (count == 0)
        return (struct loop){0};
    qsort(lengths, (size_t)count, sizeof *lengths, compare_reals);
    const double lap = lengths[count / 2], again = count * stride;
    if (again < REPEATED_FRACTION * lap || (lap * search->step < SHORTEST_CIRCUIT_M &&
                                            again + lap < FAIR_FRACTION * search->line.count))
        return (struct loop){0};
    *laps = 1 + int_round(again / lap);
    int first = 0;
    while (first < count - 1 &&
           fabs(loops[first].last - loops[first].first - lap) > SAME_LAP_FRACTION * lap)
        first++;
    return loops[first];
}

static double gap_of(const struct search *search, struct loop loop)
{
    return vec_distance(search->line.points[loop.first], search->line.points[loop.last]);
}

static double cost_of(const struct search *search, struct loop loop)
{
    return GAP_COST * gap_of(search, loop) - (loop.last - loop.first) * search->step;
}

/* The loop that takes in the most of the route, which must be half of it at least. */
static struct loop longest_loop(const struct search *search, double widest_gap)
{
    const int count = search->line.count;
    struct loop best = {0, count - 1};
    if (gap_of(search, best) > widest_gap)
        best.last = 0;
    for (int first = 0; first < count / 2; first += 1 + count / PROBES) {
        for (struct loop loop = {first, count - 1}; loop.last - first > count / 2;) {
            const double beyond = gap_of(search, loop) - search->near;
            if (beyond < 0 && cost_of(search, loop) < cost_of(search, best))
                best = loop;
            loop.last -= int_max(1, int_floor(beyond / search->step));
        }
    }
    return best;
}

/* Drops a way there and back, by moving both ends in for as long as they stay together. */
static struct loop without_approach(const struct search *search, struct loop loop)
{
    struct loop inner = loop;
    while (inner.last - inner.first > 1) {
        const struct loop next = {inner.first + 1, inner.last},
                          other = {inner.first, inner.last - 1};
        const struct loop closer = gap_of(search, next) < gap_of(search, other) ? next : other;
        if (gap_of(search, closer) > 2 * search->near)
            break;
        inner = closer;
    }
    const int approach = int_min(inner.first - loop.first, loop.last - inner.last);
    if (approach < SHORTEST_APPROACH_STEPS)
        return loop;
    /* Back to where the two ways part. */
    while (inner.first > loop.first && inner.last < loop.last &&
           inner.last - inner.first > SHORTEST_LAP_STEPS && gap_of(search, inner) > search->near)
        inner = (struct loop){inner.first - 1, inner.last + 1};
    return inner;
}

static double widest_gap(const struct polyline *line, bool closed_implicitly)
{
    double longest_step = 0;
    for (int i = 1; i < line->count; i++)
        longest_step = real_max(longest_step, vec_distance(line->points[i - 1], line->points[i]));
    const double length = polyline_length(line);
    const double fraction = closed_implicitly ? 0.5 : LARGEST_GAP_FRACTION;
    const double usual = real_max(real_max(SMALL_GAP_M, GAP_FRACTION * length), 1.5 * longest_step);
    return real_min(usual, fraction * length);
}

static struct lap search_line(struct polyline line, double noise, bool closed_implicitly)
{
    const double range =
        noise > 0 ? SMOOTHING_RANGE * noise / (median(&line, 0, spacing) + 1e-3) : 0;
    struct lap lap = {.laps = 1, .smoothed = range >= 1};
    if (lap.smoothed)
        polyline_smooth(&line, int_floor(real_min(range, MAX_SMOOTHING_POINTS)));
    const double length = polyline_length(&line), gap = widest_gap(&line, closed_implicitly);
    const struct box bounds = polyline_bounds(&line);
    struct search search = {.line = line};
    search.near = real_min(SAME_ROAD_M, SAME_ROAD_FRACTION * vec_distance(bounds.min, bounds.max));
    search.near = real_max(real_max(search.near, 2 * noise), STEPS_NEAR * length / MAX_STEPS);
    search.step = polyline_resample(&search.line, search.near / STEPS_NEAR);

    struct loop loop = repeated_loop(&search, &lap.laps);
    if (loop.last == 0)
        loop = without_approach(&search, longest_loop(&search, gap));
    const int steps = loop.last - loop.first;
    if (steps < SHORTEST_LAP_STEPS) {
        lap.gap = gap_of(&search, (struct loop){0, search.line.count - 1});
        lap.left_out = length;
        free(search.line.points);
        return lap;
    }
    lap.gap = gap_of(&search, loop);
    lap.left_out = real_max(0, length - lap.laps * steps * search.step);
    lap.line = search.line;
    lap.step = search.step;
    polyline_keep(&lap.line, loop.first, steps + 1);
    lap.line.closed = true;
    return lap;
}

static bool is_jagged(const struct polyline *line)
{
    struct polyline smooth = polyline_clone(line);
    polyline_smooth(&smooth, JAGGED_POINTS);
    const bool jagged = polyline_length(line) > JAGGED_RATIO * polyline_length(&smooth);
    free(smooth.points);
    return jagged;
}

struct lap lap_in_line(struct polyline line, bool closed_implicitly)
{
    struct polyline fixes = {0}; /* a logger repeats its last fix until it has a new one */
    for (int i = 0; i < line.count; i++)
        if (i == 0 || vec_distance(line.points[i - 1], line.points[i]) > 0)
            polyline_add(&fixes, line.points[i]);
    struct lap lap = search_line(line, noise_of(&line), closed_implicitly);
    const double noise = fixes.count < FEWEST_NOISY_POINTS ? 0 : median(&fixes, 1, swerve);
    if (lap.smoothed || noise == 0 || noise >= MAX_NOISE_M ||
        !is_jagged(lap.line.count > 0 ? &lap.line : &fixes)) {
        free(fixes.points);
        return lap;
    }
    const struct lap smooth = search_line(fixes, noise, closed_implicitly);
    free(smooth.smoothed ? lap.line.points : smooth.line.points);
    return smooth.smoothed ? smooth : lap;
}
