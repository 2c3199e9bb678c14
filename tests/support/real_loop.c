#include "support/real_loop.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"

#define RADIUS_M 500.0
#define METRES_PER_DEGREE 111195.0

enum { HARMONICS = 6 };

void real_loop_add(struct real_loop *loop, vec2 point)
{
    *LIST_PUSH(loop->points, loop->count) = point;
}

struct real_loop real_loop_random(uint64_t seed, double wildness, int count)
{
    struct rng rng = rng_make(seed, 0);
    double sizes[2 * HARMONICS], phases[2 * HARMONICS];
    for (int i = 0; i < 2 * HARMONICS; i++) {
        sizes[i] = wildness * RADIUS_M * rng_unit(&rng) / (2 + i / 2.0);
        phases[i] = TRIG_TURN * rng_unit(&rng);
    }
    struct real_loop loop = {0};
    for (int point = 0; point < count; point++) {
        const double angle = TRIG_TURN * point / count;
        vec2 at = vec(1.5 * RADIUS_M * trig_cos(angle), RADIUS_M * trig_sin(angle));
        for (int i = 0; i < 2 * HARMONICS; i++) {
            const int turns = (i % 2 ? 1 : -1) * (2 + i / 2);
            at = vec_step(at, trig_direction(turns * angle + phases[i]), sizes[i]);
        }
        real_loop_add(&loop, at);
    }
    return loop;
}

static double bell_curve(struct rng *rng)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += rng_unit(rng);
    return sum;
}

struct real_loop real_loop_recording(const struct real_loop *loop, int laps, double step,
                                     double noise)
{
    struct real_loop way = {0}, recording = {0};
    const vec2 home = vec_step(loop->points[0], vec_unit(loop->points[0]), 2000);
    real_loop_add(&way, home);
    for (int i = 0; i <= laps * loop->count; i++)
        real_loop_add(&way, loop->points[i % loop->count]);
    real_loop_add(&way, home);
    struct rng rng = rng_make(1, 0);
    double along = 0;
    for (int i = 1; i < way.count; i++) {
        const double length = vec_distance(way.points[i - 1], way.points[i]);
        while (along < length) {
            vec2 at = vec_lerp(way.points[i - 1], way.points[i], along / length);
            at.x += noise * bell_curve(&rng);
            at.y += noise * bell_curve(&rng);
            real_loop_add(&recording, at);
            along += step;
        }
        along -= length;
    }
    free(way.points);
    return recording;
}

vec2 real_loop_degrees(vec2 metres)
{
    return vec(10 + 2 * metres.x / METRES_PER_DEGREE, 60 + metres.y / METRES_PER_DEGREE);
}

void real_loop_print(const struct real_loop *loop, const char *pattern, struct buffer *out)
{
    for (int i = 0; i < loop->count; i++) {
        const vec2 at = real_loop_degrees(loop->points[i]);
        for (const char *c = pattern; *c; c++) {
            if (*c == 'X' || *c == 'Y')
                buffer_printf(out, "%.7f", *c == 'X' ? at.x : at.y);
            else
                buffer_add_char(out, *c);
        }
    }
}

void real_loop_gpx(const struct real_loop *loop, struct buffer *out)
{
    buffer_add_text(out, "<?xml version=\"1.0\"?><gpx version=\"1.1\"><trk><trkseg>");
    real_loop_print(loop,
                    "<trkpt lat=\"Y\" lon=\"X\"><ele>12.5</ele>"
                    "<time>2030-01-31T10:00:00Z</time></trkpt>",
                    out);
    buffer_add_text(out, "</trkseg></trk></gpx>");
}
