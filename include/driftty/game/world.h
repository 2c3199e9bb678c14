/* The whole state of a race, and the one function that advances it.
 *
 * An entity is an index into `bodies`: the cars, then the movers, then the shots. The other
 * components are arrays by car or by shot. A world is a plain value, so a copy is a snapshot. */
#ifndef DRIFTTY_GAME_WORLD_H
#define DRIFTTY_GAME_WORLD_H

#include "driftty/base/rng.h"
#include "driftty/game/car.h"
#include "driftty/game/corner.h"
#include "driftty/game/drift.h"
#include "driftty/game/item.h"
#include "driftty/game/laps.h"
#include "driftty/game/pursuit.h"
#include "driftty/track/track.h"

enum {
    WORLD_CARS = PURSUIT_MAX_PLAYERS + SOURCE_HUNTERS, /* hashes depend on it */
    WORLD_SHOTS = 32,
    WORLD_FIRST_MOVER = WORLD_CARS,
    WORLD_FIRST_SHOT = WORLD_FIRST_MOVER + SOURCE_MOVERS,
    WORLD_ENTITIES = WORLD_FIRST_SHOT + WORLD_SHOTS,
};

/* A new contact that closes faster than this is a hit. */
#define COLLISION_HIT_MPS 2.0

enum layer { LAYER_CAR = 1, LAYER_MOVER = 2, LAYER_SHOT = 4 };
enum shot_kind { SHOT_DART, SHOT_BULLET };

struct shot {
    enum shot_kind kind;
    int owner;
    int bounces;
    int gate; /* within one lap; it is kept only where nodes have heights */
};

struct world {
    const struct track *track;
    struct rules rules;
    int tick; /* steps taken, the countdown included */
    bool over;
    struct rng rng;

    struct body bodies[WORLD_ENTITIES];
    int car_count; /* cars past this have never been present */
    struct car cars[WORLD_CARS];
    struct gearbox gearboxes[WORLD_CARS];
    struct progress progress[WORLD_CARS];
    struct drift drifts[WORLD_CARS];
    struct cornering cornering[RULES_MAX_CARS]; /* of the players whose corners are graded */
    struct corner_log corner_log;               /* of the first car */
    struct slot slots[WORLD_CARS];
    struct shot shots[WORLD_SHOTS]; /* for entity WORLD_FIRST_SHOT + i */

    int box_returns[SOURCE_BOXES]; /* the tick at which each is back */
    struct puddle puddles[ITEM_PUDDLES];
    int next_puddle;
    struct pursuit pursuit;
};

/* Empties a world, and gives each car its model. The track must outlive the world. */
void world_init(struct world *world, const struct track *track, const struct rules *rules);
/* The same, with the cars and movers positioned for the countdown. */
void world_start(struct world *world, const struct track *track, const struct rules *rules);
/* Takes a command for each of car_count cars, and replaces `events`. Allocates nothing. */
void world_step(struct world *world, const struct command *commands, struct events *events);
/* The same on every compiler and processor. */
uint64_t world_hash(const struct world *world);

/* The part of a step that moves the bodies, and decides what each contact means for the game. */
void collision_step(struct world *world, struct events *events);

/* The part of a step that is only heard and shown. */
void world_step_gearboxes(struct world *world);
/* Sets a car's slope and lightness, which follow from where it is and how it moves. */
void slope_update(struct world *world, int car);

/* Puts a car down at rest. */
void world_put_car(struct world *world, int car, struct pose pose);
/* Returns the new entity, or -1 when too many are in flight. */
int world_add_shot(struct world *world, struct shot shot, const struct body *body);

/* The race clock, in seconds. It is negative during the countdown. */
static inline double world_time(const struct world *world)
{
    return (double)(world->tick - COUNTDOWN_TICKS) / TICKS_PER_SECOND;
}

static inline bool world_has(const struct world *world, int entity)
{
    return world->bodies[entity].kind != BODY_ABSENT;
}

/* Of a car or a shot. */
static inline int world_gate(const struct world *world, int entity)
{
    return entity < WORLD_CARS ? world->progress[entity].gate
                               : world->shots[entity - WORLD_FIRST_SHOT].gate;
}

static inline double world_height(const struct world *world, int entity)
{
    const vec2 at = world->bodies[entity].position;
    return entity >= WORLD_FIRST_MOVER && entity < WORLD_FIRST_SHOT
               ? ground_height(&world->track->ground, at)
               : track_height(world->track, world_gate(world, entity), at);
}

static inline double world_speed(const struct world *world, int entity)
{
    return vec_length(world->bodies[entity].velocity);
}

#endif
