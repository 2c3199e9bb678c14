#include "driftty/settings/meetings.h"

#include <string.h>

#include "driftty/base/number.h"

static uint64_t seed_of(const struct settings *settings)
{
    return settings->game.seed[0] ? number_parse_seed(settings->game.seed) : meeting_fresh_seed();
}

struct meeting meetings_from(const struct settings *settings, int players)
{
    const uint64_t seed = seed_of(settings);
    return (struct meeting){
        .plan = settings_race_plan(settings, players, seed),
        .bubble = settings_track_plan(settings, seed),
    };
}

void meetings_follow(struct meeting *meeting, const struct settings *before,
                     const struct settings *after)
{
    const struct game_options *was = &before->game;
    const struct game_options *now = &after->game;
    struct rules *rules = &meeting->plan.rules;
    if (strcmp(was->seed, now->seed) != 0)
        rules->seed = seed_of(after);
    if (settings_differ(before, after, SETTING_SHAPES_TRACK)) {
        meeting->bubble = settings_track_plan(after, rules->seed);
        meeting->track[0] = meeting->day.text[0] = '\0';
    }
    if (was->laps != now->laps) {
        rules->laps = now->laps;
        meeting->fixed_laps = true;
    }
    if (was->mode != now->mode)
        rules->mode = now->mode;
    rules->cars = now->cars;
    rules->items = now->items;
    meeting->plan.difficulty = now->difficulty;
    if (settings_differ(before, after, SETTING_DEFINES_RACE))
        meeting->round = 0; /* other terms make another cup */
}
