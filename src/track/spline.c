#include "driftty/track/spline.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "track/validate.h"

#define SAME_NODE_M 0.01
#define SHORTEST_LAP_M 60.0
/* The curve is first cut into beads of one length, and samples are picked from those. */
#define BEAD_M 0.5
#define STEP_RAD (5 * TRIG_DEGREE)
#define MPS_PER_KMH (1 / 3.6)

/* A direction is taken over this many beads each way, which smooths over nodes drawn unsteadily. */
enum { DIRECTION_BEADS = 4, FEWEST_NODES = 3 };

/* A place on the curve, `share` of the way from a node that counts to the next. */
struct bead {
    vec2 at;
    double distance;
    int span;
    double share;
};

struct curve {
    const struct track_source *source;
    int *nodes; /* indexes of those that count */
    int node_count;
    struct bead *beads;
    int bead_count;
    double length;
};

static const struct source_node *node_at(const struct curve *curve, int index)
{
    return &curve->source->nodes[curve->nodes[int_wrap(index, curve->node_count)]];
}

static double chord_after(const struct curve *curve, int index)
{
    return vec_distance(node_at(curve, index)->at, node_at(curve, index + 1)->at);
}

static void pick_nodes(struct curve *curve)
{
    for (int i = 0; i < curve->source->node_count; i++)
        if (i == 0 ||
            vec_distance(curve->source->nodes[i].at, node_at(curve, -1)->at) > SAME_NODE_M)
            *LIST_PUSH(curve->nodes, curve->node_count) = i;
    while (curve->node_count > 1 && chord_after(curve, -1) <= SAME_NODE_M)
        curve->node_count--;
}

/* Per unit of the spline's parameter, which advances by the square root of each chord. */
static vec2 velocity_at(const struct curve *curve, int index)
{
    const vec2 in = vec_sub(node_at(curve, index)->at, node_at(curve, index - 1)->at);
    const vec2 out = vec_sub(node_at(curve, index + 1)->at, node_at(curve, index)->at);
    const double before = sqrt(vec_length(in));
    const double after = sqrt(vec_length(out));
    return vec_lerp(vec_scale(in, 1 / before), vec_scale(out, 1 / after),
                    before / (before + after));
}

static vec2 bezier(const vec2 controls[4], double share)
{
    const vec2 a = vec_lerp(controls[0], controls[1], share);
    const vec2 b = vec_lerp(controls[1], controls[2], share);
    const vec2 c = vec_lerp(controls[2], controls[3], share);
    return vec_lerp(vec_lerp(a, b, share), vec_lerp(b, c, share), share);
}

static void add_bead(struct curve *curve, vec2 at, int span, double share)
{
    if (curve->bead_count > 0)
        curve->length += vec_distance(curve->beads[curve->bead_count - 1].at, at);
    *LIST_PUSH(curve->beads, curve->bead_count) = (struct bead){at, curve->length, span, share};
}

/* Both ends of each span get a bead, so that two neighbours of different spans are never apart. */
static void thread_span(struct curve *curve, int span)
{
    const vec2 from = node_at(curve, span)->at;
    const vec2 to = node_at(curve, span + 1)->at;
    const double chord = vec_distance(from, to);
    const double third = sqrt(chord) / 3;
    const vec2 controls[] = {from, vec_step(from, velocity_at(curve, span), third),
                             vec_step(to, velocity_at(curve, span + 1), -third), to};
    const int steps = 1 + int_floor(chord / BEAD_M);
    for (int i = 0; i <= steps; i++)
        add_bead(curve, bezier(controls, (double)i / steps), span, (double)i / steps);
}

static void space_beads_evenly(struct curve *curve)
{
    const int count = int_max(1, int_round(curve->length / BEAD_M));
    struct bead *even = MEMORY_NEW(struct bead, count);
    const struct bead *old = curve->beads;
    for (int i = 0; i < count; i++) {
        const double distance = curve->length * i / count;
        while (old[1].distance <= distance || old[1].span != old->span)
            old++;
        const double part = (distance - old->distance) / (old[1].distance - old->distance);
        even[i] = (struct bead){vec_lerp(old->at, old[1].at, part), distance, old->span,
                                real_lerp(old->share, old[1].share, part)};
    }
    free(curve->beads);
    curve->beads = even;
    curve->bead_count = count;
}

static bool thread(struct curve *curve, struct track_faults *faults)
{
    const struct track_source *source = curve->source;
    const vec2 start = source->node_count ? source->nodes[0].at : vec(0, 0);
    if (curve->node_count < FEWEST_NODES) {
        fault_add(faults, source->line, start,
                  "a road needs at least %d nodes in different places, and has %d", FEWEST_NODES,
                  curve->node_count);
        return false;
    }
    /* The chords are shorter than the curve, and refuse a huge one before it takes any memory. */
    double chords = 0;
    for (int i = 0; i < curve->node_count; i++)
        chords += chord_after(curve, i);
    if (!validate_lap(source, chords, faults))
        return false;
    for (int i = 0; i < curve->node_count; i++)
        thread_span(curve, i);
    if (curve->length < SHORTEST_LAP_M)
        return fault_add(faults, source->line, start,
                         "the lap is only %.0f m long; move the nodes further apart",
                         curve->length);
    space_beads_evenly(curve);
    return validate_lap(source, curve->length, faults);
}

static vec2 direction_at(const struct curve *curve, int bead)
{
    return vec_unit(vec_sub(curve->beads[int_wrap(bead + DIRECTION_BEADS, curve->bead_count)].at,
                            curve->beads[int_wrap(bead - DIRECTION_BEADS, curve->bead_count)].at));
}

/* A speed blends into the next node's, or else holds for the nearer half of the way there. */
static double speed_between(double from, double to, double share)
{
    if (from > 0 && to > 0)
        return real_lerp(from, to, share);
    return share < 0.5 ? from : to;
}

static struct spline_sample sample_of(const struct curve *curve, const struct bead *bead)
{
    const struct source_node *from = node_at(curve, bead->span);
    const struct source_node *to = node_at(curve, bead->span + 1);
    const double eased = bead->share * bead->share * (3 - 2 * bead->share);
    return (struct spline_sample){
        .at = bead->at,
        .half_width = real_lerp(from->width, to->width, eased) / 2,
        .speed = speed_between(from->speed_kmh, to->speed_kmh, bead->share) * MPS_PER_KMH,
        .distance = bead->distance,
        .node = (int)((bead->share < 0.5 ? from : to) - curve->source->nodes),
    };
}

static void pick_samples(struct spline *spline, const struct curve *curve)
{
    const int most_beads = int_round(SPLINE_STEP_M / BEAD_M);
    const double straight_cosine = trig_cos(STEP_RAD);
    vec2 direction = direction_at(curve, 0);
    int node = 0;
    for (int i = 0, last = -most_beads; i < curve->bead_count; i++) {
        const vec2 here = direction_at(curve, i);
        if (i - last >= most_beads || vec_dot(direction, here) < straight_cosine) {
            spline->turned += trig_between(direction, here);
            struct spline_sample *sample = LIST_PUSH(spline->samples, spline->count);
            *sample = sample_of(curve, &curve->beads[i]);
            sample->direction = direction = here;
            sample->turned = spline->turned;
            last = i;
        }
        while (node <= curve->nodes[curve->beads[i].span])
            spline->node_samples[node++] = spline->count - 1;
    }
    while (node < curve->source->node_count)
        spline->node_samples[node++] = spline->count - 1;
    spline->turned += trig_between(direction, direction_at(curve, 0));
}

bool spline_build(struct spline *spline, const struct track_source *source,
                  struct track_faults *faults)
{
    *spline = (struct spline){0};
    struct curve curve = {.source = source};
    pick_nodes(&curve);
    const bool threaded = thread(&curve, faults);
    if (threaded) {
        spline->length = curve.length;
        spline->node_samples = MEMORY_NEW(int, source->node_count);
        pick_samples(spline, &curve);
    }
    free(curve.nodes);
    free(curve.beads);
    return threaded;
}

void spline_free(struct spline *spline)
{
    free(spline->samples);
    free(spline->node_samples);
    *spline = (struct spline){0};
}

double spline_gap(const struct spline *spline, int from, int to)
{
    const double gap = spline_at(spline, to)->distance - spline_at(spline, from)->distance;
    return gap < 0 ? gap + spline->length : gap;
}
