/* Finds a loop in routes that branch. A walk that takes the same turn at every junction goes round
 * one face of the map, which is a block or the outside of them all. The longest of those is the
 * outline of a district's streets, or the full length of a circuit that has a short cut. */
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "import/stages.h"

/* A loop of whole routes counts as this much longer, since one that leaves a route midway is more
 * likely to be going through a pit lane. */
#define WHOLE_ROUTES_BONUS 1.1

/* From one point of a route to the next, or back. */
struct edge {
    vec2 from, to;
    double angle;
    int order;        /* in the file */
    int route;        /* its index */
    bool backwards;   /* against the direction of the route */
    bool from_middle; /* `from` is not an end of the route */
    bool to_middle;
    int first; /* the first edge that has the same `from` */
    int depth; /* of a first edge: how many edges of the walk lead up to and out of its `from` */
    bool walked;
};

struct map {
    struct edge *edges; /* by `from`, and then by angle */
    int count;
    struct polyline best;
    double best_score;
};

static int compare_places(const void *a, const void *b)
{
    const struct edge *first = a, *second = b;
    const double differences[] = {first->from.x - second->from.x, first->from.y - second->from.y,
                                  first->angle - second->angle, first->to.x - second->to.x,
                                  first->to.y - second->to.y};
    for (int i = 0; i < COUNT_OF(differences); i++)
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

static int compare_edges(const void *a, const void *b)
{
    const int places = compare_places(a, b);
    return places ? places : ((const struct edge *)a)->order - ((const struct edge *)b)->order;
}

static struct edge reversed(struct edge edge)
{
    return (struct edge){.from = edge.to,
                         .to = edge.from,
                         .angle = trig_angle(vec_sub(edge.from, edge.to)),
                         .order = edge.order,
                         .route = edge.route,
                         .backwards = !edge.backwards,
                         .from_middle = edge.to_middle,
                         .to_middle = edge.from_middle};
}

static void add_route(struct map *map, const struct polyline *line, int route)
{
    for (int i = 1; i < line->count; i++) {
        const struct edge back = reversed((struct edge){.from = line->points[i - 1],
                                                        .to = line->points[i],
                                                        .order = map->count,
                                                        .route = route,
                                                        .from_middle = i > 1,
                                                        .to_middle = i < line->count - 1});
        if (vec_distance(back.from, back.to) > 0) {
            *LIST_PUSH(map->edges, map->count) = back;
            *LIST_PUSH(map->edges, map->count) = reversed(back);
        }
    }
}

/* Also drops the edges that were drawn twice. */
static void sort_edges(struct map *map)
{
    struct edge *edges = map->edges;
    if (map->count == 0)
        return;
    qsort(edges, (size_t)map->count, sizeof *edges, compare_edges);
    int kept = 1;
    for (int i = 1; i < map->count; i++) {
        const struct edge *last = &edges[kept - 1];
        edges[i].first = vec_distance(last->from, edges[i].from) > 0 ? kept : last->first;
        if (compare_places(last, &edges[i]) != 0)
            edges[kept++] = edges[i];
    }
    map->count = kept;
}

/* The edge that leaves this one's end at the next angle after the way back. */
static struct edge *next_edge(const struct map *map, const struct edge *edge)
{
    const struct edge key = reversed(*edge);
    struct edge *back = bsearch(&key, map->edges, (size_t)map->count, sizeof key, compare_places);
    const bool is_last = back + 1 == map->edges + map->count || back[1].first != back->first;
    return is_last ? &map->edges[back->first] : back + 1;
}

/* A loop starts with its earliest edge in the file, and runs the way that most of it was drawn. */
static void keep_if_best(struct map *map, struct edge *const *loop, int count)
{
    double length = 0, against = 0;
    bool whole_routes = true;
    int start = 0;
    for (int i = 0; i < count; i++) {
        const struct edge *edge = loop[i], *next = loop[(i + 1) % count];
        length += vec_distance(edge->from, edge->to);
        against += edge->backwards ? vec_distance(edge->from, edge->to) : 0;
        whole_routes &= edge->route == next->route || (!edge->to_middle && !next->from_middle);
        start = edge->order < loop[start]->order ? i : start;
    }
    const double score = length * (whole_routes ? WHOLE_ROUTES_BONUS : 1);
    if (count < 3 || score <= map->best_score)
        return;
    map->best_score = score;
    free(map->best.points);
    map->best = (struct polyline){0};
    const bool turn_round = against > length / 2;
    for (int i = 0; i <= count; i++) {
        const int index = turn_round ? start + 1 - i : start + i;
        polyline_add(&map->best, loop[int_wrap(index, count)]->from);
    }
}

/* Each time that the walk comes back to a point, the part since then is a loop or a dead end. */
static void walk_face(struct map *map, struct edge *edge, struct edge **walk)
{
    for (int count = 0; !edge->walked;) {
        edge->walked = true;
        walk[count++] = edge;
        map->edges[edge->first].depth = count;
        edge = next_edge(map, edge);
        const int depth = map->edges[edge->first].depth;
        if (depth > 0)
            keep_if_best(map, &walk[depth - 1], count - depth + 1);
        while (depth > 0 && count >= depth)
            map->edges[walk[--count]->first].depth = 0;
    }
}

struct polyline junctions_find_loop(const struct routes *routes)
{
    struct map map = {0};
    for (int i = 0; i < routes->count; i++)
        add_route(&map, &routes->list[i].line, i);
    sort_edges(&map);
    struct edge **walk = MEMORY_NEW(struct edge *, map.count);
    for (int i = 0; i < map.count; i++)
        walk_face(&map, &map.edges[i], walk);
    free(walk);
    free(map.edges);
    return map.best;
}
