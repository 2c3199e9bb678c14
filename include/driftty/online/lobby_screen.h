/* A room's lobby. It stays under the room's other screens for as long as the player is a member. */
#ifndef DRIFTTY_ONLINE_LOBBY_SCREEN_H
#define DRIFTTY_ONLINE_LOBBY_SCREEN_H

#include "driftty/app/app.h"
#include "driftty/net/connection.h"

struct membership_options {
    int races;      /* the game ends once this many have; 0 for no limit */
    bool ends_game; /* leaving the room does */
};

/* Fills in the name, the car and the autopilot as the settings have them. */
void lobby_screen_fill_request(struct join_request *request, const struct settings *settings);
/* Takes the connection over. */
void lobby_screen_open(struct app *app, struct room_connection *connection,
                       struct membership_options options);
/* Connects first. When that fails, a dialog says why. */
void lobby_screen_join(struct app *app, const struct net_address *address,
                       const struct join_request *request, struct membership_options options);

#endif
