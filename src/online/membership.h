/* Being in a room: keeps the connection going under any screen, and keeps each race's result. */
#ifndef DRIFTTY_ONLINE_MEMBERSHIP_H
#define DRIFTTY_ONLINE_MEMBERSHIP_H

#include "driftty/online/screens.h"

/* Starts zeroed but for the first five. */
struct membership {
    struct room_connection *connection;
    struct room_client *client;
    const struct room_state *room; /* the client's */
    struct membership_options options;
    const void *screen;            /* the state of the lobby's */
    bool away, autopilot_drives;   /* the race's screen says so, while another covers it */
    struct chat_entry *chat_entry; /* null unless a line is being typed */

    /* As last seen. */
    int race_number, race_car, races_ended, changes, chat_count, notice_count, starts_in, resets;
    bool race_saved;
    bool asked; /* the room's question, since the screens above the lobby were last closed */
};

/* The lobby calls these three in turn, also while it is `covered`. The first returns false when the
 * room is lost, and has then closed the lobby. */
bool membership_update(struct app *app, struct membership *membership, bool covered);
/* The race that has begun since the last call, or null. */
struct room_race *membership_take_new_race(struct membership *membership);
/* If the race has just ended, saves it and shows its results. */
void membership_end_race(struct app *app, struct membership *membership);
/* Puts the room's question, if it has one, over the lobby or the race. */
void membership_ask(struct app *app, struct membership *membership);
/* Lets the player type a line of chat, over any screen. */
void membership_open_chat(struct app *app, struct membership *membership);
/* Likewise a new name. */
void membership_open_rename(struct app *app, struct membership *membership);
/* Casts that vote, or withdraws it. `value` is as in a member's `votes`. */
void membership_toggle_vote(struct membership *membership, enum vote_kind kind, int value);
/* Closes the lobby and all that is above it. */
void membership_leave(struct app *app, struct membership *membership);
/* Keeps what there is of a race under way, and hangs up. */
void membership_free(struct app *app, struct membership *membership);

#endif
