/* Pursuit: waves of hunters, the players' lives, and their guns. */
#ifndef DRIFTTY_GAME_PURSUIT_H
#define DRIFTTY_GAME_PURSUIT_H

#include "driftty/game/event.h"
#include "driftty/game/rules.h"
#include "driftty/track/source.h"

enum { PURSUIT_LIVES = 3, PURSUIT_MAGAZINE = 6 };

struct fighter {
    int lives;
    int shots;        /* in hand */
    double reload;    /* from 0 to 1 toward the next */
    int shield_ticks; /* unharmed for this long */
    int score, kills;
};

/* A hunter that has been announced. */
struct arrival {
    int ticks; /* until it appears; 0 for none */
    vec2 at;
};

/* Hunters are the cars after the players, while their bodies are present. */
struct pursuit {
    int wave;
    int hunters_left; /* in this wave, those still to come included */
    struct fighter fighters[RULES_MAX_PLAYERS];
    struct arrival arrivals[SOURCE_HUNTERS];
};

#endif
