#include "driftty/career/daily.h"

#include <string.h>

#include "driftty/base/number.h"
#include "driftty/os/date.h"

enum { DAILY_LAPS = 3, DAILY_CARS = 6 };

/* They take turns. The list is fixed, so that a date keeps its car when more are added. */
static const enum car_kind daily_cars[] = {CAR_DRIFTER, CAR_GRIPPER, CAR_DRIFTER, CAR_MUSCLE,
                                           CAR_RALLY};

struct race_setup daily_setup(struct clock_date day)
{
    struct race_setup setup = {
        .plan.rules = {.mode = MODE_RACE, .laps = DAILY_LAPS, .cars = DAILY_CARS, .players = 1},
        .plan.difficulty = DIFFICULTY_NORMAL,
        .fixed_laps = true,
        .fixed_terms = true,
    };
    race_setup_make_daily(&setup, day);
    setup.layout = LAYOUT_MIXED;
    rules_set_car(&setup.plan.rules,
                  daily_cars[int_wrap(date_day_number(day), COUNT_OF(daily_cars))]);
    return setup;
}

int daily_streak(const struct daily *daily, struct clock_date today)
{
    const bool alive = daily->streak && date_day_number(today) <= date_day_number(daily->day) + 1;
    return alive ? daily->streak : 0;
}

void daily_merge(struct daily *daily, const struct daily *other)
{
    const int order = strcmp(other->day.text, daily->day.text);
    if (order > 0)
        *daily = *other;
    if (order != 0)
        return;
    struct daily best = other->time < daily->time ? *other : *daily;
    best.streak = int_max(daily->streak, other->streak);
    best.finishes = int_max(daily->finishes, other->finishes);
    *daily = best;
}

void daily_add_race(struct daily *daily, struct clock_date day, const struct world *world)
{
    const bool again = strcmp(day.text, daily->day.text) == 0;
    const struct progress *progress = &world->progress[0];
    daily_merge(daily, &(struct daily){
                           .day = day,
                           .streak = daily_streak(daily, day) + !again,
                           .finishes = again ? daily->finishes + 1 : 1,
                           .place = progress->place,
                           .drift_score = world->drifts[0].score,
                           .time = progress->lap_began,
                           .best_lap = laps_best_time(progress),
                       });
}

void daily_write_result(const struct daily *daily, struct buffer *out)
{
    const struct race_setup setup = daily_setup(daily->day);
    buffer_printf(out, "driftty daily %s, %s\n", daily->day.text,
                  car_models[setup.plan.rules.models[0]].label);
    buffer_printf(out, "%s of %d in %s", number_ordinal(daily->place).text, DAILY_CARS,
                  number_time(daily->time).text);
    if (daily->finishes > 1)
        buffer_printf(out, ", best of %d", daily->finishes);
    buffer_printf(out, "\nBest lap %s, drift %s\nStreak: %d day%s\n",
                  number_time(daily->best_lap).text, number_grouped(daily->drift_score).text,
                  daily->streak, daily->streak == 1 ? "" : "s");
}
