/* People and laps for an arcade in the present home folder. Each function aborts on failure. */
#ifndef DRIFTTY_TESTS_VISITORS_H
#define DRIFTTY_TESTS_VISITORS_H

#include <stdint.h>

/* Puts the holder of that key ("TYPE BASE64") on file, and returns their id. */
uint64_t visitors_add(const char *key, const char *name);
/* `track` is a date or a shipped track's name. The ghost stands at the origin. */
void visitors_add_lap(const char *track, uint64_t visitor, double seconds);
/* Makes a kiosk that this process starts take its visitor for the holder of that key. */
void visitors_use_key(const char *key);

/* Puts that many made-up people on file, with the ids from 1 on. It does not wait for the disk. */
void visitors_fill(int count);
/* Likewise gives them a leaderboard, with laps of 20 to 30 seconds and no ghosts. */
void visitors_fill_leaderboard(const char *track, int count);

#endif
