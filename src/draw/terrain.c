#include "driftty/draw/terrain.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/trig.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"

#define CORNER_RADIUS_M 110.0
#define DASH_PERIOD_M 20.0
#define DASH_M 6.0
#define FIRST_DASH_M 10.0
#define SLOT_AHEAD_M 3.2
#define LEAST_SHOWN_SLOPE 0.06
#define CONTOUR_GAP_M 5.0

enum { STRIPE_GATES = 2, PIXEL_TEXTURE_THINNING = 5 };

const struct terrain_fill terrain_fills[TERRAINS] = {
    [TERRAIN_ROAD] = {COLOR_ROAD, 241, 0, 0},
    [TERRAIN_UPHILL] = {.color = COLOR_ROAD_UPHILL},
    [TERRAIN_DOWNHILL] = {.color = COLOR_ROAD_DOWNHILL},
    [TERRAIN_DECK] = {.color = 240},
    [TERRAIN_DECK_SIDE] = {95, 181, 'x', 1},
    [TERRAIN_RUNOFF] = {0, 71, ',', 37},
    [TERRAIN_GRASS] = {28, 77, '"', 11},
    [TERRAIN_SAND] = {179, 230, ':', 11},
    [TERRAIN_ICE] = {66, 195, '/', 13},
    [TERRAIN_OBSTACLE] = {240, 243, '#', 1},
    [TERRAIN_KERB_RED] = {.color = COLOR_KERB},
    [TERRAIN_KERB_WHITE] = {.color = COLOR_TEXT},
    [TERRAIN_FINISH] = {250, 250, '#', 1},
    [TERRAIN_FINISH_DARK] = {COLOR_BLACK, COLOR_WHITE, 0, 0},
};

const enum terrain terrain_of_surface[SURFACES] = {
    [SURFACE_ASPHALT] = TERRAIN_ROAD,
    [SURFACE_GRASS] = TERRAIN_GRASS,
    [SURFACE_SAND] = TERRAIN_SAND,
    [SURFACE_ICE] = TERRAIN_ICE,
};

/* With few colours the ground is as black as the road, so that cars stand out on it. These keep the
 * surfaces apart there, so no landscape's ground may have a surface's colour. */
static const struct color_pattern surface_patterns[SURFACES] = {
    [SURFACE_GRASS] = {',', 28}, [SURFACE_SAND] = {'.', 142}, [SURFACE_ICE] = {'-', 37}};

struct color_pattern terrain_pattern(uint8_t color)
{
    for (int surface = 0; surface < SURFACES; surface++)
        if (terrain_fills[terrain_of_surface[surface]].color == color)
            return surface_patterns[surface];
    for (int landscape = LANDSCAPE_ANY + 1; landscape < LANDSCAPES; landscape++)
        if (landscapes[landscape].runoff == color)
            return surface_patterns[SURFACE_GRASS];
    return (struct color_pattern){0};
}

bool terrain_is_corner(const struct gate *gate)
{
    return fabs(gate->curvature) > 1 / CORNER_RADIUS_M;
}

enum terrain terrain_kerb(const struct track *track, int gate)
{
    if (!terrain_is_corner(&track->gates[gate]))
        return TERRAIN_ROAD;
    return gate / STRIPE_GATES % 2 ? TERRAIN_KERB_WHITE : TERRAIN_KERB_RED;
}

enum terrain terrain_of_slope(const struct gate *gate)
{
    if (fabs(gate->slope) < LEAST_SHOWN_SLOPE)
        return TERRAIN_ROAD;
    return gate->slope > 0 ? TERRAIN_UPHILL : TERRAIN_DOWNHILL;
}

bool terrain_is_covered(const struct track *track, struct level level, vec2 point)
{
    struct track_spot top;
    return track->has_node_heights && level.under && track_locate(track, point, &top) &&
           (track_level(track, top.gate).over & level.under);
}

enum terrain terrain_at(const struct track *track, vec2 point, struct marking_widths widths)
{
    if (track_in_obstacle(track, point) && !terrain_is_covered(track, TRACK_GROUND_LEVEL, point))
        return TERRAIN_OBSTACLE;
    if (!box_contains(track->bounds, point))
        return TERRAIN_OUTSIDE;
    if (track->gate_count == 0)
        return track_encloses(track, point) ? terrain_of_surface[track_surface(track, 0, point)]
                                            : TERRAIN_OUTSIDE;
    struct track_spot spot;
    if (!track_locate(track, point, &spot))
        return TERRAIN_OUTSIDE;

    const double inside = spot.half_width - fabs(spot.offset);
    const enum surface surface = track_surface(track, spot.gate, point);
    const bool deck = track_is_deck(track, spot.gate);
    if (inside < 0 && deck)
        return TERRAIN_DECK_SIDE;
    if (inside < 0 && surface == SURFACE_GRASS)
        return TERRAIN_RUNOFF;
    if (inside >= 0 && real_min(spot.distance, track->length - spot.distance) < widths.finish / 2)
        return TERRAIN_FINISH;
    if (surface != SURFACE_ASPHALT)
        return terrain_of_surface[surface];
    if (widths.kerb > 0 && inside < widths.kerb && terrain_is_corner(&track->gates[spot.gate]))
        return terrain_kerb(track, spot.gate);
    return deck ? TERRAIN_DECK : terrain_of_slope(&track->gates[spot.gate]);
}

/* What one call of terrain_draw draws with. */
struct terrain_picture {
    const struct viewport *viewport;
    const struct track *track;
    struct marking_widths widths;
    const struct terrain_fill *fills;
};

/* In square pixels from the world's origin. */
static struct cell_index world_pixel(const struct viewport *viewport, int x, int y)
{
    const struct camera *camera = &viewport->camera;
    const int down = viewport->blocks ? camera->half_row_down + y : y * CAMERA_ASPECT;
    return (struct cell_index){camera->area.x + x, camera->area.y * CAMERA_ASPECT + down};
}

static bool has_texture(struct cell_index pixel, int gap)
{
    const uint32_t mixed = ((uint32_t)pixel.x * 0x9e3779b1U) ^ ((uint32_t)pixel.y * 0x85ebca6bU);
    return ((mixed * 0xc2b2ae35U) >> 16) % (uint32_t)gap == 0;
}

/* In blocks a texture is a pixel of its colour, and one that is in every cell is left out. */
static void draw_pixel(const struct viewport *viewport, int x, int y, struct terrain_fill fill)
{
    if (!fill.color)
        return;
    const int gap = fill.texture_gap * (viewport->blocks ? PIXEL_TEXTURE_THINNING : 1);
    const bool textured = fill.texture && has_texture(world_pixel(viewport, x, y), gap);
    if (viewport->blocks && textured && fill.texture_gap > 1)
        fill.color = fill.texture_color;
    viewport_put(viewport, x, y, (char)(textured ? fill.texture : ' '),
                 (struct pen){fill.texture_color, fill.color, 0});
}

static int height_band(const struct terrain_picture *picture, int x, int y)
{
    const vec2 point = viewport_pixel_point(picture->viewport, x, y);
    return int_floor(ground_height(&picture->track->ground, point) / CONTOUR_GAP_M);
}

/* For a point within that pixel. */
static struct terrain_fill fill_at(const struct terrain_picture *picture, int x, int y, vec2 point)
{
    const enum terrain terrain = terrain_at(picture->track, point, picture->widths);
    if (terrain == TERRAIN_OUTSIDE && track_has_heights(picture->track)) {
        const int band = height_band(picture, x, y);
        if (band != height_band(picture, x + 1, y) || band != height_band(picture, x, y + 1))
            return picture->fills[TERRAIN_CONTOUR];
    }
    const struct cell_index pixel = world_pixel(picture->viewport, x, y);
    const bool dark_square = int_wrap(int_divide(pixel.x, 2) + int_divide(pixel.y, 2), 2);
    return picture->fills[terrain == TERRAIN_FINISH && dark_square ? TERRAIN_FINISH_DARK : terrain];
}

/* A pixel that an edge runs through is drawn sample by sample. */
static void refine_pixel(const struct terrain_picture *picture, int x, int y)
{
    enum { SIDE = RASTER_CELL_WIDTH };
    const struct viewport *viewport = picture->viewport;
    const vec2 middle = viewport_pixel_point(viewport, x, y);
    for (int down = 0; down < SIDE; down++) {
        for (int right = 0; right < SIDE; right++) {
            const vec2 offset = {(right + 0.5) / SIDE - 0.5, (down + 0.5) / SIDE - 0.5};
            const vec2 point = vec_step(middle, offset, viewport->camera.scale);
            const uint8_t color = fill_at(picture, x, y, point).color;
            if (color)
                raster_rect(viewport->raster,
                            (struct rect){x * SIDE + right, y * SIDE + down, 1, 1},
                            (struct paint){.color = color});
        }
    }
}

/* The terrain at every corner of every pixel, row by row. The caller frees it. */
static enum terrain *corner_terrains(const struct terrain_picture *picture, struct rect area)
{
    const vec2 half = vec_scale(vec(0.5, 0.5), picture->viewport->camera.scale);
    enum terrain *corners = MEMORY_NEW(enum terrain, (area.width + 1) * (area.height + 1));
    for (int y = 0; y <= area.height; y++)
        for (int x = 0; x <= area.width; x++)
            corners[y * (area.width + 1) + x] = terrain_at(
                picture->track, vec_sub(viewport_pixel_point(picture->viewport, x, y), half),
                picture->widths);
    return corners;
}

void terrain_draw(const struct viewport *viewport, const struct track *track,
                  struct marking_widths widths, const struct terrain_fill fills[TERRAINS])
{
    const struct terrain_picture picture = {viewport, track, widths, fills};
    const struct rect area = viewport_pixels(viewport, camera_bounds(&viewport->camera));
    const int stride = area.width + 1;
    enum terrain *corners = viewport->blocks ? corner_terrains(&picture, area) : NULL;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const enum terrain *corner = corners ? &corners[y * stride + x] : NULL;
            if (corner && (corner[1] != *corner || corner[stride] != *corner ||
                           corner[stride + 1] != *corner))
                refine_pixel(&picture, x, y);
            else
                draw_pixel(viewport, x, y,
                           fill_at(&picture, x, y, viewport_pixel_point(viewport, x, y)));
        }
    }
    free(corners);
}

bool markings_dash(const struct gate *gate, const struct gate *next, int nth, struct segment *dash)
{
    const int passed = int_floor((gate->distance - FIRST_DASH_M - DASH_M) / DASH_PERIOD_M) + 1;
    const double start = FIRST_DASH_M + (passed + nth) * DASH_PERIOD_M - gate->distance;
    const double length = vec_distance(gate->centre, next->centre);
    if (start >= length)
        return false;
    *dash = (struct segment){
        vec_lerp(gate->centre, next->centre, real_max(start / length, 0)),
        vec_lerp(gate->centre, next->centre, real_min((start + DASH_M) / length, 1))};
    return true;
}

struct segment markings_slot_line(const struct track *track, int slot)
{
    const vec2 facing = trig_direction(track->grid[slot].heading);
    const vec2 front = vec_step(track->grid[slot].at, facing, SLOT_AHEAD_M);
    const vec2 across = vec_scale(vec_right(facing), MARKINGS_SLOT_HALF_WIDTH_M);
    return (struct segment){vec_sub(front, across), vec_add(front, across)};
}
