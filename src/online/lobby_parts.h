/* What the lobby is made of: the player's membership of the room, the panels of its picture, and
 * the screens that it opens. */
#ifndef DRIFTTY_ONLINE_LOBBY_PARTS_H
#define DRIFTTY_ONLINE_LOBBY_PARTS_H

#include "driftty/online/screens.h"
#include "driftty/screens/screens.h"

enum { LOBBY_TRACK_MIN_ROWS = 7 };

/* Keeps the connection going under any screen, and keeps the result of each race. */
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

/* Where that track is drawn in the area of them all. Where they do not all fit, the own vote or
 * the leader is among those that do, and the others have an empty area. */
struct rect lobby_track_area(const struct room_state *room, struct rect area, int choice);
/* "Race, 3 laps, items, hard" */
struct formatted_text lobby_describe_terms(const struct ballot_race *race);
/* With fewer than LOBBY_TRACK_MIN_ROWS, they have no maps. */
void lobby_draw_tracks(const struct app *app, const struct room_state *room,
                       const struct canvas *canvas, struct rect area);

/* The rows that the table takes: in full, or for the drivers who are here and the leader. */
int lobby_table_height(const struct lobby *lobby, bool full);
void lobby_draw_table(const struct room_state *room, const struct canvas *canvas, struct rect area);

/* As many of the latest lines as fit, with the last at the bottom. */
void lobby_draw_chat(const struct chat *chat, const struct canvas *canvas, struct rect area);

/* Drives or watches the race under way, which never pauses. It is closed when that ends. */
void shared_race_screen_open(struct app *app, struct membership *membership);

/* The player's name, the votes, the tracks to keep, and the other members to mute or remove. */
void room_menu_open(struct app *app, struct membership *membership);
/* The first `count` standings are copied. With `leaving`, Enter then leaves that room. */
void podium_screen_open(struct app *app, const struct standing *standings, int count,
                        struct membership *leaving);

#endif
