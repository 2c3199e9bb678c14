#include "chase/road.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/terrain.h"

#define KERB_M 1.5
#define KERB_STRIPE_M 8.0
#define EDGE_LINE_M 0.5
#define DASH_PERIOD_M 22.0
#define DASH_M 7.0
#define DASH_WIDTH_M 0.5
#define SQUARE_M 2.0
#define SLOT_AHEAD_M 3.2
#define SLOT_HALF_WIDTH_M 2.0
#define FLOOR_MARK_GAP_M 15.0
/* In samples a metre. Further away a marking would flicker, so it is plain or left out. */
#define LEAST_MARKING_SCALE 3.6
#define LEAST_KERB_SCALE 2.2

enum { COLOR_MARKING = COLOR_INDEX_WHITE, FINISH_ROWS = 3, HAZE_SHARE_ROWS = 200 };

static const struct ground_colors {
    uint8_t far, near, verge, runoff, road;
} bright_grounds[LANDSCAPES] =
    {
        [LANDSCAPE_FOREST] = {65, 64, 0, 70, 238},
        [LANDSCAPE_DESERT] = {173, 215, 0, 143, 238},
        [LANDSCAPE_WATER] = {32, 38, 223, 71, 239},
        [LANDSCAPE_CITY] = {17, 233, 0, 22, 236},
        [LANDSCAPE_MOUNTAINS] = {189, 255, 0, 152, 239},
},
  dark_grounds[LANDSCAPES] = {
      [LANDSCAPE_FOREST] = {22, 22, 0, 22, 234},    [LANDSCAPE_DESERT] = {94, 94, 0, 94, 234},
      [LANDSCAPE_WATER] = {24, 24, 0, 22, 234},     [LANDSCAPE_CITY] = {232, 232, 0, 22, 234},
      [LANDSCAPE_MOUNTAINS] = {60, 60, 0, 23, 234},
};

static const struct paint surface_paints[SURFACES] = {
    [SURFACE_GRASS] = {.color = 28, .glyph = '"'},
    [SURFACE_SAND] = {.color = 180, .glyph = ':'},
    [SURFACE_ICE] = {.color = 117, .glyph = '/'},
};

/* Characters need a dark ground to stand out on. */
static const struct ground_colors *colors_of(const struct road *road)
{
    return &(road->projection->ascii ? dark_grounds : bright_grounds)[road->landscape];
}

static void fill_quad(const struct road *road, vec2 a, vec2 b, vec2 c, vec2 d, struct paint paint)
{
    projection_ground(road->projection, (struct polygon){(vec2[]){a, b, c, d}, 4}, paint);
}

static bool is_near(const struct road *road, vec2 point)
{
    return projection_scale(road->projection, point) >= LEAST_MARKING_SCALE;
}

/* The point that far to the right of one on the gate. */
static vec2 along(const struct gate *gate, vec2 from, double right)
{
    return vec_step(from, vec_right(gate->forward), right);
}

static void draw_verge(const struct road *road, const struct gate *gate, const struct gate *next)
{
    fill_quad(road, along(gate, gate->left, -ROAD_VERGE_M), along(next, next->left, -ROAD_VERGE_M),
              next->left, gate->left, (struct paint){.color = colors_of(road)->verge});
    fill_quad(road, along(gate, gate->right, ROAD_VERGE_M), along(next, next->right, ROAD_VERGE_M),
              next->right, gate->right, (struct paint){.color = colors_of(road)->verge});
}

static void draw_edges(const struct road *road, const struct gate *gate, const struct gate *next)
{
    const bool corner = terrain_is_corner(gate);
    const bool has_runoff = vec_distance(gate->left, gate->left_edge) > KERB_M;
    if (!(corner || has_runoff) || projection_scale(road->projection, gate->centre) <
                                       (corner ? LEAST_KERB_SCALE : LEAST_MARKING_SCALE))
        return;
    const bool white = road->striped && is_near(road, gate->centre) &&
                       int_floor(gate->distance / KERB_STRIPE_M) % 2;
    const uint8_t color = !corner ? COLOR_MARKING : white ? COLOR_INDEX_WHITE : COLOR_KERB;
    const struct paint paint = {
        .color = color, .glyph = corner ? '%' : ' ', .emphasis = road->projection->ascii};
    const double width = corner ? KERB_M : EDGE_LINE_M;
    fill_quad(road, gate->left_edge, next->left_edge, along(next, next->left_edge, width),
              along(gate, gate->left_edge, width), paint);
    fill_quad(road, gate->right_edge, next->right_edge, along(next, next->right_edge, -width),
              along(gate, gate->right_edge, -width), paint);
}

/* The part of the centre line's dash that lies in the strip. */
static void draw_dash(const struct road *road, const struct gate *gate, const struct gate *next)
{
    const double length = vec_distance(gate->centre, next->centre);
    const double start =
        (floor(gate->distance / DASH_PERIOD_M) + 0.5) * DASH_PERIOD_M - gate->distance;
    const double from = real_clamp(start / length, 0, 1),
                 to = real_clamp((start + DASH_M) / length, 0, 1);
    if (from < to)
        projection_ground_line(road->projection,
                               (struct segment){vec_lerp(gate->centre, next->centre, from),
                                                vec_lerp(gate->centre, next->centre, to)},
                               DASH_WIDTH_M,
                               (struct paint){.color = COLOR_MARKING, .glyph = '|', .emphasis = 1});
}

static void draw_strip(const struct road *road, const struct gate *gate, const struct gate *next)
{
    const struct ground_colors *colors = colors_of(road);
    if (road->track->source.kind == TRACK_CIRCUIT) {
        fill_quad(road, gate->left, next->left, next->right, gate->right,
                  (struct paint){.color = colors->runoff});
    }
    fill_quad(road, gate->left_edge, next->left_edge, next->right_edge, gate->right_edge,
              (struct paint){.color = colors->road});
    draw_edges(road, gate, next);
    if (road->striped && is_near(road, gate->centre))
        draw_dash(road, gate, next);
}

void road_each_strip(const struct road *road, double margin,
                     void (*draw)(const struct road *road, const struct gate *gate,
                                  const struct gate *next))
{
    const struct track *track = road->track;
    struct spatial_search near = spatial_grid_search(
        &track->strip_index, box_grow(projection_bounds(road->projection), margin));
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near)) {
        const struct box box = track->strip_index.boxes[i];
        if (projection_shows(road->projection, vec_lerp(box.min, box.max, 0.5),
                             vec_distance(box.min, box.max) / 2 + margin))
            draw(road, &track->gates[i], track_gate(track, i + 1));
    }
}

static void draw_finish(const struct road *road)
{
    const struct gate *gate = &road->track->gates[0];
    if (!projection_shows(road->projection, gate->centre,
                          gate->half_width + SQUARE_M * FINISH_ROWS))
        return;
    const int columns = int_round(2 * gate->half_width / SQUARE_M);
    for (int row = 0; row < FINISH_ROWS; row++) {
        const vec2 shift = vec_scale(gate->forward, (row - (FINISH_ROWS - 1) / 2.0) * SQUARE_M);
        const vec2 left = vec_add(gate->left_edge, shift), right = vec_add(gate->right_edge, shift);
        for (int column = 0; column < columns; column++) {
            const bool dark = (row + column) % 2 && is_near(road, gate->centre);
            projection_ground_line(
                road->projection,
                (struct segment){vec_lerp(left, right, (double)column / columns),
                                 vec_lerp(left, right, (column + 1.0) / columns)},
                SQUARE_M, (struct paint){.color = dark ? COLOR_BLACK : COLOR_MARKING});
        }
    }
}

static void draw_grid_slots(const struct road *road)
{
    for (int i = 0; i < TRACK_GRID_SLOTS; i++) {
        const struct pose slot = road->track->grid[i];
        const vec2 facing = trig_direction(slot.heading);
        const vec2 front = vec_step(slot.at, facing, SLOT_AHEAD_M);
        const vec2 across = vec_scale(vec_right(facing), SLOT_HALF_WIDTH_M);
        if (projection_scale(road->projection, front) >= 2 * LEAST_MARKING_SCALE)
            projection_ground_line(road->projection,
                                   (struct segment){vec_sub(front, across), vec_add(front, across)},
                                   EDGE_LINE_M, (struct paint){.color = 245, .glyph = '-'});
    }
}

/* An arena has no centre line, so its floor is a chessboard of two close greys to show speed. */
static void draw_floor_marks(const struct road *road)
{
    const struct projection *projection = road->projection;
    const double gap = FLOOR_MARK_GAP_M;
    const struct box area = box_around(
        projection->at, real_min(projection->focal / LEAST_MARKING_SCALE, projection->reach));
    for (int y = int_floor(area.min.y / gap); y * gap < area.max.y; y++) {
        for (int x = int_floor(area.min.x / gap); x * gap < area.max.x; x++) {
            const vec2 at = {x * gap, y * gap};
            if (projection_shows(projection, at, 1) && is_near(road, at) &&
                track_encloses(road->track, at))
                projection_ground_disc(projection, at, 0.8,
                                       (struct paint){.color = 244, .glyph = '-'});
        }
    }
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void draw_patches(const struct road *road)
{
    const struct track *track = road->track;
    int shown[SOURCE_SHAPES], count = 0;
    struct spatial_search near =
        spatial_grid_search(&track->patch_index, projection_bounds(road->projection));
    for (int i = spatial_grid_next(&near); i >= 0; i = spatial_grid_next(&near))
        shown[count++] = i;
    qsort(shown, (size_t)count, sizeof *shown, compare_ints);
    for (int i = 0; i < count; i++) {
        const enum surface surface = track->patch_surfaces[shown[i]];
        const struct paint asphalt = {.color = colors_of(road)->road};
        projection_ground(road->projection, track->patches[shown[i]],
                          surface == SURFACE_ASPHALT ? asphalt : surface_paints[surface]);
    }
}

void road_draw_ground(const struct road *road)
{
    const struct ground_colors *colors = colors_of(road);
    const struct track_source *source = &road->track->source;
    struct raster *raster = road->projection->raster;
    const int horizon = int_round(road->projection->vanishing.y);
    const int haze = raster->height / HAZE_SHARE_ROWS * RASTER_CELL_HEIGHT / 2;
    raster_rect(raster, (struct rect){0, horizon, raster->width, haze},
                (struct paint){.color = colors->far});
    raster_rect(raster, (struct rect){0, horizon + haze, raster->width, raster->height - horizon},
                (struct paint){.color = colors->near});
    if (source->kind == TRACK_ARENA) {
        projection_ground(road->projection,
                          (struct polygon){source->boundary, source->boundary_count},
                          (struct paint){.color = colors->road});
        draw_floor_marks(road);
        draw_patches(road);
        return;
    }
    if (colors->verge)
        road_each_strip(road, ROAD_VERGE_M, draw_verge);
    road_each_strip(road, 0, draw_strip);
    draw_grid_slots(road);
    draw_patches(road);
    draw_finish(road);
}
