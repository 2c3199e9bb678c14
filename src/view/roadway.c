#include "driftty/view/roadway.h"

#include "driftty/base/trig.h"
#include "driftty/track/query.h"
#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"
#include "driftty/view/stroke.h"
#include "driftty/view/terrain.h"

#define DASH_PERIOD_M 20.0
#define DASH_M 6.0
#define LEVEL_RISE 0.165 /* just over what a stroke takes for level */
#define KERB_M 1.4
#define SLOT_AHEAD_M 3.2
#define SLOT_HALF_WIDTH_M 2.0
#define FLOOR_MARK_GAP_M 15.0

enum { INK_MARKS = 241, INK_OBSTACLE_EDGE = 223, FINISH_COLUMNS = 4 };

/* A surface has a sparse grain, so that it reads without colour and shows speed. */
struct look {
    uint8_t color, grain_color;
    char grain;
    int grain_gap; /* one cell in so many */
};

static const struct look looks[TERRAINS] = {
    [TERRAIN_ROAD] = {INK_ROAD, INK_MARKS, 0, 0}, [TERRAIN_VERGE] = {0, 71, ',', 37},
    [TERRAIN_GRASS] = {28, 77, '"', 11},          [TERRAIN_SAND] = {137, 230, ':', 11},
    [TERRAIN_ICE] = {66, 195, '/', 13},           [TERRAIN_OBSTACLE] = {240, 243, '#', 1},
    [TERRAIN_KERB_RED] = {.color = INK_KERB},     [TERRAIN_KERB_WHITE] = {.color = INK_TEXT},
    [TERRAIN_FINISH] = {250, 250, '#', 1},
};

struct painter {
    const struct easel *easel;
    const struct track *track;
    const struct theme *theme;
    struct box area; /* what is in sight, and a little more */
};

/* x and y count square pixels from the world's origin. */
static struct look look_at(const struct painter *painter, vec2 point, int x, int y)
{
    const struct easel *easel = painter->easel;
    const double scale = easel->camera.scale;
    const struct terrain_paint paint = {easel->blocks && scale < KERB_M ? KERB_M : 0,
                                        FINISH_COLUMNS * scale};
    const enum terrain terrain = terrain_at(painter->track, point, paint);
    struct look look = looks[terrain];
    if (terrain == TERRAIN_OUTSIDE)
        look = (struct look){.color = painter->theme->ground, painter->theme->inks[0]};
    else if (terrain == TERRAIN_VERGE)
        look.color = painter->theme->verge;
    else if (terrain == TERRAIN_FINISH && int_wrap(int_divide(x, 2) + int_divide(y, 2), 2))
        look = (struct look){.color = INK_BLACK, INK_WHITE};
    return look;
}

static bool has_grain(struct look look, int x, int y)
{
    const uint32_t mixed = ((uint32_t)x * 0x9e3779b1U) ^ ((uint32_t)y * 0x85ebca6bU);
    return look.grain && ((mixed * 0xc2b2ae35U) >> 16) % (uint32_t)look.grain_gap == 0;
}

static uint8_t ground_pixel(const struct painter *painter, int x, int y)
{
    enum { GRAIN_THINNING = 5 };
    const struct camera *camera = &painter->easel->camera;
    const int world_x = camera->area.x + x;
    const int world_y = camera->area.y * CAMERA_ASPECT + camera->lowered + y;
    struct look look = look_at(painter, camera_pixel_point(camera, x, y), world_x, world_y);
    if (look.grain_gap == 1)
        return look.color;
    look.grain_gap *= GRAIN_THINNING;
    return has_grain(look, world_x, world_y) ? look.grain_color : look.color;
}

static struct cell ground_cell(const struct painter *painter, int x, int y)
{
    if (painter->easel->blocks)
        return pixel_pair(ground_pixel(painter, x, 2 * y), ground_pixel(painter, x, 2 * y + 1));
    const struct camera *camera = &painter->easel->camera;
    const int world_x = camera->area.x + x;
    const int world_y = (camera->area.y + y) * CAMERA_ASPECT;
    const struct look look = look_at(painter, camera_point(camera, x, y), world_x, world_y);
    return (struct cell){has_grain(look, world_x, world_y) ? (uint32_t)look.grain : ' ',
                         {look.grain_color, look.color, 0}};
}

static bool is_bare_road(const struct painter *painter, vec2 point)
{
    const struct terrain_paint paint = {0, FINISH_COLUMNS * painter->easel->camera.scale * 2};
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
            easel_line(painter->easel, part, INK_MARKS);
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
            easel_line(painter->easel,
                       (struct segment){vec_sub(front, across), vec_add(front, across)},
                       painter->easel->blocks ? INK_RULE : INK_MARKS);
    }
}

/* An arena has no centre line, so a lattice of marks shows its speed. */
static void draw_floor_marks(const struct painter *painter)
{
    const double gap = real_max(FLOOR_MARK_GAP_M, painter->easel->camera.scale * 8);
    const struct box area = painter->area;
    for (int y = int_floor(area.min.y / gap); y * gap < area.max.y; y++)
        for (int x = int_floor(area.min.x / gap); x * gap < area.max.x; x++)
            if (is_bare_road(painter, vec(x * gap, y * gap)))
                easel_dot(painter->easel, vec(x * gap, y * gap), '.', INK_MARKS);
}

/* In ascii a wall is a band of cells, so that it looks as solid as it is. */
static void draw_wall(const struct easel *easel, struct segment wall, struct pen rail,
                      uint8_t color)
{
    if (easel->blocks)
        easel_line(easel, wall, color);
    else if (fabs(wall.b.y - wall.a.y) < LEVEL_RISE * fabs(wall.b.x - wall.a.x))
        stroke_with(&easel->grid, &easel->camera, wall, '=', rail);
    else
        stroke_segment(&easel->grid, &easel->camera, wall, rail);
}

static void draw_walls(const struct painter *painter)
{
    const struct track *track = painter->track;
    const struct pen edge = {INK_OBSTACLE_EDGE, looks[TERRAIN_OBSTACLE].color, 0};
    struct bucket_search near = buckets_search(&track->wall_index, painter->area);
    for (int i = buckets_next(&near); i >= 0; i = buckets_next(&near)) {
        if (i < track->barrier_count)
            draw_wall(painter->easel, track->walls[i], painter->theme->rail, painter->theme->wall);
        else
            draw_wall(painter->easel, track->walls[i], edge, INK_OBSTACLE_EDGE);
    }
}

static void draw_edge(const struct painter *painter, struct segment edge, enum terrain kerb)
{
    /* Muted, since in ascii it is bright cells that mean cars. */
    static const struct pen red = {INK_WHITE, 124, 0};
    static const struct pen white = {INK_WHITE, 244, 0};
    const struct easel *easel = painter->easel;
    if (kerb == TERRAIN_ROAD) {
        if (!easel->blocks && painter->track->source.runoff > easel->camera.scale)
            easel_line(easel, edge, INK_MARKS);
    } else {
        draw_wall(easel, edge, kerb == TERRAIN_KERB_RED ? red : white, looks[kerb].color);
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
    struct bucket_search near = buckets_search(&painter->track->strip_index, painter->area);
    for (int i = buckets_next(&near); i >= 0; i = buckets_next(&near))
        draw(painter, i);
}

void roadway_draw(const struct easel *easel, const struct track *track, const struct theme *theme)
{
    const double margin = SLOT_HALF_WIDTH_M + easel->camera.scale * CAMERA_ASPECT;
    const struct painter painter = {easel, track, theme,
                                    box_grow(camera_bounds(&easel->camera), margin)};
    for (int y = 0; y < easel->grid.height; y++)
        for (int x = 0; x < easel->grid.width; x++)
            *grid_at(&easel->grid, x, y) = ground_cell(&painter, x, y);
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
