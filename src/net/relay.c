#include "driftty/net/serve.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/room/wire.h"
#include "net/transport.h"

#define GREETING_WITHIN_S 10.0

/* Standard output blocks, which holds up nobody but this client. */
static bool write_out(struct buffer *out)
{
    while (out->size > 0) {
        const ssize_t size = write(STDOUT_FILENO, out->data, out->size);
        if (size > 0)
            buffer_drop_front(out, (size_t)size);
        else if (errno == EAGAIN)
            descriptor_wait(STDOUT_FILENO, POLLOUT, INFINITY);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool read_greeting(struct inbox *inbox, struct greeting *greeting)
{
    const double deadline = clock_now() + GREETING_WITHIN_S;
    enum inbox_status status = INBOX_WAITING;
    while (status == INBOX_WAITING && descriptor_wait(STDIN_FILENO, POLLIN, deadline) &&
           descriptor_read(STDIN_FILENO, &inbox->bytes))
        status = inbox_take_greeting(inbox, greeting);
    return status == INBOX_TAKEN && greeting->kind != GREETING_ANSWER;
}

/* A key that is new to the arcade keeps the name that it brings, if that is free. */
static uint64_t identify(void *context, char name[NAME_SIZE])
{
    struct visit *visit = context;
    if (!visit->visitor.name[0])
        visit_take_name(visit, name, NULL);
    if (visit->visitor.name[0])
        text_copy(name, NAME_SIZE, visit->visitor.name);
    else if (!visit_may_use_name(visit, name, NULL))
        text_copy(name, NAME_SIZE, ROOM_GUEST_NAME);
    return visit->visitor.id;
}

/* The client runs on the visitor's machine, so the arcade itself says who is joining. */
static bool rewrite_join(struct inbox *request, const struct net_address *address, const char *room,
                         struct error *error)
{
    const struct race_setup *terms =
        text_same_name(room, ROOM_DEFAULT_NAME) ? address->host_terms : NULL;
    const double deadline = clock_now() + GREETING_WITHIN_S;
    struct buffer rewritten = {0};
    buffer_add(&rewritten, request->bytes.data, request->taken);
    struct message message;
    enum inbox_status status;
    while ((status = inbox_take_message(request, WIRE_MAX_MESSAGE, &message)) == INBOX_WAITING &&
           descriptor_wait(STDIN_FILENO, POLLIN, deadline) &&
           descriptor_read(STDIN_FILENO, &request->bytes))
        continue;
    const bool read =
        status == INBOX_TAKEN
            ? wire_rewrite_join(&message, identify, address->visit, terms, &rewritten, error)
            : error_set(error, "the request to join did not come whole");
    buffer_add(&rewritten, request->bytes.data + request->taken,
               request->bytes.size - request->taken);
    buffer_free(&request->bytes);
    *request = (struct inbox){.bytes = rewritten};
    return read;
}

/* No more is read from the client until the room has taken what came before. */
static bool join(const struct net_address *address, const char *name, const struct buffer *request,
                 struct error *error)
{
    const int room = folder_join(address, name, request, error);
    if (room < 0)
        return false;
    struct buffer up = {0}, down = {0};
    for (bool open = true; open;) {
        struct pollfd ends[] = {
            {.fd = room, .events = up.size > 0 ? POLLIN | POLLOUT : POLLIN},
            {.fd = up.size > 0 ? -1 : STDIN_FILENO, .events = POLLIN},
        };
        poll(ends, 2, -1);
        if (ends[0].revents)
            open = descriptor_read(room, &down) && write_out(&down);
        if (ends[1].revents)
            open &= descriptor_read(STDIN_FILENO, &up);
        if (!descriptor_send(room, &up))
            buffer_clear(&up); /* the room may still have a refusal to read */
    }
    buffer_free(&up);
    buffer_free(&down);
    close(room);
    return true;
}

static bool list(const struct net_address *address, struct error *error)
{
    struct room_list *rooms = MEMORY_NEW(struct room_list, 1);
    struct buffer answer = {0};
    const bool fetched = room_list_fetch(rooms, address, error);
    if (fetched) {
        greeting_write(&answer, GREETING_ANSWER, "");
        wire_write_list(&answer, rooms->rooms, rooms->count, &rooms->warnings);
        write_out(&answer);
    }
    buffer_free(&answer);
    free(rooms);
    return fetched;
}

void relay_refuse(const char *reason)
{
    struct buffer answer = {0};
    greeting_write(&answer, GREETING_ANSWER, "");
    message_write_text(&answer, MESSAGE_REFUSAL, reason);
    write_out(&answer);
    buffer_free(&answer);
}

bool relay_run(const struct net_address *address, bool discreet, struct error *error)
{
    struct inbox request = {0};
    struct greeting greeting;
    bool served = false;
    if (!read_greeting(&request, &greeting))
        error_set(error, "the relay is for \"driftty join --via\", and that did not greet it");
    else if (greeting.kind == GREETING_JOIN)
        served = (!address->visit || greeting.protocol != WIRE_PROTOCOL ||
                  rewrite_join(&request, address, greeting.room, error)) &&
                 join(address, greeting.room, &request.bytes, error);
    else
        served = list(address, error);
    if (!served)
        relay_refuse(discreet && error->text[0] == '/' ? "the host's rooms are not set up properly"
                                                       : error->text);
    buffer_free(&request.bytes);
    return served;
}
