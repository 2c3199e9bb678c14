#include "driftty/game/rules.h"

const char *const mode_names[MODES] = {"race", "drift", "trial", "cup", "pursuit", "knockout"};

/* clang-format off */
const struct mode_traits modes[MODES] = {
    [MODE_RACE] = {"Race", "Be first across the line.", RANK_BY_TIME,
        .has_laps = true, .has_rivals = true, .has_difficulty = true, .scores_drift = true},
    [MODE_DRIFT] = {"Drift", "Slide for the top score, against the clock.", RANK_BY_DRIFT,
        .has_laps = true, .has_rivals = true, .has_difficulty = true, .scores_drift = true,
        .has_time_limit = true},
    [MODE_TRIAL] = {"Time trial", "Alone, against the ghost of your best lap.", RANK_BY_TIME,
        .has_laps = true, .has_ghost = true, .has_medals = true},
    [MODE_CUP] = {"Cup", "Five tracks, and points for every place.", RANK_BY_TIME,
        .has_laps = true, .has_rivals = true, .has_difficulty = true, .scores_drift = true,
        .is_series = true},
    [MODE_PURSUIT] = {"Pursuit", "Shoot the hunters, and drift to reload.", RANK_BY_KILLS,
        .in_arena = true, .has_hunters = true, .has_difficulty = true, .has_guns = true},
    [MODE_KNOCKOUT] = {"Knockout", "Stay out of last place, or be knocked out.", RANK_BY_TIME,
        .has_knockouts = true, .has_rivals = true, .has_difficulty = true},
};
/* clang-format on */

void rules_set_car(struct rules *rules, enum car_kind kind)
{
    for (int car = 0; car < RULES_MAX_CARS; car++)
        rules->models[car] = kind;
}
