/* The screen for laps alone on one of the lobby's tracks, until the room's race starts. */
#ifndef DRIFTTY_ONLINE_PRACTICE_SCREEN_H
#define DRIFTTY_ONLINE_PRACTICE_SCREEN_H

#include "online/membership.h"

void practice_screen_open(struct app *app, const struct membership *membership, int choice);

#endif
