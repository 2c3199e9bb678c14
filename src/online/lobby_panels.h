/* The parts of the lobby's picture: the tracks of the vote, the table of drivers, and the chat. */
#ifndef DRIFTTY_ONLINE_LOBBY_PANELS_H
#define DRIFTTY_ONLINE_LOBBY_PANELS_H

#include "driftty/app/app.h"
#include "driftty/room/client.h"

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

#endif
