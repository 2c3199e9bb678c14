/* A room as its server runs it. It is given each connection's bytes and the time, and has no socket
 * or clock. Nothing is queued for a connection: what it is owed is written when it can take more,
 * so a slow one costs the others nothing. */
#ifndef DRIFTTY_ROOM_SERVER_H
#define DRIFTTY_ROOM_SERVER_H

#include "driftty/base/buffer.h"
#include "driftty/room/lobby.h"

/* Beyond the members there is space for those who list the room, or are being refused. */
enum { ROOM_PEERS = ROOM_MEMBERS + 20 };

struct room;
struct room_peer; /* one connection, which is a member once it has been let in */

/* It has no name or terms until someone joins. The seed picks the tracks that it offers. */
struct room *room_new(uint64_t seed);
void room_free(struct room *room);
/* In an arcade a name may be somebody's own. With no such check, any will do. */
void room_set_name_check(struct room *room, bool (*may_use)(uint64_t visitor, const char *name));
/* The standings as bytes, for the room's next server. Appends nothing when there are none. */
void room_save_standings(const struct room *room, struct buffer *out);
/* Before anyone has joined. Bytes that cannot be understood give no standings. */
void room_load_standings(struct room *room, const struct buffer *bytes);

/* Null when there are ROOM_PEERS already. */
struct room_peer *room_connect(struct room *room, double now);
void room_receive(struct room *room, struct room_peer *peer, const void *bytes, size_t size,
                  double now);
/* Appends what the peer is owed; call it when all that it gave before has been sent. */
void room_output(struct room *room, struct room_peer *peer, double now, struct buffer *out);
/* Whether the room has no more use for the peer, past one last room_output. */
bool room_peer_is_dropped(const struct room_peer *peer);
/* Frees the peer. */
void room_disconnect(struct room *room, struct room_peer *peer, double now);

/* Runs the lobby and the race up to now, and returns when to do so again. */
double room_update(struct room *room, double now);
/* Whether nobody is there, and no driver is likely to come back for a car. */
bool room_is_over(const struct room *room, double now);
const struct lobby *room_lobby(const struct room *room);

#endif
