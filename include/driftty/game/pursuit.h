/* Pursuit mode: the players' lives, when and where each wave's hunters spawn, and the guns, which
 * drifting reloads. */
#ifndef DRIFTTY_GAME_PURSUIT_H
#define DRIFTTY_GAME_PURSUIT_H

#include "driftty/game/car.h"
#include "driftty/game/event.h"
#include "driftty/game/rules.h"

struct world;

/* Slower than on a road, so that a hunter can be seen coming. It holds for every car. */
#define PURSUIT_TOP_MPS 33.0
#define PURSUIT_LIMIT_S 1800.0
#define PURSUIT_PARKED_LIMIT_S 120.0

/* Clearing a wave scores these points times its number. */
enum { PURSUIT_WAVE_POINTS = 250 };
enum { PURSUIT_MAX_PLAYERS = 2, PURSUIT_LIVES = 3, PURSUIT_MAGAZINE = 6 };
enum { PURSUIT_WARNING_TICKS = 2 * TICKS_PER_SECOND, PURSUIT_SHIELD_TICKS = 3 * TICKS_PER_SECOND };

#define GUN_SHOT_MPS 80.0

/* A kill scores its points times the chain, times one more than the shot's bounces. */
enum { GUN_BOUNCES = 3, GUN_KILL_POINTS = 100, GUN_LONGEST_CHAIN = 5 };

/* A player without lives is CAR_OUT, with the time survived in `lap_began`, until the
 * other player clears the wave. */
struct pursuit_player {
    int lives;
    int shots;        /* loaded */
    double reload;    /* from 0 to 1 toward the next */
    int shield_ticks; /* unharmed for this long */
    int score, kills;
    int chain;       /* kills in quick succession, which multiply the score; 0 for none */
    int chain_ticks; /* left to extend it */
    int gun_ticks, rescue_ticks; /* until each can be used again */
};

/* A hunter that has been announced. */
struct hunter_spawn {
    int ticks; /* until it appears; 0 for none */
    vec2 at;
};

/* Hunters are the cars after the players, while their bodies are present. Hunter i is car
 * `players + i`; with a parked player, it is the one from the arena's hunter line i. */
struct pursuit {
    int wave;
    int hunters_left; /* in this wave, those still to come included */
    struct pursuit_player players[RULES_MAX_PLAYERS]; /* by car, so zeroed on a road */
    struct hunter_spawn spawns[SOURCE_HUNTERS];
    int unannounced;                /* of hunters_left */
    int cleared;                    /* waves */
    int wait_ticks;                 /* until the next announcement, or the next wave */
    double reached[SOURCE_HUNTERS]; /* when each touched a parked player; 0 until it has */
};

/* The world calls these, in this order. */
void pursuit_start(struct world *world);
void pursuit_drive(struct world *world, int car, struct command command, struct events *events);
/* Two cars touched. */
void pursuit_car_contact(struct world *world, const struct contact *contact, struct events *events);
void pursuit_update(struct world *world, struct events *events);

/* Puts hunter i in the arena, facing the nearest player. */
void pursuit_spawn_hunter(struct world *world, int hunter, vec2 at);
void pursuit_remove_hunter(struct world *world, int car);

/* Whether the player is still in the game. */
bool pursuit_alive(const struct world *world, int player);
/* The living player nearest to the point, or NO_CAR. */
int pursuit_nearest_player(const struct world *world, vec2 point);

/* A bullet, which is entity `shot`, touched entity `other` or SPACE_WALL. */
void gun_shot_hit(struct world *world, int shot, int other, const struct contact *contact,
                  struct events *events);

/* The hunter that a shot along the heading would bend toward, or NO_CAR. */
int gun_target(const struct world *world, int player);

#endif
