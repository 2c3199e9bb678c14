/* What the lobby is made of: the panels of its picture, and the screens that it opens. */
#ifndef DRIFTTY_ONLINE_LOBBY_PARTS_H
#define DRIFTTY_ONLINE_LOBBY_PARTS_H

#include "driftty/base/text.h"
#include "online/membership.h"

enum { LOBBY_TRACK_MIN_ROWS = 7 };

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
