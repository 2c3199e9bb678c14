/* The side bar's table: the leaderboard, a lone driver's laps, or a pursuit's score. */
#ifndef DRIFTTY_VIEW_BOARD_H
#define DRIFTTY_VIEW_BOARD_H

#include "driftty/view/view.h"

/* When rows run short it keeps the leader, the followed cars and their neighbours. */
void board_draw(const struct grid *grid, const struct view_scene *scene);

#endif
