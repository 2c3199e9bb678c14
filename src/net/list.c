#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/net/connection.h"
#include "driftty/room/wire.h"
#include "net/descriptor.h"
#include "net/folder.h"
#include "net/ssh.h"

#define ANSWER_WITHIN_S 0.5

enum { ANSWER_MAX_BYTES = 256 * 1024 };

/* Returns false if the socket was never connected, because its server takes no more callers. */
static bool ask(int socket)
{
    struct buffer request = {0};
    greeting_write(&request, GREETING_LIST, "");
    const bool connected = descriptor_send(socket, &request) || errno != ENOTCONN;
    buffer_free(&request);
    return connected;
}

static bool read_more(int socket, struct inbox *answer)
{
    return descriptor_read(socket, &answer->bytes) && answer->bytes.size < ANSWER_MAX_BYTES;
}

static bool add_rooms(struct room_list *list, struct inbox *answer, struct error *error)
{
    const int count =
        wire_read_list(answer, &list->rooms[list->count], NET_MAX_ROOMS - list->count, error);
    list->count += int_max(count, 0);
    return count >= 0;
}

/* A server that closes without a word was just ending, and needs no warning. */
static void read_room(struct room_list *list, int socket, bool connected, double deadline)
{
    struct inbox answer = {0};
    bool in_time = connected;
    while (in_time && (in_time = descriptor_wait(socket, POLLIN, deadline)) &&
           read_more(socket, &answer))
        continue;
    struct error cause;
    if (!add_rooms(list, &answer, &cause) && (!in_time || answer.bytes.size > 0))
        error_set(warnings_add(&list->warnings), "a room is not listed: %s",
                  answer.bytes.size > 0 ? cause.text
                                        : "its server does not answer, and may be stopped");
    buffer_free(&answer.bytes);
}

static bool fetch_here(struct room_list *list, const struct net_address *address,
                       struct error *error)
{
    int sockets[NET_MAX_ROOMS];
    bool connected[NET_MAX_ROOMS];
    const int count = folder_connect_to_all(address, sockets, error);
    const double deadline = clock_now() + ANSWER_WITHIN_S;
    for (int i = 0; i < count; i++)
        connected[i] = ask(sockets[i]);
    for (int i = 0; i < count; i++) {
        read_room(list, sockets[i], connected[i], deadline);
        close(sockets[i]);
    }
    return count >= 0;
}

/* The relay's warnings follow the list's end, where release 1.1.0 has stopped reading. */
static void read_warnings(struct room_list *list, struct inbox *answer)
{
    struct message message;
    while (inbox_take_message(answer, WIRE_MAX_MESSAGE, &message) == INBOX_TAKEN &&
           message.kind == MESSAGE_REFUSAL) {
        struct error warning;
        message_read_refusal(&message, &warning);
        error_set(warnings_add(&list->warnings), "on the host, %s", warning.text);
    }
}

static bool fetch_through_ssh(struct room_list *list, const struct net_address *address,
                              struct error *error)
{
    struct ssh ssh = {0};
    struct buffer request = {0};
    struct inbox answer = {0};
    greeting_write(&request, GREETING_LIST, "");
    const int socket = ssh_connect(&ssh, address, &request, &answer.bytes, error);
    if (socket >= 0) {
        while (read_more(socket, &answer))
            ssh_wait(&ssh, socket, POLLIN);
        close(socket);
        ssh_stop(&ssh);
    }
    const bool fetched = socket >= 0 && add_rooms(list, &answer, error);
    if (fetched)
        read_warnings(list, &answer);
    buffer_free(&request);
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
    const bool fetched =
        address->via ? fetch_through_ssh(list, address, error) : fetch_here(list, address, error);
    qsort(list->rooms, (size_t)list->count, sizeof *list->rooms, compare_names);
    return fetched;
}
