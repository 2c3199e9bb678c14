#include "view/ground.h"

#include <string.h>

#include "driftty/base/trig.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/stroke.h"
#include "driftty/draw/terrain.h"
#include "driftty/track/query.h"

#define DASH_PERIOD_M 20.0
#define DASH_M 6.0
#define LEVEL_RISE 0.165 /* just over what a stroke takes for level */
#define KERB_M 1.4
#define SLOT_AHEAD_M 3.2
#define SLOT_HALF_WIDTH_M 2.0
#define FLOOR_MARK_GAP_M 15.0

enum { COLOR_MARKS = 241, COLOR_OBSTACLE_EDGE = 223, FINISH_COLUMNS = 4 };

struct painter {
    const struct viewport *viewport;
    const struct track *track;
    const struct theme *theme;
    struct box area; /* what is in sight, and a little more */
};

static void draw_ground(const struct painter *painter)
{
    const struct viewport *viewport = painter->viewport;
    const double scale = viewport->camera.scale;
    const struct terrain_paint paint = {viewport->blocks && scale < KERB_M ? KERB_M : 0,
                                        FINISH_COLUMNS * scale};
    struct terrain_fill fills[TERRAINS];
    memcpy(fills, terrain_fills, sizeof fills);
    fills[TERRAIN_OUTSIDE].color = painter->theme->ground;
    fills[TERRAIN_OUTSIDE].grain_color = painter->theme->colors[0];
    fills[TERRAIN_RUNOFF].color = painter->theme->runoff;
    terrain_draw(viewport, painter->track, paint, fills);
}

static bool is_bare_road(const struct painter *painter, vec2 point)
{
    const struct terrain_paint paint = {0, FINISH_COLUMNS * painter->viewport->camera.scale * 2};
    return terrain_at(painter->track, point, paint) == TERRAIN_ROAD;
}

/* The part of the centre line's dashes that lies between a gate and the next. */
static void draw_dashes(const struct painter *painter, int index)
{
    const struct gate *gate = &painter->track->gates[index];
    const vec2 end = track_gate(painter->track, index + 1)->centre;
    const double span = vec_distance(gate->centre, end);
    const int last = int_floor((gate->distance + span) / DASH_PERIOD_M);
    for (int dash = int_floor(gate->distance / DASH_PERIOD_M); dash <= last; dash++) {
        const double start = (dash + 0.5) * DASH_PERIOD_M - gate->distance;
        const struct segment part = {
            vec_lerp(gate->centre, end, real_clamp(start / span, 0, 1)),
            vec_lerp(gate->centre, end, real_clamp((start + DASH_M) / span, 0, 1))};
        if (is_bare_road(painter, part.a) && is_bare_road(painter, part.b))
            viewport_line(painter->viewport, part, COLOR_MARKS);
    }
}

static void draw_grid_slots(const struct painter *painter)
{
    for (int i = 0; i < TRACK_GRID_SLOTS; i++) {
        const struct pose slot = painter->track->grid[i];
        const vec2 facing = trig_direction(slot.heading);
        const vec2 front = vec_step(slot.at, facing, SLOT_AHEAD_M);
        const vec2 across = vec_scale(vec_right(facing), SLOT_HALF_WIDTH_M);
        if (box_contains(painter->area, front) && is_bare_road(painter, front))
            viewport_line(painter->viewport,
                          (struct segment){vec_sub(front, across), vec_add(front, across)},
                          painter->viewport->blocks ? COLOR_RULE : COLOR_MARKS);
    }
}

/* An arena has no centre line, so a lattice of marks shows its speed. */
static void draw_floor_marks(const struct painter *painter)
{
    const double gap = real_max(FLOOR_MARK_GAP_M, painter->viewport->camera.scale * 8);
    const struct box area = painter->area;
    for (int y = int_floor(area.min.y / gap); y * gap < area.max.y; y++)
        for (int x = int_floor(area.min.x / gap); x * gap < area.max.x; x++)
            if (is_bare_road(painter, vec(x * gap, y * gap)))
                viewport_dot(painter->viewport, vec(x * gap, y * gap), '.', COLOR_MARKS);
}

/* In ascii a wall is a band of cells, so that it looks as solid as it is. */
static void draw_wall(const struct viewport *viewport, struct segment wall, struct pen rail,
                      uint8_t color)
{
    if (viewport->blocks)
        viewport_line(viewport, wall, color);
    else if (fabs(wall.b.y - wall.a.y) < LEVEL_RISE * fabs(wall.b.x - wall.a.x))
        stroke_with(&viewport->grid, &viewport->camera, wall, '=', rail);
    else
        stroke_segment(&viewport->grid, &viewport->camera, wall, rail);
}

static void draw_walls(const struct painter *painter)
{
    const struct track *track = painter->track;
    const struct pen edge = {COLOR_OBSTACLE_EDGE, terrain_fills[TERRAIN_OBSTACLE].color, 0};
    struct spatial_search near = spatial_grid_search(&track->wall_index, painter->area);
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near)) {
        if (i < track->barrier_count)
            draw_wall(painter->viewport, track->walls[i], painter->theme->rail,
                      painter->theme->wall);
        else
            draw_wall(painter->viewport, track->walls[i], edge, COLOR_OBSTACLE_EDGE);
    }
}

static void draw_edge(const struct painter *painter, struct segment edge, enum terrain kerb)
{
    /* Muted, since in ascii it is bright cells that mean cars. */
    static const struct pen red = {COLOR_WHITE, 124, 0};
    static const struct pen white = {COLOR_WHITE, 244, 0};
    const struct viewport *viewport = painter->viewport;
    if (kerb == TERRAIN_ROAD) {
        if (!viewport->blocks && painter->track->source.runoff > viewport->camera.scale)
            viewport_line(viewport, edge, COLOR_MARKS);
    } else {
        draw_wall(viewport, edge, kerb == TERRAIN_KERB_RED ? red : white,
                  terrain_fills[kerb].color);
    }
}

/* The asphalt's outline, which in a corner is the kerb. */
static void draw_edges(const struct painter *painter, int index)
{
    const struct gate *gate = &painter->track->gates[index];
    const struct gate *next = track_gate(painter->track, index + 1);
    const enum terrain kerb = terrain_kerb(painter->track, index);
    draw_edge(painter, (struct segment){gate->left_edge, next->left_edge}, kerb);
    draw_edge(painter, (struct segment){gate->right_edge, next->right_edge}, kerb);
}

static void each_gate(const struct painter *painter,
                      void (*draw)(const struct painter *painter, int index))
{
    struct spatial_search near = spatial_grid_search(&painter->track->strip_index, painter->area);
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near))
        draw(painter, i);
}

void ground_draw(const struct viewport *viewport, const struct track *track,
                 const struct theme *theme)
{
    const double margin = SLOT_HALF_WIDTH_M + viewport->camera.scale * CAMERA_ASPECT;
    const struct painter painter = {viewport, track, theme,
                                    box_grow(camera_bounds(&viewport->camera), margin)};
    draw_ground(&painter);
    if (track->gate_count == 0) {
        draw_floor_marks(&painter);
        draw_walls(&painter);
    } else {
        each_gate(&painter, draw_dashes);
        draw_grid_slots(&painter);
        draw_walls(&painter);
        each_gate(&painter, draw_edges);
    }
}
