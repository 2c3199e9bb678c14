#include "driftty/export/track_export.h"

#include <string.h>

#include "driftty/track/tiles.h"

/* Neighbours share the line between them. */
enum { TILE_COLUMNS = 4, TILE_ROWS = 2, MOST_TILES_ACROSS = 40 };

static const struct pen plain = {0};

static void draw_tile(const struct grid *grid, int x, int y, struct tile tile)
{
    const int entrance = ((int)tile.in + COMPASS_POINTS / 2) % COMPASS_POINTS;
    for (int side = 0; side < COMPASS_POINTS; side++) {
        if (side == entrance || side == (int)tile.out)
            continue;
        const struct tile step = tile_after((struct tile){.out = (enum compass)side});
        if (step.x)
            grid_put(grid, x + step.x * TILE_COLUMNS / 2, y, '|', plain);
        else
            grid_text(grid, x - 1, y + step.y * TILE_ROWS / 2, plain, "---");
    }
}

static bool has_wall(const struct grid *grid, int x, int y)
{
    return grid_contains(grid, x, y) && strchr("-|", (int)grid_at(grid, x, y)->glyph);
}

/* Where four tiles meet. */
static char corner_glyph(const struct grid *grid, int x, int y)
{
    const bool up = has_wall(grid, x, y - 1), down = has_wall(grid, x, y + 1);
    const int level = has_wall(grid, x - 1, y) + has_wall(grid, x + 1, y);
    if (level == 0)
        return up || down ? '|' : ' ';
    if (!up && !down)
        return '-';
    return (char)(level + up + down > 2 ? '+' : down ? '.' : '\'');
}

bool floor_plan_draw(struct grid *grid, const struct track *track)
{
    const struct track_source *source = &track->source;
    const struct box bounds = source_tile_bounds(source);
    const int left = int_round(bounds.min.x), top = int_round(bounds.min.y);
    const int across = int_round(bounds.max.x) - left + 1, down = int_round(bounds.max.y) - top + 1;
    if (!track->tile_count || source->shape_count || int_max(across, down) > MOST_TILES_ACROSS)
        return false;
    grid_resize(grid, across * TILE_COLUMNS + 1, down * TILE_ROWS + 1);
    grid_clear(grid, plain);
    for (int i = 0; i < track->tile_count; i++) {
        const struct tile tile = track->tiles[i];
        const int x = (tile.x - left) * TILE_COLUMNS + TILE_COLUMNS / 2;
        const int y = (tile.y - top) * TILE_ROWS + TILE_ROWS / 2;
        draw_tile(grid, x, y, tile);
        if (tile.in == tile.out)
            grid_put(grid, x, y, i == 0 ? '#' : (uint32_t)tile_glyph(tile, true), plain);
    }
    for (int y = 0; y < grid->height; y += TILE_ROWS)
        for (int x = 0; x < grid->width; x += TILE_COLUMNS)
            grid_put(grid, x, y, (uint32_t)corner_glyph(grid, x, y), plain);
    return true;
}
