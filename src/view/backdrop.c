#include "driftty/view/backdrop.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/view/roadway.h"
#include "driftty/view/scenery.h"

/* The kept chunks wrap round like a torus, which is wider and taller than any window. */
enum { CHUNK_COLUMNS = 32, CHUNK_ROWS = 16, KEPT_ACROSS = 34 };

struct chunk {
    struct easel easel; /* with no cells until it is first needed */
    bool scenery;
};

struct backdrop {
    const struct track *track;
    const struct theme *theme;
    uint64_t seed;
    struct chunk chunks[2][KEPT_ACROSS][KEPT_ACROSS]; /* level and lowered; row; column */
};

struct backdrop *backdrop_new(const struct track *track, uint64_t seed)
{
    struct backdrop *backdrop = MEMORY_NEW(struct backdrop, 1);
    backdrop->track = track;
    backdrop->theme = theme_for(track, seed);
    backdrop->seed = seed;
    return backdrop;
}

void backdrop_free(struct backdrop *backdrop)
{
    if (!backdrop)
        return;
    for (int lowered = 0; lowered < 2; lowered++)
        for (int y = 0; y < KEPT_ACROSS; y++)
            for (int x = 0; x < KEPT_ACROSS; x++)
                grid_free(&backdrop->chunks[lowered][y][x].easel.grid);
    free(backdrop);
}

static bool shows(const struct chunk *chunk, const struct camera *camera, bool blocks, bool scenery)
{
    const struct camera *kept = &chunk->easel.camera;
    return kept->scale == camera->scale && kept->area.x == camera->area.x &&
           kept->area.y == camera->area.y && chunk->easel.blocks == blocks &&
           chunk->scenery == scenery;
}

static void paint(const struct backdrop *backdrop, struct chunk *chunk)
{
    grid_resize(&chunk->easel.grid, CHUNK_COLUMNS, CHUNK_ROWS);
    roadway_draw(&chunk->easel, backdrop->track, backdrop->theme);
    if (chunk->scenery)
        scenery_draw(&chunk->easel, backdrop->track, backdrop->theme, backdrop->seed, false);
}

void backdrop_draw(struct backdrop *backdrop, const struct grid *grid, const struct camera *camera,
                   enum view_style style, bool scenery)
{
    const struct rect area = camera->area;
    const bool blocks = style == VIEW_STYLE_BLOCKS;
    for (int y = int_divide(area.y, CHUNK_ROWS); y * CHUNK_ROWS < area.y + area.height; y++) {
        for (int x = int_divide(area.x, CHUNK_COLUMNS); x * CHUNK_COLUMNS < area.x + area.width;
             x++) {
            struct chunk *chunk =
                &backdrop
                     ->chunks[camera->lowered][int_wrap(y, KEPT_ACROSS)][int_wrap(x, KEPT_ACROSS)];
            struct camera part = *camera;
            part.area = (struct rect){x * CHUNK_COLUMNS, y * CHUNK_ROWS, CHUNK_COLUMNS, CHUNK_ROWS};
            if (!shows(chunk, &part, blocks, scenery)) {
                *chunk = (struct chunk){{chunk->easel.grid, part, blocks}, scenery};
                paint(backdrop, chunk);
            }
            grid_blit(grid, part.area.x - area.x, part.area.y - area.y, &chunk->easel.grid);
        }
    }
}
