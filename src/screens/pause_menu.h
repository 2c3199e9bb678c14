/* The menu that opens over a paused race, and the state that it shares with the race's screen. */
#ifndef DRIFTTY_SCREENS_PAUSE_MENU_H
#define DRIFTTY_SCREENS_PAUSE_MENU_H

#include "driftty/screens/driving_screen.h"
#include "driftty/screens/race_screen.h"
#include "driftty/screens/screens.h"
#include "driftty/widgets/menu.h"

struct race_screen {
    struct driving_screen driving;
    struct settings settings; /* as last applied to the setup */
    struct race_owner owner;
    enum race_request request;
    double results_at;   /* 0 until the players are done */
    double telemetry_at; /* of the next line of telemetry, while the race is covered */
    struct list pause_menu;
};

/* Whether every rival is long home, so that the player may end the race. */
bool race_screen_offers_end(const struct race_screen *self);
void pause_menu_open(struct app *app, struct race_screen *self);
/* Puts the cursor on that offer, if there is one. */
void pause_menu_point_at_end(struct race_screen *self);

#endif
