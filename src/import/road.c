/* A real circuit, scaled down, has stretches closer together than the road is wide. They are
 * pushed apart a little at a time. Corners are not smoothed to a least radius, which would cut off
 * the hairpins. */
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/spatial_grid.h"
#include "driftty/base/trig.h"
#include "driftty/race/race.h"
#include "driftty/track/track.h"
#include "import/stages.h"

#define STEP_M 5.0
#define NODE_GAP_M 15.0
#define NODES_PER_METRE 10.0 /* their coordinates are rounded to this */

/* Between the edges of two stretches. */
#define CLEARANCE_M 4.0
/* Points are on different stretches when they are further apart along the lap than this many times
 * the distance that they must keep, which is half a turn round a hairpin. */
#define HALF_TURN (TRIG_PI / 2)
#define MAX_PUSH_M 2.0
#define SETTLED_M 0.5
enum { PUSH_BLUR_STEPS = 3, PUSH_PASSES = 200, PASSES_PER_UNCROSSING = 10 };
/* The most points to push, over all passes, which bounds the time. */
enum { PUSH_BUDGET = 240000 };

/* A loop within the lap that is shorter than this many road widths is cut out. */
#define SMALL_LOOP_WIDTHS 4.0
enum { MAX_CROSSINGS = 100 };
/* A bridge needs a loop as long as both of these, and roads that cross at 25 degrees or more. */
#define BRIDGE_LOOP_WIDTHS 6.0
#define BRIDGE_LOOP_M 120.0
#define BRIDGE_SINE 0.42
#define BRIDGE_WIDTHS 2.2 /* each way from a crossing, in which the roads are not pushed apart */

/* The grid needs this much road before the finish and after it, which turns no more than this. */
enum { GRID_STEPS = 15, AFTER_GRID_STEPS = 2 };
#define GRID_TURN_RAD (60 * TRIG_DEGREE)
#define STRAIGHT_COSINE 0.97
#define FINISH_FRACTION 0.6 /* of the way down a straight */
enum { LONGEST_STRAIGHT_STEPS = 400 };

/* A corner that the builder refuses is rounded over this distance, and it is tried again. */
#define ROUNDING_WIDTHS 1.5
enum { BUILD_ATTEMPTS = 4, ROUNDING_STEPS = 3 };

static struct segment piece_at(const struct polyline *line, int index)
{
    return (struct segment){polyline_at(line, index), polyline_at(line, index + 1)};
}

static struct spatial_grid index_pieces(const struct polyline *line)
{
    struct segment *pieces = MEMORY_NEW(struct segment, line->count);
    for (int i = 0; i < line->count; i++)
        pieces[i] = piece_at(line, i);
    struct spatial_grid index;
    spatial_grid_build_segments(&index, pieces, line->count);
    free(pieces);
    return index;
}

static bool suits_bridge(const struct polyline *line, struct road_plan plan, int from, int to)
{
    const double sine =
        vec_cross(polyline_direction(line, from, 2), polyline_direction(line, to, 2));
    return plan.keeps_crossings && fabs(sine) > BRIDGE_SINE &&
           (to - from) * STEP_M > real_max(BRIDGE_LOOP_WIDTHS * plan.width, BRIDGE_LOOP_M);
}

/* Finds two pieces that cross, from the piece `from` on, where a bridge suits or where none does.
 * The shorter way round leads from the first to the second. */
static bool find_crossing(const struct polyline *line, struct road_plan plan, bool bridge,
                          int *from, int *to)
{
    struct spatial_grid index = index_pieces(line);
    bool found = false;
    for (int i = *from; i < line->count && !found; i++) {
        const struct segment piece = piece_at(line, i);
        struct spatial_search near = spatial_grid_search(&index, segment_bounds(piece));
        for (int j = spatial_grid_next(&near); j >= 0 && !found; j = spatial_grid_next(&near)) {
            const int ahead = int_wrap(j - i, line->count);
            *from = i;
            *to = i + ahead;
            found = ahead > 1 && ahead <= line->count / 2 &&
                    segment_cross(piece, piece_at(line, j), NULL) &&
                    suits_bridge(line, plan, *from, *to) == bridge;
        }
    }
    spatial_grid_free(&index);
    return found;
}

/* Without a bridge, driving the shorter lobe the other way turns a crossing into two bends. */
static bool uncross(struct polyline *line, struct road_plan plan, struct road_changes *changes)
{
    for (int count = 0, from = 0, to; find_crossing(line, plan, false, &from, &to);
         count++, from = 0) {
        if (count == MAX_CROSSINGS)
            return false;
        const bool small = (to - from) * STEP_M < SMALL_LOOP_WIDTHS * plan.width;
        changes->crossings += !small;
        changes->reversed += small ? 0 : (to - from) * STEP_M;
        for (int a = from + 1, b = to; a <= b; a++, b--) {
            const vec2 first = polyline_at(line, small ? from : a);
            line->points[a % line->count] = small ? first : polyline_at(line, b);
            line->points[b % line->count] = first;
        }
        if (small)
            polyline_resample(line, STEP_M);
    }
    return true;
}

/* For each point, whether it is at a crossing that stays. The caller frees it. */
static bool *mark_bridges(const struct polyline *line, struct road_plan plan)
{
    bool *marks = MEMORY_NEW(bool, line->count);
    const int steps = int_round(BRIDGE_WIDTHS * plan.width / STEP_M);
    for (int from = 0, to; plan.keeps_crossings && find_crossing(line, plan, true, &from, &to);
         from++)
        for (int i = -steps; i <= steps; i++)
            marks[int_wrap(from + i, line->count)] = marks[int_wrap(to + i, line->count)] = true;
    return marks;
}

/* The way that takes a point from the other stretches near it. Also raises `worst` to the most
 * that one of them is too near. */
static vec2 push_at(const struct polyline *line, const struct spatial_grid *index,
                    const bool *at_bridge, int point, double distance, double *worst)
{
    const vec2 at = line->points[point];
    vec2 sum = {0, 0};
    double most = 0;
    FOR_EACH_NEAR (i, index, box_around(at, distance)) {
        const int steps = int_min(abs(i - point), line->count - abs(i - point));
        if (steps * STEP_M <= HALF_TURN * distance || (at_bridge[i] && at_bridge[point]))
            continue;
        const vec2 away = vec_sub(at, line->points[i]);
        const double lack = distance - vec_length(away);
        if (lack <= 0)
            continue;
        /* The two legs of a dead end lie on top of each other, and each takes its own right. */
        const bool on_top = vec_length(away) < SETTLED_M;
        const vec2 way = on_top ? vec_right(polyline_direction(line, point, 1)) : vec_unit(away);
        sum = vec_step(sum, way, lack);
        most = real_max(most, lack);
    }
    *worst = real_max(*worst, most);
    const double size = real_min(real_min(most, vec_length(sum)), MAX_PUSH_M);
    return vec_scale(vec_unit(sum), size);
}

/* One pass. False when nothing was too near. */
static bool push_apart(struct polyline *line, struct road_plan plan)
{
    const double distance = plan.width + CLEARANCE_M;
    bool *at_bridge = mark_bridges(line, plan);
    struct spatial_grid index = index_pieces(line);
    struct polyline pushes = {.closed = true};
    double worst = 0;
    for (int i = 0; i < line->count; i++)
        polyline_add(&pushes, push_at(line, &index, at_bridge, i, distance + SETTLED_M, &worst));
    polyline_smooth(&pushes, PUSH_BLUR_STEPS);
    for (int i = 0; i < line->count && worst > SETTLED_M; i++)
        line->points[i] = vec_add(line->points[i], pushes.points[i]);
    free(at_bridge);
    free(pushes.points);
    spatial_grid_free(&index);
    return worst > SETTLED_M;
}

/* Also centres it on the origin. */
static void scale_and_resample(struct polyline *line, struct road_plan plan)
{
    const struct box bounds = polyline_bounds(line);
    const vec2 centre = vec_lerp(bounds.min, bounds.max, 0.5);
    const double length = polyline_length(line);
    const double scale = plan.keeps_scale || length == 0 ? 1 : plan.length / length;
    for (int i = 0; i < line->count; i++)
        line->points[i] = vec_scale(vec_sub(line->points[i], centre), scale);
    polyline_resample(line, STEP_M);
}

static bool separate(struct polyline *line, struct road_plan plan, struct road_changes *changes)
{
    const int passes = int_min(PUSH_PASSES, PUSH_BUDGET / int_round(plan.length / STEP_M));
    for (int pass = 0; pass < passes; pass++) {
        scale_and_resample(line, plan);
        if (pass % PASSES_PER_UNCROSSING == 0 && !uncross(line, plan, changes))
            return false;
        const bool to_length =
            plan.keeps_scale || fabs(polyline_length(line) - plan.length) < STEP_M;
        if (push_apart(line, plan))
            changes->pushed = true;
        else if (to_length)
            return true;
    }
    return false;
}

static bool grid_fits(const struct polyline *line)
{
    double turned = 0, least = 0, most = 0;
    for (int i = -GRID_STEPS; i < AFTER_GRID_STEPS; i++) {
        turned += trig_between(polyline_direction(line, i, 1), polyline_direction(line, i + 1, 1));
        least = real_min(least, turned);
        most = real_max(most, turned);
    }
    return most - least <= GRID_TURN_RAD;
}

static int finish_on_longest_straight(const struct polyline *line)
{
    int best = 0, longest = 0;
    for (int first = 0; first < line->count; first++) {
        const vec2 way = polyline_direction(line, first, 2);
        int steps = 0;
        while (steps < LONGEST_STRAIGHT_STEPS &&
               vec_dot(way, polyline_direction(line, first + steps, 2)) > STRAIGHT_COSINE)
            steps++;
        if (steps > longest) {
            longest = steps;
            best = first;
        }
    }
    return best + int_max(int_round(FINISH_FRACTION * longest), int_min(GRID_STEPS, longest));
}

static struct track_source source_of(const struct polyline *line, double width)
{
    struct polyline nodes = polyline_clone(line);
    polyline_resample(&nodes, real_max(NODE_GAP_M, polyline_length(line) / SOURCE_NODES));
    struct track_source source = {.kind = TRACK_CIRCUIT, .runoff = ROAD_DEFAULT_RUNOFF_M};
    for (int i = 0; i < nodes.count; i++) {
        const vec2 at = vec_scale(nodes.points[i], NODES_PER_METRE);
        *LIST_PUSH(source.nodes, source.node_count) = (struct source_node){
            .at = {int_round(at.x) / NODES_PER_METRE, int_round(at.y) / NODES_PER_METRE},
            .width = width};
    }
    free(nodes.points);
    return source;
}

static void round_corner(struct polyline *line, vec2 corner, double range)
{
    struct polyline smooth = polyline_clone(line);
    polyline_smooth(&smooth, ROUNDING_STEPS);
    for (int i = 0; i < line->count; i++) {
        const double fraction = 2 - vec_distance(line->points[i], corner) / range;
        line->points[i] = vec_lerp(line->points[i], smooth.points[i], real_clamp(fraction, 0, 1));
    }
    free(smooth.points);
}

bool road_fit(const struct polyline *lap, struct road_plan plan, struct track_source *source,
              struct road_changes *changes)
{
    *changes = (struct road_changes){0};
    struct polyline line = polyline_clone(lap);
    bool fits = false;
    double start = 0;
    for (int i = 0; i < BUILD_ATTEMPTS && !fits && separate(&line, plan, changes); i++) {
        if (!grid_fits(&line)) {
            const int finish = finish_on_longest_straight(&line);
            polyline_keep(&line, finish, line.count);
            start += (double)finish / line.count;
            changes->finish_moved = true;
        }
        struct track_faults faults = {0};
        *source = source_of(&line, plan.width);
        if (plan.heights) {
            /* Bridges that are close together may fit only on gentler hills. */
            heights_apply(plan.heights, start, 1 + i, source);
            source_make_bridges(source);
        }
        struct track track;
        double seconds;
        fits = track_build(&track, source, &faults) && playability_check(&track, &seconds, &faults);
        changes->length = track.length;
        changes->bridges = track.bridge_count;
        track_free(&track);
        if (!fits) {
            source_free(source);
            round_corner(&line, faults.list[0].at, ROUNDING_WIDTHS * plan.width);
        }
    }
    free(line.points);
    return fits;
}
