#include "driftty/ai/line.h"

#include <stddef.h>

#include "driftty/ai/pace.h"
#include "driftty/base/memory.h"

#define SHORTEST_M 0.02
/* Gates can all but meet in a hairpin, where next neighbours would show only noise. */
#define BEND_REACH_M 1.0
#define TIGHT_GAP_MPS 21.0

/* Ends the walk for a point inside a tight bend, which is abreast of all of it. */
enum { LONGEST_WALK = 16 };

static void measure_lengths(struct node *line, int count)
{
    for (int i = 0; i < count; i++)
        line[i].length =
            real_max(vec_distance(line[i].at, line[line_next(i, count)].at), SHORTEST_M);
}

static void measure_bends(struct node *line, int count)
{
    for (int i = 0; i < count; i++) {
        struct node *node = &line[i];
        const struct span span = line_span(line, count, i, BEND_REACH_M);
        const vec2 in = vec_sub(node->at, line[span.first].at);
        const vec2 out = vec_sub(line[span.last].at, node->at);
        /* The tangent of the circle through the three. */
        node->direction =
            vec_unit(vec_step(vec_scale(in, vec_dot(out, out)), out, vec_dot(in, in)));
        node->curvature = 2 * trig_between(in, out) / span.length;
    }
}

struct node *line_new(const struct track *track, const struct crossing *crossings,
                      const struct nerve *nerve)
{
    struct node *line = MEMORY_NEW(struct node, track->gate_count);
    for (int i = 0; i < track->gate_count; i++) {
        const double given = track->gates[i].speed > 0 ? track->gates[i].speed : skill_limit.top;
        line[i].at = corridor_point(&track->gates[i], crossings[i].offset);
        line[i].limit = crossings[i].room.tight ? real_min(given, TIGHT_GAP_MPS) : given;
    }
    measure_lengths(line, track->gate_count);
    measure_bends(line, track->gate_count);
    pace_line(track, nerve, line);
    return line;
}

/* Walks along the line to where it passes the point, square to `way` or else to the line itself. */
static inline struct place walk(const struct node *line, int count, int node, vec2 point,
                                const vec2 *way)
{
    for (int steps = 0; steps < LONGEST_WALK; steps++) {
        const int next = line_next(node, count);
        const double past =
            vec_dot(vec_sub(point, line[node].at), way ? *way : line[node].direction);
        const double to_go =
            vec_dot(vec_sub(line[next].at, point), way ? *way : line[next].direction);
        if (past >= 0 && to_go > 0)
            return (struct place){node, past / (past + to_go)};
        node = past < 0 ? line_previous(node, count) : next;
    }
    return (struct place){node, 0};
}

struct node *line_abreast(const struct node *line, const struct node *guide, int count)
{
    struct node *moved = MEMORY_NEW(struct node, count);
    for (int i = 0; i < count; i++) {
        const struct place place = walk(line, count, i, guide[i].at, &guide[i].direction);
        moved[i] =
            line_between(&line[place.node], &line[line_next(place.node, count)], place.share);
    }
    measure_lengths(moved, count);
    return moved;
}

struct place line_place(const struct node *line, int count, int near, vec2 point)
{
    return walk(line, count, near, point, NULL);
}
