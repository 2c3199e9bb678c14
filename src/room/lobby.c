#include "driftty/room/lobby.h"

#include <string.h>

#include "driftty/base/text.h"
#include "driftty/race/awards.h"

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

int standings_find(const struct lobby *lobby, const char *name, bool rival)
{
    for (int row = 0; row < lobby->standing_count; row++)
        if (lobby->standings[row].rival == rival &&
            text_same_name(lobby->standings[row].name, name))
            return row;
    return -1;
}

static bool is_on_grid(const struct standing *standing, const struct race *race)
{
    for (int car = 0; car < race->plan.rules.cars; car++)
        if (text_same_name(standing->name, race->roster.names[car]))
            return true;
    return false;
}

/* A grid's names fill at most twice its cars' rows, which leaves one to reuse. */
_Static_assert(ROOM_STANDINGS > 2 * RULES_MAX_CARS, "a full table has a row that is not racing");

static struct standing *row_of(struct lobby *lobby, const struct race *race, int car)
{
    const bool rival = car >= race->plan.rules.players;
    int row = standings_find(lobby, race->roster.names[car], rival);
    if (row >= 0)
        return &lobby->standings[row];
    if (lobby->standing_count < ROOM_STANDINGS)
        row = lobby->standing_count++;
    else
        for (row = ROOM_STANDINGS - 1; is_on_grid(&lobby->standings[row], race);)
            row--;
    lobby->standings[row] = (struct standing){.rival = rival};
    text_copy(lobby->standings[row].name, NAME_SIZE, race->roster.names[car]);
    return &lobby->standings[row];
}

static bool is_ahead(const struct standing *a, const struct standing *b)
{
    if (a->cup_points != b->cup_points)
        return a->cup_points > b->cup_points;
    return a->points != b->points ? a->points > b->points : a->wins > b->wins;
}

/* Equals keep their order. */
static void sort(struct lobby *lobby)
{
    for (int row = 1; row < lobby->standing_count; row++) {
        const struct standing moved = lobby->standings[row];
        int to = row;
        for (; to > 0 && is_ahead(&moved, &lobby->standings[to - 1]); to--)
            lobby->standings[to] = lobby->standings[to - 1];
        lobby->standings[to] = moved;
    }
}

static void add(int *total, int amount)
{
    *total = int_min(*total + amount, ROOM_MOST_COUNTED);
}

void standings_score(struct lobby *lobby, const struct race *race)
{
    const struct world *world = &race->world;
    const struct mode_traits *mode = &modes[world->rules.mode];
    struct cup cup = {0};
    if (!mode->has_hunters)
        cup_score(&cup, world);
    for (int car = 0; car < world->rules.cars; car++) {
        struct standing *standing = row_of(lobby, race, car);
        const int points =
            mode->has_hunters ? world->pursuit.players[car].kills : cup.points[0][car];
        add(&standing->points, points);
        add(&standing->wins, points > 0 && world->progress[car].place == 1);
        add(&standing->cup_points, mode->is_series ? points : 0);
    }
    sort(lobby);
}

void standings_start_cup(struct lobby *lobby)
{
    for (int row = 0; row < lobby->standing_count; row++)
        lobby->standings[row].cup_points = 0;
    sort(lobby);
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
