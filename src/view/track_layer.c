#include "view/layers.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/chase/chase.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"
#include "driftty/draw/terrain.h"

#define LEVEL_RISE 0.165 /* just over what a stroke takes for level */
#define FLOOR_MARK_GAP_M 15.0

enum { COLOR_MARKS = 241, COLOR_OBSTACLE_EDGE = 223, FINISH_COLUMNS = 4 };

struct draw_context {
    const struct viewport *viewport;
    const struct track *track;
    const struct landscape_style *landscape;
    struct box area; /* what is in sight, and a little more */
};

static void draw_terrain(const struct draw_context *context)
{
    const struct viewport *viewport = context->viewport;
    const double scale = viewport->camera.scale;
    const struct marking_widths widths = {
        viewport->blocks && scale < MARKINGS_KERB_M ? MARKINGS_KERB_M : 0, FINISH_COLUMNS * scale};
    struct terrain_fill fills[TERRAINS];
    memcpy(fills, terrain_fills, sizeof fills);
    const struct landscape_style *landscape = context->landscape;
    fills[TERRAIN_RUNOFF].color = landscape->runoff;
    fills[TERRAIN_OUTSIDE] = fills[TERRAIN_CONTOUR] =
        (struct terrain_fill){landscape->ground, landscape->sprite_colors[0], 0, 1};
    if (landscape->contour && viewport->blocks)
        fills[TERRAIN_CONTOUR].color = landscape->contour;
    else if (landscape->contour)
        fills[TERRAIN_CONTOUR].texture = '.';
    terrain_draw(viewport, context->track, widths, fills);
}

static bool is_bare_road(const struct draw_context *context, vec2 point)
{
    const struct marking_widths widths = {0, FINISH_COLUMNS * context->viewport->camera.scale * 2};
    const enum terrain terrain = terrain_at(context->track, point, widths);
    return terrain >= TERRAIN_ROAD && terrain <= TERRAIN_DECK;
}

static bool is_covered(const struct draw_context *context, struct level level, struct segment line)
{
    return terrain_is_covered(context->track, level, vec_lerp(line.a, line.b, 0.5));
}

static void draw_dashes(const struct draw_context *context, int index)
{
    const struct gate *gate = &context->track->gates[index];
    const struct gate *next = track_gate(context->track, index + 1);
    struct segment dash;
    for (int i = 0; markings_dash(gate, next, i, &dash); i++)
        if (is_bare_road(context, dash.a) && is_bare_road(context, dash.b) &&
            !is_covered(context, gate->level, dash))
            viewport_line(context->viewport, dash, gate->deck ? COLOR_DIM : COLOR_MARKS);
}

static void draw_grid_slots(const struct draw_context *context)
{
    for (int i = 0; i < TRACK_GRID_SLOTS; i++) {
        const struct segment line = markings_slot_line(context->track, i);
        const vec2 middle = vec_lerp(line.a, line.b, 0.5);
        if (box_contains(context->area, middle) && is_bare_road(context, middle))
            viewport_line(context->viewport, line,
                          context->viewport->blocks ? COLOR_RULE : COLOR_MARKS);
    }
}

/* An arena has no centre line, so a lattice of marks shows its speed. */
static void draw_floor_marks(const struct draw_context *context)
{
    const double gap = real_max(FLOOR_MARK_GAP_M, context->viewport->camera.scale * 8);
    const struct box area = context->area;
    for (int y = int_floor(area.min.y / gap); y * gap < area.max.y; y++)
        for (int x = int_floor(area.min.x / gap); x * gap < area.max.x; x++)
            if (is_bare_road(context, vec(x * gap, y * gap)))
                viewport_dot(context->viewport, vec(x * gap, y * gap), '.', COLOR_MARKS);
}

/* In ascii a wall is a band of cells, so that it looks as solid as it is. */
static void draw_wall(const struct viewport *viewport, struct segment wall, struct pen rail,
                      uint8_t color)
{
    const bool level = fabs(wall.b.y - wall.a.y) < LEVEL_RISE * fabs(wall.b.x - wall.a.x);
    if (viewport->blocks)
        viewport_line(viewport, wall, color);
    else
        stroke_segment(&viewport->grid, &viewport->camera, wall, level ? '=' : STROKE_SLOPING,
                       rail);
}

static void draw_walls(const struct draw_context *context)
{
    const struct track *track = context->track;
    const struct pen edge = {COLOR_OBSTACLE_EDGE, terrain_fills[TERRAIN_OBSTACLE].color, 0};
    FOR_EACH_NEAR (i, &track->wall_index, context->area) {
        if (track->has_node_heights && is_covered(context, track->wall_levels[i], track->walls[i]))
            continue;
        const bool barrier = i < track->barrier_count;
        draw_wall(context->viewport, track->walls[i], barrier ? context->landscape->rail : edge,
                  barrier ? context->landscape->wall : COLOR_OBSTACLE_EDGE);
    }
}

/* The asphalt's outline, which in a corner is the kerb. */
static void draw_edges(const struct draw_context *context, int index)
{
    const struct viewport *viewport = context->viewport;
    const struct gate *gate = &context->track->gates[index];
    const struct gate *next = track_gate(context->track, index + 1);
    const enum terrain kerb = terrain_kerb(context->track, index);
    /* Muted, since in ascii it is bright cells that mean cars. */
    const struct pen pen = {COLOR_WHITE, kerb == TERRAIN_KERB_RED ? 124 : 244, 0};
    const struct segment edges[] = {{gate->left_edge, next->left_edge},
                                    {gate->right_edge, next->right_edge}};
    for (int i = 0; i < COUNT_OF(edges); i++) {
        if (is_covered(context, gate->level, edges[i]))
            continue;
        if (kerb != TERRAIN_ROAD)
            draw_wall(viewport, edges[i], pen, terrain_fills[kerb].color);
        else if (!viewport->blocks && context->track->source.runoff > viewport->camera.scale)
            viewport_line(viewport, edges[i], COLOR_MARKS);
    }
}

/* The cache is indexed by chunk position modulo its size, and is larger than any window. */
enum { CHUNK_COLUMNS = 32, CHUNK_ROWS = 16, CACHE_SIDE = 34, CHUNKS = CACHE_SIDE * CACHE_SIDE };

struct chunk {
    struct grid grid; /* with no cells until it is first needed */
    struct camera camera;
    enum raster_glyphs glyphs;
    bool scenery;
};

struct track_layer {
    const struct track *track;
    uint64_t seed;
    struct raster raster;
    struct chunk chunks[CHUNKS][2]; /* the second is half a row down */
};

struct track_layer *track_layer_new(const struct track *track, uint64_t seed)
{
    struct track_layer *layer = MEMORY_NEW(struct track_layer, 1);
    layer->track = track;
    layer->seed = seed;
    return layer;
}

void track_layer_free(struct track_layer *layer)
{
    for (int i = 0; i < 2 * CHUNKS; i++)
        grid_free(&layer->chunks[i / 2][i % 2].grid);
    raster_free(&layer->raster);
    free(layer);
}

static bool is_cached(const struct chunk *chunk, const struct camera *camera,
                      enum raster_glyphs glyphs, bool scenery)
{
    const struct camera *cached = &chunk->camera;
    return cached->scale == camera->scale && cached->area.x == camera->area.x &&
           cached->area.y == camera->area.y && chunk->glyphs == glyphs && chunk->scenery == scenery;
}

/* A cell comes out the same whatever else is drawn with it, so chunks fit together. */
void track_layer_draw_uncached(struct track_layer *layer, const struct grid *grid,
                               const struct camera *camera, enum raster_glyphs glyphs, bool scenery)
{
    const struct viewport viewport = viewport_begin(grid, camera, glyphs, &layer->raster);
    const double margin = MARKINGS_SLOT_HALF_WIDTH_M + camera->scale * CAMERA_ASPECT;
    const struct draw_context context = {&viewport, layer->track,
                                         landscape_of(layer->track, layer->seed),
                                         box_grow(camera_bounds(camera), margin)};
    draw_terrain(&context);
    if (layer->track->gate_count == 0) {
        draw_floor_marks(&context);
        draw_walls(&context);
    } else {
        FOR_EACH_NEAR (i, &layer->track->strip_index, context.area)
            draw_dashes(&context, i);
        draw_grid_slots(&context);
        draw_walls(&context);
        FOR_EACH_NEAR (i, &layer->track->strip_index, context.area)
            draw_edges(&context, i);
    }
    if (scenery)
        scenery_draw(&viewport, layer->track, layer->seed, false);
    viewport_end(&viewport);
    if (scenery)
        landmarks_draw_sprites(&viewport, layer->track);
}

void track_layer_draw(struct track_layer *layer, const struct grid *grid,
                      const struct camera *camera, enum raster_glyphs glyphs, bool scenery)
{
    const struct rect area = camera->area;
    for (int y = int_divide(area.y, CHUNK_ROWS); y * CHUNK_ROWS < area.y + area.height; y++) {
        for (int x = int_divide(area.x, CHUNK_COLUMNS); x * CHUNK_COLUMNS < area.x + area.width;
             x++) {
            struct chunk *chunk =
                &layer->chunks[int_wrap(y * CACHE_SIDE + x, CHUNKS)][camera->half_row_down];
            struct camera part = *camera;
            part.area = (struct rect){x * CHUNK_COLUMNS, y * CHUNK_ROWS, CHUNK_COLUMNS, CHUNK_ROWS};
            if (!is_cached(chunk, &part, glyphs, scenery)) {
                *chunk = (struct chunk){chunk->grid, part, glyphs, scenery};
                grid_resize(&chunk->grid, CHUNK_COLUMNS, CHUNK_ROWS);
                track_layer_draw_uncached(layer, &chunk->grid, &part, glyphs, scenery);
            }
            grid_blit(grid, part.area.x - area.x, part.area.y - area.y, &chunk->grid);
        }
    }
}
