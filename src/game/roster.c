#include "driftty/game/roster.h"

#include <stdio.h>

#include "driftty/base/text.h"

/* No two start with one letter, so that a letter can stand for a rival. */
static const char *const rival_names[ROSTER_RIVALS] = {
    "Blue", "Green",  "Red",  "Yellow", "Pink",  "Orange",
    "Cyan", "Violet", "Lime", "Teal",   "Amber", "Silver",
};

static void name_player(char *name, const char *given, int player, int players)
{
    text_clean(name, NAME_SIZE, given, NAME_WIDTH);
    if (name[0])
        return;
    if (players == 1)
        text_copy(name, NAME_SIZE, "You");
    else
        snprintf(name, NAME_SIZE, "Player %d", player + 1);
}

void roster_fill(struct roster *roster, const struct rules *rules,
                 const char players[RULES_MAX_PLAYERS][NAME_SIZE])
{
    for (int car = 0; car < WORLD_CARS; car++) {
        const int rival = car - rules->players;
        if (rival < 0)
            name_player(roster->names[car], players[car], car, rules->players);
        else if (modes[rules->mode].has_hunters)
            snprintf(roster->names[car], NAME_SIZE, "Hunter %d", rival + 1);
        else
            text_copy(roster->names[car], NAME_SIZE, rival_names[rival % ROSTER_RIVALS]);
    }
}
