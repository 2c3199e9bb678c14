#include "driftty/room/lobby.h"

#include <stdio.h>
#include <string.h>

#include "driftty/race/awards.h"

const char *const room_phase_names[ROOM_PHASES] = {"lobby", "racing", "results"};

int lobby_drivers(const struct lobby *lobby)
{
    int drivers = 0;
    for (int i = 0; i < lobby->member_count; i++)
        drivers += !lobby->members[i].watching;
    return drivers;
}

struct driver_names lobby_list_drivers(const struct lobby *lobby)
{
    struct driver_names list = {"no drivers"};
    for (int i = 0, end = 0; i < lobby->member_count; i++)
        if (!lobby->members[i].watching)
            end += snprintf(list.text + end, sizeof list.text - (size_t)end, "%s%s",
                            end ? ", " : "", lobby->members[i].name);
    return list;
}

const struct lobby_member *lobby_find(const struct lobby *lobby, const char *name)
{
    for (int i = 0; i < lobby->member_count; i++)
        if (text_same_name(lobby->members[i].name, name))
            return &lobby->members[i];
    return NULL;
}

const struct lobby_member *lobby_proposer(const struct lobby *lobby, int choice)
{
    for (int i = 0; i < lobby->member_count; i++)
        if (lobby->members[i].proposal == choice)
            return &lobby->members[i];
    return NULL;
}

bool lobby_is_in_cup(const struct lobby *lobby)
{
    return lobby->cup_round > 0 && lobby->cup_round < CUP_ROUNDS;
}

int lobby_votes(const struct lobby *lobby, int choice)
{
    int votes = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        bool counts = lobby->members[i].choices.vote == choice;
        for (int j = 0; j < i; j++)
            counts &= lobby->members[j].id != lobby->members[i].id ||
                      lobby->members[j].choices.vote == ROOM_NO_VOTE;
        votes += counts;
    }
    return votes;
}

/* A proposal counts for half a vote, but only whole votes can break a cup off. */
static int half_votes(const struct lobby *lobby, int choice)
{
    return 2 * lobby_votes(lobby, choice) +
           (!lobby_is_in_cup(lobby) && lobby_proposer(lobby, choice));
}

int lobby_leading_choice(const struct lobby *lobby)
{
    int leader = 0;
    for (int choice = 1; choice < lobby->choice_count; choice++)
        if (half_votes(lobby, choice) > half_votes(lobby, leader))
            leader = choice;
    return leader;
}

void lobby_count_ready(const struct lobby *lobby, int *ready, int *awaited)
{
    *ready = *awaited = 0;
    for (int i = 0; i < lobby->member_count; i++) {
        bool first = true, is_ready = false, is_here = false;
        for (int j = 0; j < lobby->member_count; j++) {
            const struct lobby_member *login = &lobby->members[j];
            if (login->id != lobby->members[i].id)
                continue;
            first &= j >= i;
            is_ready |= login->choices.ready;
            is_here |= !login->watching && login->choices.presence == PRESENCE_HERE;
        }
        *ready += first && is_ready;
        *awaited += first && !is_ready && is_here;
    }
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

const struct chat_line *chat_latest(const struct chat *chat)
{
    return &chat->lines[int_wrap(chat->count - 1, ROOM_CHAT_LINES)];
}
