#include "chase/layers.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/terrain.h"

#define KERB_STRIPE_M 8.0
#define EDGE_LINE_M 0.5
#define DASH_WIDTH_M 0.5
#define LEAST_SHADOW_M 6.0 /* a deck that is lower casts none */
#define SQUARE_M 2.0
#define FLOOR_LINE_M 0.9
#define FLOOR_LINE_GAP_M 18.0
/* In samples a metre. Further away a marking would flicker, so it is plain or left out. */
#define LEAST_MARKING_SCALE 3.6
#define LEAST_KERB_SCALE 2.2

enum { COLOR_MARKING = COLOR_INDEX_WHITE, FINISH_ROWS = 3, SHADOW_TRANSPARENCY = 60 };

static const struct paint surface_paints[SURFACES] = {
    [SURFACE_GRASS] = {.color = 28, .glyph = '"', .emphasis = 1},
    [SURFACE_SAND] = {.color = 179, .glyph = ':', .emphasis = 1},
    [SURFACE_ICE] = {.color = 67, .glyph = '/', .emphasis = 1},
};

static void fill_quad(const struct road *road, vec2 a, vec2 b, vec2 c, vec2 d, struct paint paint)
{
    projection_top(road->projection, (struct polygon){(vec2[]){a, b, c, d}, 4}, 0, paint);
}

static bool is_near(const struct road *road, vec2 point)
{
    return projection_scale(road->projection, point) >= LEAST_MARKING_SCALE;
}

/* Fills the strip from that point of each gate, for `width` metres to its right. */
static void draw_band(const struct road *road, const struct road_strip *strip, vec2 from, vec2 to,
                      double width, struct paint paint)
{
    fill_quad(road, from, to, road_beside(strip->next, to, width),
              road_beside(strip->gate, from, width), paint);
}

static void draw_verge(const struct road *road, const struct road_strip *strip)
{
    const struct paint paint = {.color = road->colors->verge};
    draw_band(road, strip, strip->gate->left, strip->next->left, -LANDSCAPE_VERGE_M, paint);
    draw_band(road, strip, strip->gate->right, strip->next->right, LANDSCAPE_VERGE_M, paint);
}

static void draw_edges(const struct road *road, const struct road_strip *strip)
{
    const struct gate *gate = strip->gate;
    const bool corner = terrain_is_corner(gate);
    const bool has_runoff = vec_distance(gate->left, gate->left_edge) > MARKINGS_KERB_M;
    if (!(corner || has_runoff) || projection_scale(road->projection, gate->centre) <
                                       (corner ? LEAST_KERB_SCALE : LEAST_MARKING_SCALE))
        return;
    const bool white = !corner || (road->striped && is_near(road, gate->centre) &&
                                   int_floor(gate->distance / KERB_STRIPE_M) % 2);
    const struct paint paint = {white ? COLOR_MARKING : COLOR_KERB, corner ? '%' : ' ',
                                .emphasis = road->projection->ascii};
    const double width = corner ? MARKINGS_KERB_M : EDGE_LINE_M;
    draw_band(road, strip, gate->left_edge, strip->next->left_edge, width, paint);
    draw_band(road, strip, gate->right_edge, strip->next->right_edge, -width, paint);
}

static void draw_strip(const struct road *road, const struct road_strip *strip)
{
    const struct gate *gate = strip->gate, *next = strip->next;
    const struct paint runoff = {gate->deck ? COLOR_DIM : road->colors->runoff, ',',
                                 .use = PAINT_TEXTURE};
    if (road->track->source.kind == TRACK_CIRCUIT) {
        fill_quad(road, gate->left, next->left, next->left_edge, gate->left_edge, runoff);
        fill_quad(road, gate->right_edge, next->right_edge, next->right, gate->right, runoff);
    }
    fill_quad(road, gate->left_edge, next->left_edge, next->right_edge, gate->right_edge,
              (struct paint){.color = road->colors->road});
    draw_edges(road, strip);
    if (!road->striped || !is_near(road, gate->centre))
        return;
    struct segment dash;
    for (int i = 0; markings_dash(gate, next, i, &dash); i++)
        projection_ground_line(road->projection, dash, DASH_WIDTH_M,
                               (struct paint){COLOR_MARKING, '|', .emphasis = 1});
}

void road_find_strips(struct road *road)
{
    const struct track *track = road->track;
    FOR_EACH_NEAR (i, &track->strip_index,
                   box_grow(projection_bounds(road->projection), LANDSCAPE_VERGE_M)) {
        const struct gate *gate = &track->gates[i], *even = gate - i % 2;
        const bool joined = i - i % 2 + 1 < track->gate_count && even[0].deck == even[1].deck &&
                            !is_near(road, even->centre);
        const struct box box = track->strip_index.boxes[i];
        const struct gate *next = track_gate(track, i + 1 + joined);
        if ((!joined || gate == even) &&
            projection_shows(road->projection, vec_lerp(box.min, box.max, 0.5),
                             vec_distance(box.min, box.max) / 2 + LANDSCAPE_VERGE_M))
            *LIST_PUSH(road->strips, road->strip_count) =
                (struct road_strip){gate, next, {gate->left, next->left, next->right, gate->right}};
    }
}

void road_each_strip(const struct road *road,
                     void (*draw)(const struct road *road, const struct road_strip *strip))
{
    struct projection projection = projection_on_road(road->projection, road->track, 0);
    struct road on_strip = *road;
    on_strip.projection = &projection;
    for (int i = 0; i < road->strip_count; i++) {
        projection.gate = (int)(road->strips[i].gate - road->track->gates);
        draw(&on_strip, &road->strips[i]);
    }
}

static void draw_finish(const struct road *road)
{
    const struct gate *gate = &road->track->gates[0];
    if (!projection_shows(road->projection, gate->centre,
                          gate->half_width + SQUARE_M * FINISH_ROWS))
        return;
    const struct projection start = projection_on_road(road->projection, road->track, 0);
    const int columns = int_round(2 * gate->half_width / SQUARE_M);
    for (int row = 0; row < FINISH_ROWS; row++) {
        const vec2 shift = vec_scale(gate->forward, (row - (FINISH_ROWS - 1) / 2.0) * SQUARE_M);
        const vec2 left = vec_add(gate->left_edge, shift), right = vec_add(gate->right_edge, shift);
        for (int column = 0; column < columns; column++) {
            const bool dark = (row + column) % 2 && is_near(road, gate->centre);
            projection_ground_line(
                &start,
                (struct segment){vec_lerp(left, right, (double)column / columns),
                                 vec_lerp(left, right, (column + 1.0) / columns)},
                SQUARE_M, (struct paint){.color = dark ? COLOR_BLACK : COLOR_MARKING});
        }
    }
}

static void draw_grid_slots(const struct road *road)
{
    for (int i = 0; i < TRACK_GRID_SLOTS; i++) {
        const struct segment line = markings_slot_line(road->track, i);
        const struct projection slot =
            projection_on_road(road->projection, road->track, road->track->grid_gates[i]);
        if (projection_scale(road->projection, vec_lerp(line.a, line.b, 0.5)) >=
            2 * LEAST_MARKING_SCALE)
            projection_ground_line(&slot, line, EDGE_LINE_M,
                                   (struct paint){.color = 245, .glyph = '-'});
    }
}

/* An arena has no centre line, so lines across its floor show speed and direction. */
static void draw_floor_lines(const struct road *road)
{
    const struct projection *projection = road->projection;
    const double gap = FLOOR_LINE_GAP_M;
    const struct box area =
        box_around(projection->at,
                   real_min(projection->focal / LEAST_MARKING_SCALE, projection->draw_distance));
    const struct paint line = {241, ' ', .emphasis = 3, .coverage = PAINT_ON_DRAWN};
    const struct paint crossing = {250, '+', .emphasis = 1, .coverage = PAINT_ON_DRAWN};
    for (int y = int_floor(area.min.y / gap); y * gap < area.max.y + gap; y++) {
        for (int x = int_floor(area.min.x / gap); x * gap < area.max.x + gap; x++) {
            const vec2 at = {x * gap, y * gap}, arms[] = {{gap / 2, 0}, {0, gap / 2}};
            if (!projection_shows(projection, at, gap) || !is_near(road, at))
                continue;
            for (int i = 0; i < COUNT_OF(arms); i++)
                projection_ground_line(projection,
                                       (struct segment){vec_sub(at, arms[i]), vec_add(at, arms[i])},
                                       FLOOR_LINE_M, line);
            projection_ground_disc(projection, at, 0.7, crossing);
        }
    }
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* Writes the part of the polygon that lies to the right of the line, and returns it. */
static struct polygon cut_polygon(struct polygon polygon, struct segment line, vec2 *points)
{
    const vec2 along = vec_sub(line.b, line.a);
    int count = 0;
    for (int i = 0; i < polygon.count; i++) {
        const struct segment edge = polygon_edge(polygon, i);
        const double a = vec_cross(along, vec_sub(edge.a, line.a)),
                     b = vec_cross(along, vec_sub(edge.b, line.a));
        if (a >= 0)
            points[count++] = edge.a;
        if ((a >= 0) != (b >= 0))
            points[count++] = vec_lerp(edge.a, edge.b, a / (a - b));
    }
    return (struct polygon){points, count};
}

/* The part of a patch that lies within an outline, which is convex and runs clockwise. */
static void draw_patch(const struct road *road, struct polygon patch, struct polygon outline,
                       struct paint paint)
{
    vec2 *kept = NULL;
    for (int i = 0; i < outline.count && patch.count > 0; i++) {
        vec2 *points = MEMORY_NEW(vec2, 2 * patch.count);
        patch = cut_polygon(patch, polygon_edge(outline, i), points);
        free(kept);
        kept = points;
    }
    if (patch.count > 0)
        projection_top(road->projection, patch, 0, paint);
    free(kept);
}

static void draw_patches(const struct road *road, struct box area, struct polygon outline)
{
    const struct track *track = road->track;
    int shown[SOURCE_SHAPES], count = 0;
    FOR_EACH_NEAR (i, &track->patch_index, area)
        shown[count++] = i;
    qsort(shown, (size_t)count, sizeof *shown, compare_ints);
    for (int i = 0; i < count; i++) {
        const enum surface surface = track->patch_surfaces[shown[i]];
        struct paint paint = surface_paints[surface];
        if (surface == SURFACE_ASPHALT)
            paint.color = road->colors->road;
        paint.use = PAINT_TEXTURE;
        paint.coverage = PAINT_ON_DRAWN;
        draw_patch(road, track->patches[shown[i]], outline, paint);
    }
}

/* Cut to the strip, so that they end at its barriers and follow its slope. */
static void draw_strip_patches(const struct road *road, const struct road_strip *strip)
{
    const struct polygon outline = {strip->corners, COUNT_OF(strip->corners)};
    if (!strip->gate->deck)
        draw_patches(road, polygon_bounds(outline), outline);
}

static void draw_deck_shadow(const struct road *road, const struct road_strip *strip)
{
    const struct gate *gate = strip->gate;
    const struct projection ground = projection_on_road(road->projection, NULL, 0);
    if (gate->deck && gate->height - ground_height(&ground.ground, gate->centre) > LEAST_SHADOW_M)
        projection_top(&ground, (struct polygon){strip->corners, COUNT_OF(strip->corners)}, 0,
                       (struct paint){.color = COLOR_BLACK, .transparency = SHADOW_TRANSPARENCY});
}

/* The ground comes last, so that a patch which reaches past the boundary has been cut off there. */
static void draw_arena(const struct road *road)
{
    const struct track_source *source = &road->track->source;
    projection_top(road->projection, (struct polygon){source->boundary, source->boundary_count}, 0,
                   (struct paint){.color = road->colors->road});
    if (road->striped)
        draw_floor_lines(road);
    draw_patches(road, projection_bounds(road->projection), (struct polygon){0});
    ground_draw_flat(road, PAINT_ON_EMPTY);
}

void road_draw_ground(const struct road *road)
{
    if (road->track->source.kind == TRACK_ARENA) {
        draw_arena(road);
        return;
    }
    if (!track_has_heights(road->track)) {
        ground_draw_flat(road, PAINT_EVERYWHERE);
        if (road->colors->verge)
            road_each_strip(road, draw_verge);
    }
    road_each_strip(road, draw_strip);
    draw_grid_slots(road);
    if (road->track->patch_count > 0)
        road_each_strip(road, draw_strip_patches);
    draw_finish(road);
    if (road->track->has_node_heights && !road->projection->ascii)
        road_each_strip(road, draw_deck_shadow);
}
