#include "driftty/ui/editor_map.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"
#include "driftty/view/stroke.h"

enum {
    INK_GROUND = 234,
    INK_LATTICE = 239,
    INK_VERGE = 22,
    INK_ASPHALT = EDITOR_ROAD_COLOR,
    INK_EDGE = 250,
    INK_BARRIER = 71,
    INK_SOLID = 223,
    INK_MOVER = 130
};

enum { AS_IT_IS = 0 };

#define LATTICE_M 10.0
enum { LATTICE_COLUMNS = 5, ARROW_COLUMNS = 18, BARRIER_COLUMNS = 3 };
/* How wide a road must look before its edges are drawn. */
enum { EDGED_COLUMNS = 3, EDGED_PIXELS = 7 };

/* The grain is drawn in ascii, on one cell in `gap`, so that a fill reads without colour. */
struct fill {
    uint8_t color, grain_color;
    char grain;
    int gap;
};

static const struct fill verge = {INK_VERGE, INK_VERGE, ' ', 1};
static const struct fill solid = {95, 138, '#', 1};
static const struct fill surfaces[SURFACES] = {
    [SURFACE_ASPHALT] = {INK_ASPHALT, INK_DIM, ' ', 1},
    [SURFACE_GRASS] = {28, 77, '"', 4},
    [SURFACE_SAND] = {137, 230, ':', 4},
    [SURFACE_ICE] = {66, 195, '/', 4},
};

/* `y` counts pixel rows in blocks, and rows in ascii. */
static void paint(const struct easel *easel, int x, int y, const struct fill *fill)
{
    if (easel->blocks) {
        pixel_put(&easel->grid, x, y, fill->color);
        return;
    }
    const bool grained =
        int_wrap(easel->camera.area.x + x + 2 * (easel->camera.area.y + y), fill->gap) == 0;
    grid_put(&easel->grid, x, y, grained ? (uint32_t)fill->grain : ' ',
             (struct pen){fill->grain_color, fill->color, 0});
}

/* Each edge that a row crosses flips every column from there on. */
static void fill_row(const struct easel *easel, struct polygon polygon, struct rect span,
                     const struct fill *fill)
{
    const vec2 start =
        (easel->blocks ? camera_pixel_point : camera_point)(&easel->camera, span.x, span.y);
    bool *flips = MEMORY_NEW(bool, span.width + 1);
    for (int i = 0; i < polygon.count; i++) {
        const struct segment edge = polygon_edge(polygon, i);
        if ((edge.a.y <= start.y) == (edge.b.y <= start.y))
            continue;
        const double x =
            real_lerp(edge.a.x, edge.b.x, (start.y - edge.a.y) / (edge.b.y - edge.a.y));
        const int column =
            int_floor(real_clamp((x - start.x) / easel->camera.scale + 1, 0, span.width));
        flips[column] = !flips[column];
    }
    bool inside = false;
    for (int x = 0; x < span.width; x++) {
        inside = inside != flips[x];
        if (inside)
            paint(easel, span.x + x, span.y, fill);
    }
    free(flips);
}

static void fill_polygon(const struct easel *easel, struct polygon polygon, const struct fill *fill)
{
    if (polygon.count < 3)
        return;
    const struct box box = polygon_bounds(polygon);
    const struct cell_index from =
        (easel->blocks ? camera_pixel : camera_cell)(&easel->camera, box.min);
    const struct cell_index to =
        (easel->blocks ? camera_pixel : camera_cell)(&easel->camera, box.max);
    const int left = int_max(from.x, 0);
    const int width = int_min(to.x + 1, easel->grid.width) - left;
    const int rows = easel->grid.height * (easel->blocks ? CAMERA_ASPECT : 1);
    for (int y = int_max(from.y, 0); width > 0 && y <= int_min(to.y, rows - 1); y++)
        fill_row(easel, polygon, (struct rect){left, y, width, 1}, fill);
}

static void fill_between(const struct easel *easel, const vec2 from[2], const vec2 to[2],
                         const struct fill *fill)
{
    const vec2 corners[] = {from[0], to[0], to[1], from[1]};
    fill_polygon(easel, (struct polygon){corners, COUNT_OF(corners)}, fill);
}

/* In ascii a line takes the ground of what it bounds, so that the two end together. */
static void draw_line(const struct easel *easel, struct segment line, uint8_t color, uint8_t ground)
{
    if (easel->blocks || ground == AS_IT_IS)
        easel_line(easel, line, color);
    else
        stroke_segment(&easel->grid, &easel->camera, line, (struct pen){color, ground, 0});
}

static void draw_outline(const struct easel *easel, struct polygon polygon, bool closed,
                         uint8_t color, uint8_t ground)
{
    for (int i = 0; i < polygon.count - !closed; i++)
        draw_line(easel, polygon_edge(polygon, i), color, ground);
}

/* Dots at the corners of the tiles, or at round numbers of metres. */
static void draw_ground(const struct easel *easel, const struct track_source *source)
{
    double gap = source->tile_size > 0 ? source->tile_size : LATTICE_M;
    while (gap < easel->camera.scale * (source->tile_size > 0 ? CAMERA_ASPECT : LATTICE_COLUMNS))
        gap *= 2;
    grid_clear(&easel->grid, (struct pen){INK_LATTICE, INK_GROUND, 0});
    const struct easel lettered = {easel->grid, easel->camera, false};
    const struct box seen = camera_bounds(&easel->camera);
    for (int y = int_floor(seen.min.y / gap); y * gap < seen.max.y; y++)
        for (int x = int_floor(seen.min.x / gap); x * gap < seen.max.x; x++)
            easel_dot(&lettered, vec(x * gap, y * gap), '.', INK_LATTICE);
}

static void draw_verge(const struct easel *easel, double runoff, const struct sketch_strip *strip)
{
    const double columns = runoff / easel->camera.scale;
    if (columns < 1)
        return;
    fill_between(easel, strip->from.barriers, strip->to.barriers, &verge);
    for (int side = 0; side < 2; side++)
        draw_line(easel, (struct segment){strip->from.barriers[side], strip->to.barriers[side]},
                  columns >= BARRIER_COLUMNS ? INK_BARRIER : INK_VERGE, INK_VERGE);
}

/* A road too thin for two edges is one line. */
static void draw_edges(const struct easel *easel, const struct sketch_strip *strip, uint8_t ground)
{
    const double columns =
        vec_distance(strip->from.edges[0], strip->from.edges[1]) / easel->camera.scale;
    if (columns < (easel->blocks ? EDGED_PIXELS : EDGED_COLUMNS)) {
        if (!easel->blocks || columns < 2)
            draw_line(easel, (struct segment){strip->from.centre, strip->to.centre},
                      easel->blocks ? INK_ASPHALT : INK_EDGE, ground);
        return;
    }
    for (int side = 0; side < 2; side++)
        draw_line(easel, (struct segment){strip->from.edges[side], strip->to.edges[side]},
                  easel->blocks ? INK_DIM : INK_EDGE, ground);
}

static void draw_arrows(const struct easel *easel, const struct sketch *sketch)
{
    const double gap = ARROW_COLUMNS * easel->camera.scale;
    double since = gap * 0.75;
    for (int i = 0; sketch->directed && i < sketch->count; i++) {
        const struct sketch_strip *strip = &sketch->strips[i];
        since += vec_distance(strip->from.centre, strip->to.centre);
        if (since < gap)
            continue;
        since = 0;
        const struct cell_index at = camera_cell(&easel->camera, strip->to.centre);
        grid_put(&easel->grid, at.x, at.y, (uint32_t)stroke_arrow(strip->to.direction),
                 (struct pen){INK_TEXT, INK_ASPHALT, 0});
    }
}

static void draw_finish(const struct easel *easel, const struct sketch_rib *rib)
{
    const struct segment line = {rib->edges[0], rib->edges[1]};
    if (easel->blocks)
        easel_line(easel, line, COLOR_INDEX_WHITE);
    else
        stroke_with(&easel->grid, &easel->camera, line, '#', ink_plate(INK_TEXT));
}

static void draw_shapes(const struct easel *easel, const struct track_source *source,
                        enum shape_kind kind)
{
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        if (shape->kind != kind)
            continue;
        const struct polygon outline = {shape->points, shape->point_count};
        const struct fill *fill = kind == SHAPE_SURFACE ? &surfaces[shape->surface] : &solid;
        if (kind != SHAPE_WALL)
            fill_polygon(easel, outline, fill);
        if (kind != SHAPE_SURFACE || !easel->blocks || outline.count < 3 ||
            shape->surface == SURFACE_ASPHALT)
            draw_outline(easel, outline, kind != SHAPE_WALL,
                         kind == SHAPE_SURFACE ? fill->grain_color : INK_SOLID,
                         kind == SHAPE_SURFACE ? AS_IT_IS : fill->color);
    }
}

static void draw_mover(const struct easel *easel, const struct source_mover *mover)
{
    easel_line(easel, (struct segment){mover->from, mover->to},
               easel->blocks ? INK_MOVER : INK_ORANGE);
    easel_disc(easel, mover->from, mover->radius, '#', (struct pen){INK_SOLID, INK_MOVER, 0});
    if (mover->radius > easel->camera.scale)
        easel_ring(easel, mover->to, mover->radius, INK_MOVER);
}

void editor_map_draw(const struct easel *easel, const struct track_source *source,
                     const struct sketch *sketch)
{
    const struct polygon boundary = {source->boundary, source->boundary_count};
    const struct sketch_strip *strips = sketch->strips;
    draw_ground(easel, source);
    fill_polygon(easel, boundary, &surfaces[SURFACE_ASPHALT]);
    for (int i = 0; i < sketch->count; i++)
        draw_verge(easel, source->runoff, &strips[i]);
    for (int i = 0; i < sketch->count; i++)
        fill_between(easel, strips[i].from.edges, strips[i].to.edges, &surfaces[SURFACE_ASPHALT]);
    for (int i = 0; i < sketch->count; i++)
        draw_edges(easel, &strips[i], INK_ASPHALT);
    draw_shapes(easel, source, SHAPE_SURFACE);
    for (int i = 0; source->shape_count > 0 && i < sketch->count; i++)
        draw_edges(easel, &strips[i], AS_IT_IS);
    draw_outline(easel, boundary, true, INK_EDGE, INK_ASPHALT);
    draw_arrows(easel, sketch);
    if (sketch->has_finish)
        draw_finish(easel, &sketch->finish);
    draw_shapes(easel, source, SHAPE_OBSTACLE);
    draw_shapes(easel, source, SHAPE_WALL);
    for (int i = 0; i < source->mover_count; i++)
        draw_mover(easel, &source->movers[i]);
}
