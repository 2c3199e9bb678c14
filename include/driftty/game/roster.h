/* The drivers' names, and which rival drives each car. A rival's name and colour never change. */
#ifndef DRIFTTY_GAME_ROSTER_H
#define DRIFTTY_GAME_ROSTER_H

#include "driftty/game/world.h"

enum { NAME_SIZE = 64, NAME_WIDTH = 12 };

/* Replays hold these numbers. */
enum rival_id {
    RIVAL_BARON,
    RIVAL_GRANNY,
    RIVAL_RHINO,
    RIVAL_YETI,
    RIVAL_PIRATE,
    RIVAL_OGRE,
    RIVAL_COMET,
    RIVAL_VIXEN,
    RIVAL_LUCKY,
    RIVAL_TURTLE,
    RIVAL_ACE,
    RIVAL_SNAKE,
    ROSTER_RIVALS
};
_Static_assert((int)ROSTER_RIVALS == RULES_MAX_CARS, "the rivals can fill a grid");

/* No two start with one letter, and each one's names both do, so that a letter can stand for it. */
struct rival {
    const char *color; /* its name to scripts, and in a car without named rivals */
    const char *name;
    enum car_kind favourite; /* in a mixed field */
    const char *habit;       /* one sentence of at most 48 cells */
};

extern const struct rival roster_rivals[ROSTER_RIVALS];

struct roster {
    char names[WORLD_CARS][NAME_SIZE];
};

/* The field's nth rival, from 0, who drives car `players + n`. It may be past the grid's end. */
enum rival_id field_rival(const struct field *field, int n);
/* The whole roster, in the order that the seed gives. */
struct field field_shuffled(uint64_t seed);
/* Whether the one to beat drives that car. */
bool roster_is_top_rival(const struct rules *rules, int car);

/* Names the rivals or hunters. A player's name is cleaned, and an empty one filled in. */
void roster_fill(struct roster *roster, const struct rules *rules,
                 const char players[RULES_MAX_PLAYERS][NAME_SIZE]);
/* Who drives that car. Null for a player, a hunter, and in a car without named rivals. */
const struct rival *roster_character(const struct rules *rules, int car);

#endif
