#include "view/track_layer.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/draw/scenery.h"
#include "view/ground.h"

/* The kept chunks wrap round like a torus, which is wider and taller than any window. */
enum { CHUNK_COLUMNS = 32, CHUNK_ROWS = 16, KEPT_ACROSS = 34 };

struct chunk {
    struct viewport viewport; /* with no cells until it is first needed */
    bool scenery;
};

struct track_layer {
    const struct track *track;
    const struct theme *theme;
    uint64_t seed;
    struct chunk chunks[2][KEPT_ACROSS][KEPT_ACROSS]; /* level and lowered; row; column */
};

struct track_layer *track_layer_new(const struct track *track, uint64_t seed)
{
    struct track_layer *track_layer = MEMORY_NEW(struct track_layer, 1);
    track_layer->track = track;
    track_layer->theme = theme_for(track, seed);
    track_layer->seed = seed;
    return track_layer;
}

void track_layer_free(struct track_layer *track_layer)
{
    if (!track_layer)
        return;
    for (int lowered = 0; lowered < 2; lowered++)
        for (int y = 0; y < KEPT_ACROSS; y++)
            for (int x = 0; x < KEPT_ACROSS; x++)
                grid_free(&track_layer->chunks[lowered][y][x].viewport.grid);
    free(track_layer);
}

static bool shows(const struct chunk *chunk, const struct camera *camera, bool blocks, bool scenery)
{
    const struct camera *kept = &chunk->viewport.camera;
    return kept->scale == camera->scale && kept->area.x == camera->area.x &&
           kept->area.y == camera->area.y && chunk->viewport.blocks == blocks &&
           chunk->scenery == scenery;
}

static void paint(const struct track_layer *track_layer, struct chunk *chunk)
{
    grid_resize(&chunk->viewport.grid, CHUNK_COLUMNS, CHUNK_ROWS);
    ground_draw(&chunk->viewport, track_layer->track, track_layer->theme);
    if (chunk->scenery)
        scenery_draw(&chunk->viewport, track_layer->track, track_layer->theme, track_layer->seed,
                     false);
}

void track_layer_draw(struct track_layer *track_layer, const struct grid *grid,
                      const struct camera *camera, enum view_style style, bool scenery)
{
    const struct rect area = camera->area;
    const bool blocks = style == VIEW_STYLE_BLOCKS;
    for (int y = int_divide(area.y, CHUNK_ROWS); y * CHUNK_ROWS < area.y + area.height; y++) {
        for (int x = int_divide(area.x, CHUNK_COLUMNS); x * CHUNK_COLUMNS < area.x + area.width;
             x++) {
            struct chunk *chunk =
                &track_layer
                     ->chunks[camera->lowered][int_wrap(y, KEPT_ACROSS)][int_wrap(x, KEPT_ACROSS)];
            struct camera part = *camera;
            part.area = (struct rect){x * CHUNK_COLUMNS, y * CHUNK_ROWS, CHUNK_COLUMNS, CHUNK_ROWS};
            if (!shows(chunk, &part, blocks, scenery)) {
                *chunk = (struct chunk){{chunk->viewport.grid, part, blocks}, scenery};
                paint(track_layer, chunk);
            }
            grid_blit(grid, part.area.x - area.x, part.area.y - area.y, &chunk->viewport.grid);
        }
    }
}
