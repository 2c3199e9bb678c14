#include "driftty/race/race.h"

#include <stdlib.h>

#include "driftty/ai/hunters.h"
#include "driftty/ai/rivals.h"
#include "driftty/base/memory.h"

void race_plan_normalise(struct race_plan *plan, enum track_kind kind)
{
    struct rules *rules = &plan->rules;
    if (modes[rules->mode].in_arena != (kind == TRACK_ARENA))
        rules->mode = kind == TRACK_ARENA ? MODE_PURSUIT : MODE_RACE;
    if (!modes[rules->mode].has_rivals) {
        rules->cars = 1;
        rules->items = false;
        plan->mixed = false;
    }
    if (modes[rules->mode].has_hunters)
        rules->players = int_clamp(rules->players, 1, PURSUIT_MAX_PLAYERS);
    rules->cars = int_max(rules->cars, rules->players);
    for (int car = rules->players; plan->mixed && car < rules->cars; car++)
        rules->models[car] = roster_rivals[car - rules->players].favourite;
}

struct race *race_new(const struct track *track, const struct race_plan *plan)
{
    struct race *race = MEMORY_NEW(struct race, 1);
    race->plan = *plan;
    race_plan_normalise(&race->plan, track->source.kind);
    world_start(&race->world, track, &race->plan.rules);
    roster_fill(&race->roster, &race->plan.rules, plan->names);
    if (modes[race->plan.rules.mode].has_hunters)
        race->hunters = hunters_new(&race->world, plan->difficulty);
    else
        race->rivals = rivals_new(&race->world, plan->difficulty);
    return race;
}

void race_free(struct race *race)
{
    if (!race)
        return;
    rivals_free(race->rivals);
    hunters_free(race->hunters);
    free(race);
}

static bool is_racing(const struct race *race, int car)
{
    return race->world.progress[car].car_state == CAR_RACING;
}

void race_step(struct race *race, const struct command *players)
{
    for (int car = 0; car < race->world.car_count; car++) {
        const bool human = car < race->plan.rules.players && is_racing(race, car);
        if (human && players && !race->autopilot[car]) {
            race->commands[car] = players[car];
        } else {
            race->commands[car] = race->hunters ? hunters_drive(race->hunters, &race->world, car)
                                                : rivals_drive(race->rivals, &race->world, car);
            race->assisted |= human;
        }
    }
    world_step(&race->world, race->commands, &race->events);
}

bool race_players_done(const struct race *race)
{
    for (int car = 0; car < race->plan.rules.players; car++)
        if (is_racing(race, car))
            return false;
    return true;
}

int race_car_in_place(const struct race *race, int place)
{
    for (int car = 0; car < race->world.car_count; car++)
        if (race->world.progress[car].place == place)
            return car;
    return 0;
}
