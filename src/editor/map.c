/* Draws the editor's map: a track's source in flat colours that are cheap to send, and the marks
 * over it. Unlike the picture of a race, it needs no track that builds. */
#include <stdlib.h>

#include "driftty/chase/chase.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/terrain.h"
#include "editor/editor.h"

enum {
    COLOR_BACKGROUND = 234,
    COLOR_DOTS = 239,
    COLOR_RUNOFF = 22,
    COLOR_ASPHALT = 239,
    COLOR_DECK = 243,
    COLOR_EDGE = 250,
    COLOR_BARRIER = 71,
    COLOR_SOLID = 223,
    COLOR_MOVER = 130,
    COLOR_FAULT = 160,
    COLOR_CURSOR = 214,
};

enum { KEEP_BACKGROUND = 0 };

#define LANDMARK_HALF_LENGTH_M 35.0
#define DOTS_M 10.0
enum { DOTS_COLUMNS = 5, ARROW_COLUMNS = 18, BARRIER_COLUMNS = 3 };
/* How wide a road must look before its edges are drawn. */
enum { EDGED_COLUMNS = 3, EDGED_PIXELS = 7 };

/* The texture is denser than in a race, and runs in diagonals. */
enum { TEXTURE_GAP = 4 };

static const struct terrain_fill asphalt = {COLOR_ASPHALT, COLOR_DIM, ' ', 1};
static const struct terrain_fill deck = {COLOR_DECK, COLOR_EDGE, '=', 1};
static const struct terrain_fill runoff_fill = {COLOR_RUNOFF, COLOR_RUNOFF, ' ', 1};
static const struct terrain_fill solid = {95, 138, '#', 1};

static void fill_polygon(const struct viewport *viewport, struct polygon polygon,
                         const struct terrain_fill *fill)
{
    viewport_polygon(viewport, polygon, fill->texture, fill->texture_gap == 1 ? 1 : TEXTURE_GAP,
                     (struct pen){fill->texture_color, fill->color, 0});
}

static void fill_between(const struct viewport *viewport, const vec2 from[2], const vec2 to[2],
                         const struct terrain_fill *fill)
{
    const vec2 corners[] = {from[0], to[0], to[1], from[1]};
    fill_polygon(viewport, (struct polygon){corners, COUNT_OF(corners)}, fill);
}

/* In ascii a line takes the background of what it bounds, so that the two end together. */
static void draw_line(const struct viewport *viewport, struct segment line, uint8_t color,
                      uint8_t background)
{
    if (viewport->blocks || background == KEEP_BACKGROUND)
        viewport_line(viewport, line, color);
    else
        stroke_segment(&viewport->grid, &viewport->camera, line, STROKE_SLOPING,
                       (struct pen){color, background, 0});
}

static void draw_outline(const struct viewport *viewport, struct polygon polygon, bool closed,
                         uint8_t color, uint8_t background)
{
    for (int i = 0; i < polygon.count - !closed; i++)
        draw_line(viewport, polygon_edge(polygon, i), color, background);
}

/* Dots at the corners of the tiles, or at round numbers of metres. */
static void draw_background(const struct viewport *viewport, const struct track_source *source)
{
    double gap = source->tile_size > 0 ? source->tile_size : DOTS_M;
    while (gap < viewport->camera.scale * (source->tile_size > 0 ? CAMERA_ASPECT : DOTS_COLUMNS))
        gap *= 2;
    grid_clear(&viewport->grid, (struct pen){COLOR_DOTS, COLOR_BACKGROUND, 0});
    const struct box seen = camera_bounds(&viewport->camera);
    for (int y = int_floor(seen.min.y / gap); y * gap < seen.max.y; y++)
        for (int x = int_floor(seen.min.x / gap); x * gap < seen.max.x; x++)
            viewport_text(viewport, vec(x * gap, y * gap), 0, pen_over(COLOR_DOTS), ".");
}

static void draw_runoff(const struct viewport *viewport, double runoff,
                        const struct road_outline_strip *strip)
{
    const double columns = runoff / viewport->camera.scale;
    if (columns < 1)
        return;
    fill_between(viewport, strip->from.barriers, strip->to.barriers, &runoff_fill);
    for (int side = 0; side < 2; side++)
        draw_line(viewport, (struct segment){strip->from.barriers[side], strip->to.barriers[side]},
                  columns >= BARRIER_COLUMNS ? COLOR_BARRIER : COLOR_RUNOFF, COLOR_RUNOFF);
}

/* A road too thin for two edges is one line. */
static void draw_edges(const struct viewport *viewport, const struct road_outline_strip *strip,
                       uint8_t background)
{
    const double columns =
        vec_distance(strip->from.edges[0], strip->from.edges[1]) / viewport->camera.scale;
    if (columns < (viewport->blocks ? EDGED_PIXELS : EDGED_COLUMNS)) {
        if (!viewport->blocks || columns < 2)
            draw_line(viewport, (struct segment){strip->from.centre, strip->to.centre},
                      viewport->blocks ? COLOR_ASPHALT : COLOR_EDGE, background);
        return;
    }
    for (int side = 0; side < 2; side++)
        draw_line(viewport, (struct segment){strip->from.edges[side], strip->to.edges[side]},
                  viewport->blocks ? COLOR_DIM : COLOR_EDGE, background);
}

static void draw_arrows(const struct viewport *viewport, const struct road_outline *road_outline)
{
    const double gap = ARROW_COLUMNS * viewport->camera.scale;
    double since = gap * 0.75;
    for (int i = 0; road_outline->directed && i < road_outline->count; i++) {
        const struct road_outline_strip *strip = &road_outline->strips[i];
        since += vec_distance(strip->from.centre, strip->to.centre);
        if (since < gap)
            continue;
        since = 0;
        viewport_text(viewport, strip->to.centre, 0, (struct pen){COLOR_TEXT, COLOR_ASPHALT, 0},
                      (char[]){stroke_arrow(strip->to.direction), '\0'});
    }
}

static void draw_finish(const struct viewport *viewport, const struct cross_section *section)
{
    const struct segment line = {section->edges[0], section->edges[1]};
    if (viewport->blocks)
        viewport_line(viewport, line, COLOR_INDEX_WHITE);
    else
        stroke_segment(&viewport->grid, &viewport->camera, line, '#', pen_black_on(COLOR_TEXT));
}

static void draw_shapes(const struct viewport *viewport, const struct track_source *source,
                        enum shape_kind kind)
{
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        if (shape->kind != kind)
            continue;
        const struct polygon outline = {shape->points, shape->point_count};
        const struct terrain_fill *fill = &solid;
        if (kind == SHAPE_SURFACE)
            fill = shape->surface == SURFACE_ASPHALT
                       ? &asphalt
                       : &terrain_fills[terrain_of_surface[shape->surface]];
        if (kind != SHAPE_WALL)
            fill_polygon(viewport, outline, fill);
        if (kind != SHAPE_SURFACE || !viewport->blocks || outline.count < 3 ||
            shape->surface == SURFACE_ASPHALT)
            draw_outline(viewport, outline, kind != SHAPE_WALL,
                         kind == SHAPE_SURFACE ? fill->texture_color : COLOR_SOLID,
                         kind == SHAPE_SURFACE ? KEEP_BACKGROUND : fill->color);
    }
}

static void draw_mover(const struct viewport *viewport, const struct source_mover *mover)
{
    viewport_line(viewport, (struct segment){mover->from, mover->to},
                  viewport->blocks ? COLOR_MOVER : COLOR_ORANGE);
    viewport_disc(viewport, mover->from, mover->radius, '#',
                  (struct pen){COLOR_SOLID, COLOR_MOVER, 0});
    if (mover->radius > viewport->camera.scale)
        viewport_ring(viewport, mover->to, mover->radius, COLOR_MOVER);
}

static void draw_track(const struct viewport *viewport, const struct track_source *source,
                       const struct road_outline *road_outline)
{
    const struct polygon boundary = {source->boundary, source->boundary_count};
    const struct road_outline_strip *strips = road_outline->strips;
    draw_background(viewport, source);
    fill_polygon(viewport, boundary, &asphalt);
    for (int i = 0; i < road_outline->count; i++)
        draw_runoff(viewport, source->runoff, &strips[i]);
    for (int i = 0; i < road_outline->count; i++)
        fill_between(viewport, strips[i].from.edges, strips[i].to.edges, &asphalt);
    for (int i = 0; i < road_outline->count; i++)
        draw_edges(viewport, &strips[i], COLOR_ASPHALT);
    draw_shapes(viewport, source, SHAPE_SURFACE);
    for (int i = 0; source->shape_count > 0 && i < road_outline->count; i++)
        draw_edges(viewport, &strips[i], KEEP_BACKGROUND);
    draw_outline(viewport, boundary, true, COLOR_EDGE, COLOR_ASPHALT);
    if (road_outline->has_finish)
        draw_finish(viewport, &road_outline->finish);
    draw_shapes(viewport, source, SHAPE_OBSTACLE);
    draw_shapes(viewport, source, SHAPE_WALL);
    for (int i = 0; i < road_outline->count; i++)
        if (strips[i].from.deck)
            fill_between(viewport, strips[i].from.barriers, strips[i].to.barriers, &deck);
    for (int i = 0; i < source->mover_count; i++)
        draw_mover(viewport, &source->movers[i]);
}

void editor_map_draw_preview(const struct grid *grid, enum raster_glyphs glyphs,
                             const struct track_source *source,
                             const struct road_outline *road_outline)
{
    const struct camera camera = camera_fitted(road_outline->bounds, grid->width, grid->height);
    const struct viewport viewport = viewport_begin_map(grid, camera, glyphs);
    draw_track(&viewport, source, road_outline);
    viewport_end_map(&viewport);
    draw_arrows(&viewport, road_outline);
}

/* How far apart the nodes must look, on the whole, to be shown at all, and to be numbered. */
enum { SHOWN_GAP_COLUMNS = 1, NUMBERED_GAP_COLUMNS = 7 };

static const struct {
    char glyph;
    uint8_t color;
} handle_styles[PART_KINDS] = {
    [PART_NODE] = {'o', 117},   [PART_BOUNDARY] = {'o', 117}, [PART_SHAPE] = {'o', 223},
    [PART_MOVER] = {'M', 208},  [PART_BOX] = {'?', 207},      [PART_PLAYER] = {'P', 83},
    [PART_HUNTER] = {'H', 203}, [PART_LANDMARK] = {'L', 229},
};

static bool is_selection(const struct editor *self, struct part part)
{
    if (self->selection.point == PART_WHOLE)
        part.point = PART_WHOLE;
    return part_same(part, self->selection);
}

static double node_gap_columns(const struct editor *self, const struct viewport *viewport)
{
    const struct track_source *source = &self->source;
    double length = 0;
    for (int i = 1; i < source->node_count; i++)
        length += vec_distance(source->nodes[i - 1].at, source->nodes[i].at);
    return source->node_count > 1 ? length / (source->node_count - 1) / viewport->camera.scale
                                  : NUMBERED_GAP_COLUMNS;
}

/* The corners of every shape at once would hide the map, as would a crowd of nodes. */
static bool is_shown(const struct editor *self, struct part part, double node_gap)
{
    if (part.kind == PART_SHAPE)
        return self->selection.kind == PART_SHAPE && self->selection.index == part.index;
    return part.kind != PART_NODE || node_gap >= SHOWN_GAP_COLUMNS;
}

static struct formatted_text label_of(struct part part, bool numbered)
{
    return numbered && part.kind == PART_NODE ? text_format("%d", part.index + 1)
                                              : text_format("%c", handle_styles[part.kind].glyph);
}

static void draw_handles(const struct editor *self, const struct viewport *viewport,
                         struct handles handles)
{
    const double gap = node_gap_columns(self, viewport);
    for (int i = 0; i < handles.count; i++) {
        const struct part part = handles.list[i].part;
        const struct formatted_text label = label_of(part, gap >= NUMBERED_GAP_COLUMNS);
        struct pen pen = pen_black_on(handle_styles[part.kind].color);
        if (is_selection(self, part))
            pen = pen_black_on(COLOR_INDEX_WHITE);
        else if (label.text[0] == 'o')
            pen = (struct pen){handle_styles[part.kind].color, COLOR_ASPHALT, PEN_BOLD};
        if (is_shown(self, part, gap))
            viewport_text(viewport, handles.list[i].at, 0, pen, label.text);
    }
}

bool editor_map_shows_faults(const struct editor *self)
{
    const bool early =
        self->gesture == GESTURE_POLYLINE &&
        (self->selection.kind == PART_NODE ? self->selection.index : self->selection.point) < 2;
    return !self->road_outline.empty && self->gesture != GESTURE_PAINT && !early;
}

/* It shows the handle that it is on, and points outward while it holds something. */
static void draw_cursor(const struct editor *self, const struct viewport *viewport)
{
    vec2 point = self->cursor;
    struct formatted_text label = {"+"};
    if (editor_on_tiles(self))
        point = tile_centre(tile_brush_square(&self->source, point), self->source.tile_size);
    else if (self->selection.kind && self->selection.point != PART_WHOLE &&
             self->gesture != GESTURE_POLYLINE)
        label = label_of(self->selection, true);
    const bool holding = self->gesture != GESTURE_NONE && self->gesture != GESTURE_POLYLINE;
    const struct cell_index at = camera_cell(&viewport->camera, point);
    grid_printf(&viewport->grid, at.x - 1, at.y, pen_black_on(COLOR_CURSOR),
                holding ? "<%s>" : "[%s]", label.text);
}

/* A sprite always faces the viewer, so a line shows the heading of the one that is selected. */
static void draw_landmarks(const struct editor *self, const struct viewport *map)
{
    struct viewport viewport = *map;
    viewport.raster = &(struct raster){0};
    for (int i = 0; i < self->source.landmark_count; i++)
        landmark_draw_sprite(&viewport, &self->source.landmarks[i]);
    raster_free(viewport.raster);
    if (self->selection.kind != PART_LANDMARK)
        return;
    const struct source_landmark *landmark = &self->source.landmarks[self->selection.index];
    const vec2 way = vec_scale(trig_direction(landmark->heading * TRIG_DEGREE),
                               LANDMARK_HALF_LENGTH_M * landmark->size);
    stroke_segment(&map->grid, &map->camera,
                   (struct segment){vec_sub(landmark->at, way), vec_add(landmark->at, way)},
                   STROKE_SLOPING, pen_over(COLOR_CURSOR));
}

void editor_map_draw(const struct editor *self, const struct canvas *canvas)
{
    const struct grid grid = grid_window(&canvas->grid, editor_map_area(self));
    const struct viewport viewport =
        viewport_begin_map(&grid, editor_camera(self), view_glyphs(app_view_options(self->app)));
    const struct handles handles = part_handles(&self->source);
    draw_track(&viewport, &self->source, &self->road_outline);
    for (int i = 0; self->gesture == GESTURE_POLYLINE && i < handles.count; i++)
        if (is_selection(self, handles.list[i].part))
            viewport_line(&viewport, (struct segment){handles.list[i].at, self->cursor},
                          COLOR_CURSOR);
    viewport_end_map(&viewport);

    draw_arrows(&viewport, &self->road_outline);
    draw_landmarks(self, &viewport);
    draw_handles(self, &viewport, handles);
    free(handles.list);
    for (int i = 0; editor_map_shows_faults(self) && i < self->faults.count; i++)
        viewport_text(&viewport, self->faults.list[i].at, -2,
                      (struct pen){COLOR_INDEX_WHITE, COLOR_FAULT, PEN_BOLD}, ">>!<<");
    draw_cursor(self, &viewport);
}
