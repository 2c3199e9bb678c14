/* The subcommands for rooms that need no terminal: rooms, relay and serve. */
#include <stdlib.h>
#include <unistd.h>

#include "cli/request.h"
#include "driftty/base/memory.h"
#include "driftty/export/json.h"
#include "driftty/net/serve.h"

static void print_json(const struct lobby *room, struct buffer *out)
{
    struct json json = json_start(out);
    json_add_int(&json, "format", JSON_FORMAT);
    json_add_string(&json, "name", room->name);
    json_add_string(&json, "state", room_phase_names[room->phase]);
    json_open_array(&json, "drivers");
    for (int i = 0; i < room->member_count; i++)
        if (!room->members[i].watching)
            json_add_string(&json, NULL, room->members[i].name);
    json_close(&json);
    json_add_int(&json, "watching", room->member_count - lobby_drivers(room));
    json_finish(&json);
}

static void print_line(const struct lobby *room, struct buffer *out)
{
    output_add_padded(out, room->name, ROOM_NAME_WIDTH);
    buffer_printf(out, "  %-7s  %s", room_phase_names[room->phase], lobby_list_drivers(room).text);
    const int drivers = lobby_drivers(room);
    if (room->member_count > drivers)
        buffer_printf(out, "; %d watching", room->member_count - drivers);
    buffer_add_char(out, '\n');
}

enum status command_rooms(const struct request *request)
{
    const struct net_address address = request_address(request);
    struct room_list *list = MEMORY_NEW(struct room_list, 1);
    struct error error;
    struct buffer out = {0};
    const bool fetched = room_list_fetch(list, &address, &error);
    for (int i = 0; i < list->count; i++)
        (request->format == FORMAT_JSON ? print_json : print_line)(&list->rooms[i], &out);
    output_warnings(&list->warnings);
    if (list->count + list->warnings.count == 0 && request->format == FORMAT_TEXT && fetched &&
        (isatty(STDOUT_FILENO) || request->profile.visit)) {
        buffer_add_text(&out, "There are no rooms; \"");
        if (address.via || address.visit)
            room_invitation(&address, ROOM_DEFAULT_NAME, &out);
        else
            buffer_add_text(&out, "driftty join");
        buffer_add_text(&out, "\" makes one.\n");
    }
    free(list);
    return fetched ? output_finish(&out) : output_error(&error);
}

/* The client is told of a failure, so it is not printed here as well. */
enum status command_relay(const struct request *request)
{
    if (isatty(STDIN_FILENO))
        return output_usage_error("the relay is what \"driftty join --via HOST\" runs on HOST");
    const struct net_address address = request_address(request);
    struct error error;
    if (relay_run(&address, !request->profile.may_see_host, &error))
        return STATUS_DONE;
    struct log *log = log_open();
    log_printf(log, "relay: %s", error.text);
    log_close(log);
    return STATUS_FAILED;
}

enum status command_serve(const struct request *request)
{
    (void)request;
    struct error error;
    return serve_room(STDIN_FILENO, &error) ? STATUS_DONE : output_usage_error(error.text);
}
