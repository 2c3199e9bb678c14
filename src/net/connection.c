#include "driftty/net/connection.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "net/descriptor.h"
#include "net/folder.h"
#include "net/ssh.h"

#define LOBBY_WITHIN_S 10.0

struct room_connection {
    struct room_client *client;
    int socket;
    struct ssh ssh;
    struct buffer in;
    struct error lost; /* why, once it is */
};

static bool explain_end(struct room_connection *connection, struct error *error)
{
    return connection->ssh.pid ? ssh_explain(&connection->ssh, error)
                               : error_set(error, "the room's server has gone");
}

/* What has been read is acted on before the end is reported, since it may be a refusal. */
static bool exchange(struct room_connection *connection, double now, struct error *error)
{
    struct room_client *client = connection->client;
    const bool open = descriptor_read(connection->socket, &connection->in);
    if (connection->in.size > 0)
        room_client_receive(client, connection->in.data, connection->in.size);
    buffer_clear(&connection->in);
    if (!room_client_update(client, now, error))
        return false;
    room_connection_flush(connection);
    ssh_read_errors(&connection->ssh);
    return open || room_client_deadline(client) <= now || explain_end(connection, error);
}

bool room_connection_update(struct room_connection *connection, double now, struct error *error)
{
    if (!connection->lost.text[0] && exchange(connection, now, &connection->lost))
        return true;
    room_client_abandon(connection->client);
    return error_set(error, "%s", connection->lost.text);
}

void room_connection_flush(struct room_connection *connection)
{
    struct buffer *output = room_client_output(connection->client);
    if (!descriptor_send(connection->socket, output))
        buffer_clear(output); /* the next read finds out why */
}

static bool wait_for_lobby(struct room_connection *connection, struct error *error)
{
    const double deadline = clock_now() + LOBBY_WITHIN_S;
    while (room_connection_update(connection, clock_now(), error)) {
        if (room_client_lobby(connection->client))
            return true;
        const short events =
            room_client_output(connection->client)->size ? POLLIN | POLLOUT : POLLIN;
        if (connection->ssh.pid)
            ssh_wait(&connection->ssh, connection->socket, events);
        else if (!descriptor_wait(connection->socket, events, deadline))
            return error_set(error, "the room does not answer");
    }
    return false;
}

struct room_connection *room_connection_open(const struct net_address *address,
                                             const struct join_request *request,
                                             struct error *error)
{
    struct room_connection *connection = MEMORY_NEW(struct room_connection, 1);
    connection->client = room_client_new(request, clock_now());
    struct buffer *output = room_client_output(connection->client);
    if (!room_client_update(connection->client, clock_now(), error)) {
        connection->socket = -1;
    } else if (address->via) {
        connection->socket = ssh_connect(&connection->ssh, address, output, &connection->in, error);
    } else {
        connection->socket = folder_join(address, request->room, output, error);
        buffer_clear(output);
    }
    if (connection->socket >= 0 && wait_for_lobby(connection, error)) {
        connection->ssh.passes_errors = false;
        buffer_clear(&connection->ssh.said);
        return connection;
    }
    room_connection_close(connection);
    return NULL;
}

void room_connection_close(struct room_connection *connection)
{
    if (!connection)
        return;
    if (connection->socket >= 0)
        close(connection->socket);
    ssh_stop(&connection->ssh);
    room_client_free(connection->client);
    buffer_free(&connection->in);
    free(connection);
}

struct room_client *room_connection_client(const struct room_connection *connection)
{
    return connection->client;
}

int room_connection_descriptor(const struct room_connection *connection)
{
    return connection->socket;
}
