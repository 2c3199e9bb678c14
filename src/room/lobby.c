#include "driftty/room/lobby.h"

#include <string.h>

#include "driftty/base/text.h"

const char *const room_phase_names[ROOM_PHASES] = {"lobby", "racing", "results"};

int lobby_drivers(const struct lobby *lobby)
{
    int drivers = 0;
    for (int i = 0; i < lobby->member_count; i++)
        drivers += !lobby->members[i].watching;
    return drivers;
}

void lobby_list_drivers(const struct lobby *lobby, struct buffer *out)
{
    int drivers = 0;
    for (int i = 0; i < lobby->member_count; i++)
        if (!lobby->members[i].watching)
            buffer_printf(out, "%s%s", drivers++ ? ", " : "", lobby->members[i].name);
    buffer_add_text(out, drivers ? "" : "no drivers");
}

int lobby_votes(const struct lobby *lobby, int choice)
{
    int votes = 0;
    for (int i = 0; i < lobby->member_count; i++)
        votes += lobby->members[i].choices.vote == choice;
    return votes;
}

int lobby_leading_choice(const struct lobby *lobby)
{
    int leader = 0;
    for (int choice = 1; choice < lobby->choice_count; choice++)
        if (lobby_votes(lobby, choice) > lobby_votes(lobby, leader))
            leader = choice;
    return leader;
}

int lobby_starts_and_ends(const struct lobby *lobby)
{
    return 2 * lobby->races + (lobby->phase == ROOM_RACING);
}

bool room_name_parse(char name[ROOM_NAME_SIZE], const char *text, struct error *error)
{
    text_clean(name, ROOM_NAME_SIZE, text, ROOM_NAME_WIDTH);
    const bool whole = strcmp(name, text) == 0;
    text_clean_name(name, ROOM_NAME_SIZE, name, ROOM_NAME_WIDTH);
    if (!name[0] || !whole)
        return error_set(error,
                         "a room's name is 1 to %d characters of plain text, with no space at "
                         "either end; \"%s\" is the part that fits",
                         ROOM_NAME_WIDTH, name);
    for (char *c = name; *c; c++)
        *c = text_lower(*c);
    return true;
}

struct chat_line *chat_add(struct chat *chat)
{
    return &chat->lines[chat->count++ % ROOM_CHAT_LINES];
}
