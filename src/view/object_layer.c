#include "view/layers.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/terrain.h"

#define RIM_COLUMNS 0.6
#define TRAIL_S 0.06
#define SPAWN_WARNING_RADIUS_M 4.0
#define SPAWN_WARNING_CLOSING_MPS 4.0

enum { COLOR_OIL = 54, COLOR_OIL_SHEEN = 141, COLOR_MOVER = 130, COLOR_MOVER_RIM = 223 };

static void draw_box(const struct viewport *viewport, vec2 point)
{
    const bool large = viewport->camera.scale < ITEM_BOX_RADIUS_M * 0.85;
    if (!viewport->blocks) {
        viewport_text(viewport, point, -large, pen_black_on(COLOR_PINK), large ? "[?]" : "?");
        return;
    }
    const struct cell_index pixel = camera_pixel(&viewport->camera, point);
    for (int y = -large; y <= 1; y++)
        for (int x = -large; x <= 1; x++)
            viewport_put(viewport, pixel.x + x, pixel.y + y, ' ',
                         pen_black_on(x || y ? COLOR_PINK : COLOR_WHITE));
}

/* A ring that closes on the spot where a hunter is about to appear. */
static void draw_spawn_warning(const struct viewport *viewport, const struct hunter_spawn *spawn)
{
    viewport_ring(viewport, spawn->at,
                  SPAWN_WARNING_RADIUS_M + SPAWN_WARNING_CLOSING_MPS * spawn->ticks * TICK_S,
                  COLOR_RED);
    viewport_text(viewport, spawn->at, 0, pen_black_on(COLOR_GOLD), "!");
}

void object_layer_draw_below(const struct viewport *viewport, const struct world *world)
{
    const struct track *track = world->track;
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        const struct puddle *puddle = &world->puddles[i];
        if (!puddle->present ||
            terrain_is_covered(track, track_level(track, puddle->gate), puddle->at))
            continue;
        viewport_disc(viewport, puddle->at, ITEM_PUDDLE_RADIUS_M, '%',
                      (struct pen){COLOR_OIL_SHEEN, COLOR_OIL, 0});
        viewport_dot(viewport, puddle->at, '%', COLOR_OIL_SHEEN);
    }
    for (int i = 0; i < track->box_count; i++)
        if (item_box_present(world, i) &&
            !terrain_is_covered(track, track_level(track, track->box_gates[i]), track->boxes[i]))
            draw_box(viewport, track->boxes[i]);
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.spawns[i].ticks > 0)
            draw_spawn_warning(viewport, &world->pursuit.spawns[i]);
}

static void draw_mover(const struct viewport *viewport, vec2 centre, double radius)
{
    const double rim = viewport->blocks ? viewport->camera.scale * RIM_COLUMNS : 0;
    viewport_disc(viewport, centre, radius, '#', pen_black_on(COLOR_MOVER_RIM));
    viewport_disc(viewport, centre, radius - rim, '#',
                  (struct pen){COLOR_MOVER_RIM, COLOR_MOVER, 0});
}

static void draw_shot(const struct viewport *viewport, const struct body *body, enum shot_kind kind)
{
    const bool dart = kind == SHOT_DART;
    const struct segment trail = {vec_step(body->position, body->velocity, -TRAIL_S),
                                  body->position};
    viewport_line(viewport, trail, dart ? COLOR_CYAN : COLOR_ORANGE);
    viewport_dot(viewport, body->position, (char)(dart ? stroke_arrow(body->velocity) : 'o'),
                 COLOR_WHITE);
}

void object_layer_draw_above(const struct viewport *viewport, const struct world *world)
{
    const struct track_source *source = &world->track->source;
    for (int i = 0; i < source->mover_count; i++) {
        const vec2 at = world->bodies[WORLD_FIRST_MOVER + i].position;
        if (world_has(world, WORLD_FIRST_MOVER + i) &&
            !terrain_is_covered(world->track, TRACK_GROUND_LEVEL, at))
            draw_mover(viewport, at, source->movers[i].radius);
    }
    for (int i = 0; i < WORLD_SHOTS; i++)
        if (world_has(world, WORLD_FIRST_SHOT + i) &&
            !scene_is_under_deck(world, WORLD_FIRST_SHOT + i))
            draw_shot(viewport, &world->bodies[WORLD_FIRST_SHOT + i], world->shots[i].kind);
}
