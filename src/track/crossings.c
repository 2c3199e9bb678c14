/* Gives the nodes of a circuit that crosses itself the heights that a bridge needs. */
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/track/spline.h"

#define RISE_M (BRIDGE_CLEARANCE_M + 2)
/* Both roads are level for this far from the crossing, and then ramp to their old heights. */
#define LEVEL_M 30.0
#define RAMP_M 90.0

/* Crossings that are too close together undo each other's bridges for ever. */
enum { MOST_CHANGES = 24 };

/* From 0 to 1: how far a node is moved to the height that the road should have at that sample. */
static double influence(const struct spline *spline, int node_count, int node, int sample)
{
    const int before = spline->node_samples[int_wrap(node - 1, node_count)];
    const int after = spline->node_samples[(node + 1) % node_count];
    if (spline_gap(spline, before, sample) < spline_gap(spline, before, after))
        return 1;
    const double distance = spline_apart(spline, spline->node_samples[node], sample);
    const double part = real_clamp(1 - (distance - LEVEL_M) / RAMP_M, 0, 1);
    return part * part * (3 - 2 * part);
}

static void separate(struct track_source *source, const struct spline *spline, struct bridge bridge)
{
    const double low = spline->samples[bridge.under].height;
    const double high = real_max(spline->samples[bridge.over].height, low + RISE_M);
    for (int i = 0; i < source->node_count; i++) {
        const double over = influence(spline, source->node_count, i, bridge.over);
        const double under = influence(spline, source->node_count, i, bridge.under);
        double *height = &source->nodes[i].height;
        *height = int_round(10 * real_lerp(real_lerp(*height, high, over), low, under)) / 10.0;
    }
}

static bool separate_next(struct track_source *source)
{
    struct spline spline;
    if (!spline_build(&spline, source, NULL))
        return false;
    struct bridge bridges[TRACK_BRIDGES];
    int i = spline_find_bridges(&spline, bridges) - 1;
    while (i >= 0 && bridges[i].clearance >= BRIDGE_CLEARANCE_M)
        i--;
    if (i >= 0)
        separate(source, &spline, bridges[i]);
    spline_free(&spline);
    return i >= 0;
}

bool source_make_bridges(struct track_source *source)
{
    struct source_node *old = LIST_CLONE(source->nodes, source->node_count);
    int changes = 0;
    while (changes < MOST_CHANGES && separate_next(source))
        changes++;
    if (changes == MOST_CHANGES)
        memcpy(source->nodes, old, (size_t)source->node_count * sizeof *old);
    free(old);
    return changes > 0 && changes < MOST_CHANGES;
}
