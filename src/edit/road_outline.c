#include "driftty/edit/road_outline.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/edit/edit.h"
#include "driftty/edit/tile_brush.h"
#include "driftty/track/spline.h"

enum { STRIPS_PER_TILE = 6 };

static const struct box default_bounds = {{0, 0}, {360, 210}};

static struct cross_section sample_section(const struct spline_sample *sample, double runoff)
{
    const vec2 at = sample->at, right = vec_right(sample->direction);
    const double half = real_clamp(sample->half_width, 0, ROAD_MAX_WIDTH_M);
    return (struct cross_section){
        at,
        sample->direction,
        {vec_step(at, right, -half), vec_step(at, right, half)},
        {vec_step(at, right, -half - runoff), vec_step(at, right, half + runoff)},
        .height = sample->height,
    };
}

static void add(struct road_outline *outline, struct cross_section from, struct cross_section to)
{
    *LIST_PUSH(outline->strips, outline->count) = (struct road_outline_strip){from, to};
}

static struct cross_section gate_section(struct gate gate)
{
    return (struct cross_section){gate.centre,
                                  gate.direction,
                                  .edges = {gate.left_edge, gate.right_edge},
                                  .barriers = {gate.left, gate.right},
                                  .height = gate.height,
                                  .deck = gate.deck};
}

/* Too few nodes for a curve, or a curve that is too long, are joined by straight lines. */
static void add_chords(struct road_outline *outline, const struct track_source *source)
{
    for (int i = 1; i < source->node_count; i++) {
        const struct source_node *from = &source->nodes[i - 1];
        const struct source_node *to = &source->nodes[i];
        const vec2 way = vec_unit(vec_sub(to->at, from->at));
        const struct spline_sample ends[] = {{from->at, way, .half_width = from->width / 2},
                                             {to->at, way, .half_width = to->width / 2}};
        add(outline, sample_section(&ends[0], source->runoff),
            sample_section(&ends[1], source->runoff));
    }
}

static void add_tiles(struct road_outline *outline, const struct track_source *source)
{
    const double size = source->tile_size;
    struct tile *tiles = tile_brush_directions(source);
    for (int i = 0; i < source->tile_count; i++) {
        for (int j = 0; j < STRIPS_PER_TILE; j++)
            add(outline, gate_section(tile_gate(tiles[i], size, (double)j / STRIPS_PER_TILE)),
                gate_section(tile_gate(tiles[i], size, (j + 1.0) / STRIPS_PER_TILE)));
        if (tile_is_finish(source->tiles[i].glyph)) {
            outline->has_finish = true;
            outline->finish = gate_section(tile_gate(tiles[i], size, 0.5));
        }
    }
    free(tiles);
}

static void cover(struct road_outline *outline, vec2 point)
{
    outline->bounds = outline->empty ? box_around(point, 0) : box_include(outline->bounds, point);
    outline->empty = false;
}

static void measure(struct road_outline *outline, const struct track_source *source)
{
    outline->bounds = default_bounds;
    outline->empty = true;
    for (int i = 0; i < outline->count; i++) {
        cover(outline, outline->strips[i].to.barriers[0]);
        cover(outline, outline->strips[i].to.barriers[1]);
    }
    const struct handles handles = part_handles(source);
    for (int i = 0; i < handles.count; i++)
        cover(outline, handles.list[i].at);
    free(handles.list);
}

struct road_outline road_outline_make(const struct track_source *source, const struct track *built)
{
    struct road_outline outline = {.directed = built || source->kind == TRACK_CIRCUIT};
    struct spline spline;
    if (built) {
        for (int i = 0; i < built->gate_count; i++)
            add(&outline, gate_section(built->gates[i]), gate_section(*track_gate(built, i + 1)));
    } else if (source->kind != TRACK_CIRCUIT) {
        add_tiles(&outline, source);
    } else if (spline_build(&spline, source, NULL)) {
        for (int i = 0; i < spline.count; i++)
            add(&outline, sample_section(spline_at(&spline, i), source->runoff),
                sample_section(spline_at(&spline, i + 1), source->runoff));
        spline_free(&spline);
    } else {
        add_chords(&outline, source);
    }
    if (outline.directed && outline.count > 0) {
        outline.has_finish = true;
        outline.finish = outline.strips[0].from;
    }
    measure(&outline, source);
    return outline;
}

void road_outline_free(struct road_outline *outline)
{
    free(outline->strips);
    *outline = (struct road_outline){0};
}
