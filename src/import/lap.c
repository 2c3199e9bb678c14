#include "import/lap.h"

#include <stdint.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

#define METRES_PER_DEGREE 111195.0
#define SHORTEST_ROUTE_M 1.0
/* Of a file with more routes than this in all, only the first are searched. */
#define MAX_SEARCHED_M 2e6
/* The ends of two pieces of one line lie within this. */
#define JOIN_M 30.0

/* A bad GPS fix lies this many times further from its neighbours than they from each other. */
#define SPIKE_RATIO 8.0
#define MOST_SPIKES_FRACTION 0.2 /* more are the shape of the route */
/* At an end of the route it must also be further than a drawn straight is long. */
#define IMPOSSIBLE_STEP_M 5000.0
/* Noise makes most points swerve the other way from the one before, where a curve makes few. */
#define NOISY_SWERVE_FRACTION 0.55
#define MAX_NOISE_M 15.0
/* Noise is averaged over this many times its own size of road, each way. */
#define SMOOTHING_RANGE 7.0
enum { FEWEST_NOISY_POINTS = 40, MAX_SMOOTHING_POINTS = 60, SPEED_POINTS = 20 };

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

/* The widest gap that is closed: a fraction of the length, or a fixed size where that is not much.
 */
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

/* To metres east and south, on a plane that touches the Earth at a point of the longest route. */
static void project(struct routes *routes)
{
    const struct route *longest = routes->list;
    for (int i = 1; i < routes->count; i++)
        if (routes->list[i].count > longest->count)
            longest = &routes->list[i];
    const vec2 origin = longest->points[longest->count / 2];
    const double east = METRES_PER_DEGREE * trig_cos(origin.y * TRIG_DEGREE) / TRIG_DEGREE;
    for (int i = 0; i < routes->count; i++) {
        for (int j = 0; j < routes->list[i].count; j++) {
            vec2 *point = &routes->list[i].points[j];
            const vec2 from = vec_sub(*point, origin);
            *point = routes->in_metres
                         ? vec(from.x, -from.y)
                         : vec(trig_wrap(from.x * TRIG_DEGREE) * east, -from.y * METRES_PER_DEGREE);
        }
    }
}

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

static bool is_spike(const struct route *route, int index)
{
    if (route->count < FEWEST_NOISY_POINTS)
        return false;
    /* An end is judged by the two points next to it. */
    const vec2 before = route->points[index > 0 ? index - 1 : 2];
    const vec2 after = route->points[index < route->count - 1 ? index + 1 : index - 2];
    const double off = real_min(vec_distance(route->points[index], before),
                                vec_distance(route->points[index], after));
    const bool end = index == 0 || index == route->count - 1;
    return off > (end ? IMPOSSIBLE_STEP_M : SMALL_GAP_M) &&
           off > SPIKE_RATIO * vec_distance(before, after);
}

static void append(struct polyline *line, const struct route *route, bool backwards)
{
    int spikes = 0;
    for (int i = 0; i < route->count; i++)
        spikes += is_spike(route, i);
    const bool are_bad_fixes = spikes < MOST_SPIKES_FRACTION * route->count;
    for (int i = 0; i < route->count; i++) {
        const int index = backwards ? route->count - 1 - i : i;
        if (!are_bad_fixes || !is_spike(route, index))
            polyline_add(line, route->points[index]);
    }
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

/* Takes the line over. Without a lap, the result's line is empty and its gap the route's. */
static struct lap lap_in(struct polyline line, bool closed_implicitly)
{
    struct lap lap = {.laps = 1};
    const double noise = noise_of(&line);
    const double range =
        noise > 0 ? SMOOTHING_RANGE * noise / (median(&line, 0, spacing) + 1e-3) : 0;
    lap.smoothed = range >= 1;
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
    polyline_keep(&lap.line, loop.first, steps + 1);
    lap.line.closed = true;
    return lap;
}

/* The unused route that best carries on from the line's end: the nearest, and of those that meet
 * there, the straightest. -1 when none does. */
static int next_piece(const struct routes *routes, const bool *used, const struct polyline *line,
                      bool *backwards)
{
    const vec2 end = line->points[line->count - 1];
    const vec2 way = polyline_direction(line, line->count - 1, 1);
    double least = JOIN_M;
    int best = -1;
    for (int i = 0; i < routes->count; i++) {
        const struct polyline piece = {routes->list[i].points, routes->list[i].count, false};
        for (int back = 0; back < 2 && !used[i] && piece.count > 1; back++) {
            const int tip = back * (piece.count - 1);
            const double gap = vec_distance(end, piece.points[tip]);
            if (gap > least)
                continue;
            const double onward = vec_dot(way, polyline_direction(&piece, tip, 1));
            const double cost = gap + 1 - (back ? -onward : onward);
            if (cost < least) {
                least = cost;
                best = i;
                *backwards = back;
            }
        }
    }
    return best;
}

/* A route, and those that carry on from it until it closes: a map draws a loop in pieces, in any
 * order and either direction. */
static struct polyline join_pieces(const struct routes *routes, bool *used, int first)
{
    struct polyline line = {0};
    bool backwards = false;
    for (int i = first; i >= 0; i = next_piece(routes, used, &line, &backwards)) {
        used[i] = true;
        append(&line, &routes->list[i], backwards);
        if (line.count < 2 ||
            vec_distance(line.points[0], line.points[line.count - 1]) < SHORTEST_ROUTE_M)
            break;
    }
    return line;
}

static bool refuse(const struct routes *routes, const struct lap *longest)
{
    if (longest->left_out == 0)
        return error_at(routes->error, routes->file, 0, "the points are all in one spot");
    if (longest->gap < GAP_FRACTION * longest->left_out)
        return error_at(routes->error, routes->file, 0,
                        "the route goes there and back the same way, and a track needs a loop");
    return error_at(routes->error, routes->file, 0,
                    "the route is open: it ends %.0f m from its start, and a track needs a loop",
                    longest->gap);
}

static double lap_length(const struct lap *lap)
{
    return polyline_length(&lap->line);
}

bool lap_find(struct lap *lap, struct routes *routes)
{
    project(routes);
    *lap = (struct lap){0};
    struct lap longest_open = {0};
    bool *used = MEMORY_NEW(bool, routes->count);
    double searched = 0;
    for (int i = 0; i < routes->count && searched < MAX_SEARCHED_M; i++) {
        struct polyline line = used[i] ? (struct polyline){0} : join_pieces(routes, used, i);
        const double length = polyline_length(&line);
        if (length < real_max(SHORTEST_ROUTE_M, lap_length(lap))) {
            free(line.points);
            continue;
        }
        searched += length;
        struct lap found = lap_in(line, routes->closed_implicitly);
        found.name = routes->list[i].name;
        if (found.line.count == 0 && found.left_out > longest_open.left_out)
            longest_open = found;
        const bool longer = lap_length(&found) > lap_length(lap);
        free(longer ? lap->line.points : found.line.points);
        if (longer)
            *lap = found;
    }
    free(used);
    /* A small loop beside a long open route is not what the file is about. */
    return lap->laps * lap_length(lap) + lap->left_out > FAIR_FRACTION * longest_open.left_out ||
           refuse(routes, &longest_open);
}
