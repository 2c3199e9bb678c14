#include "online/simulated_rooms.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/net/connection.h"
#include "driftty/room/server.h"

enum { MOST_CONNECTIONS = 64, ANY_DESCRIPTOR = 3 };

struct room_connection {
    struct room_client *client;
    struct room *room; /* null once it is killed */
    struct room_peer *peer;
};

static struct room_connection *connections[MOST_CONNECTIONS];
static int connection_count;
static double latest;
static bool stopped;

static struct room *find_room(const char *name)
{
    for (int i = 0; i < connection_count; i++)
        if (connections[i]->room && text_same(room_lobby(connections[i]->room)->name, name))
            return connections[i]->room;
    return NULL;
}

/* A room ends with its last connection. */
static void disconnect(struct room_connection *connection)
{
    struct room *room = connection->room;
    if (!room)
        return;
    room_disconnect(room, connection->peer, latest);
    connection->room = NULL;
    if (find_room(room_lobby(room)->name) != room)
        room_free(room);
}

void simulated_rooms_kill(void)
{
    for (int i = 0; i < connection_count; i++)
        disconnect(connections[i]);
}

void simulated_rooms_stop(bool stop)
{
    stopped = stop;
}

struct room_connection *room_connection_open(const struct net_address *address,
                                             const struct join_request *request,
                                             struct error *error)
{
    (void)address;
    if (connection_count == 0)
        latest = clock_now();
    static uint64_t logins;
    struct join_request identified = *request;
    identified.token = ++logins;
    struct room *found = find_room(request->room), *room = found ? found : room_new(1);
    struct room_connection *connection = MEMORY_NEW(struct room_connection, 1);
    *connection = (struct room_connection){room_client_new(&identified, latest), room,
                                           room_connect(room, latest)};
    connections[connection_count++] = connection;
    if (room_connection_update(connection, latest, error))
        return connection;
    room_connection_close(connection);
    return NULL;
}

void room_connection_close(struct room_connection *connection)
{
    if (!connection)
        return;
    disconnect(connection);
    int index = 0;
    while (connections[index] != connection)
        index++;
    connections[index] = connections[--connection_count];
    room_client_free(connection->client);
    free(connection);
}

struct room_client *room_connection_client(const struct room_connection *connection)
{
    return connection->client;
}

int room_connection_descriptor(const struct room_connection *connection)
{
    (void)connection;
    return ANY_DESCRIPTOR;
}

void room_connection_flush(struct room_connection *connection)
{
    struct buffer *output = room_client_output(connection->client);
    if (connection->room && output->size > 0)
        room_receive(connection->room, connection->peer, output->data, output->size, latest);
    buffer_clear(output);
}

bool room_connection_update(struct room_connection *connection, double now, struct error *error)
{
    if (!connection->room) {
        room_client_abandon(connection->client);
        return error_set(error, "the room's server has gone");
    }
    if (stopped)
        return room_client_update(connection->client, now, error);
    latest = real_max(latest, now);
    room_connection_flush(connection);
    room_update(connection->room, latest);
    struct buffer bytes = {0};
    room_output(connection->room, connection->peer, latest, &bytes);
    if (bytes.size > 0)
        room_client_receive(connection->client, bytes.data, bytes.size);
    buffer_free(&bytes);
    return room_client_update(connection->client, now, error);
}

bool room_list_fetch(struct room_list *list, const struct net_address *address, struct error *error)
{
    (void)address, (void)error;
    list->count = 0;
    for (int i = 0; i < connection_count; i++) {
        const struct room *room = connections[i]->room;
        bool listed = !room;
        for (int before = 0; before < i; before++)
            listed |= connections[before]->room == room;
        if (!listed)
            list->rooms[list->count++] = *room_lobby(room);
    }
    return true;
}
