#include "driftty/ui/editor_map.h"

#include <stdio.h>
#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/ui/editor_tools.h"
#include "driftty/view/ink.h"
#include "driftty/view/stroke.h"
#include "driftty/view/terrain.h"

enum {
    INK_GROUND = 234,
    INK_LATTICE = 239,
    INK_VERGE = 22,
    INK_ASPHALT = 239,
    INK_EDGE = 250,
    INK_BARRIER = 71,
    INK_SOLID = 223,
    INK_MOVER = 130,
    INK_FAULT = 160,
    INK_CURSOR = 214,
};

enum { AS_IT_IS = 0 };

#define LATTICE_M 10.0
enum { LATTICE_COLUMNS = 5, ARROW_COLUMNS = 18, BARRIER_COLUMNS = 3 };
/* How wide a road must look before its edges are drawn. */
enum { EDGED_COLUMNS = 3, EDGED_PIXELS = 7 };

/* The grain is denser than in a race, and runs in diagonals. */
enum { GRAIN_GAP = 4 };

static const struct terrain_fill asphalt = {INK_ASPHALT, INK_DIM, ' ', 1};
static const struct terrain_fill verge = {INK_VERGE, INK_VERGE, ' ', 1};
static const struct terrain_fill solid = {95, 138, '#', 1};

static const struct terrain_fill *shape_fill(const struct source_shape *shape)
{
    if (shape->kind != SHAPE_SURFACE)
        return &solid;
    return shape->surface == SURFACE_ASPHALT ? &asphalt
                                             : &terrain_fills[terrain_of_surface[shape->surface]];
}

static void draw_sample(const struct easel *easel, int x, int y, const struct terrain_fill *fill)
{
    const struct rect area = easel->camera.area;
    const bool grained =
        fill->grain_gap == 1 || int_wrap(area.x + x + 2 * (area.y + y), GRAIN_GAP) == 0;
    easel_put(easel, x, y, (char)(grained ? fill->grain : ' '),
              (struct pen){fill->grain_color, fill->color, 0});
}

/* Each edge that a row crosses flips every column from there on. */
static void fill_row(const struct easel *easel, struct polygon polygon, struct rect span,
                     const struct terrain_fill *fill)
{
    const vec2 start = easel_sample_point(easel, span.x, span.y);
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
            draw_sample(easel, span.x + x, span.y, fill);
    }
    free(flips);
}

static void fill_polygon(const struct easel *easel, struct polygon polygon,
                         const struct terrain_fill *fill)
{
    if (polygon.count < 3)
        return;
    const struct rect area = easel_samples(easel, polygon_bounds(polygon));
    for (int y = area.y; area.width > 0 && y < area.y + area.height; y++)
        fill_row(easel, polygon, (struct rect){area.x, y, area.width, 1}, fill);
}

static void fill_between(const struct easel *easel, const vec2 from[2], const vec2 to[2],
                         const struct terrain_fill *fill)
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
        const struct terrain_fill *fill = shape_fill(shape);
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
    fill_polygon(easel, boundary, &asphalt);
    for (int i = 0; i < sketch->count; i++)
        draw_verge(easel, source->runoff, &strips[i]);
    for (int i = 0; i < sketch->count; i++)
        fill_between(easel, strips[i].from.edges, strips[i].to.edges, &asphalt);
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

/* How far apart the nodes must look, on the whole, to be shown at all, and to be numbered. */
enum { SHOWN_GAP_COLUMNS = 1, NUMBERED_GAP_COLUMNS = 7 };

struct label {
    char text[16];
};

static const struct {
    char glyph;
    uint8_t color;
} handle_styles[PART_KINDS] = {
    [PART_NODE] = {'o', 117},   [PART_BOUNDARY] = {'o', 117}, [PART_SHAPE] = {'o', 223},
    [PART_MOVER] = {'M', 208},  [PART_BOX] = {'?', 207},      [PART_PLAYER] = {'P', 83},
    [PART_HUNTER] = {'H', 203},
};

static void mark(const struct easel *easel, vec2 point, int offset, const char *text,
                 struct pen pen)
{
    const struct cell_index at = camera_cell(&easel->camera, point);
    grid_text(&easel->grid, at.x + offset, at.y, pen, text);
}

static bool is_subject(const struct editor *self, struct part part)
{
    if (self->subject.point == PART_WHOLE)
        part.point = PART_WHOLE;
    return part_same(part, self->subject);
}

static double node_gap_columns(const struct editor *self, const struct easel *easel)
{
    const struct track_source *source = &self->source;
    double length = 0;
    for (int i = 1; i < source->node_count; i++)
        length += vec_distance(source->nodes[i - 1].at, source->nodes[i].at);
    return source->node_count > 1 ? length / (source->node_count - 1) / easel->camera.scale
                                  : NUMBERED_GAP_COLUMNS;
}

/* The corners of every shape at once would bury the map, as would a crowd of nodes. */
static bool is_shown(const struct editor *self, struct part part, double node_gap)
{
    if (part.kind == PART_SHAPE)
        return self->subject.kind == PART_SHAPE && self->subject.index == part.index;
    return part.kind != PART_NODE || node_gap >= SHOWN_GAP_COLUMNS;
}

static struct label label_of(struct part part, bool numbered)
{
    struct label label = {{handle_styles[part.kind].glyph}};
    if (numbered && part.kind == PART_NODE)
        snprintf(label.text, sizeof label.text, "%d", part.index + 1);
    return label;
}

static void draw_handles(const struct editor *self, const struct easel *easel)
{
    const double gap = node_gap_columns(self, easel);
    const struct handles handles = part_handles(&self->source);
    for (int i = 0; i < handles.count; i++) {
        const struct part part = handles.list[i].part;
        const struct label label = label_of(part, gap >= NUMBERED_GAP_COLUMNS);
        struct pen pen = ink_plate(handle_styles[part.kind].color);
        if (is_subject(self, part))
            pen = ink_plate(COLOR_INDEX_WHITE);
        else if (label.text[0] == 'o')
            pen = (struct pen){handle_styles[part.kind].color, INK_ASPHALT, PEN_BOLD};
        if (is_shown(self, part, gap))
            mark(easel, handles.list[i].at, 0, label.text, pen);
    }
    free(handles.list);
}

static void draw_next_link(const struct editor *self, const struct easel *easel)
{
    const struct handles handles = part_handles(&self->source);
    for (int i = 0; i < handles.count; i++)
        if (is_subject(self, handles.list[i].part))
            easel_line(easel, (struct segment){handles.list[i].at, self->cursor}, INK_CURSOR);
    free(handles.list);
}

bool editor_map_shows_faults(const struct editor *self)
{
    const bool early =
        self->gesture == GESTURE_CHAIN &&
        (self->subject.kind == PART_NODE ? self->subject.index : self->subject.point) < 2;
    return !self->sketch.empty && self->gesture != GESTURE_PAVE && !early;
}

/* It shows the handle that it is on, and points outward while it holds something. */
static void draw_cursor(const struct editor *self, const struct easel *easel)
{
    vec2 point = self->cursor;
    struct label label = {"+"};
    if (editor_on_tiles(self))
        point = tile_centre(paving_square(&self->source, point), self->source.tile_size);
    else if (self->subject.kind && self->subject.point != PART_WHOLE &&
             self->gesture != GESTURE_CHAIN)
        label = label_of(self->subject, true);
    const bool holding = self->gesture != GESTURE_NONE && self->gesture != GESTURE_CHAIN;
    const struct cell_index at = camera_cell(&easel->camera, point);
    grid_printf(&easel->grid, at.x - 1, at.y, ink_plate(INK_CURSOR), holding ? "<%s>" : "[%s]",
                label.text);
}

void editor_map_draw_marks(const struct easel *easel, const struct editor *self)
{
    if (self->gesture == GESTURE_CHAIN)
        draw_next_link(self, easel);
    draw_handles(self, easel);
    for (int i = 0; editor_map_shows_faults(self) && i < self->faults.count; i++)
        mark(easel, self->faults.list[i].at, -2, ">>!<<",
             (struct pen){COLOR_INDEX_WHITE, INK_FAULT, PEN_BOLD});
    draw_cursor(self, easel);
}
