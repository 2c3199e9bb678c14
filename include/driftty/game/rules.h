/* The table of game modes, and the rules of one race, which are fixed before it starts. */
#ifndef DRIFTTY_GAME_RULES_H
#define DRIFTTY_GAME_RULES_H

#include <stdint.h>

#include "driftty/game/car_model.h"

/* Goes up whenever the same commands would give another race. Replays and records carry it. */
enum { RULES_VERSION = 1 };

enum { RULES_MAX_LAPS = 99, RULES_MAX_CARS = 12, RULES_MAX_PLAYERS = RULES_MAX_CARS };
enum { TICKS_PER_SECOND = 120, COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND };
#define TICK_S (1.0 / TICKS_PER_SECOND)

enum mode { MODE_RACE, MODE_DRIFT, MODE_TRIAL, MODE_CUP, MODE_PURSUIT, MODE_KNOCKOUT, MODES };

enum ranking {
    RANK_BY_TIME,  /* first across the line */
    RANK_BY_DRIFT, /* the drift score */
    RANK_BY_KILLS, /* the score for shooting hunters */
};

/* What sets a mode apart. Code asks for one of these, rather than for the mode. */
struct mode_traits {
    const char *label; /* in the menus */
    const char *goal;  /* one sentence of at most 43 cells */
    enum ranking ranking;
    bool in_arena;       /* rather than on a road */
    bool has_laps;       /* a number of them ends the race */
    bool has_knockouts;  /* the last car is out at fixed times */
    bool has_rivals;     /* a grid of them, and item boxes if the rules say so */
    bool has_hunters;    /* in waves, against players with lives: the world runs its pursuit */
    bool has_difficulty; /* the level of its rivals or hunters */
    bool has_guns;
    bool has_time_limit; /* for players too */
    bool has_ghost;      /* of the best lap */
    bool has_medals;     /* for a lap's time */
    bool scores_drift;   /* the drift score can set a record */
    bool is_series;      /* several races, with points for each */
};

extern const struct mode_traits modes[MODES];
/* In commands, files and JSON. */
extern const char *const mode_names[MODES];

/* Which rivals race. Zeroed, it is the roster in its order. */
struct field {
    int count;                      /* that it names; the rest of the roster follows in order */
    uint8_t rivals[RULES_MAX_CARS]; /* each a different enum rival_id */
    bool has_top_rival;             /* the first is the one to beat, and has the best pace */
};

enum { CAR_PAINTS = 10, CAR_MAX_NUMBER = 99 };

/* What a player chose in the garage. It changes no race. Zeroed, it is the standard car. */
struct car_look {
    uint8_t paint;  /* below CAR_PAINTS */
    uint8_t number; /* 0 for none */
};

struct rules {
    enum mode mode;
    int laps;
    int cars;    /* on the grid, players included */
    int players; /* the human drivers, local or not; they are the first cars */
    bool items;
    bool parked; /* pursuit as a test of the hunters: the player stands still, unarmed */
    uint64_t seed;
    enum car_kind models[RULES_MAX_CARS]; /* by car; hunters always drive the classic */
    struct field field;
    struct car_look looks[RULES_MAX_PLAYERS];
};

/* Gives the whole field that car. */
void rules_set_car(struct rules *rules, enum car_kind kind);

#endif
