/* The screen on which a room's race is driven or watched. The race never pauses for it. */
#ifndef DRIFTTY_ONLINE_SHARED_RACE_SCREEN_H
#define DRIFTTY_ONLINE_SHARED_RACE_SCREEN_H

#include "online/membership.h"

/* For the race under way. The membership closes it when that ends. */
void shared_race_screen_open(struct app *app, struct membership *membership);

#endif
