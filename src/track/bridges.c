/* Finds where a circuit passes over itself, and which parts of it are decks. Also raises a road
 * that crosses another too low. */
#include "track/build.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

/* Two samples that are nearer along the lap are in one corner, and never on different levels. */
#define SHORTEST_LOOP_M 100.0
/* Two levels ignore each other over this fraction of the road between them, from either end. */
#define LEVEL_FRACTION (1 / 3.0)
/* A deck reaches this far past the barriers below it, which leaves space for a bank. */
#define DECK_MARGIN_M 8.0

/* The levels must differ for this many samples each way, and the clearance is sought over more. */
enum { MARGIN_SAMPLES = 6, CLEARANCE_SAMPLES = 24 };

/* A raised road is level to this far past the road below. Then it curves over into a ramp. */
#define LEVEL_MARGIN_M 4.0
#define CREST_M 15.0
#define RAMP_SLOPE 0.25
#define RISE_M (BRIDGE_CLEARANCE_M + 2)
#define LEAST_RAISE_M 1.0

/* Crossings that are too close together raise each other for ever. */
enum { MOST_RAISES = 32 };

static bool overlap(const struct spline_sample *a, const struct spline_sample *b)
{
    return vec_distance(a->at, b->at) < a->half_width + b->half_width;
}

static bool differ_all_round(const struct spline *spline, int upper, int lower)
{
    for (int a = -MARGIN_SAMPLES; a <= MARGIN_SAMPLES; a += MARGIN_SAMPLES)
        for (int b = -MARGIN_SAMPLES; b <= MARGIN_SAMPLES; b += MARGIN_SAMPLES)
            if (levels_meet(spline_at(spline, upper + a)->level,
                            spline_at(spline, lower + b)->level))
                return false;
    return true;
}

/* The levels reach far, so that a driver who looks ahead is not misled by the other one. */
static void separate(struct spline *spline, int upper, int lower, uint64_t bit)
{
    const double range = LEVEL_FRACTION * spline_apart(spline, upper, lower);
    for (int i = 0; i < spline->count; i++) {
        if (spline_apart(spline, i, upper) < range)
            spline->samples[i].level.over |= bit;
        if (spline_apart(spline, i, lower) < range)
            spline->samples[i].level.under |= bit;
    }
}

static void make_deck(struct spline *spline, int middle, double range)
{
    for (int step = -1; step <= 1; step += 2)
        for (int i = middle; spline_apart(spline, middle, i) < range; i += step)
            spline->samples[int_wrap(i, spline->count)].deck = true;
}

/* Stops where the road runs into itself or the bits run out, which the barriers then report. */
static void mark_overlaps(struct spline *spline, double runoff)
{
    uint64_t bit = TRACK_GROUND_LEVEL.under << 1;
    for (int i = 0; i < spline->count; i++) {
        const struct spline_sample *sample = &spline->samples[i];
        FOR_EACH_NEAR (j, &spline->index, box_around(sample->at, 2 * spline->widest)) {
            const double rise = sample->height - spline->samples[j].height;
            const double apart = spline_apart(spline, i, j);
            if (apart < SHORTEST_LOOP_M || !overlap(sample, &spline->samples[j]))
                continue;
            if (fabs(rise) < BRIDGE_CLEARANCE_M && apart > 2 * CORNER_WIDTHS * spline->widest)
                return;
            if (rise < BRIDGE_CLEARANCE_M)
                continue;
            make_deck(spline, i, real_min(2 * runoff + DECK_MARGIN_M, LEVEL_FRACTION * apart));
            if (differ_all_round(spline, i, j))
                continue;
            if (!bit)
                return;
            separate(spline, i, j, bit);
            bit <<= 1;
        }
    }
}

void bridges_mark(struct spline *spline, double runoff)
{
    mark_overlaps(spline, runoff);
    for (int i = 0; i < spline->count; i++)
        if (spline->samples[i].deck)
            spline->samples[i].level.over |= TRACK_GROUND_LEVEL.under;
}

bool bridges_keep_apart(const struct spline *spline, int a, int b)
{
    const double rise = spline_at(spline, a)->height - spline_at(spline, b)->height;
    return fabs(rise) >= BRIDGE_CLEARANCE_M && spline_at(spline, rise > 0 ? a : b)->deck &&
           differ_all_round(spline, a, b);
}

static double least_clearance(const struct spline *spline, int over, int under)
{
    double least = spline->samples[over].height - spline->samples[under].height;
    for (int a = over - CLEARANCE_SAMPLES; a <= over + CLEARANCE_SAMPLES; a++)
        for (int b = under - CLEARANCE_SAMPLES; b <= under + CLEARANCE_SAMPLES; b++)
            if (spline_apart(spline, a, b) >= SHORTEST_LOOP_M &&
                overlap(spline_at(spline, a), spline_at(spline, b)))
                least =
                    real_min(least, spline_at(spline, a)->height - spline_at(spline, b)->height);
    return least;
}

/* Roads that cross just at a sample are found from the pieces on both sides of it. */
static bool is_listed(const struct spline *spline, const struct bridge *list, int count, int over,
                      int under)
{
    for (int i = 0; i < count; i++)
        if (spline_apart(spline, list[i].over, over) + spline_apart(spline, list[i].under, under) <
            SHORTEST_LOOP_M / 4)
            return true;
    return false;
}

int spline_find_bridges(const struct spline *spline, struct bridge bridges[TRACK_BRIDGES])
{
    int count = 0;
    for (int i = 0; i < spline->count && count < TRACK_BRIDGES; i++) {
        const struct segment piece = spline_piece(spline, i);
        FOR_EACH_NEAR (j, &spline->index, segment_bounds(piece)) {
            double fraction = 0;
            if (j < i || count == TRACK_BRIDGES || spline_apart(spline, i, j) < SHORTEST_LOOP_M ||
                !segment_cross(piece, spline_piece(spline, j), &fraction))
                continue;
            const int over = spline->samples[i].height > spline->samples[j].height ? i : j;
            const int under = i + j - over;
            if (!is_listed(spline, bridges, count, over, under))
                bridges[count++] = (struct bridge){vec_lerp(piece.a, piece.b, fraction), over,
                                                   under, least_clearance(spline, over, under)};
        }
    }
    return count;
}

/* Every node that is below the ramps is raised to them, so no hill makes them any steeper. */
static void raise_road(struct track_source *source, const struct spline *spline,
                       struct bridge bridge)
{
    const struct spline_sample *under = &spline->samples[bridge.under];
    const double top =
        real_max(spline->samples[bridge.over].height + LEAST_RAISE_M, under->height + RISE_M);
    for (int i = 0; i < source->node_count; i++) {
        const int before = spline->node_samples[int_wrap(i - 1, source->node_count)];
        const int after = spline->node_samples[(i + 1) % source->node_count];
        const bool adjacent =
            spline_gap(spline, before, bridge.over) < spline_gap(spline, before, after);
        const double away =
            adjacent ? 0 : spline_apart(spline, spline->node_samples[i], bridge.over);
        const double past = real_max(away - under->half_width - LEVEL_MARGIN_M, 0);
        const double ramp = top - RAMP_SLOPE * past * past / (past + CREST_M);
        source->nodes[i].height = real_max(source->nodes[i].height, int_round(10 * ramp) / 10.0);
    }
}

static bool raise_next(struct track_source *source)
{
    struct spline spline;
    if (!spline_build(&spline, source, NULL))
        return false;
    struct bridge bridges[TRACK_BRIDGES];
    int i = spline_find_bridges(&spline, bridges) - 1;
    while (i >= 0 && bridges[i].clearance >= BRIDGE_CLEARANCE_M)
        i--;
    if (i >= 0)
        raise_road(source, &spline, bridges[i]);
    spline_free(&spline);
    return i >= 0;
}

bool source_make_bridges(struct track_source *source)
{
    struct source_node *old = LIST_CLONE(source->nodes, source->node_count);
    int raises = 0;
    while (raises < MOST_RAISES && raise_next(source))
        raises++;
    if (raises == MOST_RAISES)
        memcpy(source->nodes, old, (size_t)source->node_count * sizeof *old);
    free(old);
    return raises > 0 && raises < MOST_RAISES;
}
