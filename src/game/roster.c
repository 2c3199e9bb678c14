#include "driftty/game/roster.h"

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

static struct formatted_text default_name(const struct rules *rules, int car)
{
    const int rival = car - rules->players;
    if (rival < 0)
        return rules->players == 1 ? text_format("You") : text_format("Player %d", car + 1);
    if (modes[rules->mode].has_hunters)
        return text_format("Hunter %d", rival + 1);
    const struct rival *named = roster_character(rules, car);
    return text_format("%s", named ? named->name : roster_rivals[rival % ROSTER_RIVALS].color);
}

void roster_fill(struct roster *roster, const struct rules *rules,
                 const char players[RULES_MAX_PLAYERS][NAME_SIZE])
{
    for (int car = 0; car < WORLD_CARS; car++) {
        char *name = roster->names[car];
        text_clean(name, NAME_SIZE, car < rules->players ? players[car] : "", NAME_WIDTH);
        if (!name[0])
            text_copy(name, NAME_SIZE, default_name(rules, car).text);
    }
}

const struct rival *roster_character(const struct rules *rules, int car)
{
    const bool rival = car >= rules->players && car < rules->cars;
    return rival && car_models[rules->models[car]].traits.has_named_rivals
               ? &roster_rivals[field_rival(&rules->field, car - rules->players)]
               : NULL;
}
