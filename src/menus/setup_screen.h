/* Choosing a race, beside a preview of its track. */
#ifndef DRIFTTY_MENUS_SETUP_SCREEN_H
#define DRIFTTY_MENUS_SETUP_SCREEN_H

#include "driftty/app/app.h"

struct setup_preset {
    enum mode mode;
    int players;
    bool pick_track; /* start in the list of tracks, and close if that is left without a choice */
};

void setup_screen_open(struct app *app, struct setup_preset preset);

#endif
