#include "driftty/draw/scene.h"

#include "driftty/draw/terrain.h"

enum { BLINK_TICKS = TICKS_PER_SECOND / 6 };

struct livery scene_livery(const struct view_scene *scene, int car)
{
    return livery_seen_from(&scene->world->rules, car, scene->shared ? scene->own_car : NO_CAR,
                            scene->options->palette);
}

bool scene_is_remote(const struct view_scene *scene, int car)
{
    return scene->shared && car < scene->world->rules.players && car != scene->own_car;
}

bool scene_is_hunter(const struct view_scene *scene, int car)
{
    const struct rules *rules = &scene->world->rules;
    return modes[rules->mode].has_hunters && car >= rules->players;
}

bool scene_is_transparent(const struct view_scene *scene, int car, int followed)
{
    const struct world *world = scene->world;
    const bool retired = world->progress[car].car_state != CAR_RACING && car != followed;
    const bool shielded =
        world->cars[car].no_collision_ticks > 0 ||
        (car < world->rules.players && world->pursuit.players[car].shield_ticks > 0);
    return retired || (shielded && world->tick / BLINK_TICKS % 2);
}

const struct ghost_car *scene_ghost(const struct view_scene *scene, int car, enum ghost_kind kind)
{
    return car < RULES_MAX_PLAYERS && scene->ghosts[car][kind].livery.mark
               ? &scene->ghosts[car][kind]
               : NULL;
}

int scene_gun_target(const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    const bool armed = modes[world->rules.mode].has_guns && car < world->rules.players &&
                       world_has(world, car) && world->pursuit.players[car].shots;
    return armed ? gun_target(world, car) : NO_CAR;
}

bool scene_is_under_deck(const struct world *world, int entity)
{
    return terrain_is_covered(world->track, track_level(world->track, world_gate(world, entity)),
                              world->bodies[entity].position);
}
