#include "driftty/draw/landscape.h"

#include <string.h>

#include "driftty/base/rng.h"
#include "driftty/draw/terrain.h"

/* The ground is divided into square plots, each with at most one sprite. */
#define PLOT_M 22.0
#define FILLED_FRACTION 0.7
#define FILLED_BLOCKS_FRACTION 0.48 /* pixels cost more to send */
#define GRANDSTAND_RANGE_M 36.0
#define LANDMARK_RANGE_M 52.0

enum { SMALLEST_PLOT_ROWS = 7, LARGEST_PLOT_ROWS = 40 };
enum { SPRITE_PIXELS = SPRITE_ROWS * CAMERA_ASPECT, ATTEMPTS = 4 };

/* Whatever the landscape, grandstands surround the finish. */
static const uint8_t grandstand_colors[SPRITE_COLORS] = {250, 240, 209, 117, 223};
static const struct scenery_sprite grandstand = {
    {" __________ ", "/__________\\", "|o\\o/oo\\o/o|", "|oo\\o/ooo\\o|"},
    "aaec",
    {"cacacacacaca", "cacacacacaca", "bbbbbbbbbbbb", "bebdbebcbdbe", "bbbbbbbbbbbb", "cbebdbebebcb",
     "aaaaaaaaaaaa"},
};

static const int sprite_choices[] = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3};

/* In pixels. */
static struct cell_index size_of(const struct scenery_sprite *sprite, bool blocks)
{
    const char *const *rows = blocks ? sprite->pixels : sprite->glyphs;
    struct cell_index size = {0, 0};
    for (; size.y < (blocks ? SPRITE_PIXELS : SPRITE_ROWS) && rows[size.y]; size.y++)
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
            if (terrain_at(track, point, (struct marking_widths){0}) != TERRAIN_OUTSIDE)
                return false;
        }
    }
    return true;
}

static void draw_sprite(const struct viewport *viewport, const uint8_t *colors,
                        const struct scenery_sprite *sprite, struct cell_index at)
{
    const bool blocks = viewport->blocks;
    const char *const *rows = blocks ? sprite->pixels : sprite->glyphs;
    const int top = blocks ? at.y : int_divide(at.y, CAMERA_ASPECT);
    for (int y = 0; y < (blocks ? SPRITE_PIXELS : SPRITE_ROWS) && rows[y]; y++) {
        for (int x = 0; rows[y][x]; x++) {
            if (rows[y][x] == ' ')
                continue;
            const uint8_t color = colors[(blocks ? rows[y][x] : sprite->row_colors[y]) - 'a'];
            viewport_put(viewport, at.x + x, top + y, rows[y][x],
                         (struct pen){color, color, PEN_OVER});
        }
    }
}

bool scenery_near_landmark(const struct track *track, vec2 point)
{
    for (int i = 0; i < track->source.landmark_count; i++) {
        const struct source_landmark *landmark = &track->source.landmarks[i];
        if (vec_distance(landmark->at, point) < LANDMARK_RANGE_M * landmark->size)
            return true;
    }
    return false;
}

static void draw_plot(const struct viewport *viewport, const struct track *track, uint64_t seed,
                      struct cell_index plot, int rows, bool whole)
{
    struct rng rng = rng_make(seed, (uint64_t)(uint32_t)plot.x << 32 | (uint32_t)plot.y);
    const struct camera *camera = &viewport->camera;
    const int side = rows * CAMERA_ASPECT;
    const vec2 middle = vec_scale(vec(plot.x + 0.5, plot.y + 0.5), side * camera->scale);
    if (scenery_near_landmark(track, middle))
        return;
    const bool near_finish =
        track->gate_count > 0 && vec_distance(middle, track->gates[0].centre) < GRANDSTAND_RANGE_M;
    if (!near_finish &&
        !rng_chance(&rng, viewport->blocks ? FILLED_BLOCKS_FRACTION : FILLED_FRACTION))
        return;

    const struct landscape_style *landscape = landscape_of(track, seed);
    const struct scenery_sprite *sprite =
        near_finish
            ? &grandstand
            : &landscape->sprites[sprite_choices[rng_below(&rng, COUNT_OF(sprite_choices))]];
    const struct cell_index size = size_of(sprite, viewport->blocks);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        const int x = plot.x * side + rng_below(&rng, side - size.x);
        const int y = plot.y * rows + rng_below(&rng, (side - size.y) / CAMERA_ASPECT + 1);
        const struct cell_index at = {x - camera->area.x,
                                      (y - camera->area.y) * CAMERA_ASPECT - camera->half_row_down};
        const bool cut = at.x < 0 || at.y < 0 || at.x + size.x > viewport->grid.width ||
                         at.y + size.y > viewport->grid.height * CAMERA_ASPECT;
        if (!(whole && cut) && is_clear(viewport, track, at, size)) {
            draw_sprite(viewport, near_finish ? grandstand_colors : landscape->sprite_colors,
                        sprite, at);
            return;
        }
    }
}

void scenery_draw(const struct viewport *viewport, const struct track *track, uint64_t seed,
                  bool whole)
{
    const struct rect area = viewport->camera.area;
    const int rows = int_clamp(int_round(PLOT_M / (viewport->camera.scale * CAMERA_ASPECT)),
                               SMALLEST_PLOT_ROWS, LARGEST_PLOT_ROWS);
    const int columns = rows * CAMERA_ASPECT;
    for (int y = int_divide(area.y, rows); y * rows <= area.y + area.height; y++)
        for (int x = int_divide(area.x, columns); x * columns < area.x + area.width; x++)
            draw_plot(viewport, track, seed, (struct cell_index){x, y}, rows, whole);
}
