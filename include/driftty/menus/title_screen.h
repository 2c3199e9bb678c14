/* The first screens: a logo and the main menu beside a demo race, and the choice of picture. */
#ifndef DRIFTTY_MENUS_TITLE_SCREEN_H
#define DRIFTTY_MENUS_TITLE_SCREEN_H

#include "driftty/app/app.h"

struct room_client;

void title_screen_open(struct app *app);
/* The screen that sets a race up, to put it on that room's ballot. */
void proposal_screen_open(struct app *app, struct room_client *client);

/* Asks a kiosk's visitor for a name, unless the arcade knows them, and then calls `named`. */
void title_screen_ask_name(struct app *app, void (*named)(struct app *app, const void *owner),
                           const void *owner);

/* Whether no picture has been chosen, on a terminal that may have more than one to offer. */
bool picture_screen_is_needed(const struct app *app);
/* Shows two live pictures side by side. It calls `closed` once the player has taken one, or has
 * left without one. */
void picture_screen_open(struct app *app, void (*closed)(struct app *app, const void *owner),
                         const void *owner);

#endif
