#include "driftty/draw/scenery.h"

#include <string.h>

#include "driftty/base/rng.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/pixel.h"
#include "driftty/draw/terrain.h"

/* The ground is ruled into square plots, each with at most one piece. */
#define PLOT_M 22.0
#define PLANTED_SHARE 0.7
#define PLANTED_BLOCKS_SHARE 0.48 /* pixels cost more to send */
#define STANDS_REACH_M 36.0

enum { PIECE_PIXELS = PIECE_ROWS * CAMERA_ASPECT, SMALLEST_PLOT_ROWS = 7, LARGEST_PLOT_ROWS = 40 };
enum { ATTEMPTS = 4 };

/* Whatever the landscape, a crowd watches the finish. */
static const uint8_t stand_colors[THEME_COLORS] = {250, 240, 209, 117, 223};
static const struct piece stand = {
    {" __________ ", "/__________\\", "|o\\o/oo\\o/o|", "|oo\\o/ooo\\o|"},
    "aaec",
    {"cacacacacaca", "cacacacacaca", "bbbbbbbbbbbb", "bebdbebcbdbe", "bbbbbbbbbbbb", "cbebdbebebcb",
     "aaaaaaaaaaaa"},
};

static const int piece_odds[] = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3};

/* In pixels. */
static struct cell_index size_of(const struct piece *piece, bool blocks)
{
    const char *const *rows = blocks ? piece->pixels : piece->glyphs;
    struct cell_index size = {0, 0};
    for (; size.y < (blocks ? PIECE_PIXELS : PIECE_ROWS) && rows[size.y]; size.y++)
        size.x = int_max(size.x, (int)strlen(rows[size.y]));
    return (struct cell_index){size.x, blocks ? size.y : size.y * CAMERA_ASPECT};
}

static bool is_clear(const struct viewport *viewport, const struct track *track,
                     struct cell_index at, struct cell_index size)
{
    enum { STEP = 2, MARGIN = 2 };
    for (int y = -MARGIN; y <= size.y + MARGIN; y += STEP) {
        for (int x = -MARGIN; x <= size.x + MARGIN; x += STEP) {
            const vec2 point = camera_pixel_point(&viewport->camera, at.x + x, at.y + y);
            if (terrain_at(track, point, (struct terrain_paint){0}) != TERRAIN_OUTSIDE)
                return false;
        }
    }
    return true;
}

static void draw_glyphs(const struct grid *grid, const uint8_t *colors, const struct piece *piece,
                        struct cell_index at)
{
    for (int row = 0; row < PIECE_ROWS && piece->glyphs[row]; row++) {
        const struct pen pen = pen_over(colors[piece->row_colors[row] - 'a']);
        for (int x = 0; piece->glyphs[row][x]; x++)
            if (piece->glyphs[row][x] != ' ')
                grid_put(grid, at.x + x, int_divide(at.y, CAMERA_ASPECT) + row,
                         (uint32_t)piece->glyphs[row][x], pen);
    }
}

static void draw_pixels(const struct grid *grid, const uint8_t *colors, const struct piece *piece,
                        struct cell_index at)
{
    for (int y = 0; y < PIECE_PIXELS && piece->pixels[y]; y++)
        for (int x = 0; piece->pixels[y][x]; x++)
            if (piece->pixels[y][x] != ' ')
                pixel_put(grid, at.x + x, at.y + y, colors[piece->pixels[y][x] - 'a']);
}

static bool is_inside(const struct grid *grid, struct cell_index at, struct cell_index size)
{
    return at.x >= 0 && at.y >= 0 && at.x + size.x <= grid->width &&
           at.y + size.y <= grid->height * CAMERA_ASPECT;
}

static void plant(const struct viewport *viewport, const struct track *track,
                  const struct theme *theme, uint64_t seed, struct cell_index plot, int rows,
                  bool whole)
{
    struct rng rng = rng_make(seed, (uint64_t)(uint32_t)plot.x << 32 | (uint32_t)plot.y);
    const struct camera *camera = &viewport->camera;
    const int side = rows * CAMERA_ASPECT;
    const vec2 middle = vec_scale(vec(plot.x + 0.5, plot.y + 0.5), side * camera->scale);
    const bool crowd =
        track->gate_count > 0 && vec_distance(middle, track->gates[0].centre) < STANDS_REACH_M;
    if (!crowd && !rng_chance(&rng, viewport->blocks ? PLANTED_BLOCKS_SHARE : PLANTED_SHARE))
        return;

    const struct piece *piece =
        crowd ? &stand : &theme->pieces[piece_odds[rng_below(&rng, COUNT_OF(piece_odds))]];
    const struct cell_index size = size_of(piece, viewport->blocks);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const int x = plot.x * side + rng_below(&rng, side - size.x);
        const int y = plot.y * rows + rng_below(&rng, (side - size.y) / CAMERA_ASPECT + 1);
        const struct cell_index at = {x - camera->area.x,
                                      (y - camera->area.y) * CAMERA_ASPECT - camera->lowered};
        if ((!whole || is_inside(&viewport->grid, at, size)) &&
            is_clear(viewport, track, at, size)) {
            (viewport->blocks ? draw_pixels : draw_glyphs)(
                &viewport->grid, crowd ? stand_colors : theme->colors, piece, at);
            return;
        }
    }
}

void scenery_draw(const struct viewport *viewport, const struct track *track,
                  const struct theme *theme, uint64_t seed, bool whole)
{
    const struct rect area = viewport->camera.area;
    const int rows = int_clamp(int_round(PLOT_M / (viewport->camera.scale * CAMERA_ASPECT)),
                               SMALLEST_PLOT_ROWS, LARGEST_PLOT_ROWS);
    const int columns = rows * CAMERA_ASPECT;
    for (int y = int_divide(area.y, rows); y * rows <= area.y + area.height; y++)
        for (int x = int_divide(area.x, columns); x * columns < area.x + area.width; x++)
            plant(viewport, track, theme, seed, (struct cell_index){x, y}, rows, whole);
}
