#include "driftty/track/ground.h"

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

static void add_hills(struct ground *ground, int number)
{
    struct rng rng = rng_make((uint64_t)number, HILLS_STREAM);
    const double first = rng_between(&rng, 0, TRIG_TURN);
    for (int i = 0; i < WAVES; i++) {
        const double turn = rng_between(&rng, -WAVE_SPREAD_RAD, WAVE_SPREAD_RAD);
        add_wave(ground, first + i * TRIG_PI / WAVES + turn, &rng);
    }
}

static void find_extremes(struct ground *ground)
{
    ground->lowest = ground->highest = ground->heights[0];
    for (int i = 0; i < ground->side * ground->side; i++) {
        ground->lowest = real_min(ground->lowest, ground->heights[i]);
        ground->highest = real_max(ground->highest, ground->heights[i]);
    }
}

struct ground ground_make_hills(int number, vec2 origin)
{
    struct ground ground = {MEMORY_NEW(float, SIDE *SIDE), SIDE, origin,
                            .per_metre = 1 / SPACING_M};
    add_hills(&ground, number);
    find_extremes(&ground);
    return ground;
}

void ground_free(struct ground *ground)
{
    free(ground->heights);
    *ground = (struct ground){0};
}

static double slope_toward(const struct ground *ground, vec2 point, vec2 way)
{
    const double step = 1 / ground->per_metre;
    return (ground_height(ground, vec_step(point, way, step)) -
            ground_height(ground, vec_step(point, way, -step))) /
           (2 * step);
}

vec2 ground_slope(const struct ground *ground, vec2 point)
{
    if (!ground->heights)
        return vec(0, 0);
    return vec(slope_toward(ground, point, vec(1, 0)), slope_toward(ground, point, vec(0, 1)));
}
