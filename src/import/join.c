/* Chooses the lap among a file's routes, and joins those that are pieces of it. */
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "import/stages.h"

#define SHORTEST_ROUTE_M 1.0
/* Of a file with more routes than this in all, only the first are searched. */
#define MAX_SEARCHED_M 2e6
/* The ends of two pieces of one line lie within this. */
#define JOIN_M 30.0
/* A route comes back to its start when it ends within this fraction of its length. */
#define CLOSED_FRACTION 0.05
/* A small loop beside a long open route is not what the file is about. */
#define SMALLEST_LOOP_FRACTION 0.25
/* A lap that was found in another way is another lap when their lengths differ by this ratio. */
#define OTHER_LAP_RATIO 1.25
/* A route is a part of the lap when its middle is this near. A pit lane runs close beside it. */
#define ON_LAP_M 10.0
#define PIT_LANE_ON_LAP_M 2.0

/* A bad GPS fix lies this many times further from its neighbours than they from each other. */
#define SPIKE_RATIO 8.0
#define SMALLEST_SPIKE_M 50.0
#define MOST_SPIKES_FRACTION 0.2 /* more are the shape of the route */
/* At an end of the route it must also be further than a drawn straight is long. */
#define IMPOSSIBLE_STEP_M 5000.0

static bool is_spike(const struct polyline *route, int index)
{
    if (route->count < SPIKES_FEWEST_POINTS)
        return false;
    /* An end is judged by the two points next to it. */
    const vec2 before = route->points[index > 0 ? index - 1 : 2];
    const vec2 after = route->points[index < route->count - 1 ? index + 1 : index - 2];
    const double off = real_min(vec_distance(route->points[index], before),
                                vec_distance(route->points[index], after));
    const bool end = index == 0 || index == route->count - 1;
    return off > (end ? IMPOSSIBLE_STEP_M : SMALLEST_SPIKE_M) &&
           off > SPIKE_RATIO * vec_distance(before, after);
}

static void append(struct polyline *line, const struct polyline *route, bool backwards)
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
        const struct polyline piece = routes->list[i].line;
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
        append(&line, &routes->list[i].line, backwards);
        if (line.count < 2 ||
            vec_distance(line.points[0], line.points[line.count - 1]) < SHORTEST_ROUTE_M)
            break;
    }
    return line;
}

static bool refuse(const struct routes *routes, const struct lap *longest)
{
    if (longest->left_out == 0)
        return ROUTES_FAIL(routes, 0, "the points are all in one spot");
    if (routes->is_street_map && routes->without_fix > 0)
        return ROUTES_FAIL(routes, 0,
                           "the ways make no loop, and %d of their nodes have no position; end the "
                           "query with \"out geom;\"",
                           routes->without_fix);
    if (longest->gap < CLOSED_FRACTION * longest->left_out)
        return ROUTES_FAIL(routes, 0,
                           "the route goes there and back the same way, and a track needs a loop");
    return ROUTES_FAIL(routes, 0,
                       "the route is open: it ends %.0f m from its start, and a track needs a loop",
                       longest->gap);
}

static double lap_length(const struct lap *lap)
{
    return polyline_length(&lap->line);
}

/* Also finds the longest route that has no lap. */
static struct lap longest_lap(const struct routes *routes, struct lap *longest_open)
{
    struct lap lap = *longest_open = (struct lap){0};
    bool *used = MEMORY_NEW(bool, routes->count);
    double searched = 0;
    for (int i = 0; i < routes->count && searched < MAX_SEARCHED_M; i++) {
        struct polyline line = used[i] ? (struct polyline){0} : join_pieces(routes, used, i);
        const double length = polyline_length(&line);
        if (length < real_max(SHORTEST_ROUTE_M, lap_length(&lap))) {
            free(line.points);
            continue;
        }
        searched += length;
        struct lap found = lap_in_line(line, routes->closed_implicitly);
        found.route = &routes->list[i];
        if (found.line.count == 0 && found.left_out > longest_open->left_out)
            *longest_open = found;
        const bool longer = lap_length(&found) > lap_length(&lap);
        free(longer ? lap.line.points : found.line.points);
        if (longer)
            lap = found;
    }
    free(used);
    if (lap.laps * lap_length(&lap) + lap.left_out >
        SMALLEST_LOOP_FRACTION * longest_open->left_out)
        return lap;
    free(lap.line.points);
    return (struct lap){0};
}

static struct lap lap_through_junctions(const struct routes *routes, const struct lap *longest_open)
{
    const struct polyline loop = junctions_find_loop(routes);
    const double shortest =
        routes->is_street_map ? 0 : SMALLEST_LOOP_FRACTION * longest_open->left_out;
    if (polyline_length(&loop) > real_max(SHORTEST_ROUTE_M, shortest))
        return lap_in_line(loop, false);
    free(loop.points);
    return (struct lap){0};
}

/* The route's length if its middle is within range of the lap, and otherwise 0. Since the lap's
 * steps are even, those that cannot yet be near are skipped. */
static double length_on_lap(const struct route *route, const struct lap *lap, double range)
{
    const double length = polyline_length(&route->line);
    if (length == 0)
        return 0;
    struct polyline quarters = polyline_clone(&route->line);
    polyline_resample(&quarters, length / 4);
    const vec2 middle = quarters.points[2];
    free(quarters.points);
    for (int i = 0; i < lap->line.count;) {
        const double beyond = vec_distance(middle, lap->line.points[i]) - range;
        if (beyond < 0)
            return length;
        i += int_floor(real_clamp(beyond / lap->step, 1, lap->line.count));
    }
    return 0;
}

/* A "Pit Straight" is a part of the circuit, and a "Sandpit Lane" is a street. */
static bool is_pit_lane(const struct route *route)
{
    static const char *const phrases[] = {" pit lane",        " pitlane",     " pit road",
                                          " pit entr",        " pit exit",    " pit in ",
                                          " pit out ",        " boxengasse",  " corsia box",
                                          " voie des stands", "ピットレーン", "ピットロード"};
    struct formatted_text padded = text_format(" %s ", text_name_key(route->name).text);
    char *name = padded.text;
    for (char *sign = name; (sign = strpbrk(sign, "-_("));)
        *sign = ' ';
    for (int i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(name, phrases[i]))
            return true;
    return route->is_pit_lane || strcmp(name, " pit ") == 0 || strcmp(name, " pits ") == 0;
}

/* Empties the pit lanes, and moves each part of a recording to the end of the part before it.
 * False if there was neither. */
static bool simplify_routes(struct routes *routes)
{
    bool changed = false;
    for (int i = 0, recording = 0; i < routes->count; i++) {
        struct route *route = &routes->list[i];
        recording = route->follows_pause ? recording : i;
        for (int j = 0; recording < i && j < route->line.count; j++)
            polyline_add(&routes->list[recording].line, route->line.points[j]);
        if (recording < i || is_pit_lane(route)) {
            free(route->line.points);
            route->line = (struct polyline){0};
            changed = true;
        }
    }
    return changed;
}

/* Records are kept by the road, so a lap gives way only to one that is clearly better. */
static void keep_better(struct lap *lap, struct lap other)
{
    const double ratio = lap->uses_pit_lane ? 1 / OTHER_LAP_RATIO : OTHER_LAP_RATIO;
    const bool better = lap_length(&other) > ratio * lap_length(lap);
    free(better ? lap->line.points : other.line.points);
    if (better)
        *lap = other;
}

/* The name of over half of the lap. The pieces of a circuit may be named after its corners. */
static const char *name_of(const struct lap *lap, const struct routes *routes)
{
    const double half = lap_length(lap) / 2;
    if (lap->route && (routes->count == 1 || polyline_length(&lap->route->line) > half))
        return lap->route->name;
    double *lengths = MEMORY_NEW(double, routes->count);
    const char *name = "";
    for (int i = 0; i < routes->count && !*name; i++) {
        lengths[i] = length_on_lap(&routes->list[i], lap, ON_LAP_M);
        double total = 0;
        for (int j = 0; j <= i && lengths[i] > 0; j++)
            total += strcmp(routes->list[j].name, routes->list[i].name) == 0 ? lengths[j] : 0;
        name = total > half ? routes->list[i].name : "";
    }
    free(lengths);
    return name;
}

bool lap_find(struct lap *lap, struct routes *routes)
{
    struct lap longest_open, other_open;
    *lap = longest_lap(routes, &longest_open);
    for (int i = 0; i < routes->count && !lap->uses_pit_lane; i++) {
        const struct route *route = &routes->list[i];
        const double length = is_pit_lane(route) ? length_on_lap(route, lap, PIT_LANE_ON_LAP_M) : 0;
        lap->uses_pit_lane = length > 0 && length < lap_length(lap) / 2;
    }
    if (simplify_routes(routes)) {
        keep_better(lap, longest_lap(routes, &other_open));
        longest_open = other_open.left_out > 0 ? other_open : longest_open;
    }
    if (routes->count > 1 && (lap->line.count == 0 || lap->uses_pit_lane || routes->is_street_map))
        keep_better(lap, lap_through_junctions(routes, &longest_open));
    if (lap->line.count == 0)
        return refuse(routes, &longest_open);
    lap->name = name_of(lap, routes);
    return true;
}
