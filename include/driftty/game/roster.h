/* The drivers' names. Rival n is car `players + n`, with the same name and paint in every race. */
#ifndef DRIFTTY_GAME_ROSTER_H
#define DRIFTTY_GAME_ROSTER_H

#include "driftty/game/world.h"

enum { NAME_SIZE = 64, NAME_WIDTH = 12, ROSTER_RIVALS = RULES_MAX_CARS };

struct roster {
    char names[WORLD_CARS][NAME_SIZE];
};

/* Names the rivals or hunters. A player's name is cleaned, and an empty one filled in. */
void roster_fill(struct roster *roster, const struct rules *rules,
                 const char players[RULES_MAX_PLAYERS][NAME_SIZE]);

#endif
