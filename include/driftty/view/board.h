/* The side bar's table: the leaderboard, a lone driver's laps, or a pursuit's score. */
#ifndef DRIFTTY_VIEW_BOARD_H
#define DRIFTTY_VIEW_BOARD_H

#include "driftty/view/view.h"

void board_draw(const struct grid *grid, const struct view_scene *scene);
/* Whether a ranking of `count` cars shows that rank, from 0, when it has only so many rows. It
 * keeps the ranks that are followed, the leader, and then the neighbours. */
bool board_keeps(const bool *followed, int count, int rows, int rank);

#endif
