#include "driftty/edit/sketch.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/base/trig.h"
#include "driftty/edit/part.h"
#include "driftty/edit/paving.h"
#include "driftty/track/query.h"
#include "driftty/track/spline.h"

enum { STRIPS_PER_TILE = 6 };

static const struct box room_to_draw = {{0, 0}, {360, 210}};

static struct sketch_rib rib_at(vec2 centre, vec2 direction, double half_width, double runoff)
{
    const vec2 right = vec_right(direction);
    const double half = real_clamp(half_width, 0, ROAD_MAX_WIDTH_M);
    return (struct sketch_rib){
        centre,
        direction,
        {vec_step(centre, right, -half), vec_step(centre, right, half)},
        {vec_step(centre, right, -half - runoff), vec_step(centre, right, half + runoff)},
    };
}

static void add(struct sketch *sketch, struct sketch_rib from, struct sketch_rib to)
{
    *LIST_PUSH(sketch->strips, sketch->count) = (struct sketch_strip){from, to};
}

static struct sketch_rib gate_rib(const struct gate *gate)
{
    return (struct sketch_rib){gate->centre,
                               gate->direction,
                               {gate->left_edge, gate->right_edge},
                               {gate->left, gate->right}};
}

static struct sketch_rib sample_rib(const struct spline_sample *sample, double runoff)
{
    return rib_at(sample->at, sample->direction, sample->half_width, runoff);
}

/* Too few nodes for a curve, or too many miles of it, are joined by straight lines. */
static void add_chords(struct sketch *sketch, const struct track_source *source)
{
    for (int i = 1; i < source->node_count; i++) {
        const struct source_node *from = &source->nodes[i - 1];
        const struct source_node *to = &source->nodes[i];
        const vec2 way = vec_unit(vec_sub(to->at, from->at));
        add(sketch, rib_at(from->at, way, from->width / 2, source->runoff),
            rib_at(to->at, way, to->width / 2, source->runoff));
    }
}

static void add_circuit(struct sketch *sketch, const struct track_source *source)
{
    struct spline spline;
    if (!spline_build(&spline, source, NULL)) {
        add_chords(sketch, source);
        return;
    }
    for (int i = 0; i < spline.count; i++)
        add(sketch, sample_rib(spline_at(&spline, i), source->runoff),
            sample_rib(spline_at(&spline, i + 1), source->runoff));
    spline_free(&spline);
}

static struct sketch_rib tile_rib(struct tile tile, double size, double share)
{
    const vec2 in = trig_direction((int)tile.in * TRIG_PI / 2);
    const vec2 out = trig_direction((int)tile.out * TRIG_PI / 2);
    const vec2 centre = tile_centre(tile, size);
    const double half_width = size * TILE_ROAD_SHARE / 2;
    if (tile.in == tile.out)
        return rib_at(vec_step(centre, in, (share - 0.5) * size), in, half_width, 0);
    const double turn = vec_cross(in, out);
    const vec2 pivot = vec_step(centre, vec_sub(out, in), size / 2);
    const vec2 way = trig_direction(((int)tile.in + turn * share) * TRIG_PI / 2);
    return rib_at(vec_step(pivot, vec_right(way), -turn * size / 2), way, half_width, 0);
}

static void add_tiles(struct sketch *sketch, const struct track_source *source)
{
    const double size = source->tile_size;
    struct tile *tiles = paving_survey(source);
    for (int i = 0; i < source->tile_count; i++) {
        for (int j = 0; j < STRIPS_PER_TILE; j++)
            add(sketch, tile_rib(tiles[i], size, (double)j / STRIPS_PER_TILE),
                tile_rib(tiles[i], size, (j + 1.0) / STRIPS_PER_TILE));
        if (tile_is_finish(source->tiles[i].glyph, NULL)) {
            sketch->has_finish = true;
            sketch->finish = tile_rib(tiles[i], size, 0.5);
        }
    }
    free(tiles);
}

static void cover(struct sketch *sketch, vec2 point)
{
    sketch->bounds = sketch->empty ? box_around(point, 0) : box_include(sketch->bounds, point);
    sketch->empty = false;
}

static void measure(struct sketch *sketch, const struct track_source *source)
{
    sketch->bounds = room_to_draw;
    sketch->empty = true;
    for (int i = 0; i < sketch->count; i++) {
        cover(sketch, sketch->strips[i].to.barriers[0]);
        cover(sketch, sketch->strips[i].to.barriers[1]);
    }
    const struct handles handles = part_handles(source);
    for (int i = 0; i < handles.count; i++)
        cover(sketch, handles.list[i].at);
    free(handles.list);
}

struct sketch sketch_make(const struct track_source *source, const struct track *built)
{
    struct sketch sketch = {.directed = built || source->kind == TRACK_CIRCUIT};
    if (built) {
        for (int i = 0; i < built->gate_count; i++)
            add(&sketch, gate_rib(track_gate(built, i)), gate_rib(track_gate(built, i + 1)));
    } else if (source->kind == TRACK_CIRCUIT) {
        add_circuit(&sketch, source);
    } else {
        add_tiles(&sketch, source);
    }
    if (sketch.directed && sketch.count > 0) {
        sketch.has_finish = true;
        sketch.finish = sketch.strips[0].from;
    }
    measure(&sketch, source);
    return sketch;
}

void sketch_free(struct sketch *sketch)
{
    free(sketch->strips);
    *sketch = (struct sketch){0};
}
