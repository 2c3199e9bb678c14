/* The screen that shows who is in which room, and joins or makes one. */
#ifndef DRIFTTY_ONLINE_ROOMS_SCREEN_H
#define DRIFTTY_ONLINE_ROOMS_SCREEN_H

#include "driftty/app/app.h"

/* Who is in this machine's rooms, in words. Starts zeroed. */
struct online_summary {
    char text[160]; /* "Online: Ann, Bob"; empty for nobody */
    double due_at;
};

/* Asks the rooms again if it is time to, and returns when it next will be. */
double online_summary_update(struct app *app, struct online_summary *summary);

void rooms_screen_open(struct app *app);

#endif
