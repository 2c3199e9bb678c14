#include "game/pursuit_wave.h"

#include <stddef.h>

/* A hunter comes in this far from the players, if the arena allows: out of sight, but not for long.
 */
#define FAIR_DISTANCE_M 55.0
#define FAR_DISTANCE_M 85.0
/* Two announcements closer than this are at the same entrance. */
#define ENTRANCE_M 1.0
#define FIRST_GAP_S 3.3
/* No wait is longer than this while the arena is all but empty. */
#define LULL_S 0.8
#define GAP_SHRINK_PER_WAVE 0.07
#define BREATHER_S 2.0

enum { FIRST_WAVE_HUNTERS = 3, MORE_PER_WAVE = 2, FEWEST_ABOUT = 2 };
/* A new hunter passes through cars for this long, in case one stands on its entrance. */
enum { FADE_IN_TICKS = TICKS_PER_SECOND / 2 };

void wave_spawn_hunter(struct world *world, int hunter, vec2 at)
{
    const int car = world->rules.players + hunter;
    const int prey = int_max(pursuit_nearest_player(world, at), 0);
    world->cars[car] =
        (struct car){.model = world->cars[car].model, .no_collision_ticks = FADE_IN_TICKS};
    world->progress[car].car_state = CAR_RACING;
    world_put_car(world, car,
                  (struct pose){at, trig_angle(vec_sub(world->bodies[prey].position, at))});
}

void wave_remove_hunter(struct world *world, int car)
{
    world->bodies[car].kind = BODY_ABSENT;
    world->progress[car].car_state = CAR_OUT;
    world->pursuit.hunters_left--;
}

static void begin_wave(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    const int alone = FIRST_WAVE_HUNTERS + MORE_PER_WAVE * pursuit->wave;
    pursuit->wave++;
    pursuit->hunters_left = alone + (world->rules.players - 1) * alone / 2;
    pursuit->unannounced = pursuit->hunters_left;
    events_add(events, EVENT_WAVE, NO_CAR, vec(0, 0), pursuit->wave);
}

/* Everyone gets a life back, which brings a fallen partner back into the game. */
static void end_wave(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    const int points = WAVE_POINTS * pursuit->wave;
    for (int player = 0; player < world->rules.players; player++) {
        struct pursuit_player *pursuit_player = &pursuit->players[player];
        pursuit_player->score += pursuit_alive(world, player) ? points : 0;
        pursuit_player->lives = int_min(pursuit_player->lives + 1, PURSUIT_LIVES);
        world->progress[player].car_state = CAR_RACING;
        world->progress[player].lap_began = 0;
    }
    pursuit->cleared = pursuit->wave;
    pursuit->wait_ticks = int_round(BREATHER_S * TICKS_PER_SECOND);
    events_add(events, EVENT_WAVE_CLEARED, NO_CAR, vec(0, 0), points);
}

/* Higher is better: negative for one in use, and best between the fair and the far distance. */
static double entrance_merit(const struct world *world, vec2 at)
{
    for (int i = 0; i < SOURCE_HUNTERS; i++) {
        const struct hunter_spawn *hunter_spawn = &world->pursuit.spawns[i];
        if (hunter_spawn->ticks && vec_distance(hunter_spawn->at, at) < ENTRANCE_M)
            return -1;
    }
    const vec2 player = world->bodies[pursuit_nearest_player(world, at)].position;
    const double distance = vec_distance(player, at);
    if (distance < FAIR_DISTANCE_M)
        return distance / FAIR_DISTANCE_M;
    return 1 + real_min(FAR_DISTANCE_M / distance, 1);
}

static bool pick_entrance(struct world *world, vec2 *entrance)
{
    const struct track_source *source = &world->track->source;
    const int first = rng_below(&world->rng, source->hunter_count);
    double best = -1;
    for (int i = 0; i < source->hunter_count; i++) {
        const vec2 at = source->hunters[(first + i) % source->hunter_count].at;
        const double merit = entrance_merit(world, at);
        if (merit > best) {
            best = merit;
            *entrance = at;
        }
    }
    return best >= 0;
}

static struct hunter_spawn *free_arrival(struct world *world)
{
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (!world->pursuit.spawns[i].ticks && !world_has(world, world->rules.players + i))
            return &world->pursuit.spawns[i];
    return NULL;
}

static void announce(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    struct hunter_spawn *hunter_spawn = free_arrival(world);
    if (!hunter_spawn || !pick_entrance(world, &hunter_spawn->at))
        return;
    hunter_spawn->ticks = PURSUIT_WARNING_TICKS;
    pursuit->unannounced--;
    pursuit->wait_ticks =
        int_round(FIRST_GAP_S * TICKS_PER_SECOND /
                  (1 + GAP_SHRINK_PER_WAVE * (pursuit->wave - 1) * (pursuit->wave - 1)));
    events_add(events, EVENT_HUNTER_DUE, NO_CAR, hunter_spawn->at, 0);
}

void wave_update(struct world *world, struct events *events)
{
    struct pursuit *pursuit = &world->pursuit;
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (pursuit->spawns[i].ticks && --pursuit->spawns[i].ticks == 0)
            wave_spawn_hunter(world, i, pursuit->spawns[i].at);

    if (pursuit->unannounced > 0 && pursuit->hunters_left - pursuit->unannounced < FEWEST_ABOUT)
        pursuit->wait_ticks = int_min(pursuit->wait_ticks, int_round(LULL_S * TICKS_PER_SECOND));
    if (pursuit->hunters_left == 0 && pursuit->cleared < pursuit->wave)
        end_wave(world, events);
    else if (pursuit->wait_ticks > 0)
        pursuit->wait_ticks--;
    else if (pursuit->hunters_left == 0)
        begin_wave(world, events);
    else if (pursuit->unannounced > 0)
        announce(world, events);
}
