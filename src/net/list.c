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

static void ask(int socket)
{
    struct buffer request = {0};
    greeting_write(&request, GREETING_LIST, "");
    descriptor_send(socket, &request);
    buffer_free(&request);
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

static void warn_of_other_version(struct room_list *list, struct inbox *answer)
{
    struct greeting greeting;
    struct error cause;
    if (inbox_take_greeting(answer, &greeting) == INBOX_TAKEN &&
        !greeting_check_answer(&greeting, &cause))
        error_set(warnings_add(&list->warnings), "a room is not listed: %s", cause.text);
}

static bool fetch_here(struct room_list *list, const struct net_address *address,
                       struct error *error)
{
    int sockets[NET_MAX_ROOMS];
    const int count = folder_connect_to_all(address, sockets, error);
    const double deadline = clock_now() + ANSWER_WITHIN_S;
    for (int i = 0; i < count; i++)
        ask(sockets[i]);
    for (int i = 0; i < count; i++) {
        struct inbox answer = {0};
        while (descriptor_wait(sockets[i], POLLIN, deadline) && read_more(sockets[i], &answer))
            continue;
        if (!add_rooms(list, &answer, NULL))
            warn_of_other_version(list, &answer);
        buffer_free(&answer.bytes);
        close(sockets[i]);
    }
    return count >= 0;
}

static bool fetch_through_ssh(struct room_list *list, const char *host, struct error *error)
{
    struct ssh ssh = {0};
    const int socket = ssh_start(&ssh, host, error);
    if (socket < 0)
        return false;
    ask(socket);
    struct inbox answer = {0};
    do
        ssh_wait(&ssh, socket, POLLIN);
    while (read_more(socket, &answer));
    struct greeting greeting;
    const bool answered = inbox_take_greeting(&answer, &greeting) == INBOX_TAKEN;
    const bool fetched = answered ? add_rooms(list, &answer, error) : ssh_explain(&ssh, error);
    buffer_free(&answer.bytes);
    close(socket);
    ssh_stop(&ssh);
    return fetched;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct lobby *)a)->name, ((const struct lobby *)b)->name);
}

bool room_list_fetch(struct room_list *list, const struct net_address *address, struct error *error)
{
    list->count = list->warnings.count = 0;
    const bool fetched = address->via ? fetch_through_ssh(list, address->via, error)
                                      : fetch_here(list, address, error);
    qsort(list->rooms, (size_t)list->count, sizeof *list->rooms, compare_names);
    return fetched;
}
