/* Item boxes, each car's slot, and what the items do. */
#ifndef DRIFTTY_GAME_ITEM_H
#define DRIFTTY_GAME_ITEM_H

#include "driftty/game/event.h"
#include "driftty/physics/space.h"

struct world;

#define ITEM_BOX_RADIUS_M 1.6
#define ITEM_PUDDLE_RADIUS_M 2.6
#define ITEM_DART_MPS 90.0

enum item { ITEM_NONE, ITEM_THUNDER, ITEM_OIL, ITEM_DART, ITEMS };
enum { ITEM_PUDDLES = 24 };

struct slot {
    enum item item;
    int roulette_ticks; /* until it can be used */
};

struct puddle {
    bool present;
    vec2 at;
    int immune_car; /* the car that dropped it, until it has driven clear; then NO_CAR */
    int gate;       /* within one lap */
};

const char *item_name(enum item item);
/* Fires the slot's item, if there is one and its roulette has stopped. */
void item_use(struct world *world, int car, struct events *events);
/* Pick-ups, roulettes and puddles. */
void item_update(struct world *world, int car, struct events *events);
/* A dart, which is entity `dart`, touched entity `other` or SPACE_WALL. */
void item_dart_hit(struct world *world, int dart, int other, struct events *events);
bool item_box_present(const struct world *world, int box);

#endif
