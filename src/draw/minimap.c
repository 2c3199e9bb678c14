#include "driftty/draw/minimap.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/landscape.h"
#include "driftty/draw/terrain.h"
#include "driftty/draw/viewport.h"
#include "driftty/track/tiles.h"

/* A road this many columns wide has both its walls; in blocks a narrower one is filled in. Anything
 * narrower still is one line. */
#define WALLED_COLUMNS 4.6
#define FILLED_COLUMNS 2.2
#define ARROW_GAP_COLUMNS 22.0

/* An arena's starts are left off anything as small as the race's map, where they would mislead. */
enum { LABELLED_COLUMNS = 44 };
enum { COLOR_LINE = 250 };

enum road_form { ROAD_LINE, ROAD_FILLED, ROAD_WALLED };

static const struct pen band = {COLOR_LINE, COLOR_ROAD, 0};

/* Dark where walls show the shape, and bright where only the fill does. 0 is none. */
static const uint8_t fill_colors[TERRAINS][2] = {
    [TERRAIN_ROAD] = {COLOR_ROAD, COLOR_LINE},
    [TERRAIN_UPHILL] = {COLOR_ROAD_UPHILL, 216},
    [TERRAIN_DOWNHILL] = {COLOR_ROAD_DOWNHILL, 117},
    [TERRAIN_DECK] = {240, COLOR_INDEX_WHITE},
    [TERRAIN_DECK_SIDE] = {240, 0},
    [TERRAIN_RUNOFF] = {22, 0},
    [TERRAIN_GRASS] = {22, 71},
    [TERRAIN_SAND] = {137, 179},
    [TERRAIN_ICE] = {24, 117},
    [TERRAIN_OBSTACLE] = {240, 244},
    [TERRAIN_FINISH] = {COLOR_ROAD, COLOR_LINE},
    [TERRAIN_FINISH_DARK] = {COLOR_ROAD, COLOR_LINE},
};

static void draw_fills(const struct viewport *viewport, const struct track *track, bool bright)
{
    struct terrain_fill fills[TERRAINS];
    for (int i = 0; i < TERRAINS; i++)
        fills[i] = (struct terrain_fill){fill_colors[i][bright], COLOR_DIM, 0, 1};
    fills[TERRAIN_OBSTACLE].texture = '#';
    terrain_draw(viewport, track, (struct marking_widths){0}, fills);
}

/* Square corners keep a tile track's shape at sizes where curves would blur it. In blocks a run
 * lies on whole pixels, which keeps it sharp. */
static void draw_tiles(const struct viewport *viewport, const struct track *track)
{
    const double size = track->source.tile_size;
    for (int i = 0; i < track->tile_count; i++) {
        const struct tile tile = track->tiles[i];
        const struct segment run = {tile_centre(tile, size), tile_centre(tile_after(tile), size)};
        if (viewport->blocks)
            raster_pixels(viewport->raster, viewport_pixels(viewport, segment_bounds(run)),
                          COLOR_LINE);
        else
            stroke_segment(&viewport->grid, &viewport->camera, run, run.a.y == run.b.y ? '-' : '|',
                           band);
    }
    for (int i = 0; !viewport->blocks && i < track->tile_count; i++) {
        const struct tile tile = track->tiles[i];
        const bool opens_down = tile.in == COMPASS_NORTH || tile.out == COMPASS_SOUTH;
        if (tile.in != tile.out)
            viewport_text(viewport, tile_centre(tile, size), 0, band, opens_down ? "." : "'");
    }
}

/* The glyph that joins a cell to the one before it and the one after, which are given as steps. */
static char joining_glyph(struct cell_index before, struct cell_index after)
{
    const int lean = (after.x - before.x) * (after.y - before.y);
    if (before.y == 0 && after.y == 0)
        return '-';
    if (before.y * after.y >= 0)
        return before.y + after.y > 0 ? '.' : '\'';
    return (char)(lean == 0 ? '|' : lean > 0 ? '\\' : '/');
}

static bool adjacent(struct cell_index a, struct cell_index b)
{
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
}

/* The cells of the centre line in order, less those that only thicken a diagonal. */
static struct cell_index *centre_line_cells(const struct camera *camera, const struct track *track,
                                            int *count)
{
    struct cell_index *cells = NULL;
    const int steps = int_floor(2 * track->length / camera->scale) + 1;
    for (int i = 0; i < steps; i++) {
        const struct cell_index cell =
            camera_cell(camera, track_spot_at(track, track->length * i / steps).centre);
        if (*count > 0 && cell.x == cells[*count - 1].x && cell.y == cells[*count - 1].y)
            continue;
        if (*count > 1 && adjacent(cell, cells[*count - 2]))
            cells[*count - 1] = cell;
        else
            *LIST_PUSH(cells, *count) = cell;
    }
    return cells;
}

/* At this size a line reads better joined from cell to cell than true to its slope, and a band
 * behind it keeps it in one piece. */
static void draw_joined_cells(const struct viewport *viewport, const struct track *track)
{
    int count = 0;
    struct cell_index *cells = centre_line_cells(&viewport->camera, track, &count);
    for (int i = 0; i < count; i++) {
        const struct cell_index at = cells[i];
        const struct cell_index before = cells[int_wrap(i - 1, count)];
        const struct cell_index after = cells[int_wrap(i + 1, count)];
        const char glyph = joining_glyph((struct cell_index){before.x - at.x, before.y - at.y},
                                         (struct cell_index){after.x - at.x, after.y - at.y});
        grid_put(&viewport->grid, at.x, at.y, (uint32_t)glyph, band);
        if (grid_contains(&viewport->grid, after.x, at.y))
            grid_at(&viewport->grid, after.x, at.y)->pen.bg = band.bg;
    }
    free(cells);
}

/* A straight run lies on whole pixels, which keeps it sharp. Between two rows it would vanish. */
static void draw_centre_line(const struct viewport *viewport, const struct track *track)
{
    for (int i = 0; i < track->gate_count; i++) {
        struct segment run = {track->gates[i].centre, track_gate(track, i + 1)->centre};
        run.a.y = viewport_snap(viewport, run.a).y;
        run.b.y = viewport_snap(viewport, run.b).y;
        viewport_line(viewport, run, COLOR_LINE);
    }
}

/* Tints a road that is only a line. */
static void draw_slopes(const struct viewport *viewport, const struct track *track)
{
    for (const struct gate *gate = track->gates; gate < track->gates + track->gate_count; gate++) {
        const uint8_t color = fill_colors[gate->deck ? TERRAIN_DECK : terrain_of_slope(gate)][true];
        const struct cell_index at = camera_cell(&viewport->camera, gate->centre);
        if (color == COLOR_LINE || !grid_contains(&viewport->grid, at.x, at.y))
            continue;
        if (viewport->blocks)
            raster_disc(
                viewport->raster, viewport_to_raster(viewport, gate->centre), RASTER_CELL_WIDTH,
                (struct paint){
                    .color = color, .emphasis = !track->tile_count, .coverage = PAINT_ON_DRAWN});
        else
            grid_at(&viewport->grid, at.x, at.y)->pen.fg = color;
    }
}

/* Each is a bright stroke along the road that is on top. */
static void draw_bridges(const struct viewport *viewport, const struct track *track)
{
    for (int i = 0; i < track->bridge_count; i++) {
        const vec2 along = track->gates[track->bridges[i].over].direction;
        const struct cell_index step = {int_round(1.3 * along.x), int_round(1.3 * along.y)};
        viewport_text(viewport, track->bridges[i].at, 0, pen_black_on(COLOR_WHITE),
                      (char[]){joining_glyph((struct cell_index){-step.x, -step.y}, step), '\0'});
    }
}

static void draw_start(const struct viewport *viewport, const struct track *track, bool wide)
{
    const struct gate *line = &track->gates[0];
    const double scale = viewport->camera.scale;
    struct pen (*const pen_of)(uint8_t) = viewport->blocks ? pen_black_on : pen_bold_over;
    const int arrows = wide && !viewport->blocks
                           ? int_max(int_floor(track->length / (ARROW_GAP_COLUMNS * scale)), 1)
                           : 1;
    for (int i = 0; i < arrows; i++) {
        const struct track_spot spot =
            track_spot_at(track, (wide ? 3 : 2) * scale + track->length * i / arrows);
        viewport_text(viewport, spot.centre, 0, pen_of(COLOR_GOLD),
                      (char[]){stroke_arrow(spot.direction), '\0'});
    }
    if (wide)
        stroke_segment(&viewport->grid, &viewport->camera,
                       (struct segment){line->left, line->right}, '#', pen_of(COLOR_WHITE));
    viewport_text(viewport, line->centre, 0, pen_of(COLOR_WHITE), "#");
}

static void draw_arena_starts(const struct viewport *viewport, const struct track *track)
{
    for (int i = 0; i < track->source.hunter_count; i++)
        viewport_text(viewport, track->source.hunters[i].at, 0, pen_over(COLOR_DIM), "x");
    viewport_text(viewport, track->source.player.at, 0, pen_over(COLOR_DIM), "o");
}

static enum road_form form_of(const struct track *track, const struct camera *camera,
                              enum raster_glyphs glyphs)
{
    const double columns =
        track->gate_count > 0
            ? vec_distance(track->gates[0].left, track->gates[0].right) / camera->scale
            : INFINITY;
    if (columns >= WALLED_COLUMNS)
        return ROAD_WALLED;
    return glyphs != RASTER_ASCII && columns >= FILLED_COLUMNS ? ROAD_FILLED : ROAD_LINE;
}

/* In blocks a narrow road has its centre line under its surfaces, so that it stays in one piece. */
static void draw_road(const struct viewport *viewport, const struct track *track,
                      enum road_form form, bool surfaces)
{
    if (viewport->blocks && (form == ROAD_LINE || (form == ROAD_FILLED && !track->tile_count)))
        (track->tile_count ? draw_tiles : draw_centre_line)(viewport, track);
    if (surfaces)
        draw_fills(viewport, track, viewport->blocks && form != ROAD_WALLED);
    for (int i = 0; form == ROAD_WALLED && i < track->wall_count; i++)
        if (!track->has_node_heights ||
            !terrain_is_covered(track, track->wall_levels[i],
                                vec_lerp(track->walls[i].a, track->walls[i].b, 0.5)))
            viewport_line(viewport, track->walls[i], COLOR_LINE);
    if (form != ROAD_WALLED && !viewport->blocks)
        (track->tile_count ? draw_tiles : draw_joined_cells)(viewport, track);
    if (form == ROAD_LINE && track_has_heights(track) && !(surfaces && viewport->blocks))
        draw_slopes(viewport, track);
}

struct camera minimap_draw(const struct grid *grid, const struct track *track,
                           enum raster_glyphs glyphs, uint8_t background)
{
    struct camera camera = camera_fitted(track->bounds, grid->width, grid->height);
    const enum road_form form = form_of(track, &camera, glyphs);
    if (form == ROAD_LINE) {
        struct box line = box_around(track->gates[0].centre, 0);
        for (int i = 1; i < track->gate_count; i++)
            line = box_include(line, track->gates[i].centre);
        camera = camera_fitted(line, grid->width, grid->height);
    }
    const struct viewport viewport = viewport_begin_map(grid, camera, glyphs);
    grid_clear(grid, (struct pen){COLOR_LINE, background, 0});
    draw_road(&viewport, track, form, form != ROAD_LINE);
    viewport_end_map(&viewport);
    if (form != ROAD_WALLED)
        draw_bridges(&viewport, track);
    if (track->gate_count > 0)
        draw_start(&viewport, track, form != ROAD_LINE);
    else if (grid->width >= LABELLED_COLUMNS)
        draw_arena_starts(&viewport, track);
    return camera;
}

void minimap_draw_preview(const struct grid *grid, const struct track *track,
                          enum raster_glyphs glyphs, uint64_t seed)
{
    const double scale = camera_fitted(track->bounds, grid->width, grid->height).scale;
    const struct camera camera =
        camera_fitted(box_grow(track->bounds, scale), grid->width, grid->height);
    const enum road_form form = form_of(track, &camera, glyphs);
    const struct viewport viewport = viewport_begin_map(grid, camera, glyphs);
    grid_clear(grid, (struct pen){COLOR_LINE, landscape_of(track, seed)->ground, 0});
    scenery_draw(&viewport, track, seed, true);
    draw_road(&viewport, track, form, true);
    viewport_end_map(&viewport);
    if (track->gate_count > 0)
        draw_start(&viewport, track, form == ROAD_WALLED);
    else
        draw_arena_starts(&viewport, track);
}

int minimap_height(const struct track *track, int width)
{
    enum { MOST_ROWS = 1000 };
    const vec2 size = vec_sub(track->bounds.max, track->bounds.min);
    return int_floor(real_clamp((width - 1) * size.y / size.x / CAMERA_ASPECT, 0, MOST_ROWS)) + 2;
}
