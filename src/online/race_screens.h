/* The two screens on which a member of a room drives. */
#ifndef DRIFTTY_ONLINE_RACE_SCREENS_H
#define DRIFTTY_ONLINE_RACE_SCREENS_H

#include "online/membership.h"

/* Laps alone on one of the lobby's tracks, until the room's race starts. */
void practice_screen_open(struct app *app, const struct membership *membership, int choice);
/* Drives or watches the race under way, which never pauses. The lobby closes it when that ends. */
void shared_race_screen_open(struct app *app, struct membership *membership);

#endif
