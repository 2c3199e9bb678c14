#include "room/standings.h"

#include "driftty/base/text.h"
#include "driftty/race/cup.h"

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
