/* Being in a room: keeps the connection going under any screen, and opens the screen of each race
 * and of its results. */
#ifndef DRIFTTY_ONLINE_MEMBERSHIP_H
#define DRIFTTY_ONLINE_MEMBERSHIP_H

#include "driftty/online/lobby_screen.h"

/* Starts zeroed but for the first four. */
struct membership {
    struct room_connection *connection;
    struct room_client *client;
    struct membership_options options;
    const void *screen; /* the state of the lobby's */
    bool away;          /* the race's screen says so, while a menu covers it */

    int race_number, races_ended, changes, chat_count, starts_in; /* as last seen */
    bool race_saved;
};

struct room_status {
    char text[160];
    bool urgent; /* a start is being counted down, or the room does not answer */
};

/* For the lobby's `update`, and its `wait`, when it is `covered`. It may close the lobby. */
double membership_update(struct app *app, struct membership *membership, bool covered);
/* Closes the lobby and all that is above it. */
void membership_leave(struct app *app, struct membership *membership);
/* Keeps what there is of a race under way, and hangs up. */
void membership_free(struct app *app, struct membership *membership);

/* What the room is waiting for, in one line of at most 56 cells. */
struct room_status membership_status(const struct app *app, const struct membership *membership);

#endif
