/* The drivers' names. Rival n is car `players + n`, with the same name and paint in every race. */
#ifndef DRIFTTY_GAME_ROSTER_H
#define DRIFTTY_GAME_ROSTER_H

#include "driftty/game/world.h"

enum { NAME_SIZE = 64, NAME_WIDTH = 12, ROSTER_RIVALS = RULES_MAX_CARS };

/* No two start with one letter, and each one's names both do, so that a letter can stand for it. */
struct rival {
    const char *paint; /* its name to scripts, and in a car without named rivals */
    const char *name;
    enum car_kind favourite; /* in a mixed field */
    const char *habit;       /* one sentence of at most 48 cells */
};

extern const struct rival roster_rivals[ROSTER_RIVALS];

struct roster {
    char names[WORLD_CARS][NAME_SIZE];
};

/* Names the rivals or hunters. A player's name is cleaned, and an empty one filled in. */
void roster_fill(struct roster *roster, const struct rules *rules,
                 const char players[RULES_MAX_PLAYERS][NAME_SIZE]);
/* Who drives that car. Null for a player, a hunter, and in a car without named rivals. */
const struct rival *roster_character(const struct rules *rules, int car);

#endif
