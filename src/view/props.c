#include "driftty/view/props.h"

#include "driftty/view/ink.h"
#include "driftty/view/pixel.h"
#include "driftty/view/stroke.h"

#define TRAIL_S 0.06
#define OMEN_RADIUS_M 4.0
#define OMEN_CLOSING_MPS 4.0

enum { INK_OIL = 54, INK_OIL_SHEEN = 141, INK_MOVER = 130, INK_MOVER_RIM = 223 };

static void draw_box(const struct easel *easel, vec2 point)
{
    const struct cell_index at = camera_cell(&easel->camera, point);
    const bool roomy = easel->camera.scale < ITEM_BOX_RADIUS_M * 0.85;
    if (!easel->blocks) {
        grid_text(&easel->grid, at.x - roomy, at.y, ink_plate(INK_PINK), roomy ? "[?]" : "?");
        return;
    }
    const struct cell_index pixel = camera_pixel(&easel->camera, point);
    for (int y = -roomy; y <= 1; y++)
        for (int x = -roomy; x <= 1; x++)
            pixel_put(&easel->grid, pixel.x + x, pixel.y + y, x || y ? INK_PINK : INK_WHITE);
}

/* A ring that closes on the spot where a hunter is about to appear. */
static void draw_omen(const struct easel *easel, const struct arrival *arrival)
{
    const struct cell_index at = camera_cell(&easel->camera, arrival->at);
    easel_ring(easel, arrival->at, OMEN_RADIUS_M + OMEN_CLOSING_MPS * arrival->ticks * TICK_S,
               INK_RED);
    grid_put(&easel->grid, at.x, at.y, '!', ink_plate(INK_GOLD));
}

void props_draw_below(const struct easel *easel, const struct world *world)
{
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        if (world->puddles[i].present) {
            easel_disc(easel, world->puddles[i].at, ITEM_PUDDLE_RADIUS_M, '%',
                       (struct pen){INK_OIL_SHEEN, INK_OIL, 0});
            easel_dot(easel, world->puddles[i].at, '%', INK_OIL_SHEEN);
        }
    }
    for (int i = 0; i < world->track->box_count; i++)
        if (item_box_present(world, i))
            draw_box(easel, world->track->boxes[i]);
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.arrivals[i].ticks > 0)
            draw_omen(easel, &world->pursuit.arrivals[i]);
}

static void draw_mover(const struct easel *easel, vec2 centre, double radius)
{
    easel_disc(easel, centre, radius, '#', (struct pen){INK_MOVER_RIM, INK_MOVER, 0});
    if (easel->blocks)
        easel_ring(easel, centre, radius - easel->camera.scale / 2, INK_MOVER_RIM);
}

static void draw_shot(const struct easel *easel, const struct body *body, enum shot_kind kind)
{
    const bool dart = kind == SHOT_DART;
    const struct segment trail = {vec_step(body->position, body->velocity, -TRAIL_S),
                                  body->position};
    easel_line(easel, trail, dart ? INK_CYAN : INK_ORANGE);
    easel_dot(easel, body->position, (char)(dart ? stroke_arrow(body->velocity) : 'o'), INK_WHITE);
}

void props_draw_above(const struct easel *easel, const struct world *world)
{
    const struct track_source *source = &world->track->source;
    for (int i = 0; i < source->mover_count; i++)
        if (world_has(world, WORLD_FIRST_MOVER + i))
            draw_mover(easel, world->bodies[WORLD_FIRST_MOVER + i].position,
                       source->movers[i].radius);
    for (int i = 0; i < WORLD_SHOTS; i++)
        if (world_has(world, WORLD_FIRST_SHOT + i))
            draw_shot(easel, &world->bodies[WORLD_FIRST_SHOT + i], world->shots[i].kind);
}
