/* Makes the ground: hills for a road to lie on, or ground that follows its nodes. */
#include "track/build.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/rng.h"
#include "driftty/base/trig.h"

/* Hills are the sum of a few waves that run different ways. Races depend on all these numbers. */
enum { SIDE = 256, WAVES = 4, HILLS_STREAM = 23 };

#define SPACING_M 8.0
#define SHORTEST_WAVE_M 300.0
#define LONGEST_WAVE_M 500.0
#define WAVE_SLOPE 0.165
#define WAVE_SPREAD_RAD (15 * TRIG_DEGREE)

/* A table that is fitted to a large road grows, and past this side it gets coarser. */
enum { LARGEST_SIDE = 1024, SMOOTHING_PASSES = 4 };
#define MARGIN_M 600.0

/* Under a deck the ground falls away from both ends, down to the height of the lowest road. */
#define BANK_SLOPE 0.4
/* Counted as further off by this much, a deck gives way to any road on the ground. */
#define DECK_PENALTY_M 1000.0

enum { LONGEST_BANK_GATES = 100 };

/* The wave fits into the table a whole number of times each way, so the table has no seam. */
static void add_wave(struct ground *ground, double heading, struct rng *rng)
{
    const int side = ground->side;
    const double period = side / ground->per_metre;
    const double length = rng_between(rng, SHORTEST_WAVE_M, LONGEST_WAVE_M);
    const vec2 crests = vec_scale(trig_direction(heading), period / length);
    const int across = int_round(crests.x), down = int_round(crests.y);
    const double amplitude = WAVE_SLOPE * period / (TRIG_TURN * vec_length(vec(across, down)));
    const double phase = rng_between(rng, 0, TRIG_TURN);
    float *wave = MEMORY_NEW(float, side);
    for (int i = 0; i < side; i++)
        wave[i] = (float)(amplitude * trig_sin(phase + TRIG_TURN * i / side));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            ground->heights[y * side + x] +=
                wave[(unsigned)(across * x + down * y) & (unsigned)(side - 1)];
    free(wave);
}

static void find_extremes(struct ground *ground)
{
    ground->lowest = ground->highest = ground->heights[0];
    for (int i = 0; i < ground->side * ground->side; i++) {
        ground->lowest = real_min(ground->lowest, ground->heights[i]);
        ground->highest = real_max(ground->highest, ground->heights[i]);
    }
}

struct ground ground_make(int hills, vec2 origin, double extent)
{
    int side = SIDE;
    while (side < LARGEST_SIDE && side * SPACING_M < extent + MARGIN_M)
        side *= 2;
    struct ground ground = {MEMORY_NEW(float, side *side), side, origin,
                            .per_metre = real_min(1 / SPACING_M, side / (extent + MARGIN_M))};
    struct rng rng = rng_make((uint64_t)hills, HILLS_STREAM);
    const double first = rng_between(&rng, 0, TRIG_TURN);
    for (int i = 0; hills && i < WAVES; i++) {
        const double turn = rng_between(&rng, -WAVE_SPREAD_RAD, WAVE_SPREAD_RAD);
        add_wave(&ground, first + i * TRIG_PI / WAVES + turn, &rng);
    }
    find_extremes(&ground);
    return ground;
}

static void smooth_gaps(float *values, const float *weights, int side)
{
    for (int y = 0; y < side; y++) {
        float *row = &values[y * side];
        const float *north = &values[(y ? y - 1 : side - 1) * side];
        const float *south = &values[(y + 1 < side ? y + 1 : 0) * side];
        for (int x = 0; x < side; x++)
            if (weights[y * side + x] == 0)
                row[x] = (north[x] + south[x] + row[x ? x - 1 : side - 1] +
                          row[x + 1 < side ? x + 1 : 0]) /
                         4;
    }
}

/* The gaps start from a table half as fine, so that a few passes smooth even the widest. */
static void fill_gaps(float *values, const float *weights, int side) /* NOLINT(misc-no-recursion) */
{
    const int half = side / 2;
    if (half == 0)
        return;
    float *coarse = MEMORY_NEW(float, half *half);
    float *counts = MEMORY_NEW(float, half *half);
    for (int i = 0; i < side * side; i++) {
        const int block = i / side / 2 * half + i % side / 2;
        if (weights[i] != 0)
            coarse[block] += (values[i] - coarse[block]) / ++counts[block];
    }
    fill_gaps(coarse, counts, half);
    for (int i = 0; i < side * side; i++)
        if (weights[i] == 0)
            values[i] = coarse[i / side / 2 * half + i % side / 2];
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        smooth_gaps(values, weights, side);
    free(coarse);
    free(counts);
}

static double ground_under(const struct track *track, int index, double lowest)
{
    const struct gate *gate = &track->gates[index];
    int gates = 0;
    while (gates < LONGEST_BANK_GATES && track_gate(track, index + gates)->deck &&
           track_gate(track, index - gates - 1)->deck)
        gates++;
    return real_max(gate->height - gates * SPLINE_STEP_M * BANK_SLOPE,
                    real_min(lowest, gate->height - BRIDGE_CLEARANCE_M));
}

/* Each height of the table that is under the road, or next to it, follows the nearest gate. The
 * rest bend smoothly to meet those. */
static void follow_road(struct track *track)
{
    struct ground *ground = &track->ground;
    float *rises = MEMORY_NEW(float, ground->side * ground->side);
    float *weights = MEMORY_NEW(float, ground->side * ground->side);
    double lowest = track->gates[0].height;
    for (int i = 0; i < track->gate_count; i++)
        lowest = real_min(lowest, track->gates[i].height);
    for (int i = 0; i < track->gate_count; i++) {
        const struct gate *gate = &track->gates[i];
        const double height = ground_under(track, i, lowest);
        const double range = (gate->half_width + track->source.runoff) * ground->per_metre + 1;
        const struct box area = box_around(vec_scale(gate->centre, ground->per_metre), range);
        for (int y = int_floor(area.min.y); y <= area.max.y; y++) {
            for (int x = int_floor(area.min.x); x <= area.max.x; x++) {
                const vec2 gap = vec_step(gate->centre, vec(x, y), -1 / ground->per_metre);
                const int at = int_wrap(y, ground->side) * ground->side + int_wrap(x, ground->side);
                const double weight = 1 / (1 + vec_length(gap) + gate->deck * DECK_PENALTY_M);
                if (vec_length(gap) * ground->per_metre > range || weight <= weights[at])
                    continue;
                weights[at] = (float)weight;
                rises[at] = (float)(height - gate->slope * vec_dot(gap, gate->direction)) -
                            ground->heights[at];
            }
        }
    }
    fill_gaps(rises, weights, ground->side);
    for (int i = 0; i < ground->side * ground->side; i++)
        ground->heights[i] += rises[i];
    find_extremes(ground);
    free(rises);
    free(weights);
}

void ground_build(struct track *track)
{
    const struct track_source *source = &track->source;
    if (track->has_node_heights) {
        const vec2 size = vec_sub(track->bounds.max, track->bounds.min);
        track->ground = ground_make(source->hills, vec(0, 0), real_max(size.x, size.y));
        follow_road(track);
    } else if (source_has_heights(source)) {
        /* A track of tiles is the same wherever its picture starts, so its hills move with it. */
        track->ground =
            ground_make(source->hills, track->tile_count ? track->waypoints[0].at : vec(0, 0), 0);
        for (int i = 0; i < track->gate_count; i++) {
            struct gate *gate = &track->gates[i];
            gate->height = ground_height(&track->ground, gate->centre);
            gate->slope = vec_dot(ground_slope(&track->ground, gate->centre), gate->direction);
        }
    }
}

void ground_free(struct ground *ground)
{
    free(ground->heights);
    *ground = (struct ground){0};
}

vec2 ground_slope(const struct ground *ground, vec2 point)
{
    if (!ground->heights)
        return vec(0, 0);
    const double step = 1 / ground->per_metre, x = point.x, y = point.y;
    const double east =
        ground_height(ground, vec(x + step, y)) - ground_height(ground, vec(x - step, y));
    const double south =
        ground_height(ground, vec(x, y + step)) - ground_height(ground, vec(x, y - step));
    return vec(east / (2 * step), south / (2 * step));
}
