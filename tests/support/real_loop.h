/* Made-up loops, and the map and GPS files that would hold them. */
#ifndef DRIFTTY_TESTS_REAL_LOOP_H
#define DRIFTTY_TESTS_REAL_LOOP_H

#include "driftty/base/buffer.h"
#include "driftty/base/rng.h"
#include "driftty/base/vec.h"

/* In metres east and north. The caller frees the list. */
struct real_loop {
    vec2 *points;
    int count;
};

void real_loop_add(struct real_loop *loop, vec2 point);
/* Anticlockwise and about 4 km long, with the first point not repeated. A wilder one, up to 1, has
 * hairpins, close stretches and crossings. */
struct real_loop real_loop_random(uint64_t seed, double wildness, int count);
/* From 2 km away to the loop, that many laps and back, with a point every `step` metres that is off
 * by about `noise`. */
struct real_loop real_loop_recording(const struct real_loop *loop, int laps, double step,
                                     double noise);

/* Longitude and latitude, for a loop at 60 degrees north. */
vec2 real_loop_degrees(vec2 metres);
/* Appends the text with the X and Y of each point, in degrees, in place of those letters. */
void real_loop_print(const struct real_loop *loop, const char *pattern, struct buffer *out);
void real_loop_gpx(const struct real_loop *loop, struct buffer *out);

#endif
