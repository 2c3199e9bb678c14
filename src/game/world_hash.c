#include "driftty/base/hash.h"
#include "driftty/game/world.h"

#define HASH_INTS(hash, ...) \
    hash_ints(hash, (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__})))

static void hash_ints(uint64_t *hash, const int *values, int count)
{
    for (int i = 0; i < count; i++)
        hash_int(hash, values[i]);
}

static void hash_car(uint64_t *hash, const struct car *car, const struct progress *progress,
                     const struct drift *drift)
{
    hash_real(hash, car->heading);
    hash_real(hash, car->wheel);
    hash_word(hash, car->touching);
    HASH_INTS(hash, car->reversing, car->thunder_ticks, car->oil_ticks, car->spin_ticks,
              car->no_collision_ticks, car->wall_ticks, car->wall_hits, car->car_hits,
              car->rescues);
    if (car->model->traits.has_boost) {
        HASH_INTS(hash, car->boost.burning, car->boost.fired);
        hash_real(hash, car->boost.charge);
    }
    if (car->model->traits.takes_slipstream)
        hash_real(hash, car->slipstream);

    HASH_INTS(hash, (int)progress->car_state, progress->gate, progress->wrong_way_ticks,
              progress->place, progress->laps);
    hash_real(hash, progress->distance);
    hash_real(hash, progress->furthest);
    hash_real(hash, progress->lap_began); /* the sum of the lap times */
    HASH_INTS(hash, drift->score, drift->straight_ticks);
    hash_real(hash, drift->chain);
    hash_real(hash, drift->combo);
}

static void hash_bodies(uint64_t *hash, const struct world *world)
{
    for (int entity = 0; entity < WORLD_ENTITIES; entity++) {
        if (!world_has(world, entity))
            continue;
        hash_int(hash, entity);
        hash_vec(hash, world->bodies[entity].position);
        hash_vec(hash, world->bodies[entity].velocity);
        if (entity >= WORLD_FIRST_SHOT) {
            const struct shot *shot = &world->shots[entity - WORLD_FIRST_SHOT];
            HASH_INTS(hash, (int)shot->kind, shot->owner, shot->bounces);
        }
    }
}

static void hash_items(uint64_t *hash, const struct world *world)
{
    for (int car = 0; car < world->car_count; car++)
        HASH_INTS(hash, (int)world->slots[car].item, world->slots[car].roulette_ticks);
    hash_ints(hash, world->box_returns, world->track->box_count);
    hash_int(hash, world->next_puddle);
    for (int i = 0; i < ITEM_PUDDLES; i++) {
        const struct puddle *puddle = &world->puddles[i];
        if (puddle->present) {
            HASH_INTS(hash, i, puddle->immune_car);
            hash_vec(hash, puddle->at);
        }
    }
}

static void hash_pursuit(uint64_t *hash, const struct pursuit *pursuit)
{
    HASH_INTS(hash, pursuit->wave, pursuit->cleared, pursuit->hunters_left, pursuit->unannounced,
              pursuit->wait_ticks);
    for (int i = 0; i < PURSUIT_MAX_PLAYERS; i++) {
        const struct pursuit_player *player = &pursuit->players[i];
        HASH_INTS(hash, player->lives, player->shots, player->shield_ticks, player->score,
                  player->kills, player->chain, player->chain_ticks, player->gun_ticks,
                  player->rescue_ticks);
        hash_real(hash, player->reload);
    }
    for (int i = 0; i < SOURCE_HUNTERS; i++) {
        hash_int(hash, pursuit->spawns[i].ticks);
        hash_vec(hash, pursuit->spawns[i].at);
        hash_real(hash, pursuit->reached[i]);
    }
}

uint64_t world_hash(const struct world *world)
{
    uint64_t hash = HASH_START;
    HASH_INTS(&hash, world->tick, world->over, world->car_count);
    hash_word(&hash, world->rng.state);
    hash_bodies(&hash, world);
    for (int car = 0; car < world->car_count; car++)
        hash_car(&hash, &world->cars[car], &world->progress[car], &world->drifts[car]);
    if (world->rules.items)
        hash_items(&hash, world);
    if (modes[world->rules.mode].has_hunters)
        hash_pursuit(&hash, &world->pursuit);
    return hash;
}
