#include "chase/layers.h"

#include "driftty/draw/colors.h"

#define SKID_WIDTH_M 0.45
#define LEAST_SKID_SCALE 8.0
#define LEAST_PUFF_SCALE 9.5
#define LEAST_RIVAL_SKID_FOCAL 200.0 /* samples; in a smaller picture they are clutter */
#define MOVER_HEIGHT_M 2.4
#define SHOT_HEIGHT_M 1.0
#define SHOT_RADIUS_M 0.7
#define SHOT_TRAIL_S 0.02
#define SPAWN_RADIUS_M 2.5
#define SPAWN_CLOSING_MPS 3.0
/* Particles keep this fraction of their car's speed, or the camera would pass them at once. */
#define CARRIED_FRACTION 0.6
#define PUFF_SIDE_M 1.25

enum { COLOR_OIL = 53, COLOR_OIL_SHEEN = 135 };
enum { MOVER_SIDES = 12, SHOT_TRAIL = 4, PUFF_TRANSPARENCY = 65 };

/* In metres. A particle flies in an arc that peaks `rise` up, `peak` of the way through its life.
 * Flames and the slipstream are drawn with the car instead. */
static const struct particle_shape {
    double first_radius, last_radius, rise, peak;
    uint8_t puff_color; /* with one, it is a cloud from each rear tyre */
} particle_shapes[PARTICLE_KINDS] = {
    [PARTICLE_SMOKE] = {0.25, 0.9, 0.7, 1, COLOR_INDEX_WHITE},
    [PARTICLE_DUST] = {0.25, 0.9, 0.6, 1, 223},
    [PARTICLE_OIL] = {0.25, 0.15, 1.0, 0.5, 0},
    [PARTICLE_SPARK] = {0.2, 0.12, 1.6, 0.6, 0},
    [PARTICLE_GLITTER] = {0.22, 0.12, 3.0, 1, 0},
    [PARTICLE_FIRE] = {1.3, 0.5, 4.0, 0.9, 0},
};

/* On its corner, it reaches as far as it can be picked up from. */
static const struct solid item_box[MODEL_SOLIDS] = {
    {SOLID_BOX, 0, {0.2, 0, 0, 0, 0}, {1.4, -1.13, 1.13, 1.13, 0}},
    {SOLID_BOX, 1, {1.4, -1.13, 1.13, 1.13, 0}, {2.9, 0, 0, 0, 0}},
};
static const struct material item_box_materials[] = {{163, 163, 127, '?', 1},
                                                     {231, 219, COLOR_PINK, '?', 1}};

static void draw_skids(const struct projection *projection, const struct effects *effects,
                       const struct world *world)
{
    for (const struct skid *skid = effects->skids; skid < effects->skids + EFFECTS_SKIDS; skid++) {
        if (skid->end_tick <= world->tick ||
            (skid->by_rival && projection->focal < LEAST_RIVAL_SKID_FOCAL) ||
            !projection_shows(projection, skid->at, 2) ||
            projection_scale(projection, skid->at) < LEAST_SKID_SCALE)
            continue;
        const struct projection road = projection_on_road(projection, world->track, skid->gate);
        projection_ground_line(
            &road, (struct segment){skid->from, skid->at}, SKID_WIDTH_M,
            (struct paint){.color = projection->ascii ? COLOR_SKID : COLOR_RUBBER, .glyph = ':'});
    }
}

void objects_draw_flat(const struct projection *projection, const struct effects *effects,
                       const struct world *world)
{
    if (effects)
        draw_skids(projection, effects, world);
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        const struct puddle *puddle = &world->puddles[i];
        if (!puddle->present)
            continue;
        const struct projection road = projection_on_road(projection, world->track, puddle->gate);
        projection_ground_disc(&road, puddle->at, ITEM_PUDDLE_RADIUS_M,
                               (struct paint){COLOR_OIL_SHEEN, '%', .emphasis = 3});
        projection_ground_disc(&road, puddle->at, 0.7 * ITEM_PUDDLE_RADIUS_M,
                               (struct paint){COLOR_OIL, '%', .emphasis = 3});
    }
    for (int i = 0; i < SOURCE_HUNTERS; i++) {
        const struct hunter_spawn *spawn = &world->pursuit.spawns[i];
        if (spawn->ticks > 0)
            projection_ground_disc(
                projection, spawn->at, SPAWN_RADIUS_M + SPAWN_CLOSING_MPS * spawn->ticks * TICK_S,
                (struct paint){COLOR_KERB, '!', .use = PAINT_SIGN, .emphasis = 2});
    }
}

/* A drum in warning stripes. */
static void draw_mover(const struct projection *projection, vec2 centre, double radius)
{
    vec2 corners[MOVER_SIDES];
    for (int i = 0; i < MOVER_SIDES; i++)
        corners[i] = vec_step(centre, trig_direction(i * TRIG_TURN / MOVER_SIDES), radius);
    const struct polygon outline = {corners, MOVER_SIDES};
    for (int i = 0; i < MOVER_SIDES; i++)
        projection_wall(projection, polygon_edge(outline, i), 0, MOVER_HEIGHT_M,
                        (struct paint){i % 2 ? COLOR_GOLD : COLOR_BLACK, '#', .emphasis = 1});
    projection_top(projection, outline, MOVER_HEIGHT_M,
                   (struct paint){COLOR_ORANGE, '#', .emphasis = 1});
}

static void draw_shot(const struct projection *projection, const struct world *world, int shot)
{
    const struct projection road =
        projection_on_road(projection, world->track, world->shots[shot].gate);
    const struct body *body = &world->bodies[WORLD_FIRST_SHOT + shot];
    const uint8_t trail = world->shots[shot].kind == SHOT_DART ? COLOR_CYAN : COLOR_ORANGE;
    for (int i = 0; i < SHOT_TRAIL; i++) {
        const vec2 at = vec_step(body->position, body->velocity, -i * SHOT_TRAIL_S);
        const double radius = real_max(SHOT_RADIUS_M, 1.5 / projection_scale(projection, at));
        projection_sphere(projection, projection_point(&road, at, SHOT_HEIGHT_M),
                          radius * (1 - 0.2 * i),
                          (struct paint){i ? trail : COLOR_INDEX_WHITE, '*', .emphasis = 3});
    }
}

void objects_draw_solid(const struct projection *projection, const struct world *world)
{
    const struct track *track = world->track;
    struct model_pose box = {.facing = trig_direction(TRIG_PI / 4), .size = 1};
    for (int i = 0; i < track->box_count; i++) {
        box.at = track->boxes[i];
        const struct projection road = projection_on_road(projection, track, track->box_gates[i]);
        if (item_box_present(world, i) && projection_shows(projection, box.at, ITEM_BOX_RADIUS_M))
            model_draw(&road, item_box, item_box_materials, &box);
    }
    for (int i = 0; i < track->source.mover_count; i++) {
        const vec2 at = world->bodies[WORLD_FIRST_MOVER + i].position;
        if (world_has(world, WORLD_FIRST_MOVER + i) &&
            projection_shows(projection, at, track->source.movers[i].radius))
            draw_mover(projection, at, track->source.movers[i].radius);
    }
    for (int i = 0; i < WORLD_SHOTS; i++)
        if (world_has(world, WORLD_FIRST_SHOT + i))
            draw_shot(projection, world, i);
}

static void draw_particle(const struct projection *projection, const struct track *track,
                          const struct particle *particle, const struct particle_state *state)
{
    const struct particle_shape *shape = &particle_shapes[particle->kind];
    const vec2 at = vec_step(state->at, particle->car_velocity, CARRIED_FRACTION * state->age);
    const double radius =
        real_lerp(shape->first_radius, shape->last_radius, sqrt(state->life_fraction));
    const double flown = state->life_fraction / shape->peak;
    const struct projection road = projection_on_road(projection, track, particle->gate);
    const struct camera_point centre =
        projection_point(&road, at, radius / 2 + shape->rise * flown * (2 - flown));
    if (!shape->puff_color) {
        projection_sphere(projection, centre, radius,
                          (struct paint){state->color, state->glyph, .emphasis = 2});
        return;
    }
    const struct paint puff =
        projection->ascii
            ? (struct paint){.color = state->color, .glyph = state->glyph, .use = PAINT_TEXTURE}
            : (struct paint){.color = shape->puff_color, .transparency = PUFF_TRANSPARENCY};
    if (projection_scale(projection, at) < LEAST_PUFF_SCALE)
        return;
    for (int side = -1; side <= 1; side += 2)
        projection_sphere(
            projection,
            (struct camera_point){centre.right + side * PUFF_SIDE_M, centre.depth, centre.height},
            radius, puff);
}

void objects_draw_particles(const struct projection *projection, const struct effects *effects,
                            const struct world *world)
{
    for (int i = 0; i < EFFECTS_PARTICLES; i++) {
        const struct particle *particle = &effects->particles[i];
        struct particle_state state;
        if (particle_shapes[particle->kind].rise > 0 &&
            effects_particle_at(particle, world->tick, &state))
            draw_particle(projection, world->track, particle, &state);
    }
}
