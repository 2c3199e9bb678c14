/* Choosing a race, beside a preview of its track. */
#ifndef DRIFTTY_UI_SETUP_SCREEN_H
#define DRIFTTY_UI_SETUP_SCREEN_H

#include "driftty/ui/app.h"

struct setup_preset {
    enum mode mode;
    int players;
    bool daily;
    bool pick_track; /* start in the list of tracks */
};

void setup_screen_open(struct app *app, struct setup_preset preset);

#endif
