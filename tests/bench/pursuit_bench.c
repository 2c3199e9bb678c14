/* How pursuit treats a newcomer at the keyboard, and the autopilot, over generated arenas. */
#include <stdio.h>
#include <time.h>

#include "support/model_pursuit.h"
#include "support/pursuit_rig.h"

enum { GAMES = 40, FEWER_GAMES = 20, HOLDS = 0, TAPS = 4 };

static void report_scheme(struct model_trial trial, const char *note)
{
    const struct pursuit_tally tally = model_pursuit_seeds(&trial, FEWER_GAMES, TALLY_WAVES);
    printf("pursuit, %s, %s%s, waves cleared  %.1f  none\n", steering_names[trial.steering],
           trial.habit.name, note, (double)tally.cleared / tally.games);
}

static void compare_schemes(void)
{
    for (int i = 0; i < 4; i++) {
        struct model_trial trial = {.habit = model_tidy_habits[i % 2 ? TAPS : HOLDS],
                                    .steering = i / 2 ? STEERING_GUIDED : STEERING_POINT};
        report_scheme(trial, "");
        trial.habit.terminal.lag = 0.1;
        report_scheme(trial, ", 100 ms lag");
    }
    report_scheme((struct model_trial){.habit = model_tidy_habits[HOLDS], .players = 2},
                  ", two players");
}

static void compare_cars(void)
{
    for (enum car_kind car = CAR_DRIFTER; car < CAR_MODELS; car++) {
        char note[40];
        snprintf(note, sizeof note, ", %s", car_names[car]);
        report_scheme((struct model_trial){model_tidy_habits[HOLDS], STEERING_POINT, .car = car},
                      note);
    }
}

static void bench_newcomer(void)
{
    const struct pursuit_tally tally = model_pursuit_seeds(
        &(struct model_trial){.habit = model_tidy_habits[HOLDS]}, GAMES, TALLY_WAVES);
    printf("newcomer clears three waves  %d%%  at least 85\n", 100 * tally.cleared_three / GAMES);
    printf("newcomer, lives lost in those to a hunter seen for under 1 s  %.2f a game  none\n",
           (double)tally.ambushes / GAMES);
    printf("newcomer, time with no hunter in view  %.0f%%  none\n",
           100 * tally.idle / tally.seconds);
    printf("newcomer, shots reloaded by drifting  %d%%  none\n",
           100 * tally.drift_reloads / tally.reloads);
    printf("newcomer, shots a kill  %.1f  none\n", (double)tally.shots / tally.kills);
    printf("newcomer, wall hits a minute  %.1f  none\n", 60 * tally.wall_hits / tally.seconds);
    for (int i = 0; i < TALLY_WAVES && tally.waves[i].played; i++)
        printf("newcomer, wave %d  %.0f s and %.2f lives  none\n", i + 1,
               tally.waves[i].seconds / tally.waves[i].played,
               (double)tally.waves[i].lives_lost / tally.waves[i].played);
}

static void bench_autopilot(void)
{
    int cleared = 0;
    double seconds = 0;
    const clock_t start = clock();
    for (uint64_t seed = 1; seed <= FEWER_GAMES; seed++) {
        struct track track;
        rig_generated_arena(&track, seed);
        struct race *race = race_new(
            &track, &(struct race_plan){.rules.seed = seed, .difficulty = DIFFICULTY_NORMAL});
        while (!race->world.over)
            race_step(race, NULL);
        cleared += race->world.pursuit.cleared;
        seconds += world_time(&race->world);
        race_free(race);
        track_free(&track);
    }
    const double spent = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("autopilot, waves cleared  %.1f  none\n", (double)cleared / FEWER_GAMES);
    printf("autopilot, pursuit speed  %.0f times real time  none\n", seconds / spent);
}

int main(void)
{
    bench_newcomer();
    compare_schemes();
    compare_cars();
    bench_autopilot();
    return 0;
}
