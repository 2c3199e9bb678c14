/* How fast tracks are dumped and loaded, and that a large one costs no more to drive on. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "driftty/base/trig.h"
#include "driftty/export/track_export.h"
#include "driftty/store/track_file.h"
#include "driftty/track/track.h"
#include "support/track_check.h"

#define NODE_GAP_M 20.0

enum { DUMPS = 100000, LOADS = 10, MOVES = 1000000 };

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double dumps_a_second(void)
{
    struct race_setup setup = {.bubble = BUBBLE_DEFAULTS};
    const struct track unbuilt = {0};
    struct buffer out = {0};
    const double start = cpu_seconds();
    for (; setup.plan.rules.seed < DUMPS; setup.plan.rules.seed++) {
        buffer_clear(&out);
        track_json(&setup, &unbuilt, &out);
    }
    buffer_free(&out);
    return DUMPS / (cpu_seconds() - start);
}

/* Leaves the last one loaded in `track`, which starts zeroed. */
static double seconds_to_load(int nodes, struct track *track)
{
    struct track_source source = track_check_ring(nodes, nodes * NODE_GAP_M / TRIG_TURN);
    struct buffer text = {0};
    track_file_write(&source, &text);
    const double start = cpu_seconds();
    for (int i = 0; i < LOADS; i++) {
        track_free(track);
        if (!track_file_load_bytes("ring", text.data, text.size, track, NULL, NULL))
            abort();
    }
    buffer_free(&text);
    source_free(&source);
    return (cpu_seconds() - start) / LOADS;
}

/* What a step asks of the track for one car. */
static double seconds_to_move(const struct track *track)
{
    int gate = 0;
    const double start = cpu_seconds();
    for (int i = 0; i < MOVES; i++) {
        const vec2 at = vec_lerp(track_gate(track, i / 10)->centre,
                                 track_gate(track, i / 10 + 1)->centre, i % 10 / 10.0);
        track_follow(track, &gate, at);
        if (track_surface(track, gate, at) != SURFACE_ASPHALT || track_near_wall(track, 0, at, 2))
            abort();
    }
    return (cpu_seconds() - start) / MOVES;
}

static double seconds_to_scan(void)
{
    const double start = cpu_seconds();
    struct catalog catalog = catalog_scan();
    catalog_free(&catalog);
    return cpu_seconds() - start;
}

int main(void)
{
    struct track small = {0};
    struct track large = {0};
    const double small_load = seconds_to_load(SOURCE_NODES / 10, &small);
    const double large_load = seconds_to_load(SOURCE_NODES, &large);
    printf("default tracks dumped as JSON  %.0f /s  at least 50000\n", dumps_a_second());
    printf("loading 2000 nodes, 40 km  %.1f ms  under 250\n", large_load * 1000);
    printf("loading ten times the nodes  %.1f times  about 10\n", large_load / small_load);
    printf("driving on ten times the nodes  %.2f times  about 1\n",
           seconds_to_move(&large) / seconds_to_move(&small));
    printf("scanning the catalogue  %.1f ms  under 50\n", seconds_to_scan() * 1000);
    track_free(&small);
    track_free(&large);
    return 0;
}
