/* A room's table of points. Grids change from race to race, so it goes by name. */
#ifndef DRIFTTY_ROOM_STANDINGS_H
#define DRIFTTY_ROOM_STANDINGS_H

#include "driftty/race/race.h"
#include "driftty/room/lobby.h"

/* The row of that name, or -1. */
int standings_find(const struct lobby *lobby, const char *name, bool rival);
/* A cup's points for each place; in pursuit, one for each hunter destroyed. */
void standings_score(struct lobby *lobby, const struct race *race);
void standings_start_cup(struct lobby *lobby);

#endif
