/* How often each modelled player wins each medal of the career's contests. Nothing here is timed,
 * so the figures are the same on every machine. */
#include <stdio.h>

#include "support/model_contest.h"

enum { TRIES = 20 };

/* Returns whether the player ever won the gold. */
static bool bench_contest(const struct contest *contest, enum contest_player player)
{
    int won[MEDALS] = {0};
    double seconds = 0;
    for (uint64_t seed = 1; seed <= TRIES; seed++) {
        struct race_session session = {0};
        model_contest_run(player, contest, seed, &session);
        const struct world *world = &session.race->world;
        for (int medal = (int)targets_award(&contest->targets, world); medal > MEDAL_NONE; medal--)
            won[medal]++;
        seconds += world_time(world);
        race_session_free(&session);
    }
    printf("%-8s %-8s %-7s  of %d tries, at least bronze %2d, silver %2d, gold %2d  %3.0f s\n",
           contest->label, contest->track, contest_player_names[player], TRIES, won[MEDAL_BRONZE],
           won[MEDAL_SILVER], won[MEDAL_GOLD], seconds / TRIES);
    return won[MEDAL_GOLD] > 0;
}

int main(void)
{
    int unproved = 0;
    for (const struct contest *contest = contests; contest < contests + CONTESTS; contest++) {
        bench_contest(contest, CONTEST_LAZY);
        unproved += !bench_contest(contest, CONTEST_SKILLED);
        unproved += !bench_contest(contest, CONTEST_HOLDS);
    }
    printf("golds never won with guided steering, or never with held keys: %d  target 0\n",
           unproved);
    return 0;
}
