/* The side bar's table: the leaderboard, a lone driver's laps, or a pursuit's score. */
#ifndef DRIFTTY_HUD_LEADERBOARD_H
#define DRIFTTY_HUD_LEADERBOARD_H

#include "driftty/draw/scene.h"

void leaderboard_draw(const struct grid *grid, const struct view_scene *scene);
/* Whether a ranking of `count` cars shows that rank, from 0, when it has only so many rows. It
 * keeps the ranks that are followed, the leader, and then the neighbours. */
bool leaderboard_keeps(const bool *followed, int count, int rows, int rank);

#endif
