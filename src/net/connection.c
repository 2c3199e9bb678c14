#include "driftty/net/connection.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/room/wire.h"
#include "net/transport.h"

#define LIST_WITHIN_S 0.5
#define LOCAL_JOIN_WITHIN_S 10.0

enum { LIST_MAX_BYTES = 256 * 1024 };

struct room_connection {
    struct room_client *client;
    int socket;
    struct ssh ssh;
    struct buffer in;
    struct error lost; /* why, once it is */
};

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
    return open || room_client_deadline(client) <= now || ssh_explain(&connection->ssh, error);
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

static bool wait_for_lobby(struct room_connection *connection, double seconds, struct error *error)
{
    const double deadline = clock_now() + seconds;
    while (room_connection_update(connection, clock_now(), error)) {
        if (room_client_lobby(connection->client))
            return true;
        if (!descriptor_wait(connection->socket, POLLIN, deadline))
            return error_set(error, "the room does not answer");
    }
    return false;
}

struct room_connection *room_connection_open(const struct net_address *address,
                                             const struct join_request *request,
                                             struct error *error)
{
    struct room_connection *connection = MEMORY_NEW(struct room_connection, 1);
    static uint64_t token;
    if (!token)
        token = clock_fresh_seed();
    struct join_request identified = *request;
    identified.token = token;
    identified.in_arcade = address->visit != NULL;
    identified.visitor = address->visit ? address->visit->visitor.id : 0;
    if (address->visit && !visit_may_use_name(address->visit, request->name, NULL))
        text_copy(identified.name, NAME_SIZE, ROOM_GUEST_NAME); /* it has been taken since */
    connection->client = room_client_new(&identified, clock_now());
    struct buffer *output = room_client_output(connection->client);
    if (!room_client_update(connection->client, clock_now(), error))
        connection->socket = -1;
    else if (address->via)
        connection->socket = ssh_connect(&connection->ssh, address, output, &connection->in, error);
    else
        connection->socket = folder_join(address, request->room, output, error);
    buffer_clear(output);
    const double seconds = address->via ? ROOM_LOST_AFTER_S : LOCAL_JOIN_WITHIN_S;
    if (connection->socket >= 0 && wait_for_lobby(connection, seconds, error))
        return connection;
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

/* Reads until the other end closes. False if it has not done so by then. */
static bool read_to_end(int socket, struct inbox *answer, double deadline)
{
    while (descriptor_wait(socket, POLLIN, deadline))
        if (!descriptor_read(socket, &answer->bytes) || answer->bytes.size >= LIST_MAX_BYTES)
            return true;
    return false;
}

/* A server that closes without a word was just ending, and needs no warning. */
static void read_room(struct room_list *list, int socket, bool connected, double deadline)
{
    struct inbox answer = {0};
    const bool in_time = connected && read_to_end(socket, &answer, deadline);
    struct error cause = {"its server does not answer, and may be stopped"};
    if (answer.bytes.size > 0 ? !wire_read_list(&answer, list, &cause) : !in_time)
        error_set(warnings_add(&list->warnings), "a room is not listed: %s", cause.text);
    buffer_free(&answer.bytes);
    close(socket);
}

/* A socket is not connected if its server takes no more callers. */
static bool fetch_here(struct room_list *list, const struct net_address *address,
                       const struct buffer *request, struct error *error)
{
    int sockets[ROOMS_PER_FOLDER];
    bool connected[ROOMS_PER_FOLDER];
    const int count = folder_connect_to_all(address, sockets, error);
    const double deadline = clock_now() + LIST_WITHIN_S;
    for (int i = 0; i < count; i++)
        connected[i] =
            send(sockets[i], request->data, request->size, MSG_NOSIGNAL) >= 0 || errno != ENOTCONN;
    for (int i = 0; i < count; i++)
        read_room(list, sockets[i], connected[i], deadline);
    return count >= 0;
}

static bool fetch_through_ssh(struct room_list *list, const struct net_address *address,
                              const struct buffer *request, struct error *error)
{
    struct ssh ssh = {0};
    struct inbox answer = {0};
    const int socket = ssh_connect(&ssh, address, request, &answer.bytes, error);
    if (socket >= 0) {
        read_to_end(socket, &answer, clock_now() + ROOM_LOST_AFTER_S);
        close(socket);
        ssh_stop(&ssh);
    }
    const bool fetched = socket >= 0 && wire_read_list(&answer, list, error);
    buffer_free(&answer.bytes);
    return fetched;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct lobby *)a)->name, ((const struct lobby *)b)->name);
}

bool room_list_fetch(struct room_list *list, const struct net_address *address, struct error *error)
{
    list->count = list->warnings.count = 0;
    struct buffer request = {0};
    greeting_write(&request, GREETING_LIST, "");
    const bool fetched =
        (address->via ? fetch_through_ssh : fetch_here)(list, address, &request, error);
    buffer_free(&request);
    qsort(list->rooms, (size_t)list->count, sizeof *list->rooms, compare_names);
    return fetched;
}
