/* What the lobby is made of: the panels of its picture, and the race's screen that it opens. */
#ifndef DRIFTTY_ONLINE_LOBBY_PARTS_H
#define DRIFTTY_ONLINE_LOBBY_PARTS_H

#include "online/membership.h"

enum { LOBBY_TRACK_MIN_ROWS = 5 };

/* Where that track is drawn in the area of them all. */
struct rect lobby_track_area(const struct lobby *lobby, struct rect area, int choice);
/* With fewer than LOBBY_TRACK_MIN_ROWS, only their names. */
void lobby_draw_tracks(const struct app *app, const struct room_client *client,
                       const struct canvas *canvas, struct rect area);

/* The rows that the table takes: in full, or for the drivers who are here. */
int lobby_table_height(const struct lobby *lobby, bool full);
void lobby_draw_table(const struct room_client *client, const struct canvas *canvas,
                      struct rect area);

/* As many of the latest lines as fit, with the last at the bottom. */
void lobby_draw_chat(const struct chat *chat, const struct canvas *canvas, struct rect area);

/* Drives or watches the race under way, which never pauses. It is closed when that ends. */
void shared_race_screen_open(struct app *app, struct membership *membership);

#endif
