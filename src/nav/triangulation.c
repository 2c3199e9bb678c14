#include "nav/triangulation.h"

#include <stdlib.h>

#include "driftty/base/memory.h"

#define DIGIT (INT64_C(1) << 27)

/* A sum of products too large for 64 bits, in base DIGIT, with the carries left for later. */
struct wide {
    int64_t high, middle, low;
};

static void wide_add_product(struct wide *sum, int64_t a, int64_t b)
{
    sum->high += (a / DIGIT) * (b / DIGIT);
    sum->middle += (a / DIGIT) * (b % DIGIT) + (a % DIGIT) * (b / DIGIT);
    sum->low += (a % DIGIT) * (b % DIGIT);
}

static bool wide_is_positive(struct wide sum)
{
    const int64_t middle = sum.middle + sum.low / DIGIT;
    const int64_t high = sum.high + middle / DIGIT;
    return high != 0 ? high > 0 : middle % DIGIT * DIGIT + sum.low % DIGIT > 0;
}

static int64_t snap(double metres)
{
    return int_round(real_clamp(metres * LATTICE_PER_METRE, -LATTICE_LIMIT, LATTICE_LIMIT));
}

struct lattice_point lattice_snap(vec2 point)
{
    return (struct lattice_point){snap(point.x), snap(point.y)};
}

vec2 lattice_metres(struct lattice_point point)
{
    return vec((double)point.x / LATTICE_PER_METRE, (double)point.y / LATTICE_PER_METRE);
}

bool lattice_separates(struct lattice_point a, struct lattice_point b, struct lattice_point c,
                       struct lattice_point d)
{
    const int64_t to_c = lattice_turn(a, b, c);
    const int64_t to_d = lattice_turn(a, b, d);
    return (to_c > 0 && to_d < 0) || (to_c < 0 && to_d > 0);
}

static int64_t distance_squared(struct lattice_point a, struct lattice_point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

bool lattice_in_circle(struct lattice_point a, struct lattice_point b, struct lattice_point c,
                       struct lattice_point d)
{
    struct wide determinant = {0};
    wide_add_product(&determinant, distance_squared(a, d), lattice_turn(d, b, c));
    wide_add_product(&determinant, distance_squared(b, d), lattice_turn(d, c, a));
    wide_add_product(&determinant, distance_squared(c, d), lattice_turn(d, a, b));
    return wide_is_positive(determinant);
}

static const struct lattice_point FRAME[3] = {
    {-4 * LATTICE_LIMIT, -2 * LATTICE_LIMIT},
    {4 * LATTICE_LIMIT, -2 * LATTICE_LIMIT},
    {0, 4 * LATTICE_LIMIT},
};

struct builder {
    struct lattice_point *points;
    struct delaunay_half *halves;
    int half_count;
    int *leaving;  /* for each point, a half that starts there */
    int *suspects; /* a stack of edges that may not be Delaunay, each in it at most once */
    int suspect_count;
    bool *suspected; /* by edge, which is half / 2 */
    int *crossed;    /* a circular queue of the edges that cross the one being fixed */
};

static int next(const struct builder *builder, int half)
{
    return builder->halves[half].next;
}

static int previous(const struct builder *builder, int half)
{
    return next(builder, next(builder, half));
}

static struct lattice_point tail(const struct builder *builder, int half)
{
    return builder->points[builder->halves[half].from];
}

static struct lattice_point head(const struct builder *builder, int half)
{
    return tail(builder, half ^ 1);
}

/* The third corner of the half's triangle. */
static struct lattice_point apex(const struct builder *builder, int half)
{
    return head(builder, next(builder, half));
}

static int add_edge(struct builder *builder, int from, int to)
{
    const int half = builder->half_count;
    builder->half_count += 2;
    builder->halves[half].from = from;
    builder->halves[half ^ 1].from = to;
    return half;
}

static void join(struct builder *builder, int a, int b, int c)
{
    const int sides[] = {a, b, c, a};
    for (int i = 0; i < 3; i++) {
        builder->halves[sides[i]].next = sides[i + 1];
        builder->leaving[builder->halves[sides[i]].from] = sides[i];
    }
}

static void suspect(struct builder *builder, int half)
{
    if (builder->suspected[half / 2])
        return;
    builder->suspected[half / 2] = true;
    builder->suspects[builder->suspect_count++] = half;
}

/* Makes the edge the other diagonal of the two triangles beside it. */
static void flip(struct builder *builder, int half)
{
    const int twin = half ^ 1;
    const int around[] = {next(builder, half), previous(builder, half), next(builder, twin),
                          previous(builder, twin)};
    builder->halves[half].from = builder->halves[around[3]].from;
    builder->halves[twin].from = builder->halves[around[1]].from;
    join(builder, half, around[1], around[2]);
    join(builder, twin, around[3], around[0]);
    for (int i = 0; i < COUNT_OF(around); i++)
        suspect(builder, around[i]);
}

static void restore_delaunay(struct builder *builder)
{
    while (builder->suspect_count > 0) {
        const int half = builder->suspects[--builder->suspect_count];
        builder->suspected[half / 2] = false;
        if (!builder->halves[half].fixed &&
            lattice_in_circle(tail(builder, half), head(builder, half), apex(builder, half),
                              apex(builder, half ^ 1)))
            flip(builder, half);
    }
}

/* A side of the triangle that holds the point. In a Delaunay triangulation, walking toward a point
 * never goes round in circles. */
static int locate(const struct builder *builder, int half, struct lattice_point point)
{
    for (int sides_passed = 0; sides_passed < 3; sides_passed++) {
        if (lattice_turn(tail(builder, half), head(builder, half), point) < 0) {
            half ^= 1;
            sides_passed = 0;
        }
        half = next(builder, half);
    }
    return half;
}

/* A point on an edge makes a flat triangle, which fails the circle test and is flipped away. */
static void insert_point(struct builder *builder, int point)
{
    const int start = point > 0 ? builder->leaving[point - 1] : 0;
    const int found = locate(builder, start, builder->points[point]);
    const int sides[] = {found, next(builder, found), previous(builder, found)};
    int spokes[3];
    for (int i = 0; i < 3; i++)
        spokes[i] = add_edge(builder, point, builder->halves[sides[i]].from);
    for (int i = 0; i < 3; i++) {
        join(builder, spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
        suspect(builder, sides[i]);
    }
    restore_delaunay(builder);
}

/* The half from the point that runs toward the goal, or has it in the wedge on its right. */
static int facing(const struct builder *builder, int point, struct lattice_point goal)
{
    const struct lattice_point from = builder->points[point];
    int half = builder->leaving[point];
    while (lattice_turn(from, head(builder, half), goal) < 0 ||
           lattice_turn(from, apex(builder, half), goal) >= 0)
        half = previous(builder, half) ^ 1;
    return half;
}

/* Lists the edges that the outline's edge crosses, beginning with `half`, and counts them. */
static int list_crossed(struct builder *builder, int half, struct outline_edge edge)
{
    for (int count = 0;;) {
        builder->crossed[count++] = half;
        const int beyond = previous(builder, half ^ 1);
        if (builder->halves[beyond].from == edge.to)
            return count;
        const bool on_right = lattice_turn(builder->points[edge.from], builder->points[edge.to],
                                           tail(builder, beyond)) > 0;
        half = on_right ? next(builder, half ^ 1) : beyond;
    }
}

/* Sloan's method: some crossed edge can always be flipped, so go round them until none is left. */
static void flip_crossed(struct builder *builder, int first, struct outline_edge edge)
{
    const struct lattice_point from = builder->points[edge.from];
    const struct lattice_point to = builder->points[edge.to];
    const int capacity = list_crossed(builder, first, edge);
    for (int front = 0, left = capacity; left > 0; front = (front + 1) % capacity) {
        const int half = builder->crossed[front];
        if (lattice_separates(apex(builder, half), apex(builder, half ^ 1), tail(builder, half),
                              head(builder, half)))
            flip(builder, half);
        suspect(builder, half);
        if (lattice_separates(from, to, tail(builder, half), head(builder, half)))
            builder->crossed[(front + left) % capacity] = half;
        else
            left--;
    }
}

static void insert_edge(struct builder *builder, struct outline_edge edge)
{
    int half = facing(builder, edge.from, builder->points[edge.to]);
    if (builder->halves[half ^ 1].from != edge.to) {
        flip_crossed(builder, next(builder, half), edge);
        half = facing(builder, edge.from, builder->points[edge.to]);
    }
    builder->halves[half].fixed = builder->halves[half ^ 1].fixed = true;
    builder->halves[half].key ^= edge.key;
    builder->halves[half ^ 1].key ^= edge.key;
    restore_delaunay(builder);
}

static void add_frame(struct builder *builder, int first_point)
{
    int sides[3];
    for (int i = 0; i < 3; i++) {
        builder->points[first_point + i] = FRAME[i];
        sides[i] = add_edge(builder, first_point + i, first_point + (i + 1) % 3);
        builder->halves[sides[i]].fixed = builder->halves[sides[i] ^ 1].fixed = true;
    }
    join(builder, sides[2] ^ 1, sides[1] ^ 1, sides[0] ^ 1);
    join(builder, sides[0], sides[1], sides[2]);
}

struct delaunay_half *delaunay_build(const struct outline *outline, int *half_count)
{
    const int points = outline->point_count + COUNT_OF(FRAME);
    const int edges = 3 * points;
    struct builder builder = {
        .points = MEMORY_NEW(struct lattice_point, points),
        .halves = MEMORY_NEW(struct delaunay_half, 2 * edges),
        .leaving = MEMORY_NEW(int, points),
        .suspects = MEMORY_NEW(int, edges),
        .suspected = MEMORY_NEW(bool, edges),
        .crossed = MEMORY_NEW(int, edges),
    };
    add_frame(&builder, outline->point_count);
    for (int i = 0; i < outline->point_count; i++) {
        builder.points[i] = outline->points[i];
        insert_point(&builder, i);
    }
    for (int i = 0; i < outline->edge_count; i++)
        insert_edge(&builder, outline->edges[i]);

    free(builder.points);
    free(builder.leaving);
    free(builder.suspects);
    free(builder.suspected);
    free(builder.crossed);
    *half_count = builder.half_count;
    return builder.halves;
}
