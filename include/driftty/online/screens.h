/* The ways into a room: the list of rooms, and a room's lobby. The lobby stays under the room's
 * other screens for as long as the player is a member. */
#ifndef DRIFTTY_ONLINE_SCREENS_H
#define DRIFTTY_ONLINE_SCREENS_H

#include "driftty/app/app.h"
#include "driftty/net/connection.h"

struct membership_options {
    int races;      /* the game ends once this many have; 0 for no limit */
    bool ends_game; /* leaving the room does */
    bool scripted;  /* so there is no podium on leaving */
    /* Lets the player set a race up, and proposes it. The menus have that screen. */
    void (*open_proposal)(struct app *app, struct room_client *client);
};

/* Fills in the name, the car and the autopilot as the settings have them. */
void lobby_screen_fill_request(struct join_request *request, const struct settings *settings);
/* Takes the connection over. */
void lobby_screen_open(struct app *app, const struct net_address *address,
                       struct room_connection *connection, struct membership_options options);
/* Connects first. When that fails, a dialog says why. */
void lobby_screen_join(struct app *app, const struct net_address *address,
                       const struct join_request *request, struct membership_options options);

/* Who is in this machine's rooms, in words. Starts zeroed. */
struct online_summary {
    char text[160]; /* "Online: Ann, Bob"; empty for nobody */
    double due_at;
};

/* Asks the rooms again if it is time to, and returns when it next will be. */
double online_summary_update(struct app *app, struct online_summary *summary);

/* Shows who is in which room, and joins or makes one. */
void rooms_screen_open(struct app *app,
                       void (*open_proposal)(struct app *app, struct room_client *client));

#endif
