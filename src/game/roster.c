#include "driftty/game/roster.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/text.h"

enum { FIELD_STREAM = 13 };

/* clang-format off */
const struct rival roster_rivals[ROSTER_RIVALS] = {
    {"Blue",   "Baron",  CAR_MUSCLE,  "Moves across to block whoever is behind."},
    {"Green",  "Granny", CAR_GRIPPER, "Slow on the straights, quick in the bends."},
    {"Red",    "Rhino",  CAR_DRIFTER, "Barges past, and leaves nobody any space."},
    {"Yellow", "Yeti",   CAR_RALLY,   "Starts slowly, and is fastest at the end."},
    {"Pink",   "Pirate", CAR_DRIFTER, "Sits in your slipstream until the time is right."},
    {"Orange", "Ogre",   CAR_MUSCLE,  "Fast on the straights, clumsy in the bends."},
    {"Cyan",   "Comet",  CAR_RALLY,   "Sets off at full speed, and fades."},
    {"Violet", "Vixen",  CAR_GRIPPER, "Dives down the inside of a bend."},
    {"Lime",   "Lucky",  CAR_RALLY,   "Quick at one moment and slow at the next."},
    {"Teal",   "Turtle", CAR_GRIPPER, "Moves over for anyone, and is never flustered."},
    {"Amber",  "Ace",    CAR_DRIFTER, "Very quick, but cracks under pressure."},
    {"Silver", "Snake",  CAR_MUSCLE,  "Swerves to shake you out of the slipstream."},
};
/* clang-format on */

enum rival_id field_rival(const struct field *field, int n)
{
    if (n < field->count)
        return (enum rival_id)field->rivals[n];
    enum rival_id rival = 0;
    for (int next = field->count; rival < ROSTER_RIVALS - 1; rival++)
        if (!memchr(field->rivals, (int)rival, (size_t)field->count) && next++ == n)
            break;
    return rival;
}

struct field field_shuffled(uint64_t seed)
{
    int order[ROSTER_RIVALS];
    for (int i = 0; i < ROSTER_RIVALS; i++)
        order[i] = i;
    struct rng rng = rng_make(seed, FIELD_STREAM);
    rng_shuffle(&rng, order, ROSTER_RIVALS);
    struct field field = {.count = ROSTER_RIVALS};
    for (int i = 0; i < ROSTER_RIVALS; i++)
        field.rivals[i] = (uint8_t)order[i];
    return field;
}

bool roster_is_top_rival(const struct rules *rules, int car)
{
    return rules->field.has_top_rival && car == rules->players;
}

static void name_player(char *name, const char *given, int player, int players)
{
    text_clean(name, NAME_SIZE, given, NAME_WIDTH);
    if (!name[0])
        text_copy(name, NAME_SIZE,
                  players == 1 ? "You" : text_format("Player %d", player + 1).text);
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
        else if (roster_character(rules, car))
            text_copy(roster->names[car], NAME_SIZE, roster_character(rules, car)->name);
        else
            text_copy(roster->names[car], NAME_SIZE, roster_rivals[rival % ROSTER_RIVALS].color);
    }
}

const struct rival *roster_character(const struct rules *rules, int car)
{
    const bool rival = car >= rules->players && car < rules->cars;
    return rival && car_models[rules->models[car]].traits.has_named_rivals
               ? &roster_rivals[field_rival(&rules->field, car - rules->players)]
               : NULL;
}
