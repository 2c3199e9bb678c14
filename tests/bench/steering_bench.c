/* How the modelled player laps the default tracks, habit by habit. */
#include <stdio.h>

#include "support/model_player.h"

enum { SEEDS = 50, FEWER_SEEDS = 20, BLIND_SEEDS = 6 };

static void report(const char *note, struct model_trial trial, int seeds, const char *target)
{
    const struct model_tally tally = model_race_seeds(&trial, seeds, 0);
    char figure[80];
    snprintf(figure, sizeof figure, "lap, %s, %s%s", steering_names[trial.steering],
             trial.habit.name, note);
    printf("%-48s %6.2f s  %-10s %.2f wall hits and %d drift points a lap; %d of %d finish\n",
           figure, model_mean_lap(&tally), target, model_hits_per_lap(&tally),
           tally.drift_score / tally.laps_begun, tally.finishes, tally.starts);
}

static void report_with_and_without_lag(struct model_trial trial, int seeds, const char *target)
{
    report("", trial, seeds, target);
    trial.habit.terminal.lag = 0.1;
    if (trial.steering == STEERING_HOLD)
        trial.habit.anticipation += trial.habit.terminal.lag;
    report(", 100 ms lag", trial, seeds, target);
}

static struct model_trial guided(struct model_habit habit)
{
    return (struct model_trial){.habit = habit, .steering = STEERING_GUIDED};
}

/* The best that a blind habit does, over periods from a mash to a long hold. */
static void report_blind(int index)
{
    static const double periods[] = {0.15, 0.4, 0.6, 0.8, 1, 1.3, 1.8};
    double best = INFINITY;
    for (int i = 0; i < COUNT_OF(periods); i++) {
        const struct model_trial trial = guided(model_blind_habit(index, periods[i]));
        const struct model_tally tally = model_race_seeds(&trial, BLIND_SEEDS, 0);
        best = real_min(best, model_mean_lap(&tally));
    }
    printf("lap, guided, blindly %-27s %6.2f s  > 28\n", model_blind_habit(index, 1).name, best);
}

/* The model uses no boost. */
static void report_car(enum car_kind car)
{
    char note[40];
    snprintf(note, sizeof note, ", %s", car_names[car]);
    for (enum steering steering = STEERING_HOLD; steering < STEERINGS; steering++) {
        struct model_trial trial = model_practised_trial(car, steering);
        report(note, trial, FEWER_SEEDS, "<= 22");
        trial.habit.name = "new to it";
        trial.habit.earliness = trial.habit.slide = 0;
        report(note, trial, FEWER_SEEDS, "-");
    }
    struct model_trial two = model_practised_trial(car, STEERING_GUIDED);
    two.players = 2;
    two.habit.name = "two players";
    report(note, two, FEWER_SEEDS, "<= 22");
}

int main(void)
{
    for (int i = 0; i < MODEL_TIDY_HABITS; i++)
        report_with_and_without_lag(guided(model_tidy_habits[i]), SEEDS, "<= 22");
    for (int i = 0; i < MODEL_SLOPPY_HABITS; i++)
        report("", guided(model_sloppy_habits[i]), FEWER_SEEDS, "<= 26");
    for (int i = 0; i < MODEL_BLIND_HABITS; i++)
        report_blind(i);

    struct model_trial trial = guided(model_tidy_habits[0]);
    trial.players = 2;
    report(", two players", trial, FEWER_SEEDS, "<= 22");

    trial = guided(model_tidy_habits[4]);
    trial.habit.drifts = true;
    report(", linking drifts", trial, FEWER_SEEDS, "<= 22");
    trial.habit.name = "taps fast";
    trial.habit.tap_gap = 0.13;
    report(", linking drifts", trial, FEWER_SEEDS, "<= 22");
    trial = guided(model_tidy_habits[4]);
    trial.habit.no_steering = true;
    report(", throttle alone", trial, FEWER_SEEDS, "> 40");

    trial = (struct model_trial){.habit = model_tidy_habits[0], .steering = STEERING_POINT};
    report("", trial, FEWER_SEEDS, "-");
    trial.steering = STEERING_MOUSE;
    report("", trial, FEWER_SEEDS, "-");

    /* With the wheel in its own hands, a player must allow for how it is already turning. */
    trial = (struct model_trial){.habit = model_tidy_habits[0], .steering = STEERING_HOLD};
    trial.habit.name = "real releases";
    trial.habit.terminal.releases = true;
    trial.habit.anticipation = 0.12;
    report_with_and_without_lag(trial, FEWER_SEEDS, "-");
    for (enum car_kind car = CAR_DRIFTER; car < CAR_MODELS; car++)
        report_car(car);
    return 0;
}
