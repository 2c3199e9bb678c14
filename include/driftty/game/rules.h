/* What a race is, fixed before it starts. */
#ifndef DRIFTTY_GAME_RULES_H
#define DRIFTTY_GAME_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* Goes up whenever the same commands would give another race. Replays and records carry it. */
enum { RULES_VERSION = 1 };

enum { RULES_MAX_LAPS = 99, RULES_MAX_CARS = 12, RULES_MAX_PLAYERS = 2 };
enum { TICKS_PER_SECOND = 120, COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND };
#define TICK_S (1.0 / TICKS_PER_SECOND)

enum mode { MODE_RACE, MODE_DRIFT, MODE_TRIAL, MODE_CUP, MODE_PURSUIT, MODES };

extern const char *const mode_names[MODES];

struct rules {
    enum mode mode;
    int laps;
    int cars;    /* on the grid, players included */
    int players; /* they are the first cars */
    bool items;
    bool parked; /* pursuit as a test of the hunters: the player stands still, unarmed */
    uint64_t seed;
};

#endif
