/* How pursuit treats a clumsy player and the autopilot, over generated arenas. */
#include <stdio.h>
#include <time.h>

#include "support/pursuit_rig.h"

enum { GAMES = 40, WAVES_SHOWN = 8 };

struct tally {
    int played[WAVES_SHOWN], lives_lost[WAVES_SHOWN];
    double seconds[WAVES_SHOWN];
    int cleared, survived_three, shots, kills, wall_hits;
    double all_seconds;
};

static void count_step(struct tally *tally, const struct race *race)
{
    const int wave = race->world.pursuit.wave - 1;
    const bool shown = wave >= 0 && wave < WAVES_SHOWN;
    if (shown)
        tally->seconds[wave] += TICK_S;
    for (int i = 0; i < race->events.count; i++) {
        const enum event_kind kind = race->events.list[i].kind;
        tally->shots += kind == EVENT_SHOT_FIRED;
        if (shown) {
            tally->played[wave] += kind == EVENT_WAVE;
            tally->lives_lost[wave] += kind == EVENT_LIFE_LOST;
        }
    }
}

static void play(struct tally *tally, uint64_t seed, bool autopilot)
{
    struct track track;
    rig_generated_arena(&track, seed);
    struct race *race =
        race_new(&track, &(struct race_plan){.rules.seed = seed, .difficulty = DIFFICULTY_NORMAL});
    struct clumsy clumsy = {.rng = rng_make(seed, 0)};
    const struct world *world = &race->world;
    while (!world->over) {
        const struct command command = clumsy_play(&clumsy, world, 0);
        race_step(race, autopilot ? NULL : &command);
        count_step(tally, race);
    }
    tally->cleared += world->pursuit.cleared;
    tally->survived_three += world->pursuit.cleared >= 3;
    tally->kills += world->pursuit.fighters[0].kills;
    tally->wall_hits += world->cars[0].wall_hits;
    tally->all_seconds += world_time(world);
    race_free(race);
    track_free(&track);
}

static void bench(const char *who, bool autopilot)
{
    struct tally tally = {0};
    const clock_t start = clock();
    for (uint64_t seed = 0; seed < GAMES; seed++)
        play(&tally, seed, autopilot);
    const double spent = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%s clears three waves  %d%%  at least 85\n", who, 100 * tally.survived_three / GAMES);
    printf("%s, waves cleared  %.1f  none\n", who, (double)tally.cleared / GAMES);
    printf("%s, shots a kill  %.1f  none\n", who, (double)tally.shots / tally.kills);
    printf("%s, wall hits a minute  %.1f  none\n", who, 60 * tally.wall_hits / tally.all_seconds);
    for (int i = 0; i < WAVES_SHOWN && tally.played[i]; i++)
        printf("%s, wave %d  %.0f s and %.2f lives  none\n", who, i + 1,
               tally.seconds[i] / tally.played[i], (double)tally.lives_lost[i] / tally.played[i]);
    printf("%s, pursuit speed  %.0f times real time  none\n", who, tally.all_seconds / spent);
}

int main(void)
{
    bench("clumsy player", false);
    bench("autopilot", true);
    return 0;
}
